// The crops of a screenshot in which the search for the camera looks, and what each costs.
#pragma once

#include <deque>

#include "compare/camera/camera_search.hpp"
#include "compare/pixels/edges.hpp"

namespace raydial::compare {

/// The user's picture within one crop, as guesses are held against it.
struct Target {
  Region crop;
  LayoutMetric coarse, fine;
  std::vector<Edge> edges;
  double penalty;  ///< For what the crop leaves out, in the units of the search's cost.
};

class CropChoice {
 public:
  /// It starts with targets for the whole picture and the likeliest few crops. `expected` is the scene's size.
  CropChoice(const Image& picture, Size expected);

  void add_target(const Region& crop);

  [[nodiscard]] const std::deque<Target>& targets() const { return targets_; }
  /// It must have been added.
  [[nodiscard]] const Target& target(const Region& crop) const;
  /// Whether it is the whole picture, or the likeliest crop within that.
  [[nodiscard]] bool is_likeliest(const Region& crop) const;
  /// For a view that is off the middle of a crop. Any band of a picture passes for a cut, such as all below the
  /// horizon.
  [[nodiscard]] double penalty_of_cut(const CameraGuess& guess) const;
  /// The largest few crops that have the view's middle in theirs.
  [[nodiscard]] std::vector<Region> others_for(const CameraGuess& guess) const;

 private:
  [[nodiscard]] double penalty_of(const Region& crop) const;

  const Image& picture_;
  std::vector<Edge> edges_;
  std::vector<Region> crops_;  ///< The whole picture first.
  std::deque<Target> targets_;
};

/// The best fit's crop, or a wider one whose outlines fit as well: a crop may have won only by leaving out what is hard
/// to shade. The best fit comes first.
Region widest_crop(const SearchContext& context, std::span<const CameraFit> fits);

}  // namespace raydial::compare
