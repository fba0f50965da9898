// Guesses are tried in rounds, from the likely to the far-fetched, until one fits.
#include "compare/camera/camera_search.hpp"

#include "compare/camera/camera_fitter.hpp"
#include "compare/camera/framing.hpp"
#include "compare/pixels/crops.hpp"

namespace raydial::compare {
namespace {

// The ratios between the tangents of the fields of view that are tried.
constexpr double fine_zoom = 1.09, aimed_zoom = 1.15, rolled_zoom = 1.3;

class CameraSearch {
 public:
  CameraSearch(const SearchContext& context, const Image& picture) : context_(context), fitter_(context, picture) {}

  CameraFits run() {
    const Guesses plain = plain_guesses();
    const Guesses screens = with_and_without_aspect(with_both_axes(plain));
    fitter_.try_round(screens, Starts::exact);
    if (fitter_.zooms()) {
      if (!is_settled() || best().fov == nullptr) try_fov_rules(screens);
      if (!is_settled()) fitter_.try_round(cut_out(with_both_axes(in_likely_crops(plain))), Starts::rough);
      if (!is_settled()) fitter_.try_round(with_and_without_aspect(zoomed(plain, fine_zoom)));
      if (!is_settled()) try_skews();
      if (!is_settled()) try_turns(in_likely_crops(plain));
    }
    return choose_cameras(context_, fitter_);
  }

 private:
  [[nodiscard]] const CameraGuess& best() const { return fitter_.fits()[0].guess; }

  [[nodiscard]] bool is_settled() const {
    constexpr double most_outlines = 0.15, most_layout = 0.4, most_penalty = 0.15;
    const CameraFit& fit = fitter_.fits()[0];
    return fit.outlines < most_outlines && fit.layout.total() < most_layout &&
           fit.guess.penalty(context_) + fitter_.crops().penalty_of_cut(fit.guess) < most_penalty;
  }

  /// Each of the scene's cameras, in each crop and under each convention.
  [[nodiscard]] Guesses plain_guesses() const {
    Guesses plain;
    for (const Target& each : fitter_.crops().targets()) plain.push_back(plain_guess(context_, each.crop));
    plain = varied(plain, context_.views().size(), [&](CameraGuess& guess, int i) {
      guess.view = &context_.views()[i];
      guess.viewpoint.camera = guess.view->camera;
    });
    plain = varied(plain, context_.readings().size(),
                   [&](CameraGuess& guess, int i) { guess.reading = &context_.readings()[i]; });
    // Caps change little, so they are tried on the best alone.
    std::erase_if(plain,
                  [&](const CameraGuess& guess) { return guess.reading->rt.caps != context_.readings()[0].rt.caps; });
    return plain;
  }

  [[nodiscard]] Guesses in_likely_crops(Guesses guesses) const {
    std::erase_if(guesses, [&](const CameraGuess& guess) {
      const Region& crop = guess.viewpoint.crop;
      return !same_region(crop, best().viewpoint.crop) && !fitter_.crops().is_likeliest(crop);
    });
    return guesses;
  }

  void try_fov_rules(Guesses screens) {
    std::erase_if(screens, lacks_fov);
    const auto follow = [](CameraGuess& guess, int i) { guess.fov = &fov_rules()[i]; };
    fitter_.try_round(varied(screens, fov_rules().size(), follow), Starts::exact);
  }

  /// Any fault in a camera's matrix makes a picture that eight numbers describe.
  void try_skews() {
    constexpr std::size_t starts = 6;
    Guesses skewed;
    for (const CameraFit& fit : best_apart(fitter_.fits(), starts, apart)) {
      CameraGuess& guess = skewed.emplace_back(fit.guess);
      guess.fov = nullptr;
      guess.aspect = Aspect::fitted;
      guess.aim = Aim::skewed;
      guess.is_shifted = true;
    }
    fitter_.refine(skewed);
  }

  /// The camera looks another way than the file says, or stands elsewhere.
  void try_turns(const Guesses& plain) {
    Guesses aimed = varied(plain, static_cast<std::size_t>(Aim::rolled) - 1,
                           [](CameraGuess& guess, int i) { guess.aim = static_cast<Aim>(i + 1); });
    std::erase_if(aimed, [&](const CameraGuess& guess) {
      CameraGuess given = guess;
      given.aim = Aim::given;
      given.follow_rules();
      return look_alike(guess, given, just_apart);
    });
    if (context_.is_rt()) fitter_.try_round(zoomed(aimed, aimed_zoom));
    if (!is_settled()) fitter_.try_round(in_every_roll(zoomed(plain, rolled_zoom)), Starts::rough);
    if (is_settled()) return;
    fitter_.try_round(in_every_direction(with_both_axes(plain)), Starts::rough);
    if (!is_settled()) try_skews();
    if (!is_settled()) try_moves(plain);
  }

  void try_moves(const Guesses& plain) {
    constexpr std::size_t plain_starts = 6, fitted_starts = 3;
    // Nothing says yet which hand or which conventions are theirs, so the likeliest few each have some tries.
    Guesses starts = varied(plain, 2, [](CameraGuess& guess, int i) { guess.viewpoint.flips.x = i == 1; });
    std::ranges::stable_sort(starts, {}, [&](const CameraGuess& guess) { return guess.penalty(context_); });
    const Region crop = best().viewpoint.crop;
    std::erase_if(starts, [&](const CameraGuess& guess) { return !same_region(guess.viewpoint.crop, crop); });
    starts.resize(std::min<std::size_t>(starts.size(), plain_starts));
    for (const CameraFit& fit : best_apart(fitter_.fits(), fitted_starts, far_apart)) {
      if (fit.guess.aim == Aim::skewed) continue;
      starts.push_back(fit.guess);
      starts.back().aspect = Aspect::right;
      starts.back().is_shifted = false;
      starts.back().follow_rules();
    }
    fitter_.try_moves(starts);
  }

  const SearchContext& context_;
  CameraFitter fitter_;
};

}  // namespace

CameraFits find_cameras(const SearchContext& context, const Image& picture) {
  return CameraSearch(context, picture).run();
}

}  // namespace raydial::compare
