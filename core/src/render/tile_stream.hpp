// Makes a picture of tiles that come one by one.
#pragma once

#include "render/denoise.hpp"
#include "render/finishing.hpp"

namespace raydial::render {

/// `make(sink)` must hand on every tile. They wait in `room` if the finishing needs them all.
void develop_tiles(Engine& engine, const Shot& shot, Film& room, Image& image, const auto& make) {
  if (!needs_whole_film(shot)) {
    resize(image, shot.region.size);
    return make([&](const TileJob& job, const TileColors& colors) { write_tile(engine, shot, job, colors, 1, image); });
  }
  room.resize(shot.tile_count());
  make([&](const TileJob& job, const TileColors& colors) { room[shot.tile_of(job)] = colors; });
  develop(engine, shot, room, 1, image);
}

}  // namespace raydial::render
