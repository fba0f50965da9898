#include "compare/wander.hpp"

#include <numeric>
#include <random>
#include <valarray>

#include "compare/spots.hpp"

namespace raydial {
namespace {

/// The middle of the objects in view, less the endless ones.
Vec3 pivot_of(Tracer& tracer, const Setup& setup) {
  const Lattice lattice(setup.viewpoint.crop, 400);
  const Geometry& geometry = *setup.prepared().geometry;
  std::vector<Spot> seen;
  for (int j = 0; j < lattice.size.height; ++j) {
    std::ranges::copy_if(
        look(tracer, setup, lattice.row(j), ShadowDetail::none).all, std::back_inserter(seen),
        [&](const Spot& spot) { return spot.hit() && !geometry.flat.primitives[spot.primitive].traits.endless; });
  }
  if (seen.empty()) return geometry.subject.center();
  std::ranges::sort(seen, {}, &Spot::distance);
  seen.resize((3 * seen.size() + 3) / 4);
  Vec3 sum(0);
  for (const Spot& spot : seen) sum += to_vec3(spot.point);
  return sum / static_cast<double>(seen.size()) + geometry.origin;
}

/// Each of these changes the picture in a way of its own: the camera goes round the pivot and keeps it in its place,
/// and backs away while it keeps the pivot's size.
enum Gene { around, above, further, across, upwards, wider, gene_count };
using Genes = std::valarray<double>;

CameraGuess expressed(const CameraGuess& start, const Vec3& pivot, const Genes& genes) {
  const Up up = start.scene().world.up;
  const Camera& given = start.viewpoint.camera;
  CameraGuess guess = start;
  Camera& camera = guess.viewpoint.camera;
  camera.yaw += 30 * genes[around];
  camera.pitch = std::clamp(camera.pitch + 15 * genes[above], -90.0, 90.0);
  const Vec3 offset = orientation(camera, up) * (glm::transpose(orientation(given, up)) * (given.position - pivot));
  const double wider_by = std::exp(0.2 * genes[wider]);
  camera.position = pivot + offset * std::exp(0.4 * genes[further]) / wider_by;
  camera.fov = fov_with_half_tangent(half_tangent(given.fov) * wider_by);
  camera.yaw += 0.2 * given.fov * genes[across];
  camera.pitch = std::clamp(camera.pitch + 0.12 * given.fov * genes[upwards], -90.0, 90.0);
  return guess;
}

}  // namespace

void slide(Tracer& tracer, const LayoutJudge& judge, CameraGuess& guess) {
  const Bounds& subject = guess.prepared().geometry->subject;
  std::vector<Unknown> unknowns =
      guess.unknowns(std::max(glm::distance(guess.viewpoint.camera.position, subject.center()), subject.radius()));
  if (!guess.is_shifted) unknowns.erase(unknowns.begin(), unknowns.begin() + 2);
  double least = judge.cost(tracer, guess).total();
  for (double stride = 64, turns = 0; stride >= 8 && turns < 16; ++turns) {
    const double before = least;
    for (const Unknown& unknown : unknowns) {
      for (const double way : {stride, -stride}) {
        const double old = *unknown.value;
        *unknown.value = std::clamp(old + way * unknown.step, unknown.low, unknown.high);
        const double cost = judge.cost(tracer, guess).total();
        if (cost < least) {
          least = cost;
          break;
        }
        *unknown.value = old;
      }
    }
    if (least > before - 0.003) stride /= 2;
  }
}

CameraGuess wander(Tracer& tracer, const LayoutJudge& judge, const CameraGuess& start, double boldness, unsigned seed) {
  constexpr int generations = 22;
  constexpr std::size_t parents = 9;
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
    std::vector<std::pair<double, Genes>> children(generation == 0 ? 120 : 32, {0, mean});
    for (auto& [cost, genes] : children) {
      // The parents' strides, mixed, have the shape of the valley that they lie in.
      for (const Genes& stride : strides) genes += stride * (bell() / std::sqrt(parents));
      for (double& gene : genes) gene += bell() * boldness * (generation == 0 ? 1 : 0.25 * std::pow(0.85, generation));
      cost = judge.cost(tracer, expressed(free, pivot, genes)).total() + 0.002 * (genes * genes).sum();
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

}  // namespace raydial
