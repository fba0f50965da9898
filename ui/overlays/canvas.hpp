// Draws over the picture, in the scene's coordinates or the picture's.
#pragma once

#include <imgui.h>

#include <string_view>

#include "facade/scene.hpp"
#include "widgets/area.hpp"

namespace raydial::ui {

double distance_to_segment(const Vec2& point, const Vec2& a, const Vec2& b);

/// Sizes are in lines of text, so that overlays grow with the font.
class Canvas {
 public:
  /// `view` is for a picture that fills `area`.
  Canvas(ImDrawList& list, const Projector& projector, Area area);

  /// In the window. Nothing for a point behind the camera.
  [[nodiscard]] std::optional<Vec2> place(const Vec3& point) const;
  [[nodiscard]] Vec2 to_pixel(const Vec2& in_window) const { return (in_window - area_.corner) * pixels_per_unit_; }
  [[nodiscard]] Ray ray_at(const Vec2& in_window) const { return view.ray(to_pixel(in_window)); }
  /// The world length that looks this many lines long at a point.
  [[nodiscard]] double world_length(const Vec3& at, double lines) const {
    return view.pixel_length(at) * pixels_per_unit_ * lines * em;
  }

  void line(const Vec3& from, const Vec3& to, ImU32 color, double weight = 1) const;
  /// Without the dark edge.
  void stroke(const Vec3& from, const Vec3& to, ImU32 color, double weight) const;
  /// If there are thousands, only an evenly spread selection is drawn.
  void strokes(std::span<const std::array<Vec3, 2>> lines, ImU32 color, double weight) const;
  void hairline(const Vec3& from, const Vec3& to, ImU32 color) const;
  /// Left out unless all of it is in front of the camera.
  void quad(const std::array<Vec3, 4>& corners, ImU32 color) const;
  void dashed(const Vec3& from, const Vec3& to, ImU32 color) const;
  void arrow(const Vec3& from, const Vec3& to, ImU32 color, std::string_view label = {}) const;
  void box(const Area& box, ImU32 color) const;
  void dot(const Vec2& at, double radius, ImU32 color) const;
  void segment(const Vec2& from, const Vec2& to, ImU32 color, double weight = 1) const;
  /// Centred, on a dark plate.
  void tag(const Vec2& at, std::string_view text, ImU32 color) const;

  /// Names a point for the tests. It draws nothing.
  void landmark(std::string_view name, const Vec3& point) const;

  /// The part of a segment that is in front of the camera and near the picture.
  [[nodiscard]] std::optional<std::pair<Vec2, Vec2>> clip(Vec3 from, Vec3 to) const;
  [[nodiscard]] const Area& area() const { return area_; }

  Projector view;
  double em;

 private:
  ImDrawList& list_;
  Area area_;
  double pixels_per_unit_;
};

}  // namespace raydial::ui
