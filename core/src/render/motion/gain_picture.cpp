#include "render/motion/gain_picture.hpp"

#include <bit>
#include <numbers>

#include "shapes/convert.hpp"

namespace raydial::render {
namespace {

/// The sun is one, whose shadows are next to sharp.
bool casts_crisp_shadows(const Lamp& lamp) {
  constexpr float widest_sun = 0.02F;
  return lamp.type != LightType::area && lamp.radius <= (lamp.distant() ? widest_sun : 0);
}

/// Roughly what a white subject would show of the soft lights, if nothing were in the way.
float soft_light(const Shot& shot) {
  const Lights& lights = shot.flat.lights;
  const Float3 subject = to_float3(shot.prepared->geometry->subject.center() - shot.prepared->geometry->origin);
  float sum = mean(lights.sky.middle);
  for (const Environment& own : lights.environments) sum += own.map->mean * mean(own.color);
  for (const Lamp& lamp : lights.lamps) {
    constexpr float facing_share = 0.25F;
    const float squared_distance = std::max(dot(lamp.position - subject, lamp.position - subject), 1e-12F);
    const float falloff = lamp.type == LightType::area
                              ? lamp.area / (lamp.area + std::numbers::pi_v<float> * squared_distance)
                          : lamp.falls_off ? 1 / squared_distance
                                           : 1;
    if (!casts_crisp_shadows(lamp)) sum += facing_share * falloff * mean(lamp.color);
  }
  return sum;
}

/// Puts the crisp lamps first and makes them points, so that paths find just the light that the sketch knows.
SketchStyle fit_to_sketch(Shot& shot, bool is_open) {
  constexpr int most_crisp_lamps = 4;
  constexpr float bounced_share = 0.1F;
  Lights& lights = shot.flat.lights;
  shot.camera.aperture = 0;
  // The samples are numbered on from frame to frame, but no place keeps many.
  if (Caustics& caustics = shot.flat.method.caustics; caustics == Caustics::sharpening) caustics = Caustics::blurred;
  const float surroundings = soft_light(shot);
  SketchStyle style;
  if (is_open && surroundings > 0) style = {.is_open = true, .ambient = bounced_share * surroundings};
  const auto crisp = std::ranges::count_if(lights.lamps, casts_crisp_shadows);
  if (crisp > most_crisp_lamps || shot.flat.chooses_lamps(true)) return style;
  std::stable_partition(lights.lamps.begin(), lights.lamps.end(), casts_crisp_shadows);
  style.crisp_lamps = static_cast<int>(crisp);
  for (Lamp& lamp : std::span(lights.lamps).first(crisp)) lamp.radius = 0;
  return style;
}

}  // namespace

bool GainPicture::sketch(Engine& engine, const Shot& asked, bool is_open, const Stop& stop) {
  shot = asked;
  style = fit_to_sketch(*shot, is_open);
  FlatScene scene = shot->flat;
  scene.method.integrator = Integrator::whitted;
  FlatScene unshadowed = scene;
  unshadowed.method.shadows = false;
  tiles.resize(shot->tile_count());
  return engine.for_each(shot->tile_count(), stop, [&](Tracer& tracer, int tile) {
    TileJob job = shot->job(tile);
    job.scene = &scene;
    tracer.sketch(job, unshadowed, style, tiles[tile]);
  });
}

void GainPicture::size_up(GainMap& map) const {
  const Size size{shot->columns * tile_nodes, shot->rows * tile_nodes};
  if (map.size != size) map.nodes.assign(static_cast<std::size_t>(size.width + 1) * (size.height + 1), {});
  map.size = size;
  map.camera = shot->camera;
  map.light_yaw = static_cast<float>(glm::radians(shot->flat.lights.camera_yaw.value_or(0)));
}

void GainPicture::recall(Engine& engine, const History& for_shown, const History& for_own) {
  size_up(shown);
  size_up(own);
  engine.for_each(shot->tile_count(), {}, [&](Tracer& /*tracer*/, int tile) {
    const int x = tile % shot->columns * tile_nodes;
    const int y = tile / shot->columns * tile_nodes;
    engine.kernels().motion.reproject(tiles[tile], x, y, for_shown, shown);
    engine.kernels().motion.reproject(tiles[tile], x, y, for_own, own);
  });
}

void GainPicture::smooth(Engine& engine, GainMap* kept) {
  const MotionKernels& kernels = engine.kernels().motion;
  if (rows_.size != own.size) {
    rows_.size = own.size;
    rows_.values.assign(rows_.stride() * GainRows::numbers * own.size.height, 0);
    smooth_.assign(own.nodes.size(), {});
  }
  rows_.camera = own.camera;
  if (kept != nullptr) {
    size_up(*kept);
    kept->footprint = 4;  // That of the first pass.
  }
  const auto for_each_row = [&](const auto& work) {
    engine.for_each(own.size.height, {}, [&](Tracer& /*tracer*/, int y) { work(y); });
  };
  for_each_row([&](int y) { kernels.unpack_row(shown, own, rows_, y); });
  // The last pass reaches about a tenth of the picture's height.
  const int passes = std::bit_width(static_cast<unsigned>(std::clamp(own.size.height / 8, 1, GainRows::longest_step)));
  for (int pass = 0; pass < passes; ++pass) {
    for_each_row([&](int y) {
      kernels.smooth_row(rows_, pass, y);
      if (pass == 0 && kept != nullptr) kernels.keep_row(rows_, pass, y, &kept->at(0, y));
      if (pass == passes - 1) kernels.pack_row(rows_, pass, y, &smooth_[static_cast<std::size_t>(y) * own.stride()]);
    });
  }
}

void GainPicture::compose(Engine& engine, const TileSink& sink) const {
  const Composition how{&shot->camera, smooth_.data(), own.stride(), usual_gain, shot->flat.transparent()};
  engine.for_each(shot->tile_count(), {}, [&](Tracer& /*tracer*/, int tile) {
    const TileJob job = shot->job(tile);
    TileColors colors;
    engine.kernels().motion.compose(tiles[tile], job.x / node_spacing, job.y / node_spacing, how, colors);
    sink(job, colors);
  });
}

}  // namespace raydial::render
