// Where a moved selection lines up with its neighbours: face to face, flush, or middle on middle.
#pragma once

#include "document/document.hpp"

namespace raydial::ui {

class SnapStops {
 public:
  SnapStops() = default;
  /// For the document's selection, as it stands now.
  explicit SnapStops(const Document& document);

  /// The move along an axis that is nearest to `wanted` and ends at a stop, if one is within `reach` of that.
  [[nodiscard]] std::optional<double> nearest(int axis, double wanted, double reach) const;

 private:
  std::array<std::vector<double>, 3> moves_;
};

}  // namespace raydial::ui
