// Raydial's best attempt at the user's picture, for one setup.
#pragma once

#include "compare/pixels/likeness.hpp"
#include "compare/shading/formula.hpp"
#include "render/sweep.hpp"

namespace raydial::compare {

struct Imitation {
  Lattice lattice;
  Image ours, theirs;  ///< On the lattice.
  Likeness likeness;
  Formula formula;
  std::vector<Finding> findings;  ///< About the shading.
  bool lossy = false;
  std::optional<Transfer> noise;  ///< If the pictures have noise, what gives the light in which it averages out.

  /// Works out `likeness` anew.
  void measure(Engine& engine);
};

/// An imitation by formula has no more points than this.
constexpr int most_judged_points = 1'100'000;

/// For scenes that follow a formula. Mirrors and glass are drawn by Raydial's own renderer.
Imitation imitate_by_formula(const SearchContext& context, const Setup& setup, const Formula& formula,
                             const Image& picture, bool lossy, int most_points = most_judged_points);

/// Whether the picture has the specks of shadow acne.
bool shows_shadow_acne(const SearchContext& context, const Setup& setup, const Imitation& imitation);

/// Whether pictures of the scene have noise.
bool is_noisy(const PreparedScene& prepared);

/// Raydial's own picture, with no more samples than take a moment.
Image draw_briefly(const SearchContext& context, const render::Shot& shot, render::Film* film = nullptr);

/// The same for a setup, on a lattice. Its samples are kept, so that another transfer needs no more rays.
struct BriefRender {
  BriefRender(const SearchContext& context, const Setup& setup, std::span<const std::string> settings = {});

  Lattice lattice;
  render::Shot shot;
  render::Film film;
  Image image;
};

/// Renders the scene as it stands. The verdict and the search for causes both start from that, so the last is kept.
class PlainRenders {
 public:
  explicit PlainRenders(const SearchContext& context) : context_(context) {}

  const BriefRender& within(const Region& crop);

 private:
  const SearchContext& context_;
  std::optional<BriefRender> last_;
};

// These two are for scenes that follow no formula. `render` is that of the setup.

Imitation imitate_as_it_stands(const SearchContext& context, const Setup& setup, const BriefRender& render,
                               const Image& picture, bool lossy);

/// With the usual causes tried too.
Imitation imitate_by_rendering(const SearchContext& context, const Setup& setup, const BriefRender& render,
                               const Image& picture, bool lossy);

}  // namespace raydial::compare
