// Guesses are tried in rounds, from the likely to the far-fetched, until one fits. In each round a coarse layout cost
// picks the starts, and their outlines are then fitted to a fraction of a pixel.
#include "compare/camera_search.hpp"

#include <numeric>

#include "compare/crop_choice.hpp"
#include "compare/crops.hpp"
#include "compare/outline_fit.hpp"
#include "compare/wander.hpp"

namespace raydial {
namespace {

constexpr std::size_t most_guesses_a_round = 3000;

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
  constexpr double narrowest = 0.12;
  const auto count = static_cast<std::size_t>(std::log(4 / narrowest) / std::log(ratio));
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
  if (a.reading != b.reading || a.hits != b.hits || !same_region(a.viewpoint.crop, b.viewpoint.crop)) return false;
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
  Camera& camera = guess.viewpoint.camera;
  if (guess.aim < Aim::rolled) return;
  camera.yaw = std::remainder(camera.yaw, 360);
  camera.roll = std::remainder(camera.roll, 360);
  if (std::abs(camera.roll) <= 90.5) return;
  camera.roll = std::remainder(camera.roll, 180);
  guess.viewpoint.flips = glm::not_(guess.viewpoint.flips);
}

class CameraSearch {
 public:
  CameraSearch(const Studio& studio, const Image& picture)
      : studio_(studio),
        crops_(picture, studio.scene().render.size),
        zooms_(studio.scene().camera.projection == Projection::perspective) {}

  CameraFits run() {
    Guesses plain;
    for (const Target& each : crops_.targets()) plain.push_back(plain_guess(studio_, each.crop));
    plain = varied(plain, studio_.views().size(), [&](CameraGuess& guess, int i) {
      guess.view = &studio_.views()[i];
      guess.viewpoint.camera = guess.view->camera;
    });
    plain = varied(plain, studio_.readings().size(),
                   [&](CameraGuess& guess, int i) { guess.reading = &studio_.readings()[i]; });
    // Caps change little, so they are tried on the best alone.
    std::erase_if(plain,
                  [&](const CameraGuess& guess) { return guess.reading->rt.caps != studio_.readings()[0].rt.caps; });

    const auto fov_rule = [](CameraGuess& guess, int i) { guess.fov = &fov_rules()[i]; };
    const Guesses screens = with_and_without_aspect(with_both_axes(plain));
    try_round(screens, Starts::exact);
    if ((!is_settled() || fits_[0].guess.fov == nullptr) && zooms_) {
      try_round(varied(screens, fov_rules().size(), fov_rule), Starts::exact);
    }
    if (!is_settled() && zooms_) try_round(with_and_without_aspect(zoomed(plain, 1.09)));
    if (!is_settled() && zooms_) try_skews();
    if (!is_settled() && zooms_) try_turns(plain);
    const CameraFit closest = beyond_chance(fits_[0]);
    const CameraFit modest = beyond_chance(
        std::ranges::min(fits_, {}, [&](const CameraFit& fit) { return fit.cost + 4 * fit.guess.price(studio_); }));
    std::erase_if(fits_, [&](const CameraFit& fit) { return fit.cost > closest.cost + 0.5 || !is_trusted(fit); });
    if (fits_.empty()) fall_back(closest.guess.viewpoint.crop);
    const Region widest = widest_crop(studio_, fits_);
    std::erase_if(fits_, [&](const CameraFit& fit) { return !same_region(fit.guess.viewpoint.crop, widest); });
    const CameraFit simplest = std::ranges::min(fits_, {}, [&](const CameraFit& fit) {
      return fit.outlines < fits_[0].outlines + 0.03 ? fit.guess.price(studio_) : infinity;
    });
    return {{closest, modest}, best_apart(fits_, 3, 0.005), simplest};
  }

 private:
  [[nodiscard]] bool is_settled() const {
    const CameraFit& best = fits_[0];
    return best.outlines < 0.15 && best.layout.total() < 0.4 && best.guess.price(studio_) < 0.15;
  }

  /// Where outlines are many, some of theirs lie on ours wherever the view is.
  [[nodiscard]] CameraFit beyond_chance(CameraFit fit) const {
    constexpr std::array<Vec2, 4> ways{{{1, 0.7}, {-0.7, 1}, {-1, -0.7}, {0.7, -1}}};
    std::array<double, ways.size()> costs{};
    studio_.for_each(ways.size(), [&](Tracer& tracer, int i) {
      CameraGuess off = fit.guess;
      off.viewpoint.shift += ways.at(i) * (0.04 * off.viewpoint.crop.size.width);
      costs.at(i) = OutlinePairs(tracer, off, target(off).edges, close_reach(off)).cost(off);
    });
    fit.outlines =
        std::min((fit.outlines + 0.01) / (std::reduce(costs.begin(), costs.end()) / ways.size() + 0.01), 1.0);
    return fit;
  }

  /// The more that was fitted, the more outlines must bear it out.
  [[nodiscard]] bool is_trusted(const CameraFit& fit) const {
    const double price = fit.guess.price(studio_);
    return price < 0.1 ? fit.outlines < 0.65 || fit.layout.total() < 0.2 : fit.outlines < (price < 0.2 ? 0.4 : 0.3);
  }

  /// To the scene's own camera, mirrored if the hues clearly say so.
  void fall_back(const Region& crop) {
    Guesses both(2, plain_guess(studio_, crop));
    both[1].viewpoint.flips.x = true;
    keep(both, [&](Tracer& tracer, const CameraGuess& guess) {
      CameraFit fit = judged(tracer, guess);
      fit.cost = fit.layout.total() * (guess.viewpoint.flips.x ? 1.6 : 1);
      return fit;
    });
    fits_.resize(1);
  }

  [[nodiscard]] const Target& target(const CameraGuess& guess) const { return crops_.target(guess.viewpoint.crop); }

  [[nodiscard]] double price(const CameraGuess& guess) const { return guess.price(studio_) + target(guess).price; }

  /// Any fault in a camera's matrix makes a picture that eight numbers describe.
  void try_skews() {
    Guesses skewed;
    for (const CameraFit& fit : best_apart(fits_, 6, 0.02)) {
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
      return look_alike(guess, given, 0.01);
    });
    if (studio_.is_rt()) try_round(zoomed(aimed, 1.15));
    if (is_settled()) return;
    try_round(varied(zoomed(plain, 1.3), 11,
                     [](CameraGuess& guess, int i) {
                       guess.aim = Aim::rolled;
                       guess.viewpoint.camera.roll = 15.0 * (i + 1);
                     }),
              Starts::rough);
    if (is_settled()) return;
    // The whole sphere of directions, on a Fibonacci spiral.
    constexpr int directions = 400;
    try_round(varied(with_both_axes(plain), directions,
                     [](CameraGuess& guess, int i) {
                       guess.aim = Aim::fitted;
                       guess.viewpoint.camera.yaw = 137.507764 * i;
                       guess.viewpoint.camera.pitch = glm::degrees(std::asin((2 * i + 1.0) / directions - 1));
                     }),
              Starts::rough);
    if (!is_settled()) try_skews();
    if (!is_settled()) try_moves(plain);
  }

  void try_moves(const Guesses& plain) {
    // Nothing says yet which hand or which conventions are theirs, so the likeliest few each have some tries.
    Guesses starts = varied(plain, 2, [](CameraGuess& guess, int i) { guess.viewpoint.flips.x = i == 1; });
    std::ranges::stable_sort(starts, {}, [&](const CameraGuess& guess) { return guess.price(studio_); });
    const Region crop = fits_[0].guess.viewpoint.crop;
    std::erase_if(starts, [&](const CameraGuess& guess) { return !same_region(guess.viewpoint.crop, crop); });
    starts.resize(std::min<std::size_t>(starts.size(), 6));
    for (const CameraFit& fit : best_apart(fits_, 3, 0.05)) {
      if (fit.guess.aim == Aim::skewed) continue;
      starts.push_back(fit.guess);
      starts.back().aspect = Aspect::right;
      starts.back().is_shifted = false;
      starts.back().follow_rules();
    }
    std::vector<CameraFit> ends(2 * starts.size());
    studio_.for_each(ends.size(), [&](Tracer& tracer, int i) {
      const CameraGuess& start = starts[i / 2];
      CameraFit& end = ends[i] = {wander(tracer, target(start).coarse, start, i % 2 == 0 ? 0.5 : 1.2, i)};
      end.cost = target(start).fine.cost(tracer, end.guess).total() + 0.5 * price(end.guess);
    });
    ends = best_apart(ends, 4, 0.02);
    studio_.for_each(ends.size(), [&](Tracer& tracer, int i) {
      ends[i].guess = wander(tracer, target(ends[i].guess).fine, ends[i].guess, 0.15, i);
    });
    refine_all(ends, false);
  }

  void try_round(Guesses guesses, Starts kind = Starts::near) {
    constexpr std::size_t starts = 8;
    std::erase_if(guesses, [](const CameraGuess& guess) {
      return is_nearly_square(guess.viewpoint.crop.size) &&
             (guess.aspect != Aspect::right || guess.viewpoint.camera.fov_axis != guess.view->camera.fov_axis);
    });
    std::ranges::stable_sort(guesses, {}, [&](const CameraGuess& guess) { return price(guess); });
    guesses.resize(std::min(guesses.size(), most_guesses_a_round));
    std::vector<CameraFit> coarse(4 * guesses.size());
    studio_.for_each(guesses.size(), [&](Tracer& tracer, int i) {
      const Target& own = target(guesses[i]);
      const auto costs = (kind == Starts::exact ? own.fine : own.coarse).costs_of_flips(tracer, guesses[i]);
      for (int flips = 0; flips < 4; ++flips) {
        CameraFit& fit = coarse[4 * i + flips] = {guesses[i], costs.at(flips)};
        fit.guess.viewpoint.flips = {flips % 2 == 1, flips >= 2};
        fit.cost = fit.layout.total() + 0.5 * price(fit.guess);
      }
    });
    // Small objects slip between the coarse points, so the best get a closer look.
    std::vector<CameraFit> best = best_apart(coarse, 6 * starts, 0.01);
    studio_.for_each(best.size(), [&](Tracer& tracer, int i) {
      best[i] = judged(tracer, best[i].guess);
      best[i].cost = (best[i].cost + best[i].layout.total()) / 2;
    });
    best = best_apart(best, starts, 0.04);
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
      if (rough) slide(tracer, target(guess).coarse, guess);
      return refined(tracer, guess);
    });
    try_neighbours();
  }

  /// Other conventions and crops, with the best camera.
  void try_neighbours() {
    const CameraGuess best = fits_[0].guess;
    Guesses near = varied({best}, studio_.readings().size(),
                          [&](CameraGuess& guess, int i) { guess.reading = &studio_.readings()[i]; });
    for (const Hits hits : {Hits::near_root, Hits::plane_fronts, Hits::plane_backs}) {
      near.emplace_back(best).hits = hits;
    }
    keep(near, [&, before = fits_[0].outlines](Tracer& tracer, const CameraGuess& guess) {
      // An unlit plane passes for background too, so only outlines can say that it is not there.
      const CameraFit fit = judged(tracer, guess);
      return guess.hits == best.hits || fit.outlines < before - 0.05 ? fit : judged(tracer, best);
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
    studio_.for_each(guesses.size(), [&](Tracer& tracer, int i) { fits_[known + i] = fit(tracer, guesses[i]); });
    std::ranges::stable_sort(fits_, {}, &CameraFit::cost);
  }

  CameraFit judged(Tracer& tracer, const CameraGuess& guess) const {
    const Target& own = target(guess);
    const OutlinePairs pairs(tracer, guess, own.edges, close_reach(guess));
    CameraFit fit{guess, own.fine.cost(tracer, guess), pairs.cost(guess), pairs.things()};
    fit.cost = fit.outlines + fit.layout.total() + price(guess);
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
    const CameraFit simple = judged(tracer, simplified(studio_, pairs, guess));
    return simple.cost < free.cost ? simple : free;
  }

  const Studio& studio_;
  CropChoice crops_;
  bool zooms_;
  std::vector<CameraFit> fits_;  ///< The cheapest first.
};

}  // namespace

CameraFits find_cameras(const Studio& studio, const Image& picture) { return CameraSearch(studio, picture).run(); }

}  // namespace raydial
