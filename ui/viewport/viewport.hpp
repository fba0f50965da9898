// The picture's part of the window: what the mouse and the flying keys do there, and what is drawn over it.
#pragma once

#include "context.hpp"
#include "input.hpp"
#include "viewport/outline.hpp"

namespace raydial::ui {

/// A picture for the window to show under Dear ImGui's drawing.
struct Layer {
  std::shared_ptr<const Image> image;
  Area area;
  double left_share = 0;  ///< This much of its left side is left out.
  bool is_live = false;
};

class Viewport {
 public:
  explicit Viewport(Context& context) : context_(context), outline_(context.wake) {}

  std::vector<Layer> draw(const Area& area);

  /// By the keys that are held.
  void fly(const Input& input);

 private:
  enum class Drag { none, undecided, orbit, pan, look, handle };

  void press(const Canvas& canvas, const Vec2& mouse);
  void drag(const Canvas& canvas, const Vec2& mouse);
  void click(const Vec2& pixel);
  void scroll(const Vec2& pixel, double notches);
  void draw_overlays(const Canvas& canvas, const std::optional<Vec2>& mouse);

  Context& context_;
  Outline outline_;
  Drag drag_ = Drag::none;
  int button_ = 0;
  Vec2 last_mouse_{0};
  Vec3 anchor_{0};  ///< Of a pan.
  bool was_flying_ = false;
};

/// In place of the viewport while a picture is being compared.
std::vector<Layer> draw_comparison(Context& context, Comparing& comparing, const Area& area);

}  // namespace raydial::ui
