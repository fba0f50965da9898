#include "render/finishing.hpp"

#include "image/primaries.hpp"
#include "render/metering.hpp"
#include "render/tile_pixels.hpp"
#include "shapes/convert.hpp"

namespace raydial::render {

ToneMap tone_map_of(const Scene& scene, const FlatScene& flat) {
  const RenderSettings& render = scene.render;
  ToneMap how{.has_alpha = flat.transparent()};
  if (flat.pass != Pass::light && flat.pass != Pass::albedo) return how;
  how.exposure = static_cast<float>(std::exp2(render.exposure));
  how.transfer = render.transfer;
  if (flat.pass != Pass::light) return how;
  how.bloom = static_cast<float>(render.bloom);
  how.meters = render.auto_exposure;
  if (render.white_balance != RenderSettings().white_balance) {
    how.balance = columns_of(glm::transpose(image::white_balance_matrix(render.white_balance)));
  }
  how.contrast = static_cast<float>(render.contrast);
  if (how.has_alpha && lies_on_white(scene)) how.paper = std::min(how.exposure, 1.0F);
  how.dither = render.dither;
  return how;
}

bool lies_on_white(const Scene& scene) {
  const World& world = scene.world;
  const Transfer curve = scene.render.transfer;
  return (curve == Transfer::filmic || curve == Transfer::aces || curve == Transfer::agx) &&
         scene.render.view == RenderView::shaded && world.background == Background::gradient && world.sky == Color(1) &&
         world.ground.value_or(world.sky) == Color(1);
}

Developer::Developer(Engine& engine, const Shot& shot, const Film& film, int samples)
    : shot_(shot), film_(film), tone_map_(shot.tone_map) {
  if (!needs_whole_film(shot)) return;
  engine.execute([&] {
    LightPyramid pyramid = light_pyramid(shot, film, samples);
    if (tone_map_.meters) tone_map_.exposure *= metered_gain(pyramid);
    if (tone_map_.bloom > 0) glow_.emplace(std::move(pyramid), shot, samples);
  });
}

const TileColors& Developer::sums(int tile, TileColors& room) const {
  if (!glow_) return film_[tile];
  glow_->mix(tile % shot_.columns, tile / shot_.columns, film_[tile], room);
  return room;
}

void develop(Engine& engine, const Shot& shot, const Film& film, int samples, Image& image) {
  const Developer developer(engine, shot, film, samples);
  Shot metered = shot;
  metered.tone_map = developer.tone_map();
  resize(image, shot.region.size);
  engine.for_each(shot.tile_count(), {}, [&](Tracer& /*tracer*/, int tile) {
    TileColors room;
    write_tile(engine, metered, shot.job(tile), developer.sums(tile, room), samples, image);
  });
}

void develop(Engine& engine, const Shot& shot, const Film& film, int samples, image::DeepImage& image) {
  const Developer developer(engine, shot, film, samples);
  image = image::DeepImage(shot.region.size);
  engine.for_each(shot.tile_count(), {}, [&](Tracer& /*tracer*/, int tile) {
    TileColors room;
    TileColors levels;
    engine.kernels().levels(developer.sums(tile, room), samples, developer.tone_map(), levels);
    for_each_pixel(shot, shot.job(tile), [&](int x, int y, int slot) {
      const Float3 color = levels.at(slot);
      image.at(x, y) = glm::u16vec4(glm::vec4(color.x, color.y, color.z, levels.alpha[slot]) * 65535.0F + 0.5F);
    });
  });
}

}  // namespace raydial::render
