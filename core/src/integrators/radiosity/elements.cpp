#include "integrators/radiosity/elements.hpp"

#include <numbers>

#include "simd/sequence.hpp"

namespace raydial::inline integrators {
namespace {

constexpr float near_radii = 2.5F;

/// Feels along the surface for walls that stand on it, beyond which the patch's light must not be blended.
void find_clip_planes(Tracer& tracer, const FlatScene& scene, const PatchPoint& middle, float radius,
                      PatchDetail& detail) {
  constexpr int feelers = 16;
  std::array<LooseRay, feelers> rays;
  std::array<ShadedHit, feelers> found;
  for (int i = 0; i < feelers; ++i) {
    const float turn = (static_cast<float>(i) + 0.3F) / feelers;
    rays[i] = {.origin = middle.point + middle.normal * (1e-3F * radius),
               .direction = direction_around(middle.normal, 0, turn),
               .far = radius};
  }
  tracer.survey(scene, Survey::surfaces, rays, 0, found);
  std::ranges::stable_sort(found, {}, &ShadedHit::distance);
  for (const ShadedHit& wall : found) {
    if (wall.primitive == no_primitive || std::abs(dot(wall.normal, middle.normal)) > 0.8F ||
        detail.clip_plane_count == PatchDetail::most_clip_planes) {
      continue;
    }
    const Float3 behind = wall.point - wall.normal * (0.01F * radius);
    if (within_clip_planes(detail, behind)) {
      detail.clip_planes[detail.clip_plane_count++] = {wall.normal,
                                                       3 * middle.clearance - dot(wall.normal, wall.point)};
    }
  }
}

/// Whether a ray has met the inside of a solid that has no patches there.
bool is_in_the_dark(const ShadedHit& seen, const FlatScene& scene, const PatchCutter& cutter) {
  const Primitive& shape = scene.geometry->primitives[seen.primitive];
  return shape.mesh == nullptr && shape.traits.solid && points_inwards(shape, seen.point, seen.normal) &&
         !cutter.is_lit_inside(seen.primitive);
}

/// A patch is only the part of it that can be seen from its middle's side: not what runs on under a wall, nor what a
/// rug or a lamp lies close upon, whose darkness or glare would bleed out. Other points take the place of those.
/// Returns false if the patch is mostly covered, and better left to its neighbours.
bool keep_exposed(Tracer& tracer, const FlatScene& scene, const PatchDetail& detail, const PatchCutter& cutter,
                  std::span<PatchPoint> points) {
  std::array<LooseRay, tile_pixels> rays;
  std::array<ShadedHit, tile_pixels> found;
  for (std::size_t i = 0; i < points.size(); ++i) {
    // Aslant, to meet the side of a wall that stands on it rather than the seam with whatever stands on that.
    rays[i] = {points[i].point, direction_around(points[i].normal, 0.7F, 0.618F * static_cast<float>(i))};
  }
  tracer.survey(scene, Survey::surfaces, std::span(rays).first(points.size()), 0, found);
  std::size_t kept = 0;
  std::size_t covered = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!within_clip_planes(detail, points[i].point, 4 * points[i].clearance)) continue;
    const ShadedHit& above = found[i];
    if (above.primitive != no_primitive &&
        (is_in_the_dark(above, scene, cutter) || above.distance < 0.005F * cutter.region().core)) {
      ++covered;
    } else {
      points[kept++] = points[i];
    }
  }
  for (std::size_t i = kept; i < points.size() && kept > 0; ++i) points[i] = points[i - kept];
  return kept > covered;
}

}  // namespace

bool within_clip_planes(const PatchDetail& detail, Float3 point, float margin) {
  return std::ranges::all_of(std::span(detail.clip_planes).first(detail.clip_plane_count),
                             [&](const ClipPlane& f) { return dot(f.normal, point) + f.offset > margin; });
}

SplatTree tree_of(std::span<const RadiosityElement> elements) {
  std::vector<Box> boxes;
  for (const RadiosityElement& element : elements) {
    boxes.push_back(element.hidden ? Box() : Box::around(element.patch.center, element.patch.radius));
  }
  return build_splat_tree(boxes, 6);
}

void ElementSampler::find_extent(Tracer& tracer, RadiosityElement& element, std::uint32_t seed) const {
  find_clip_planes(tracer, scene_, cutter_.middle(element.patch), element.patch.radius, element.detail);
  std::array<PatchPoint, tile_pixels> points;
  cutter_.spread_points(element.patch, seed, points);
  element.hidden = !keep_exposed(tracer, scene_, element.detail, cutter_, points);
}

void ElementSampler::set_coarse(std::span<const RadiosityElement> coarse) {
  coarse_ = coarse;
  coarse_tree_ = tree_of(coarse);
}

int ElementSampler::coarse_patch_at(Float3 point, Float3 normal) const {
  int best = -1;
  float lowest = infinity;
  for_each_covering(coarse_tree_, coarse_, point, normal, [&](int index, float distance) {
    const Patch& patch = coarse_[index].patch;
    // Patches of a parallel surface close by, or of one that meets this at an angle, come second.
    const float cost = distance + 8 * std::abs(dot(point - patch.center, patch.normal)) +
                       patch.radius * (1 - dot(patch.normal, normal));
    if (cost < lowest && std::abs(dot(point - patch.center, patch.normal)) < 0.35F * patch.radius &&
        within_clip_planes(coarse_[index].detail, point)) {
      lowest = cost;
      best = index;
    }
  });
  return best;
}

void ElementSampler::cast_rays(Tracer& tracer, RadiosityElement& element, std::span<const PatchPoint> points,
                               std::uint32_t seed, Float3& sky) const {
  const float share = 1 / static_cast<float>(rays_);
  std::array<LooseRay, tile_pixels> rays;
  std::array<ShadedHit, tile_pixels> found;
  for (int first = 0; first < rays_; first += tile_pixels) {
    for (int i = 0; i < tile_pixels; ++i) {
      const Float3 direction = cosine_direction(points[i].normal, sobol_fractions(first + i, seed));
      rays[i] = {.origin = points[i].point,
                 .direction = direction,
                 .pdf = std::max(dot(direction, points[i].normal), 1e-6F) * std::numbers::inv_pi_v<float>};
    }
    tracer.survey(scene_, Survey::surfaces, rays, seed, found);
    std::array<int, tile_pixels> patches{};
    std::size_t closer_looks = 0;
    for (int i = 0; i < tile_pixels; ++i) {
      if (found[i].primitive == no_primitive) {
        sky += scene_.lights.sky_from(rays[i].direction) * share;
        element.incoming += found[i].environment * share;
        continue;
      }
      element.incoming += found[i].emission * share;
      if (is_in_the_dark(found[i], scene_, cutter_)) continue;
      const int patch = coarse_patch_at(found[i].point, found[i].normal);
      if (patch >= 0 && found[i].distance > near_radii * coarse_[patch].patch.radius) {
        element.landings.push_back(static_cast<std::uint16_t>(patch));
      } else {
        patches[closer_looks] = patch;
        rays[closer_looks++] = rays[i];
      }
    }
    if (closer_looks == 0) continue;
    tracer.survey(scene_, Survey::lighting, std::span(rays).first(closer_looks), seed + first, found);
    for (std::size_t i = 0; i < closer_looks; ++i) add_near_hit(element, found[i], patches[i]);
  }
}

void ElementSampler::add_near_hit(RadiosityElement& element, const ShadedHit& seen, int patch) const {
  if (seen.primitive == no_primitive) return;
  const float share = 1 / static_cast<float>(rays_);
  element.near_lights += seen.direct * share;
  element.near_emitters += seen.diffuse_albedo * seen.emitted * share;
  if (patch >= 0) {
    element.near_landings.push_back(static_cast<std::uint16_t>(patch));
  } else if (length(seen.point - cutter_.region().center) > 0.75F * cutter_.region().radius) {
    // Beyond the patches, surfaces send what the picture shows of them.
    element.near_lights +=
        (seen.sky_albedo * scene_.lights.unblocked_sky(seen.normal) + seen.diffuse_albedo * seen.environment) * share;
  }
}

void ElementSampler::measure(Tracer& tracer, RadiosityElement& element, std::uint32_t seed) const {
  std::array<PatchPoint, tile_pixels> points;
  cutter_.spread_points(element.patch, seed, points);
  std::array<LooseRay, tile_pixels> probes;
  if (element.hidden || !keep_exposed(tracer, scene_, element.detail, cutter_, points)) return;
  for (int i = 0; i < tile_pixels; ++i) {
    probes[i] = {.origin = points[i].point, .direction = points[i].normal * -1, .far = 2 * points[i].clearance};
  }
  Float3 sky;
  cast_rays(tracer, element, points, seed + 1, sky);
  element.detail.sky = sky - scene_.lights.unblocked_sky(element.patch.normal);

  std::array<ShadedHit, tile_pixels> found;
  tracer.survey(scene_, Survey::lighting, probes, seed, found);
  const auto hits = std::ranges::count_if(found, [](const ShadedHit& s) { return s.primitive != no_primitive; });
  for (const ShadedHit& surface : found) {
    if (surface.primitive == no_primitive) continue;
    const float share = 1 / static_cast<float>(hits);
    element.reflectance += surface.diffuse_albedo * share;
    element.unblocked_environment += surface.environment * share;
    element.by_lights += surface.direct * share;
    element.by_sky += surface.sky_albedo * sky * share;
    element.sampled += surface.emitted * share;
  }
  element.incoming += element.sampled;
}

}  // namespace raydial::inline integrators
