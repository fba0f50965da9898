#include "indirect/radiosity.hpp"

#include <numbers>
#include <utility>

#include "kernels/sequence.hpp"
#include "scene/changes.hpp"
#include "scene/parallel.hpp"

namespace raydial {
namespace {

using Element = Radiosity::Element;

constexpr std::size_t most_coarse_patches = 8000;
constexpr std::size_t most_divided_per_level = 1500;
constexpr int levels = 4;
constexpr float near_radii = 2.5F;
constexpr int bounces_for_refining = 8;  // Fixed, so that stepping through the bounces keeps the elements.
constexpr float visible_step = 0.1F;     // Between neighbours, as a share of their light.

int rays_for(const RenderSettings& settings) {
  return tile_pixels * std::clamp(static_cast<int>(std::sqrt(settings.samples) / 2), 1, 8);
}

bool within_fences(const PatchDetail& detail, Float3 point, float margin = 0) {
  return std::ranges::all_of(std::span(detail.fences).first(detail.fence_count),
                             [&](const Fence& f) { return dot(f.normal, point) + f.offset > margin; });
}

/// Feels along the surface for walls that stand on it, beyond which the patch's light must not be blended.
void find_fences(Tracer& tracer, const FlatScene& scene, const PatchPoint& middle, float radius, PatchDetail& detail) {
  constexpr int feelers = 16;
  std::array<LooseRay, feelers> rays;
  std::array<Sighting, feelers> found;
  for (int i = 0; i < feelers; ++i) {
    const float turn = (static_cast<float>(i) + 0.3F) / feelers;
    rays[i] = {.origin = middle.point + middle.normal * (1e-3F * radius),
               .direction = direction_around(middle.normal, 0, turn),
               .far = radius};
  }
  tracer.survey(scene, Survey::surfaces, rays, 0, found);
  std::ranges::stable_sort(found, {}, &Sighting::distance);
  for (const Sighting& wall : found) {
    if (wall.primitive < 0 || std::abs(dot(wall.normal, middle.normal)) > 0.8F ||
        detail.fence_count == PatchDetail::most_fences)
      continue;
    const Float3 behind = wall.point - wall.normal * (0.01F * radius);
    if (within_fences(detail, behind))
      detail.fences[detail.fence_count++] = {wall.normal, 3 * middle.clearance - dot(wall.normal, wall.point)};
  }
}

/// Whether a ray has met the inside of a solid that has no patches there.
bool is_in_the_dark(const Sighting& seen, const FlatScene& scene, const PatchCutter& cutter) {
  const Primitive& shape = scene.geometry->primitives[seen.primitive];
  return shape.solid() && dot(seen.normal, shape.center - seen.point) > 0 && !cutter.is_lit_inside(seen.primitive);
}

/// A patch is only the part of it that can be seen from its middle's side: not what runs on under a wall, nor what a
/// rug or a lamp lies close upon, whose darkness or glare would bleed out. Other points take the place of those.
/// Returns false if the patch is mostly covered, and better left to its neighbours.
bool keep_exposed(Tracer& tracer, const FlatScene& scene, const PatchDetail& detail, const PatchCutter& cutter,
                  std::span<PatchPoint> points) {
  std::array<LooseRay, tile_pixels> rays;
  std::array<Sighting, tile_pixels> found;
  for (std::size_t i = 0; i < points.size(); ++i) {
    // Aslant, to meet the side of a wall that stands on it rather than the seam with whatever stands on that.
    rays[i] = {points[i].point, direction_around(points[i].normal, 0.7F, 0.618F * static_cast<float>(i))};
  }
  tracer.survey(scene, Survey::surfaces, std::span(rays).first(points.size()), 0, found);
  std::size_t kept = 0;
  std::size_t covered = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!within_fences(detail, points[i].point, 4 * points[i].clearance)) continue;
    const Sighting& above = found[i];
    if (above.primitive >= 0 &&
        (is_in_the_dark(above, scene, cutter) || above.distance < 0.005F * cutter.region().core)) {
      ++covered;
    } else {
      points[kept++] = points[i];
    }
  }
  for (std::size_t i = kept; i < points.size() && kept > 0; ++i) points[i] = points[i - kept];
  return kept > covered;
}

SplatTree tree_of(std::span<const Element> elements) {
  std::vector<Box> boxes;
  for (const Element& element : elements)
    boxes.push_back(element.hidden ? Box() : Box::around(element.patch.center, element.patch.radius));
  return build_splat_tree(boxes, 6);
}

/// Calls `visit(index, distance)` for the elements whose light is blended at a point.
void for_each_covering(const SplatTree& tree, std::span<const Element> elements, Float3 point, Float3 normal,
                       const auto& visit) {
  const Box spot = Box::around(point, 0);
  tree.walk([&](const Box& box) { return box.overlaps(spot); },
            [&](std::int32_t item) {
              const Patch& patch = elements[tree.items[item]].patch;
              if (dot(patch.normal, normal) < 0.5F) return true;
              const float distance = length(patch.center - point);
              if (distance < patch.radius) visit(tree.items[item], distance);
              return true;
            });
}

}  // namespace

Radiosity::Radiosity(std::shared_ptr<const PreparedScene> prepared)
    : prepared_(std::move(prepared)), cutter_(*prepared_), rays_(rays_for(prepared_->scene->render)) {}

bool Radiosity::serves(const Scene& scene) const {
  return rays_for(scene.render) == rays_ && same_lighting(*prepared_->scene, scene);
}

double Radiosity::progress() const { return finished_ ? 1 : static_cast<double>(level_) / levels; }

int Radiosity::coarse_patch_at(Float3 point, Float3 normal) const {
  int best = -1;
  float lowest = infinity;
  for_each_covering(coarse_tree_, coarse_, point, normal, [&](int index, float distance) {
    const Patch& patch = coarse_[index].patch;
    // Patches of a parallel surface close by, or of one that meets this at an angle, come second.
    const float cost = distance + 8 * std::abs(dot(point - patch.center, patch.normal)) +
                       patch.radius * (1 - dot(patch.normal, normal));
    if (cost < lowest && std::abs(dot(point - patch.center, patch.normal)) < 0.35F * patch.radius &&
        within_fences(coarse_[index].detail, point)) {
      lowest = cost;
      best = index;
    }
  });
  return best;
}

void Radiosity::cast_rays(Tracer& tracer, Element& element, std::span<const PatchPoint> points, std::uint32_t seed,
                          Float3& sky) const {
  const FlatScene& scene = prepared_->flat;
  const float share = 1 / static_cast<float>(rays_);
  std::array<LooseRay, tile_pixels> rays;
  std::array<Sighting, tile_pixels> found;
  for (int first = 0; first < rays_; first += tile_pixels) {
    for (int i = 0; i < tile_pixels; ++i) {
      const Float3 direction = cosine_direction(points[i].normal, sobol_fractions(first + i, seed));
      rays[i] = {.origin = points[i].point,
                 .direction = direction,
                 .scatter = std::max(dot(direction, points[i].normal), 1e-6F) * std::numbers::inv_pi_v<float>};
    }
    tracer.survey(scene, Survey::surfaces, rays, seed, found);
    std::array<int, tile_pixels> patches{};
    std::size_t closer_looks = 0;
    for (int i = 0; i < tile_pixels; ++i) {
      if (found[i].primitive < 0) {
        sky += sky_from(scene, rays[i].direction) * share;
        continue;
      }
      element.incoming += found[i].emission * share;
      if (is_in_the_dark(found[i], scene, cutter_)) continue;
      const int patch = coarse_patch_at(found[i].point, found[i].normal);
      if (patch >= 0 && found[i].distance > near_radii * coarse_[patch].patch.radius) {
        element.landings.push_back(static_cast<std::uint16_t>(patch));
      } else {
        patches[closer_looks] = patch;
        rays[closer_looks++] = rays[i];
      }
    }
    if (closer_looks == 0) continue;
    tracer.survey(scene, Survey::lighting, std::span(rays).first(closer_looks), seed + first, found);
    for (std::size_t i = 0; i < closer_looks; ++i) add_sighting(element, found[i], patches[i]);
  }
}

void Radiosity::add_sighting(Element& element, const Sighting& seen, int patch) const {
  if (seen.primitive < 0) return;
  const FlatScene& scene = prepared_->flat;
  const float share = 1 / static_cast<float>(rays_);
  const FlatMaterial& material = scene.materials[scene.looks[seen.primitive].material];
  element.near_lights += seen.direct * share;
  element.near_emitters += seen.base * seen.emitted * (material.diffuse * share);
  if (patch >= 0) {
    element.near_landings.push_back(static_cast<std::uint16_t>(patch));
  } else if (length(seen.point - cutter_.region().center) > 0.75F * cutter_.region().radius) {
    // Beyond the patches, surfaces send what the picture shows of them.
    element.near_lights += seen.base * unblocked_sky(scene, seen.normal) * (material.ambient * share);
  }
}

void Radiosity::measure(Tracer& tracer, Element& element, std::uint32_t seed) const {
  const FlatScene& scene = prepared_->flat;
  std::array<PatchPoint, tile_pixels> points;
  cutter_.spread_points(element.patch, seed, points);
  std::array<LooseRay, tile_pixels> probes;
  if (element.hidden || !keep_exposed(tracer, scene, element.detail, cutter_, points)) return;
  for (int i = 0; i < tile_pixels; ++i)
    probes[i] = {.origin = points[i].point, .direction = points[i].normal * -1, .far = 2 * points[i].clearance};
  Float3 sky;
  cast_rays(tracer, element, points, seed + 1, sky);
  element.detail.sky = sky - unblocked_sky(scene, element.patch.normal);

  std::array<Sighting, tile_pixels> found;
  tracer.survey(scene, Survey::lighting, probes, seed, found);
  const auto hits = std::ranges::count_if(found, [](const Sighting& s) { return s.primitive >= 0; });
  for (const Sighting& surface : found) {
    if (surface.primitive < 0) continue;
    const float share = 1 / static_cast<float>(hits);
    const FlatMaterial& material = scene.materials[scene.looks[surface.primitive].material];
    element.reflectance += surface.base * (material.diffuse * share);
    element.by_lights += surface.direct * share;
    element.by_sky += surface.base * sky * (material.ambient * share);
    element.sampled += surface.emitted * share;
  }
  element.incoming += element.sampled;
}

Float3 Radiosity::gathered(const Element& element, const Sent& sent) const {
  if (sent.bounces == 0) return {};
  Float3 sum;
  for (const std::uint16_t patch : element.landings) sum += sent.all[patch];
  for (const std::uint16_t patch : element.near_landings) sum += sent.bounced[patch];
  const Float3 measured =
      element.incoming + element.near_lights + (sent.bounces > 1 ? element.near_emitters : Float3());
  return min(measured + sum * (1 / static_cast<float>(rays_)), splat3(1e20F));
}

Radiosity::Sent Radiosity::sent_after(int bounces) const {
  Sent sent;
  while (sent.bounces < bounces) {
    Sent next{sent.bounces + 1, std::vector<Float3>(coarse_.size()), std::vector<Float3>(coarse_.size())};
    parallel_for(coarse_.size(), [&](std::size_t i) {
      const Element& own = coarse_[i];
      const Float3 arriving = gathered(own, sent);
      next.all[i] = own.by_lights + own.by_sky + own.reflectance * arriving;
      next.bounced[i] = own.by_sky + own.reflectance * (sent.bounces > 0 ? arriving - own.sampled : Float3());
    });
    sent = std::move(next);
  }
  return sent;
}

std::vector<std::size_t> Radiosity::worth_dividing() const {
  const SplatTree tree = tree_of(elements_);
  const LitRegion& region = cutter_.region();
  const auto in_core = [&](const Element& element) {
    return length(element.patch.center - region.center) < 1.2F * region.core;
  };
  double light = 0;
  double area = 0;
  for (const Element& element : elements_) {
    if (!in_core(element) || largest(element.settled) <= 0) continue;
    light += static_cast<double>(largest(element.settled)) * element.patch.area;
    area += element.patch.area;
  }
  // A step in a dark corner is only judged against a share of the mean light, or noise would be refined.
  const auto dim = static_cast<float>(area > 0 ? 0.25 * light / area : 1);
  std::vector<float> steps(elements_.size());
  for (std::size_t i = 0; i < elements_.size(); ++i) {
    const Element& own = elements_[i];
    if (own.hidden || own.divided) continue;
    for_each_covering(tree, elements_, own.patch.center, own.patch.normal, [&](int index, float distance) {
      const Element& other = elements_[index];
      if (other.divided || !within_fences(own.detail, other.patch.center) || distance > 0.8F * other.patch.radius)
        return;
      const float step = largest(abs(own.settled - other.settled)) / (largest(max(own.settled, other.settled)) + dim);
      // A large element that spreads its light over small, different ones is the one at fault.
      float& blamed = steps[other.patch.radius > 1.5F * own.patch.radius ? index : i];
      blamed = std::max(blamed, step);
    });
  }
  std::vector<std::pair<float, std::size_t>> ranked;
  for (std::size_t i = 0; i < elements_.size(); ++i) {
    const Element& own = elements_[i];
    if (steps[i] > visible_step && largest(own.reflectance) > 0)
      ranked.emplace_back(-steps[i] * own.patch.radius * (in_core(own) ? 1 : 0.1F), i);
  }
  std::ranges::sort(ranked);
  std::vector<std::size_t> chosen;
  for (const auto& entry : std::span(ranked).first(std::min(ranked.size(), most_divided_per_level)))
    chosen.push_back(entry.second);
  return chosen;
}

bool Radiosity::refine(Engine& engine, const Stop& stop) {
  std::vector<Element> parts;
  std::vector<Element>& fresh = level_ == 0 ? coarse_ : parts;
  const auto add = [&](std::vector<Patch> patches) {
    for (Patch& patch : patches) fresh.push_back({.patch = std::move(patch)});
  };
  if (level_ == 0) {
    add(cutter_.cut(most_coarse_patches));
  } else {
    for (const std::size_t index : worth_dividing()) {
      add(cutter_.divide(elements_[index].patch));
      elements_[index].divided = true;
    }
    std::erase_if(elements_, [](const Element& element) {
      return element.hidden || (element.divided && element.detail.fence_count == 0);
    });
  }
  const int count = static_cast<int>(fresh.size());
  const auto seed_of = [&](int i) { return hash(static_cast<std::uint32_t>(i * levels + level_)); };
  const auto fence = [&](Tracer& tracer, int i) {
    find_fences(tracer, prepared_->flat, cutter_.middle(fresh[i].patch), fresh[i].patch.radius, fresh[i].detail);
    std::array<PatchPoint, tile_pixels> points;
    cutter_.spread_points(fresh[i].patch, seed_of(i), points);
    fresh[i].hidden = !keep_exposed(tracer, prepared_->flat, fresh[i].detail, cutter_, points);
  };
  const auto survey = [&](Tracer& tracer, int i) { measure(tracer, fresh[i], seed_of(i)); };
  if (!engine.for_each(count, stop, fence)) return false;
  if (level_ == 0) coarse_tree_ = tree_of(coarse_);
  if (!engine.for_each(count, stop, survey)) return false;

  Sent sent;
  engine.execute([&] { sent = sent_after(bounces_for_refining); });
  for (Element& element : fresh) {
    element.settled =
        gathered(element, sent) + element.detail.sky + unblocked_sky(prepared_->flat, element.patch.normal);
  }
  elements_.insert(elements_.end(), fresh.begin(), fresh.end());
  finished_ = ++level_ == levels || fresh.empty();
  return true;
}

std::shared_ptr<const LightCache> Radiosity::light(const RenderSettings& settings) const {
  const Sent sent = sent_after(settings.bounces);
  auto cache = std::make_shared<LightCache>();
  cache->kind = LightCache::Kind::patches;
  cache->tree = tree_of(elements_);
  cache->region_center = cutter_.region().center;
  cache->region_radius = cutter_.region().radius;
  cache->show_splats = settings.reveal;
  for (const std::int32_t item : cache->tree.items) {
    const Element& element = elements_[item];
    const Patch& patch = element.patch;
    const auto index = static_cast<std::int32_t>(cache->details.size());
    cache->splats.push_back(
        {patch.center, 1 / (patch.radius * patch.radius), patch.normal, index, gathered(element, sent)});
    cache->details.push_back(element.detail);
    cache->details.back().weight =
        (element.divided ? 1e-3F : 1) * (settings.reveal ? 1 : std::pow(cutter_.region().core / patch.radius, 2.0F));
  }
  return cache;
}

}  // namespace raydial
