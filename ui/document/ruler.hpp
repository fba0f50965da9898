// Measures between two clicked points. Finding what they snap to may take a while, so clicks wait their turn.
#pragma once

#include <deque>

#include <raydial/inspect.hpp>
#include "document/background_query.hpp"

namespace raydial::ui {

class Ruler {
 public:
  struct Aim {
    Traceable scene;
    CameraView sight;
    Vec2 pixel{0};
    double reach = 0;  ///< In pixels. With none, nothing snaps.
    std::optional<Vec3> start;
    bool operator==(const Aim&) const = default;
  };

  Ruler(Simd simd, const Wake& wake) : query_(find, simd, wake) {}

  /// A third point starts anew.
  void click(const Aim& aim) { clicks_.push_back(aim); }
  /// To be called in each frame, with what the mouse is over. Throws what the search threw.
  void follow(const std::optional<Aim>& hover);
  void clear();

  [[nodiscard]] const std::vector<Vec3>& points() const { return points_; }
  /// What a click would take.
  [[nodiscard]] const std::optional<Snap>& offered() const { return offered_; }
  /// From the first point to the second or, until there is one, to what is offered.
  [[nodiscard]] std::optional<Vec3> span() const;

 private:
  using Found = std::pair<Aim, std::optional<Snap>>;

  static Found find(Inspector& inspector, const Aim& aim, const Progress& progress);

  std::vector<Vec3> points_;
  std::optional<Snap> offered_;
  std::deque<Aim> clicks_;
  BackgroundQuery<Aim, Found> query_;
};

}  // namespace raydial::ui
