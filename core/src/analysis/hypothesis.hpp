// A guess at how another renderer differs from Raydial, and how to draw it.
#pragma once

#include <bitset>

#include "analysis/comparison.hpp"
#include "io/rt.hpp"
#include "render/sweep.hpp"

namespace raydial {

/// Each turns one convention into its opposite. They come in the order in which a verdict names them.
enum class Cause {
  mirrored,
  upside_down,
  swapped_channels,
  fov_axis,
  radius,
  cylinder_anchor,
  cone_anchor,
  other_cone_anchor,
  caps,
  shadows,
  shadow_beyond_light,
  gamma,
  falloff,
  highlight,
};

constexpr int cause_count = static_cast<int>(Cause::highlight) + 1;

struct Hypothesis {
  [[nodiscard]] bool has(Cause cause) const { return causes[static_cast<std::size_t>(cause)]; }
  /// Adding a cause removes any that contradicts it.
  [[nodiscard]] Hypothesis toggled(Cause cause) const;

  std::bitset<cause_count> causes;
  double light_gain = 1;  ///< With `falloff`.
  double specular = 0;    ///< These three with `highlight`.
  double shininess = 32;
  Highlight model = Highlight::phong;
};

/// Every few pixels of a picture, in both directions.
struct Lattice {
  Lattice(Size whole, int points);

  Size picture;
  int step;
  Size size;
};

/// Draws a scene under hypotheses, at the picture's own pixel centres.
class Studio {
 public:
  /// `rt` is what the scene was read with, if it is a .rt file's.
  Studio(Engine& engine, std::shared_ptr<const PreparedScene> base, std::optional<RtSettings> rt);

  /// Whether the scene has anything that the cause could change.
  [[nodiscard]] bool concerns(Cause cause) const;
  [[nodiscard]] std::vector<Finding> findings(const Hypothesis& hypothesis) const;

  /// The scene as the hypothesis has it. It is not yet mirrored, upside down or swapped: see `undo_flips`.
  std::shared_ptr<const PreparedScene> scene(const Hypothesis& hypothesis, RenderView view);

  /// Its first sample. `film` gets the light before exposure and transfer.
  Shot draw(const Hypothesis& hypothesis, const Lattice& lattice, RenderView view, Image* image, Film* film);
  Image draw(const Hypothesis& hypothesis, const Lattice& lattice);

  /// A picture's lattice points, as they would be without the hypothesis's flips and swap.
  [[nodiscard]] Image undo_flips(const Image& picture, const Hypothesis& hypothesis, const Lattice& lattice) const;

  /// Along which of the picture's axes the other handedness flips it.
  [[nodiscard]] glm::bvec2 mirror_axes() const;
  [[nodiscard]] Transfer transfer(const Hypothesis& hypothesis) const;
  [[nodiscard]] const Scene& base() const { return *base_->scene; }

  /// Called before each picture. It may throw to give up.
  std::function<void()> before_drawing = [] {};

 private:
  [[nodiscard]] Finding finding(Cause cause, const Hypothesis& hypothesis) const;
  [[nodiscard]] RtSettings conventions(const Hypothesis& hypothesis) const;
  [[nodiscard]] Finding falloff_finding(const Hypothesis& hypothesis) const;
  [[nodiscard]] Finding highlight_finding(const Hypothesis& hypothesis) const;

  Engine& engine_;
  std::shared_ptr<const PreparedScene> base_;
  std::optional<RtSettings> rt_;
  std::shared_ptr<const PreparedScene> last_;  ///< Often has the geometry that the next one needs.
};

}  // namespace raydial
