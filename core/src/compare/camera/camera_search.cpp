// Guesses are tried in rounds, from the likely to the far-fetched, until one fits. In each round a coarse layout cost
// picks the starts, and their outlines are then fitted to a fraction of a pixel.
#include "compare/camera/camera_search.hpp"

#include <numeric>

#include "compare/camera/crop_choice.hpp"
#include "compare/camera/outline_fit.hpp"
#include "compare/pixels/crops.hpp"

namespace raydial::compare {
namespace {

constexpr std::size_t most_guesses_a_round = 3000;
constexpr double coarse_penalty_weight = 0.5;  ///< A layout alone has half of a whole fit's cost.
// How far two views must differ to count as two, as a share of the picture's width.
constexpr double barely_apart = 0.005, just_apart = 0.01, apart = 0.02, well_apart = 0.04, far_apart = 0.05;
// The ratios between the tangents of the fields of view that are tried.
constexpr double fine_zoom = 1.09, aimed_zoom = 1.15, rolled_zoom = 1.3;

enum class Starts {
  exact,  ///< One may be right as it stands, so even small objects tell.
  near,
  rough,  ///< They must first slide down the layout cost.
};

using Guesses = std::vector<CameraGuess>;

/// Every guess with each of `count` changes.
Guesses varied(const Guesses& guesses, std::size_t count, const std::function<void(CameraGuess&, int)>& change) {
  Guesses all;
  for (const CameraGuess& guess : guesses) {
    for (int i = 0; i < static_cast<int>(count); ++i) {
      change(all.emplace_back(guess), i);
      all.back().follow_rules();
    }
  }
  return all;
}

/// With fitted FOVs from about 14 to 150 degrees, `ratio` apart in their tangents.
Guesses zoomed(const Guesses& guesses, double ratio) {
  constexpr double narrowest = 0.12, widest = 4;
  const auto count = static_cast<std::size_t>(std::log(widest / narrowest) / std::log(ratio));
  return varied(guesses, count, [&](CameraGuess& guess, int i) {
    guess.fov = nullptr;
    guess.viewpoint.camera.fov = fov_with_half_tangent(narrowest * std::pow(ratio, i));
  });
}

Guesses with_both_axes(const Guesses& guesses) {
  return varied(guesses, 2,
                [](CameraGuess& guess, int i) { guess.viewpoint.camera.fov_axis = static_cast<FovAxis>(i); });
}

Guesses with_and_without_aspect(const Guesses& guesses) {
  return varied(guesses, 2, [](CameraGuess& guess, int i) { guess.aspect = i == 0 ? Aspect::right : Aspect::missing; });
}

/// Whether the two show nearly the same, to within `share` of the picture.
bool look_alike(const CameraGuess& a, const CameraGuess& b, double share) {
  if (a.reading != b.reading || a.hit_rule != b.hit_rule || !same_region(a.viewpoint.crop, b.viewpoint.crop)) {
    return false;
  }
  const Region& crop = a.viewpoint.crop;
  const Lens first(a.viewpoint, a.scene().world);
  const Lens second(b.viewpoint, b.scene().world);
  const double depth = glm::distance(a.viewpoint.camera.position, a.prepared().geometry->subject.center()) + 1e-3;
  return std::ranges::all_of(std::array{Vec2(0.2, 0.2), Vec2(0.8, 0.2), Vec2(0.5, 0.8)}, [&](const Vec2& place) {
    const Vec2 pixel = Vec2(crop.x, crop.y) + place * Vec2(crop.size.width, crop.size.height);
    const Ray ray = first.ray(pixel);
    const std::optional<Vec2> other = second.project(ray.origin + ray.direction * depth);
    return other && glm::distance(*other, pixel) < share * crop.size.width;
  });
}

/// The cheapest `count` of which no two look alike.
std::vector<CameraFit> best_apart(std::vector<CameraFit> fits, std::size_t count, double share) {
  std::ranges::stable_sort(fits, {}, &CameraFit::cost);
  std::vector<CameraFit> best;
  for (std::size_t i = 0; i < fits.size() && best.size() < count; ++i) {
    const auto is_near = [&](const CameraFit& other) { return look_alike(other.guess, fits[i].guess, share); };
    if (std::ranges::none_of(best, is_near)) best.push_back(fits[i]);
  }
  return best;
}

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

class CameraSearch {
 public:
  CameraSearch(const SearchContext& context, const Image& picture)
      : context_(context),
        crops_(picture, context.scene().render.size),
        zooms_(context.scene().camera.projection == Projection::perspective) {}

  CameraFits run() {
    constexpr double modest_penalty_weight = 4, hopeless_gap = 0.5, as_well = 0.03;
    constexpr std::size_t most_trusted = 3;
    Guesses plain;
    for (const Target& each : crops_.targets()) plain.push_back(plain_guess(context_, each.crop));
    plain = varied(plain, context_.views().size(), [&](CameraGuess& guess, int i) {
      guess.view = &context_.views()[i];
      guess.viewpoint.camera = guess.view->camera;
    });
    plain = varied(plain, context_.readings().size(),
                   [&](CameraGuess& guess, int i) { guess.reading = &context_.readings()[i]; });
    // Caps change little, so they are tried on the best alone.
    std::erase_if(plain,
                  [&](const CameraGuess& guess) { return guess.reading->rt.caps != context_.readings()[0].rt.caps; });

    const auto fov_rule = [](CameraGuess& guess, int i) { guess.fov = &fov_rules()[i]; };
    const Guesses screens = with_and_without_aspect(with_both_axes(plain));
    try_round(screens, Starts::exact);
    if ((!is_settled() || fits_[0].guess.fov == nullptr) && zooms_) {
      try_round(varied(screens, fov_rules().size(), fov_rule), Starts::exact);
    }
    if (!is_settled() && zooms_) try_round(with_and_without_aspect(zoomed(plain, fine_zoom)));
    if (!is_settled() && zooms_) try_skews();
    if (!is_settled() && zooms_) try_turns(plain);
    const CameraFit closest = beyond_chance(fits_[0]);
    const CameraFit modest = beyond_chance(std::ranges::min(fits_, {}, [&](const CameraFit& fit) {
      return fit.cost + modest_penalty_weight * fit.guess.penalty(context_);
    }));
    std::erase_if(fits_,
                  [&](const CameraFit& fit) { return fit.cost > closest.cost + hopeless_gap || !is_trusted(fit); });
    if (fits_.empty()) fall_back(closest.guess.viewpoint.crop);
    const Region widest = widest_crop(context_, fits_);
    std::erase_if(fits_, [&](const CameraFit& fit) { return !same_region(fit.guess.viewpoint.crop, widest); });
    const CameraFit simplest = std::ranges::min(fits_, {}, [&](const CameraFit& fit) {
      return fit.outlines < fits_[0].outlines + as_well ? fit.guess.penalty(context_) : infinity;
    });
    return {{closest, modest}, best_apart(fits_, most_trusted, barely_apart), simplest};
  }

 private:
  [[nodiscard]] bool is_settled() const {
    constexpr double most_outlines = 0.15, most_layout = 0.4, most_penalty = 0.15;
    const CameraFit& best = fits_[0];
    return best.outlines < most_outlines && best.layout.total() < most_layout &&
           best.guess.penalty(context_) < most_penalty;
  }

  /// Where outlines are many, some of theirs lie on ours wherever the view is. So the view is pushed off four ways, and
  /// the share of edges that miss is taken relative to the share that miss then.
  [[nodiscard]] CameraFit beyond_chance(CameraFit fit) const {
    constexpr std::array<Vec2, 4> ways{{{1, 0.7}, {-0.7, 1}, {-1, -0.7}, {0.7, -1}}};  // Along no row or column.
    constexpr double push = 0.04;        // Of the width: well beyond the reach at which edges are paired.
    constexpr double prior_miss = 0.01;  // A picture with no edges then counts as chance.
    std::array<double, ways.size()> costs{};
    context_.for_each(ways.size(), [&](Tracer& tracer, int i) {
      CameraGuess off = fit.guess;
      off.viewpoint.shift += ways.at(i) * (push * off.viewpoint.crop.size.width);
      costs.at(i) = OutlinePairs(tracer, off, target(off).edges, close_reach(off)).cost(off);
    });
    const double by_chance = std::reduce(costs.begin(), costs.end()) / ways.size();
    fit.outlines = std::min((fit.outlines + prior_miss) / (by_chance + prior_miss), 1.0);
    return fit;
  }

  /// The more that was fitted, the more outlines must bear it out.
  [[nodiscard]] bool is_trusted(const CameraFit& fit) const {
    constexpr double most_outlines_if_plain = 0.65, convincing_layout = 0.2;
    const double penalty = fit.guess.penalty(context_);
    if (penalty < plain_camera_penalty) {
      return fit.outlines < most_outlines_if_plain || fit.layout.total() < convincing_layout;
    }
    return fit.outlines < (penalty < far_fetched_penalty ? fair_outlines : good_outlines);
  }

  /// To the scene's own camera, mirrored if the hues clearly say so.
  void fall_back(const Region& crop) {
    constexpr double mirror_handicap = 1.6;
    Guesses both(2, plain_guess(context_, crop));
    both[1].viewpoint.flips.x = true;
    keep(both, [&](Tracer& tracer, const CameraGuess& guess) {
      CameraFit fit = judged(tracer, guess);
      fit.cost = fit.layout.total() * (guess.viewpoint.flips.x ? mirror_handicap : 1);
      return fit;
    });
    fits_.resize(1);
  }

  [[nodiscard]] const Target& target(const CameraGuess& guess) const { return crops_.target(guess.viewpoint.crop); }

  [[nodiscard]] double penalty(const CameraGuess& guess) const {
    return guess.penalty(context_) + target(guess).penalty;
  }

  /// Any fault in a camera's matrix makes a picture that eight numbers describe.
  void try_skews() {
    constexpr std::size_t starts = 6;
    Guesses skewed;
    for (const CameraFit& fit : best_apart(fits_, starts, apart)) {
      CameraGuess& guess = skewed.emplace_back(fit.guess);
      guess.fov = nullptr;
      guess.aspect = Aspect::fitted;
      guess.aim = Aim::skewed;
      guess.is_shifted = true;
    }
    keep(skewed, [&](Tracer& tracer, const CameraGuess& guess) { return refined(tracer, guess); });
  }

  /// The camera looks another way than the file says, or stands elsewhere.
  void try_turns(Guesses plain) {
    constexpr int roll_step = 15;
    std::erase_if(plain, [&](const CameraGuess& guess) {
      const Region& crop = guess.viewpoint.crop;
      return !same_region(crop, fits_[0].guess.viewpoint.crop) && !crops_.is_likeliest(crop);
    });
    Guesses aimed = varied(plain, static_cast<std::size_t>(Aim::rolled) - 1,
                           [](CameraGuess& guess, int i) { guess.aim = static_cast<Aim>(i + 1); });
    std::erase_if(aimed, [&](const CameraGuess& guess) {
      CameraGuess given = guess;
      given.aim = Aim::given;
      given.follow_rules();
      return look_alike(guess, given, just_apart);
    });
    if (context_.is_rt()) try_round(zoomed(aimed, aimed_zoom));
    if (is_settled()) return;
    try_round(varied(zoomed(plain, rolled_zoom), 180 / roll_step - 1,
                     [](CameraGuess& guess, int i) {
                       guess.aim = Aim::rolled;
                       guess.viewpoint.camera.roll = roll_step * (i + 1);
                     }),
              Starts::rough);
    if (is_settled()) return;
    // The whole sphere of directions, on a Fibonacci spiral.
    constexpr int directions = 400;
    constexpr double golden_angle = 137.507764;
    try_round(varied(with_both_axes(plain), directions,
                     [](CameraGuess& guess, int i) {
                       guess.aim = Aim::fitted;
                       guess.viewpoint.camera.yaw = golden_angle * i;
                       guess.viewpoint.camera.pitch = glm::degrees(std::asin((2 * i + 1.0) / directions - 1));
                     }),
              Starts::rough);
    if (!is_settled()) try_skews();
    if (!is_settled()) try_moves(plain);
  }

  void try_moves(const Guesses& plain) {
    constexpr std::size_t plain_starts = 6, fitted_starts = 3, finalists = 4;
    constexpr double polishing = 0.15, cautious = 0.5, bold = 1.2;
    // Nothing says yet which hand or which conventions are theirs, so the likeliest few each have some tries.
    Guesses starts = varied(plain, 2, [](CameraGuess& guess, int i) { guess.viewpoint.flips.x = i == 1; });
    std::ranges::stable_sort(starts, {}, [&](const CameraGuess& guess) { return guess.penalty(context_); });
    const Region crop = fits_[0].guess.viewpoint.crop;
    std::erase_if(starts, [&](const CameraGuess& guess) { return !same_region(guess.viewpoint.crop, crop); });
    starts.resize(std::min<std::size_t>(starts.size(), plain_starts));
    for (const CameraFit& fit : best_apart(fits_, fitted_starts, far_apart)) {
      if (fit.guess.aim == Aim::skewed) continue;
      starts.push_back(fit.guess);
      starts.back().aspect = Aspect::right;
      starts.back().is_shifted = false;
      starts.back().follow_rules();
    }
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

  void try_round(Guesses guesses, Starts kind = Starts::near) {
    constexpr std::size_t starts = 8, closer_looks = 48;
    std::erase_if(guesses, [](const CameraGuess& guess) {
      return is_nearly_square(guess.viewpoint.crop.size) &&
             (guess.aspect != Aspect::right || guess.viewpoint.camera.fov_axis != guess.view->camera.fov_axis);
    });
    std::ranges::stable_sort(guesses, {}, [&](const CameraGuess& guess) { return penalty(guess); });
    guesses.resize(std::min(guesses.size(), most_guesses_a_round));
    std::vector<CameraFit> coarse(4 * guesses.size());
    context_.for_each(guesses.size(), [&](Tracer& tracer, int i) {
      const Target& own = target(guesses[i]);
      const auto costs = (kind == Starts::exact ? own.fine : own.coarse).costs_of_flips(tracer, guesses[i]);
      for (int flips = 0; flips < 4; ++flips) {
        CameraFit& fit = coarse[4 * i + flips] = {guesses[i], costs.at(flips)};
        fit.guess.viewpoint.flips = {flips % 2 == 1, flips >= 2};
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

  void refine_all(const std::vector<CameraFit>& starts, bool rough) {
    Guesses freed;
    for (const CameraFit& start : starts) {
      CameraGuess guess = start.guess;
      if (!rough && guess.fov != nullptr) freed.push_back(guess);
      if (!zooms_) continue;
      guess.fov = nullptr;
      freed.push_back(guess);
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

  /// Other conventions and crops, with the best camera.
  void try_neighbours() {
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
    if (!zooms_ || fits_[0].guess.aim == Aim::skewed) return;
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
    keep(near, [&](Tracer& tracer, const CameraGuess& guess) { return refined(tracer, guess); });
  }

  void keep(const Guesses& guesses, const std::function<CameraFit(Tracer&, const CameraGuess&)>& fit) {
    const std::size_t known = fits_.size();
    fits_.resize(known + guesses.size());
    context_.for_each(guesses.size(), [&](Tracer& tracer, int i) { fits_[known + i] = fit(tracer, guesses[i]); });
    std::ranges::stable_sort(fits_, {}, &CameraFit::cost);
  }

  CameraFit judged(Tracer& tracer, const CameraGuess& guess) const {
    const Target& own = target(guess);
    const OutlinePairs pairs(tracer, guess, own.edges, close_reach(guess));
    CameraFit fit{guess, own.fine.cost(tracer, guess), pairs.cost(guess), pairs.things()};
    fit.cost = fit.outlines + fit.layout.total() + penalty(guess);
    return fit;
  }

  CameraFit refined(Tracer& tracer, CameraGuess guess) const {
    // So many unknowns take more turns.
    for (int turn = 0; turn < 2 && (guess.is_moved || guess.aim == Aim::skewed); ++turn) {
      fit_outlines(tracer, guess, target(guess).edges);
    }
    const OutlinePairs pairs = fit_outlines(tracer, guess, target(guess).edges);
    unroll(guess);
    const CameraFit free = judged(tracer, guess);
    const CameraFit simple = judged(tracer, simplified(context_, pairs, guess));
    return simple.cost < free.cost ? simple : free;
  }

  const SearchContext& context_;
  CropChoice crops_;
  bool zooms_;
  std::vector<CameraFit> fits_;  ///< The cheapest first.
};

}  // namespace

CameraFits find_cameras(const SearchContext& context, const Image& picture) {
  return CameraSearch(context, picture).run();
}

}  // namespace raydial::compare
