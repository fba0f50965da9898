#include "compare/camera/camera_fitter.hpp"

#include "compare/camera/outline_fit.hpp"
#include "compare/pixels/crops.hpp"

namespace raydial::compare {
namespace {

constexpr double coarse_penalty_weight = 0.5;  ///< A layout alone has half of a whole fit's cost.

/// A picture that is rolled by more than a quarter turn is better called flipped both ways.
void unroll(CameraGuess& guess) {
  constexpr double quarter_turn_or_so = 90.5;
  Camera& camera = guess.viewpoint.camera;
  if (guess.aim < Aim::rolled) return;
  camera.yaw = std::remainder(camera.yaw, 360);
  camera.roll = std::remainder(camera.roll, 360);
  if (std::abs(camera.roll) <= quarter_turn_or_so) return;
  camera.roll = std::remainder(camera.roll, 180);
  guess.viewpoint.flips = glm::not_(guess.viewpoint.flips);
}

}  // namespace

CameraFitter::CameraFitter(const SearchContext& context, const Image& picture)
    : context_(context), crops_(picture, context.scene().render.size) {}

double CameraFitter::penalty(const CameraGuess& guess) const {
  return guess.penalty(context_) + target(guess).penalty + crops_.penalty_of_cut(guess);
}

void CameraFitter::refine(const Guesses& guesses) {
  keep(guesses, [&](Tracer& tracer, const CameraGuess& guess) { return refined(tracer, guess); });
}

void CameraFitter::try_moves(const Guesses& starts) {
  constexpr std::size_t finalists = 4;
  constexpr double polishing = 0.15, cautious = 0.5, bold = 1.2;
  std::vector<CameraFit> ends(2 * starts.size());
  context_.for_each(ends.size(), [&](Tracer& tracer, int i) {
    const CameraGuess& start = starts[i / 2];
    CameraFit& end = ends[i] = {evolve(tracer, target(start).coarse, start, i % 2 == 0 ? cautious : bold, i)};
    end.cost = target(start).fine.cost(tracer, end.guess).total() + coarse_penalty_weight * penalty(end.guess);
  });
  ends = best_apart(ends, finalists, apart);
  context_.for_each(ends.size(), [&](Tracer& tracer, int i) {
    ends[i].guess = evolve(tracer, target(ends[i].guess).fine, ends[i].guess, polishing, i);
  });
  refine_all(ends, false);
}

void CameraFitter::try_round(Guesses guesses, Starts kind) {
  constexpr std::size_t starts = 8, closer_looks = 48, most_guesses = 3000;
  constexpr int ways_to_flip = 4;
  std::erase_if(guesses, [](const CameraGuess& guess) {
    return is_nearly_square(guess.viewpoint.crop.size) &&
           (guess.aspect != Aspect::right || guess.viewpoint.camera.fov_axis != guess.view->camera.fov_axis);
  });
  std::ranges::stable_sort(guesses, {}, [&](const CameraGuess& guess) { return penalty(guess); });
  guesses.resize(std::min(guesses.size(), most_guesses));
  std::vector<CameraFit> coarse(ways_to_flip * guesses.size());
  context_.for_each(guesses.size(), [&](Tracer& tracer, int i) {
    const Target& own = target(guesses[i]);
    const auto costs = (kind == Starts::exact ? own.fine : own.coarse).costs_of_flips(tracer, guesses[i]);
    for (int flips = 0; flips < ways_to_flip; ++flips) {
      CameraFit& fit = coarse[ways_to_flip * i + flips] = {guesses[i], costs.at(flips)};
      fit.guess.viewpoint.flips = {flips % 2 == 1, flips >= 2};
      fit.guess.viewpoint.shift *= glm::mix(Vec2(1), Vec2(-1), fit.guess.viewpoint.flips);
      fit.cost = fit.layout.total() + coarse_penalty_weight * penalty(fit.guess);
    }
  });
  // Small objects slip between the coarse points, so the best get a closer look.
  std::vector<CameraFit> best = best_apart(coarse, closer_looks, just_apart);
  context_.for_each(best.size(), [&](Tracer& tracer, int i) {
    best[i] = judged(tracer, best[i].guess);
    best[i].cost = (best[i].cost + best[i].layout.total()) / 2;
  });
  best = best_apart(best, starts, well_apart);
  // The costs of different crops hardly compare, so each gets a start.
  for (const Target& each : crops_.targets()) {
    const auto is_in = [&](const CameraFit& fit) { return same_region(fit.guess.viewpoint.crop, each.crop); };
    const auto own =
        std::ranges::min_element(coarse, {}, [&](const CameraFit& fit) { return is_in(fit) ? fit.cost : infinity; });
    if (own != coarse.end() && is_in(*own) && std::ranges::none_of(best, is_in)) best.push_back(*own);
  }
  refine_all(best, kind == Starts::rough);
}

void CameraFitter::refine_all(const std::vector<CameraFit>& starts, bool rough) {
  Guesses freed;
  for (const CameraFit& start : starts) {
    CameraGuess guess = start.guess;
    if (!rough && guess.fov != nullptr) freed.push_back(guess);
    if (!zooms()) continue;
    guess.fov = nullptr;
    freed.push_back(guess);
    if (guess.is_shifted) continue;
    guess.aspect = Aspect::fitted;
    guess.is_shifted = guess.aim < Aim::rolled;
    freed.push_back(guess);
    if (rough || guess.is_moved) continue;
    guess.aspect = start.guess.aspect;
    guess.is_shifted = false;
    guess.aim = Aim::fitted;
    freed.push_back(guess);
  }
  keep(freed, [&](Tracer& tracer, CameraGuess guess) {
    if (rough) compass_search(tracer, target(guess).coarse, guess);
    return refined(tracer, guess);
  });
  try_neighbours();
}

void CameraFitter::try_neighbours() {
  constexpr double clear_gain = 0.05;
  const CameraGuess best = fits_[0].guess;
  Guesses near = varied({best}, context_.readings().size(),
                        [&](CameraGuess& guess, int i) { guess.reading = &context_.readings()[i]; });
  for (const HitRule hit_rule : {HitRule::near_root, HitRule::plane_fronts, HitRule::plane_backs}) {
    near.emplace_back(best).hit_rule = hit_rule;
  }
  keep(near, [&, before = fits_[0].outlines](Tracer& tracer, const CameraGuess& guess) {
    // An unlit plane passes for background too, so only outlines can say that it is not there.
    const CameraFit fit = judged(tracer, guess);
    return guess.hit_rule == best.hit_rule || fit.outlines < before - clear_gain ? fit : judged(tracer, best);
  });
  if (!zooms() || fits_[0].guess.aim == Aim::skewed) return;
  near.clear();
  for (const Region& crop : crops_.others_for(fits_[0].guess)) {
    CameraGuess& guess = near.emplace_back(fits_[0].guess);
    guess.viewpoint = within_crop(guess.viewpoint, crop);
    guess.fov = nullptr;
    guess.aspect = Aspect::fitted;
    guess.is_shifted = false;
    guess.follow_rules();
    crops_.add_target(crop);
  }
  refine(near);
}

void CameraFitter::keep(const Guesses& guesses, const std::function<CameraFit(Tracer&, const CameraGuess&)>& fit) {
  const std::size_t known = fits_.size();
  fits_.resize(known + guesses.size());
  context_.for_each(guesses.size(), [&](Tracer& tracer, int i) { fits_[known + i] = fit(tracer, guesses[i]); });
  std::ranges::stable_sort(fits_, {}, &CameraFit::cost);
}

CameraFit CameraFitter::judged(Tracer& tracer, const CameraGuess& guess) const {
  const Target& own = target(guess);
  const OutlinePairs pairs(tracer, guess, own.edges, close_reach(guess));
  CameraFit fit{guess, own.fine.cost(tracer, guess), pairs.cost(guess), pairs.things()};
  fit.cost = fit.outlines + fit.layout.total() + penalty(guess);
  return fit;
}

CameraFit CameraFitter::refined(Tracer& tracer, CameraGuess guess) const {
  constexpr int turns_for_many_unknowns = 2;
  for (int turn = 0; turn < turns_for_many_unknowns && (guess.is_moved || guess.aim == Aim::skewed); ++turn) {
    fit_outlines(tracer, guess, target(guess).edges);
  }
  const OutlinePairs pairs = fit_outlines(tracer, guess, target(guess).edges);
  unroll(guess);
  const CameraFit free = judged(tracer, guess);
  const CameraFit simple = judged(tracer, simplified(context_, pairs, guess));
  return simple.cost < free.cost ? simple : free;
}

}  // namespace raydial::compare
