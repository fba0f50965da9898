#include "integrators/shadow_floor.hpp"

#include "animation/clips.hpp"
#include "scene/parts.hpp"
#include "simd/sequence.hpp"

namespace raydial::inline integrators {
namespace {

/// The box of a mesh that is turned reaches lower than the mesh does, so its points are looked at.
float lowest_height(const Scene& scene, const Geometry& geometry, Float3 up) {
  float lowest = infinity;
  std::map<int, std::span<const animation::Travel>> travels;
  for (const auto& [index, pose] : geometry.poses) {
    const Object& object = scene.objects[index];
    const placement::Placement& placement = geometry.placements[index];
    const std::span<const animation::Travel> own = travels[index] = animation::travels_of(scene, object);
    const std::vector<Model::Part>& parts = model_of(scene, object)->parts;
    for (std::size_t part = 0; part < own.size() && placement.visible; ++part) {
      if (is_hidden(object, parts[part])) continue;
      for (const Vec3& point : own[part].outline) {
        lowest = std::min(lowest, dot(to_float3(transform_point(placement.to_world, point) - geometry.origin), up));
      }
    }
  }
  for (std::size_t i = 0; i < geometry.sources.size(); ++i) {
    const Primitive& primitive = geometry.flat.primitives[i];
    const auto played = travels.find(geometry.sources[i].object);
    if (played != travels.end() && !played->second[geometry.sources[i].part].outline.empty()) continue;
    if (primitive.mesh == nullptr) {
      const Bounds& bounds = geometry.placements[geometry.sources[i].object].bounds;
      if (!bounds.empty()) lowest = std::min(lowest, dot(to_float3(bounds.low - geometry.origin), up));
    } else if (dot(primitive.mesh->bounds.low, up) < lowest) {
      const Float3x3& columns = primitive.mesh->columns;
      const Float3 rise{dot(columns[0], up), dot(columns[1], up), dot(columns[2], up)};
      const float base = dot(primitive.center, up) - primitive.mesh->point_radius.value_or(0) * length(rise);
      for (const glm::vec3& point : primitive.mesh->source->points) {
        lowest = std::min(lowest, base + dot(Float3{point.x, point.y, point.z}, rise));
      }
    }
  }
  return lowest < infinity ? lowest : 0;
}

void smooth(std::vector<float>& grid, int side, int step) {
  const std::vector<float> before = grid;
  for (int i = step; i + step < side * side; ++i) {
    grid[i] = 0.25F * (before[i - step] + 2 * before[i] + before[i + step]);
  }
}

/// Blends a coarser grid over the same square into the floor's own.
std::vector<float> refined(const std::vector<float>& grid, int side) {
  std::vector<float> fine;
  const float step = static_cast<float>(side - 1) / (ShadowFloor::side - 1);
  for (int row = 0; row < ShadowFloor::side; ++row) {
    for (int column = 0; column < ShadowFloor::side; ++column) {
      const glm::vec2 at = glm::vec2(column, row) * step;
      const glm::ivec2 cell = glm::min(glm::ivec2(at), side - 2);
      const glm::vec2 share = at - glm::vec2(cell);
      const float* first = &grid[cell.y * side + cell.x];
      fine.push_back(
          glm::mix(glm::mix(first[0], first[1], share.x), glm::mix(first[side], first[side + 1], share.x), share.y));
    }
  }
  return fine;
}

}  // namespace

ShadowFloor::ShadowFloor(const Scene& scene, const Geometry& geometry, Quality quality)
    : center(to_float3(geometry.subject.center() - geometry.origin)),
      up(to_float3(up_axis(scene.world.up))),
      across{1, 0, 0},
      along(cross(across, up)),
      radius(2 * static_cast<float>(geometry.subject.radius())),
      quality_(quality) {
  // A little lower still, so that its shadow rays start clear of a flat underside.
  center += up * (lowest_height(scene, geometry, up) - dot(center, up) - 1e-4F * radius);
}

void ShadowFloor::bake(Workers& workers, const FlatGeometry& geometry) {
  const std::uint32_t samples = quality_ == Quality::full ? 64 : 16;
  const int cells = quality_ == Quality::full ? side : side / 3;
  const float share = 1 / static_cast<float>(samples);
  std::call_once(baked_, [&] {
    shade.resize(static_cast<std::size_t>(cells) * cells);
    workers.for_each(cells * cells * static_cast<int>(samples) / tile_pixels, {}, [&](Tracer& tracer, int batch) {
      std::array<LooseRay, tile_pixels> rays;
      std::array<Intersection, tile_pixels> found;
      const std::uint32_t first = batch * tile_pixels / samples;
      for (std::uint32_t i = 0; i < tile_pixels; ++i) {
        const std::uint32_t cell = first + i / samples;
        const auto offset = [&](std::uint32_t index) {
          return radius * (2.0F * static_cast<float>(index) / static_cast<float>(cells - 1) - 1);
        };
        const auto [height, turn] = sobol_fractions(i % samples, cell);
        // Most light comes from above, so the pdf follows the square of the cosine.
        rays[i] = {center + across * offset(cell % cells) + along * offset(cell / cells),
                   direction_around(up, std::cbrt(height), turn)};
      }
      tracer.intersect(geometry, Query::any, Coherence::scattered, rays, found);
      for (std::uint32_t i = 0; i < tile_pixels; ++i) shade[first + i / samples] += found[i].hit ? share : 0;
    });
    smooth(shade, cells, 1);
    smooth(shade, cells, cells);
    if (cells != side) shade = refined(shade, cells);
    shade.resize(static_cast<std::size_t>(side) * (side + 1) + 4);
  });
}

void lay_floor(const World& world, const Geometry& geometry, const ShadowFloor& floor, FlatScene& flat) {
  constexpr double most_fade = 4;  // In a radius of the subject.
  const double size = geometry.subject.radius();
  flat.floor_look = {.shadow_strength = flat.method.shadows ? static_cast<float>(world.shadow_strength) : 0,
                     .reflection = static_cast<float>(world.floor_reflection) * flat.materials->shown.others,
                     .fade = static_cast<float>(most_fade * world.shadow_fade / size),
                     .subject = padded_box(geometry.subject.measured_from(geometry.origin))};
  if (world.floor == Floor::backdrop) {
    flat.cove = {floor.center, static_cast<float>(size), to_float3(world.floor_color)};
  } else if (flat.floor_look.shadow_strength > 0 || flat.floor_look.reflection > 0) {
    flat.floor = &floor;
  }
}

}  // namespace raydial::inline integrators
