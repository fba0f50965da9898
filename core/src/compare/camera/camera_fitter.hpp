// Fits guesses to the user's picture, and keeps every fit.
#pragma once

#include "compare/camera/crop_choice.hpp"
#include "compare/camera/guess_lists.hpp"

namespace raydial::compare {

enum class Starts {
  exact,  ///< One may be right as it stands, so even small objects tell.
  near,
  rough,  ///< They must first slide down the layout cost.
};

class CameraFitter {
 public:
  CameraFitter(const SearchContext& context, const Image& picture);

  /// A coarse layout cost picks some starts among the guesses and their flips. Their outlines are then fitted to a
  /// fraction of a pixel.
  void try_round(Guesses guesses, Starts kind = Starts::near);
  /// Fits the outlines of each, with the freedom that it has.
  void refine(const Guesses& guesses);
  /// Lets the camera of each stand and look anywhere.
  void try_moves(const Guesses& starts);

  /// The guess as it stands.
  CameraFit judged(Tracer& tracer, const CameraGuess& guess) const;
  [[nodiscard]] const Target& target(const CameraGuess& guess) const { return crops_.target(guess.viewpoint.crop); }

  /// The cheapest first.
  [[nodiscard]] const std::vector<CameraFit>& fits() const { return fits_; }
  [[nodiscard]] const CropChoice& crops() const { return crops_; }
  /// Whether the camera has a field of view.
  [[nodiscard]] bool zooms() const { return context_.scene().camera.projection == Projection::perspective; }

 private:
  /// With that of its crop.
  [[nodiscard]] double penalty(const CameraGuess& guess) const;
  void refine_all(const std::vector<CameraFit>& starts, bool rough);
  /// Other conventions and crops, with the best camera.
  void try_neighbours();
  void keep(const Guesses& guesses, const std::function<CameraFit(Tracer&, const CameraGuess&)>& fit);
  CameraFit refined(Tracer& tracer, CameraGuess guess) const;

  const SearchContext& context_;
  CropChoice crops_;
  std::vector<CameraFit> fits_;
};

/// Those of the fitter's fits that can be believed.
CameraFits choose_cameras(const SearchContext& context, const CameraFitter& fitter);

}  // namespace raydial::compare
