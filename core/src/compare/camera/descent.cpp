// Takes a camera down the layout cost, since students turn and move theirs before they take a screenshot.
#include <numeric>
#include <random>
#include <valarray>

#include "compare/camera/camera_search.hpp"
#include "compare/probing/pixel_hits.hpp"

namespace raydial::compare {
namespace {

/// The middle of the objects in view, less the endless ones.
Vec3 pivot_of(Tracer& tracer, const Setup& setup) {
  constexpr int points = 400;
  const Lattice lattice(setup.viewpoint.crop, points);
  const Geometry& geometry = *setup.prepared().geometry;
  std::vector<PixelHit> seen;
  for (int j = 0; j < lattice.size.height; ++j) {
    std::ranges::copy_if(
        trace_pixels(tracer, setup, lattice.row(j), ShadowDetail::none).all, std::back_inserter(seen),
        [&](const PixelHit& hit) { return hit.found() && !geometry.flat.primitives[hit.primitive].traits.endless; });
  }
  if (seen.empty()) return geometry.subject.center();
  std::ranges::sort(seen, {}, &PixelHit::distance);
  seen.resize((3 * seen.size() + 3) / 4);  // The farthest quarter would drag it back.
  Vec3 sum(0);
  for (const PixelHit& hit : seen) sum += to_vec3(hit.point);
  return sum / static_cast<double>(seen.size()) + geometry.origin;
}

/// Each of these changes the picture in a way of its own: the camera goes round the pivot and keeps it in its place,
/// and backs away while it keeps the pivot's size.
enum Gene { around, above, further, across, upwards, wider, gene_count };
using Genes = std::valarray<double>;

CameraGuess expressed(const CameraGuess& start, const Vec3& pivot, const Genes& genes) {
  const Up up = start.scene().world.up;
  const Camera& given = start.viewpoint.camera;
  // What a gene of 1 does: in degrees, or for `further` and `wider` as a logarithm.
  const Genes units{30, 15, 0.4, 0.2 * given.fov, 0.12 * given.fov, 0.2};
  const Genes moved = units * genes;
  CameraGuess guess = start;
  Camera& camera = guess.viewpoint.camera;
  camera.yaw += moved[around];
  camera.pitch = std::clamp(camera.pitch + moved[above], -90.0, 90.0);
  const Vec3 offset = orientation(camera, up) * (glm::transpose(orientation(given, up)) * (given.position - pivot));
  const double wider_by = std::exp(moved[wider]);
  camera.position = pivot + offset * std::exp(moved[further]) / wider_by;
  camera.fov = fov_with_half_tangent(half_tangent(given.fov) * wider_by);
  camera.yaw += moved[across];
  camera.pitch = std::clamp(camera.pitch + moved[upwards], -90.0, 90.0);
  return guess;
}

}  // namespace

void compass_search(Tracer& tracer, const LayoutMetric& metric, CameraGuess& guess) {
  constexpr double longest_stride = 64, shortest_stride = 8, most_turns = 16, least_gain = 0.003;
  const Bounds& subject = guess.prepared().geometry->subject;
  std::vector<Unknown> unknowns =
      guess.unknowns(std::max(glm::distance(guess.viewpoint.camera.position, subject.center()), subject.radius()));
  if (!guess.is_shifted) unknowns.erase(unknowns.begin(), unknowns.begin() + 2);
  double least = metric.cost(tracer, guess).total();
  for (double stride = longest_stride, turns = 0; stride >= shortest_stride && turns < most_turns; ++turns) {
    const double before = least;
    for (const Unknown& unknown : unknowns) {
      for (const double way : {stride, -stride}) {
        const double old = *unknown.value;
        *unknown.value = std::clamp(old + way * unknown.step, unknown.low, unknown.high);
        const double cost = metric.cost(tracer, guess).total();
        if (cost < least) {
          least = cost;
          break;
        }
        *unknown.value = old;
      }
    }
    if (least > before - least_gain) stride /= 2;
  }
}

CameraGuess evolve(Tracer& tracer, const LayoutMetric& metric, const CameraGuess& start, double boldness,
                   unsigned seed) {
  constexpr int generations = 22;
  constexpr std::size_t parents = 9, first_children = 120, later_children = 32;
  constexpr double later_spread = 0.25, narrowing = 0.85, pull_to_start = 0.002;
  CameraGuess free = start;
  free.is_moved = true;
  free.aim = Aim::fitted;
  free.fov = nullptr;
  const Vec3 pivot = pivot_of(tracer, start);
  std::mt19937 dice(seed);
  const auto bell = [&] { return (static_cast<double>(dice()) + dice() + dice()) / 0x1p31 - 3; };

  Genes mean(0.0, gene_count);
  std::vector<Genes> strides;
  std::pair<double, Genes> best{infinity, mean};
  for (int generation = 0; generation < generations; ++generation) {
    std::vector<std::pair<double, Genes>> children(generation == 0 ? first_children : later_children, {0, mean});
    for (auto& [cost, genes] : children) {
      // The parents' strides, mixed, have the shape of the valley that they lie in.
      for (const Genes& stride : strides) genes += stride * (bell() / std::sqrt(parents));
      for (double& gene : genes) {
        gene += bell() * boldness * (generation == 0 ? 1 : later_spread * std::pow(narrowing, generation));
      }
      cost = metric.cost(tracer, expressed(free, pivot, genes)).total() + pull_to_start * (genes * genes).sum();
    }
    std::ranges::sort(children, {}, &std::pair<double, Genes>::first);
    if (children[0].first < best.first) best = children[0];
    strides.clear();
    Genes next(0.0, gene_count);
    for (std::size_t i = 0; i < parents; ++i) {
      strides.emplace_back(children[i].second - mean);
      next += children[i].second * (2.0 * static_cast<double>(parents - i) / (parents * (parents + 1)));
    }
    mean = next;
  }
  return expressed(free, pivot, best.second);
}

}  // namespace raydial::compare
