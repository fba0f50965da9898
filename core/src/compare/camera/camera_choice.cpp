// Which of the cameras that were fitted can be believed.
#include <numeric>

#include "compare/camera/camera_fitter.hpp"
#include "compare/camera/outline_fit.hpp"
#include "compare/pixels/crops.hpp"

namespace raydial::compare {
namespace {

constexpr double outlines_as_well = 0.03, layout_as_well = 0.03;

/// Where outlines are many, some of theirs lie on ours wherever the view is. So the view is pushed off four ways, and
/// the share of edges that miss is taken relative to the share that miss then.
CameraFit beyond_chance(const SearchContext& context, const CameraFitter& fitter, CameraFit fit) {
  constexpr std::array<Vec2, 4> ways{{{1, 0.7}, {-0.7, 1}, {-1, -0.7}, {0.7, -1}}};  // Along no row or column.
  constexpr double push = 0.04;        // Of the width: well beyond the reach at which edges are paired.
  constexpr double prior_miss = 0.01;  // A picture with no edges then counts as chance.
  std::array<double, ways.size()> costs{};
  context.for_each(ways.size(), [&](Tracer& tracer, int i) {
    CameraGuess off = fit.guess;
    off.viewpoint.shift += ways.at(i) * (push * off.viewpoint.crop.size.width);
    costs.at(i) = OutlinePairs(tracer, off, fitter.target(off).edges, close_reach(off)).cost(off);
  });
  const double by_chance = std::reduce(costs.begin(), costs.end()) / ways.size();
  fit.outlines = std::min((fit.outlines + prior_miss) / (by_chance + prior_miss), 1.0);
  return fit;
}

/// The more that was fitted, the more outlines must bear it out.
bool is_trusted(const SearchContext& context, const CameraFit& fit) {
  constexpr double most_outlines_if_plain = 0.65, convincing_layout = 0.2;
  const double freedom = fit.guess.freedom(context);
  if (freedom < plain_camera_penalty) {
    return fit.outlines < most_outlines_if_plain || fit.layout.total() < convincing_layout;
  }
  return fit.outlines < (freedom < far_fetched_penalty ? fair_outlines : good_outlines);
}

/// The scene's own camera, mirrored if the hues clearly say so.
CameraFit own_camera(const SearchContext& context, const CameraFitter& fitter, const Region& crop) {
  constexpr double mirror_handicap = 1.6;
  std::array<CameraFit, 2> both;
  context.for_each(both.size(), [&](Tracer& tracer, int i) {
    CameraGuess guess = plain_guess(context, crop);
    guess.viewpoint.flips.x = i == 1;
    CameraFit& fit = both.at(i) = fitter.judged(tracer, guess);
    fit.cost = fit.layout.total() * (guess.viewpoint.flips.x ? mirror_handicap : 1);
  });
  return std::ranges::min(both, {}, &CameraFit::cost);
}

/// A bug in the view needs outlines that fit well, and clearly better than under any likely account with no bug.
bool shows_its_bugs(const SearchContext& context, const CameraFit& fit, std::span<const CameraFit> all) {
  const auto is_innocent_rival = [&](const CameraFit& other) {
    return other.outlines < fit.outlines + outlines_as_well &&
           other.layout.total() < fit.layout.total() + layout_as_well &&
           same_region(other.guess.viewpoint.crop, fit.guess.viewpoint.crop) &&
           std::ranges::all_of(camera_findings(context, other.guess),
                               [](const Finding& finding) { return finding.kind == Finding::Kind::choice; });
  };
  return fit.outlines < good_outlines && std::ranges::none_of(all, is_innocent_rival);
}

}  // namespace

CameraFits choose_cameras(const SearchContext& context, const CameraFitter& fitter) {
  constexpr double modest_penalty_weight = 4, hopeless_gap = 0.5;
  constexpr std::size_t most_trusted = 3;
  std::vector<CameraFit> fits = fitter.fits();
  const auto modest_cost = [&](const CameraFit& fit) {
    return fit.cost + modest_penalty_weight * fit.guess.freedom(context);
  };
  const CameraFit closest = beyond_chance(context, fitter, fits[0]);
  const CameraFit modest = beyond_chance(context, fitter, std::ranges::min(fits, {}, modest_cost));
  std::erase_if(
      fits, [&](const CameraFit& fit) { return fit.cost > closest.cost + hopeless_gap || !is_trusted(context, fit); });
  if (fits.empty()) fits.push_back(own_camera(context, fitter, closest.guess.viewpoint.crop));
  const Region widest = widest_crop(context, fits);
  std::erase_if(fits, [&](const CameraFit& fit) { return !same_region(fit.guess.viewpoint.crop, widest); });
  for (CameraFit& fit : fits) fit.guess.is_unsure = !shows_its_bugs(context, fit, fitter.fits());
  const CameraFit simplest = std::ranges::min(fits, {}, [&](const CameraFit& fit) {
    return fit.outlines < fits[0].outlines + outlines_as_well ? fit.guess.penalty(context) : infinity;
  });
  return {{closest, modest}, best_apart(fits, most_trusted, barely_apart), simplest};
}

}  // namespace raydial::compare
