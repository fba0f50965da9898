#include "integrators/radiosity/radiosity.hpp"

#include <utility>

#include "base/parallel.hpp"
#include "placement/changes.hpp"
#include "simd/sequence.hpp"

namespace raydial::inline integrators {
namespace {

constexpr std::size_t most_coarse_patches = 8000;
constexpr std::size_t most_divided_per_level = 1500;
constexpr int levels = 4;

constexpr int bounces_for_refining = 8;  // Fixed, so that stepping through the bounces keeps the elements.
constexpr float visible_step = 0.1F;     // Between neighbours, as a share of their light.

int rays_for(const RenderSettings& settings) {
  return tile_pixels * std::clamp(static_cast<int>(std::sqrt(settings.samples) / 2), 1, 8);
}

}  // namespace

Radiosity::Radiosity(std::shared_ptr<const PreparedScene> prepared)
    : prepared_(std::move(prepared)),
      cutter_(*prepared_),
      rays_(rays_for(prepared_->scene->render)),
      sampler_(prepared_->flat, cutter_, rays_) {}

bool Radiosity::serves(const PreparedScene& other) const {
  const Lights& own = prepared_->flat.lights;
  const Lights& lights = other.flat.lights;
  return rays_for(other.scene->render) == rays_ && placement::same_lighting(*prepared_->scene, *other.scene) &&
         own.camera_yaw == lights.camera_yaw &&
         std::ranges::equal(own.environments, lights.environments, {}, &Environment::map, &Environment::map);
}

double Radiosity::progress() const { return finished_ ? 1 : static_cast<double>(level_) / levels; }

Float3 Radiosity::gathered(const RadiosityElement& element, const Sent& sent) const {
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
      const RadiosityElement& own = coarse_[i];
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
  const auto in_core = [&](const RadiosityElement& element) {
    return length(element.patch.center - region.center) < 1.2F * region.core;
  };
  double light = 0;
  double area = 0;
  for (const RadiosityElement& element : elements_) {
    if (!in_core(element) || largest(element.settled) <= 0) continue;
    light += static_cast<double>(largest(element.settled)) * element.patch.area;
    area += element.patch.area;
  }
  // A step in a dark corner is only judged against a share of the mean light, or noise would be refined.
  const auto dim = static_cast<float>(area > 0 ? 0.15 * light / area : 1);
  std::vector<float> steps(elements_.size());
  for (std::size_t i = 0; i < elements_.size(); ++i) {
    const RadiosityElement& own = elements_[i];
    if (own.hidden || own.divided) continue;
    for_each_covering(tree, elements_, own.patch.center, own.patch.normal, [&](int index, float distance) {
      const RadiosityElement& other = elements_[index];
      if (other.divided || !within_clip_planes(own.detail, other.patch.center) ||
          distance > 0.8F * other.patch.radius) {
        return;
      }
      const float step = largest(abs(own.settled - other.settled)) / (largest(max(own.settled, other.settled)) + dim);
      // A large element that spreads its light over small, different ones is the one at fault.
      float& blamed = steps[other.patch.radius > 1.5F * own.patch.radius ? index : i];
      blamed = std::max(blamed, step);
    });
  }
  std::vector<std::pair<float, std::size_t>> ranked;
  for (std::size_t i = 0; i < elements_.size(); ++i) {
    const RadiosityElement& own = elements_[i];
    if (steps[i] > visible_step && largest(own.reflectance) > 0) {
      ranked.emplace_back(-steps[i] * own.patch.radius * (in_core(own) ? 1 : 0.1F), i);
    }
  }
  std::ranges::sort(ranked);
  std::vector<std::size_t> chosen;
  for (const auto& entry : std::span(ranked).first(std::min(ranked.size(), most_divided_per_level))) {
    chosen.push_back(entry.second);
  }
  return chosen;
}

bool Radiosity::refine(Workers& workers, const Stop& stop) {
  std::vector<RadiosityElement> parts;
  std::vector<RadiosityElement>& fresh = level_ == 0 ? coarse_ : parts;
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
    std::erase_if(elements_, [](const RadiosityElement& element) {
      return element.hidden || (element.divided && element.detail.clip_plane_count == 0);
    });
  }
  const int count = static_cast<int>(fresh.size());
  const auto seed_of = [&](int i) { return hash(static_cast<std::uint32_t>(i * levels + level_)); };
  const auto find_extent = [&](Tracer& tracer, int i) { sampler_.find_extent(tracer, fresh[i], seed_of(i)); };
  const auto survey = [&](Tracer& tracer, int i) { sampler_.measure(tracer, fresh[i], seed_of(i)); };
  if (!workers.for_each(count, stop, find_extent)) return false;
  if (level_ == 0) sampler_.set_coarse(coarse_);
  if (!workers.for_each(count, stop, survey)) return false;

  Sent sent;
  workers.execute([&] { sent = sent_after(bounces_for_refining); });
  for (RadiosityElement& element : fresh) {
    element.settled =
        gathered(element, sent) + element.detail.sky + prepared_->flat.lights.unblocked_sky(element.patch.normal);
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
    const RadiosityElement& element = elements_[item];
    const Patch& patch = element.patch;
    cache->splats.push_back({patch.center, 1 / (patch.radius * patch.radius), patch.normal, no_primitive,
                             gathered(element, sent) - element.unblocked_environment});
    cache->details.push_back(element.detail);
    cache->details.back().weight =
        (element.divided ? 1e-3F : 1) * (settings.reveal ? 1 : std::pow(cutter_.region().core / patch.radius, 2.0F));
  }
  return cache;
}

}  // namespace raydial::inline integrators
