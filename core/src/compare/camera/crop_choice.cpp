#include "compare/camera/crop_choice.hpp"

#include "compare/pixels/crops.hpp"

namespace raydial::compare {

CropChoice::CropChoice(const Image& picture, Size expected)
    : picture_(picture), edges_(find_edges(picture)), crops_(possible_crops(picture, expected)) {
  constexpr std::size_t first_targets = 4;
  for (std::size_t i = 0; i < std::min(crops_.size(), first_targets); ++i) add_target(crops_[i]);
}

void CropChoice::add_target(const Region& crop) {
  constexpr std::size_t fitted_edges = 300;
  if (std::ranges::any_of(targets_, [&](const Target& known) { return same_region(known.crop, crop); })) return;
  targets_.push_back(
      {crop, {picture_, crop, 1}, {picture_, crop, 2}, edges_within(edges_, crop, fitted_edges), penalty_of(crop)});
}

const Target& CropChoice::target(const Region& crop) const {
  return *std::ranges::find_if(targets_, [&](const Target& known) { return same_region(known.crop, crop); });
}

bool CropChoice::is_likeliest(const Region& crop) const {
  return same_region(crop, crops_[0]) || (crops_.size() > 1 && same_region(crop, crops_[1]));
}

double CropChoice::penalty_of_cut(const CameraGuess& guess) const {
  constexpr double penalty_of_all_area = 0.3;
  const double left_out = 1 - area_of(guess.viewpoint.crop.size) / area_of(crops_[0].size);
  return guess.is_shifted ? penalty_of_all_area * left_out : 0;
}

std::vector<Region> CropChoice::others_for(const CameraGuess& guess) const {
  constexpr std::size_t most = 6;
  constexpr double centred_pixels = 3;
  const Viewpoint& view = guess.viewpoint;
  std::vector<Region> crops;
  std::ranges::copy_if(crops_, std::back_inserter(crops), [&](const Region& crop) {
    return glm::length(within_crop(view, crop).shift) < centred_pixels * pixel_scale(crop.size);
  });
  std::ranges::stable_sort(crops, std::greater(), [](const Region& crop) { return area_of(crop.size); });
  crops.resize(std::min(crops.size(), most));
  // A fitted turn of the camera may stand in for a shift of the middle.
  if (guess.aim == Aim::fitted && crops_.size() > 1) crops.push_back(crops_[1]);
  if (const auto below = crop_below_bar(picture_, view.crop, static_cast<int>(std::lround(2 * view.shift.y)))) {
    crops.push_back(*below);
  }
  return crops;
}

/// Edges that are left out need not be explained, so each adds to the penalty. Round a window they add less, since a
/// desktop may hold anything.
double CropChoice::penalty_of(const Region& crop) const {
  constexpr double penalty_of_any = 0.004, penalty_of_all_area = 0.1, inset_share = 0.97, few_edges = 30;
  constexpr double if_few_are_kept = 2, round_a_window = 0.2, otherwise = 0.5;
  const Region& whole = crops_[0];
  if (same_region(crop, whole)) return 0;
  const auto count = [&](const Region& region) {
    return static_cast<double>(edges_within(edges_, region, edges_.size()).size());
  };
  const bool is_window =
      crop.size.width < inset_share * whole.size.width && crop.size.height < inset_share * whole.size.height;
  const double kept = count(crop);
  const double dropped = std::max(1 - kept / (count(whole) + 1), 0.0);
  const double penalty_of_all_edges = kept < few_edges ? if_few_are_kept : is_window ? round_a_window : otherwise;
  return penalty_of_any + penalty_of_all_area * (1 - area_of(crop.size) / area_of(whole.size)) +
         penalty_of_all_edges * dropped;
}

Region widest_crop(const SearchContext& context, std::span<const CameraFit> fits) {
  constexpr double clearly_wider = 1.05, outline_slack = 0.04, penalty_slack = 0.005;
  const CameraFit& best = fits[0];
  Region widest = best.guess.viewpoint.crop;
  for (const CameraFit& fit : fits) {
    const Region& crop = fit.guess.viewpoint.crop;
    if (area_of(crop.size) > clearly_wider * area_of(widest.size) && fit.outlines < best.outlines + outline_slack &&
        fit.guess.penalty(context) < best.guess.penalty(context) + penalty_slack) {
      widest = crop;
    }
  }
  return widest;
}

}  // namespace raydial::compare
