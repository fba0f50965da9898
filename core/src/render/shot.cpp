#include "render/shot.hpp"

#include <fmt/format.h>

#include "base/limits.hpp"
#include "integrators/shadow_floor.hpp"
#include "render/finishing.hpp"
#include "scene/camera.hpp"
#include "scene/schema/validate.hpp"
#include "shapes/convert.hpp"

namespace raydial::render {
namespace {

/// From a thumbnail of the view. The furthest tenth is left out, or an endless floor would leave the rest all white.
DepthRange measure_depth(Engine& engine, const std::shared_ptr<const PreparedScene>& prepared, const Framing& framing) {
  Shot thumbnail(engine, prepared, {framing.camera, {64, 64}, {}, framing.stands_for.value_or(framing.size), true});
  thumbnail.flat.backdrop = {};
  std::vector<float> distances(static_cast<std::size_t>(thumbnail.tile_count()) * tile_pixels);
  engine.for_each(thumbnail.tile_count(), {}, [&](Tracer& tracer, int tile) {
    std::ranges::copy(tracer.trace(thumbnail.job(tile))[0].channels[0],
                      distances.begin() + static_cast<std::ptrdiff_t>(tile) * tile_pixels);
  });
  std::erase(distances, 0.0F);
  if (distances.empty()) return {0, 4 * static_cast<float>(prepared->geometry->subject.radius())};
  std::ranges::sort(distances);
  const float near = distances.front();
  return {near, std::max(near + 1.15F * (distances[distances.size() * 9 / 10] - near), 1.01F * near)};
}

}  // namespace

FlatCamera flat_camera(const PreparedScene& prepared, const Camera& camera, Size size, Size stands_for) {
  const Projector view(camera, prepared.scene->world, stands_for);
  const auto shift = static_cast<float>(view.shift * size.height / stands_for.height);
  return {.position = to_float3(view.position - prepared.geometry->origin),
          .right = to_float3(view.right),
          .up = to_float3(view.up),
          .forward = to_float3(view.forward),
          .center_x = 0.5F * static_cast<float>(size.width),
          .center_y = 0.5F * static_cast<float>(size.height) + shift,
          .step_x = static_cast<float>(view.step * stands_for.width / size.width),
          .step_y = static_cast<float>(view.step * stands_for.height / size.height),
          .aperture = static_cast<float>(camera.aperture),
          .focus = static_cast<float>(camera.focus),
          .perspective = view.perspective,
          .shift_y = shift};
}

Shot::Shot(Engine& engine, std::shared_ptr<const PreparedScene> scene, const Framing& framing)
    : prepared(std::move(scene)), flat(prepared->flat), region(framing.region.value_or(Region{0, 0, framing.size})) {
  const Size whole = framing.size;
  if (std::min(whole.width, whole.height) < 1 || std::max(whole.width, whole.height) > limits::picture_side) {
    throw UsageError(fmt::format("a picture's sides must be from 1 to {}", limits::picture_side));
  }
  if (region.x < 0 || region.y < 0 || region.size.width < 1 || region.size.height < 1 ||
      region.size.width > whole.width - region.x || region.size.height > whole.height - region.y) {
    throw UsageError(fmt::format("the region is not inside the picture, which is {} by {}", whole.width, whole.height));
  }
  schema::validate(framing.camera);
  camera = flat_camera(*prepared, framing.camera, whole, framing.stands_for.value_or(whole));
  columns = (region.x + region.size.width - 1) / tile_side - region.x / tile_side + 1;
  rows = (region.y + region.size.height - 1) / tile_side - region.y / tile_side + 1;
  tone_map = tone_map_of(*prepared->scene, flat);
  if (flat.lights.camera_yaw) {
    flat.lights = place_lights(*prepared->scene, *prepared->geometry, framing.camera, &prepared->flat.lights);
  }
  if (flat.floor != nullptr && flat.pass == Pass::light && flat.method.integrator != Integrator::path) {
    ShadowFloor& floor = framing.in_motion && prepared->draft_floor ? *prepared->draft_floor : *prepared->floor;
    floor.bake(engine, *flat.geometry);
    flat.floor = &floor;
  }
  if (flat.pass == Pass::depth && !framing.true_depth) depth = measure_depth(engine, prepared, framing);
}

TileJob Shot::job(int tile) const {
  return {.scene = &flat,
          .camera = &camera,
          .x = (region.x / tile_side + tile % columns) * tile_side,
          .y = (region.y / tile_side + tile / columns) * tile_side,
          .depth = depth};
}

}  // namespace raydial::render
