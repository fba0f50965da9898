#include "integrators/photons/photons.hpp"

#include <numbers>

#include "integrators/photons/photon_edges.hpp"
#include "integrators/photons/photon_sources.hpp"

namespace raydial::inline integrators {
namespace {

constexpr int batches_per_sample = 768;
constexpr int photons_per_leaf = 32;
constexpr float first_overlap = 48;    // How many photons reach each point in the first sample.
constexpr float shrinking = 1 / 3.0F;  // The area of a photon falls as the sample's number to this power.

/// Gives photons a radius that follows their own density, so that caustics stay sharp and dim corners smooth.
class RadiusEstimator {
 public:
  std::vector<Splat> splats;  ///< With their images, in the order of the leaves.

  RadiusEstimator(const FlatGeometry& geometry, LightCache& cache, float overlap, float largest_radius)
      : geometry_(geometry), cache_(cache), overlap_(overlap), largest_radius_(largest_radius) {}

  /// Also grows the tree's boxes to hold the photons' disks.
  void spread(SplatNode& node, float area_each) {
    constexpr int fewest_to_judge = 8;
    const int count = photons_under(node);
    const Float3 size = node.box.high - node.box.low;
    const float area = std::hypot(size.x * size.y, size.y * size.z, size.z * size.x);
    if (count >= fewest_to_judge) area_each = area / static_cast<float>(count);
    node.box = {};
    if (node.count == 0) {
      for (SplatNode& child : std::span(cache_.tree.nodes).subspan(node.first, 2)) {
        spread(child, area_each);
        node.box.add(child.box);
      }
      return;
    }
    const float radius = std::clamp(std::sqrt(overlap_ * area_each / std::numbers::pi_v<float>),
                                    1e-3F * largest_radius_, largest_radius_);
    const auto first = static_cast<std::int32_t>(splats.size());
    for (Splat& photon : std::span(cache_.splats).subspan(node.first, node.count)) {
      photon.inverse_radius_squared = 1 / (radius * radius);
      photon.light = photon.light * (photon.inverse_radius_squared / std::numbers::pi_v<float>);
      node.box.add(Box::around(photon.center, radius));
      add_with_images(geometry_, photon, splats);
    }
    node.first = first;
    node.count = static_cast<std::uint16_t>(std::ssize(splats) - first);
  }

 private:
  [[nodiscard]] int photons_under(const SplatNode& node) const {
    const SplatNode* first = &node;
    const SplatNode* last = &node;
    while (first->count == 0) first = &cache_.tree.nodes[first->first];
    while (last->count == 0) last = &cache_.tree.nodes[last->first + 1];
    return last->first + last->count - first->first;
  }

  const FlatGeometry& geometry_;
  LightCache& cache_;
  float overlap_;
  float largest_radius_;
};

}  // namespace

std::shared_ptr<const LightCache> shoot_photons(Workers& workers, const PreparedScene& prepared, int sample,
                                                const Stop& stop) {
  const PhotonSources sources(prepared, batches_per_sample);
  std::vector<std::vector<Photon>> batches(sources.batch_count());
  if (!workers.for_each(sources.batch_count(), stop,
                        [&](Tracer& tracer, int batch) { sources.shoot(tracer, batch, sample, batches[batch]); })) {
    return nullptr;
  }
  const LitRegion region = prepared.region();
  std::vector<const Photon*> photons;
  std::vector<Box> points;
  for (const auto& batch : batches) {
    for (const Photon& photon : batch) {
      if (!(length(photon.point - region.center) < region.radius && largest(photon.power) > 0)) continue;
      photons.push_back(&photon);
      points.push_back(Box::around(photon.point, 0));
    }
  }
  auto cache = std::make_shared<LightCache>();
  cache->region_center = region.center;
  cache->region_radius = region.radius;
  cache->show_splats = prepared.scene->render.reveal;
  workers.execute([&] { cache->tree = build_splat_tree(points, photons_per_leaf); });
  cache->splats.reserve(photons.size());
  for (const std::int32_t item : cache->tree.items) {
    cache->splats.push_back(
        {photons[item]->point, 0, photons[item]->normal, photons[item]->primitive, photons[item]->power});
  }
  const float overlap = first_overlap * std::pow(static_cast<float>(sample + 1), -shrinking);
  RadiusEstimator estimator(*prepared.flat.geometry, *cache, overlap,
                            0.12F * region.core * std::sqrt(overlap / first_overlap));
  estimator.splats.reserve(photons.size() * 5 / 4);
  if (!photons.empty()) estimator.spread(cache->tree.nodes[0], infinity);
  cache->splats = std::move(estimator.splats);
  return cache;
}

}  // namespace raydial::inline integrators
