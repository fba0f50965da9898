#include "compare/camera/outline_fit.hpp"

#include <map>
#include <utility>

#include "compare/camera/framing.hpp"

namespace raydial::compare {
namespace {

/// A stretch across an edge, with one of our outlines in it.
struct Bracket {
  const Edge* edge;
  double low, high;
  std::size_t low_hit, high_hit;
};

/// Added to the weight of all edges, so that a handful that miss do not cost as much as hundreds.
constexpr double prior_weight = 8;
constexpr double close_share = 0.8;  ///< Of the reach, for twice an outline's distance from its edge.
constexpr double exact_pixels = 0.5,
                 fading_pixels = 2;  ///< An edge fits in full within the first, and less over the second.

}  // namespace

OutlinePairs::OutlinePairs(Tracer& tracer, const Setup& setup, std::span<const Edge> edges, double reach)
    : reach_(reach) {
  constexpr int probes = 6;
  constexpr int halvings = 3;
  const double spacing = 2 * reach / (probes - 1);
  std::vector<Vec2> pixels;
  for (const Edge& edge : edges) {
    all_weights_ += edge.weight;
    for (int i = 0; i < probes; ++i) pixels.push_back(edge.at + edge.normal * (i * spacing - reach));
  }
  PixelHits hits = trace_pixels(tracer, setup, pixels, ShadowDetail::outlines);
  std::vector<Bracket> brackets;
  for (std::size_t e = 0; e < edges.size(); ++e) {
    for (const int i : {2, 1, 3, 0, 4}) {
      const std::size_t low = e * probes + i;
      if (!hits.parted(low, hits, low + 1)) continue;
      brackets.push_back({&edges[e], i * spacing - reach, (i + 1) * spacing - reach, low, low + 1});
      break;
    }
  }
  const auto middle_of = [](const Bracket& b) { return b.edge->at + b.edge->normal * ((b.low + b.high) / 2); };
  for (int halving = 0; halving < halvings; ++halving) {
    pixels.resize(brackets.size());
    std::ranges::transform(brackets, pixels.begin(), middle_of);
    const PixelHits middles = trace_pixels(tracer, setup, pixels, ShadowDetail::outlines);
    for (std::size_t i = 0; i < brackets.size(); ++i) {
      Bracket& b = brackets[i];
      const bool is_below = hits.parted(b.low_hit, middles, i);
      (is_below ? b.high : b.low) = (b.low + b.high) / 2;
      (is_below ? b.high_hit : b.low_hit) = hits.all.size();
      hits.add(middles, i);
    }
  }
  const Lens lens(setup.viewpoint, setup.scene().world);
  std::vector<double> distances;
  for (const Bracket& b : brackets) {
    if (!hits.parted(b.low_hit, hits, b.high_hit)) continue;
    const Ray ray = lens.ray(middle_of(b));
    const PixelHit nearer = std::ranges::min(hits.all[b.low_hit], hits.all[b.high_hit], {}, &PixelHit::distance);
    distances.push_back(nearer.distance);
    const bool is_close = std::abs(b.low + b.high) < reach * close_share;
    pairs_.push_back(
        {*b.edge, ray.origin + ray.direction * distances.back(), is_close ? nearer.primitive : no_primitive});
  }
  std::ranges::sort(distances);
  if (!distances.empty()) depth_ = distances[distances.size() / 4];
}

void OutlinePairs::measure(const Setup& setup, std::vector<float>& errors) const {
  constexpr float lost = 1000;
  const Lens lens(setup.viewpoint, setup.scene().world);
  errors.resize(pairs_.size());
  for (std::size_t i = 0; i < pairs_.size(); ++i) {
    const auto& [edge, point, primitive] = pairs_[i];
    const std::optional<Vec2> pixel = lens.project(point);
    errors[i] = pixel ? static_cast<float>(glm::dot(*pixel - edge.at, edge.normal)) : lost;
  }
}

void OutlinePairs::fit(CameraGuess& guess) const {
  constexpr double stiffness = 0.1, scales_in_reach = 5;
  constexpr int iterations = 4;
  const std::vector<Unknown> unknowns = guess.unknowns(depth_);
  std::vector<double> start;
  for (const Unknown& unknown : unknowns) start.push_back(*unknown.value);
  const auto residuals = [&](std::vector<float>& errors) {
    measure(guess, errors);
    // A weak spring holds the numbers on which the edges have no bearing.
    for (std::size_t k = 0; k < unknowns.size(); ++k) {
      errors.push_back(static_cast<float>(stiffness * (*unknowns[k].value - start[k]) / unknowns[k].step));
    }
  };
  minimise(unknowns, residuals, reach_ / scales_in_reach, iterations);
}

double OutlinePairs::cost(const Setup& setup) const {
  const double scale = pixel_scale(setup.viewpoint.crop.size);
  std::vector<float> errors;
  measure(setup, errors);
  double fitting = 0;
  for (std::size_t i = 0; i < pairs_.size(); ++i) {
    const double off = std::max(std::abs(errors[i]) / scale - exact_pixels, 0.0) / fading_pixels;
    fitting += pairs_[i].edge.weight * std::max(1 - off * off, 0.0);
  }
  return (all_weights_ - fitting) / (all_weights_ + prior_weight);
}

int OutlinePairs::things() const {
  constexpr int fair_stretch = 12;
  std::map<std::int32_t, int> counts;
  int things = 0;
  for (const Pair& pair : pairs_) {
    things += pair.primitive != no_primitive && ++counts[pair.primitive] == fair_stretch ? 1 : 0;
  }
  return things;
}

OutlinePairs fit_outlines(Tracer& tracer, CameraGuess& guess, std::span<const Edge> edges) {
  constexpr std::array reaches{0.035, 0.025, 0.015, 0.008};  // Of the width.
  const double width = std::max(guess.viewpoint.crop.size.width, guess.viewpoint.crop.size.height);
  for (const double share : reaches) {
    OutlinePairs(tracer, guess, edges, std::max(share * width, close_reach(guess))).fit(guess);
  }
  OutlinePairs pairs(tracer, guess, edges, close_reach(guess));
  pairs.fit(guess);
  return pairs;
}

CameraGuess simplified(const SearchContext& context, const OutlinePairs& pairs, const CameraGuess& guess) {
  constexpr double near_zoom = 0.15;
  CameraGuess best = guess;
  double least = pairs.cost(best) + best.penalty(context);
  const auto offer = [&](CameraGuess other) {
    other.follow_rules();
    if (other.penalty(context) >= least) return;
    pairs.fit(other);
    const double cost = pairs.cost(other) + other.penalty(context);
    if (cost < least) std::tie(least, best) = std::pair(cost, other);
  };
  for (bool CameraGuess::*freedom : {&CameraGuess::is_moved, &CameraGuess::is_shifted}) {
    CameraGuess other = best;
    if (std::exchange(other.*freedom, false)) offer(other);
  }
  if (CameraGuess other = best; other.aim >= Aim::rolled) {
    for (int aim = 0; aim < static_cast<int>(guess.aim); ++aim) {
      other.aim = static_cast<Aim>(aim);
      offer(other);
    }
  }
  const CameraGuess free = best;
  if (free.viewpoint.camera.projection != Projection::perspective) return best;
  // In a square neither the axis nor the aspect ratio shows, and a camera that is free fits some rule by chance.
  const bool is_square = is_nearly_square(free.viewpoint.crop.size);
  const bool is_free = free.is_moved || free.is_shifted || free.aim == Aim::fitted || lacks_fov(free);
  for (const FovAxis axis : {FovAxis::horizontal, FovAxis::vertical}) {
    if (is_square && axis != free.view->camera.fov_axis) continue;
    CameraGuess other = free;
    other.viewpoint = along_axis(free.viewpoint, axis);
    for (const Aspect aspect : {Aspect::right, Aspect::missing, Aspect::inverted, Aspect::fitted}) {
      if (is_square && (aspect == Aspect::missing || aspect == Aspect::inverted)) continue;
      other.aspect = aspect;
      for (std::size_t rule = 0; rule <= fov_rules().size(); ++rule) {
        if (is_free && rule > 0 && rule < fov_rules().size()) continue;
        other.fov = rule < fov_rules().size() ? &fov_rules()[rule] : nullptr;
        CameraGuess ruled = other;
        ruled.follow_rules();
        // Only rules that give nearly the same view are worth fitting.
        const double zoom = half_tangent(ruled.viewpoint.camera.fov) / half_tangent(other.viewpoint.camera.fov);
        if (std::abs(std::log(zoom)) < near_zoom) offer(ruled);
      }
    }
  }
  // Where all that is seen lies close together, a camera that looks the wrong way passes for a cut.
  if (CameraGuess other = best; context.is_rt() && other.is_shifted && other.aim == Aim::given) {
    other.is_shifted = false;
    other.fov = fov_rules().data();
    for (int aim = 1; aim < static_cast<int>(Aim::rolled); ++aim) {
      other.aim = static_cast<Aim>(aim);
      for (const FovAxis axis : {FovAxis::horizontal, FovAxis::vertical}) {
        other.viewpoint.camera.fov_axis = axis;
        offer(other);
      }
    }
  }
  return best;
}

}  // namespace raydial::compare
