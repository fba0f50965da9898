// The picture's part of the window: what the mouse and the flying keys do there, and what is drawn over it.
#pragma once

#include "document/measurer.hpp"
#include "document/messages.hpp"
#include "document/pinned_pixel.hpp"
#include "document/ruler.hpp"
#include "document/terms.hpp"
#include "document/tour.hpp"
#include "viewport/cut_outline.hpp"
#include "viewport/grid.hpp"
#include "viewport/handles.hpp"
#include "viewport/layer.hpp"
#include "viewport/outline.hpp"
#include "viewport/section_handle.hpp"
#include "widgets/input.hpp"

namespace raydial::ui {

class Viewport {
 public:
  Viewport(Document& document, Messages& messages, LiveView& view, Modes& modes, Playback& playback, PinnedPixel& pin,
           const Terms& terms, Tour& tour, Measurer& measurer, Ruler& ruler, Simd simd, const Wake& wake);

  /// Gives the live picture its size, too.
  std::vector<Layer> draw(const Area& area);

  /// Moves the scene's camera by the keys that are held.
  void fly(const Input& input);
  [[nodiscard]] bool is_flying() const { return is_flying_; }

  [[nodiscard]] bool holds_handle() const { return handles_.holding() || section_.holding(); }
  void release_handle() {
    handles_.release();
    section_.release();
  }

 private:
  enum class Drag { none, undecided, orbit, pan, look, handle };

  void take_mouse(const Area& whole, const Area& main);
  void press(const Canvas& canvas, const Vec2& mouse);
  void drag(const Canvas& canvas, const Vec2& mouse);
  void click(const Canvas& canvas, const Vec2& mouse);
  void scroll(const Vec2& pixel, double notches);
  [[nodiscard]] std::optional<Ruler::Aim> aim_at(const Canvas& canvas, const Vec2& mouse) const;
  void draw_aids(const Area& area, const std::optional<Vec2>& mouse);
  void draw_overlays(const Canvas& canvas, const std::optional<Vec2>& mouse);
  [[nodiscard]] std::optional<Layer> layer_of(const std::shared_ptr<const Frame>& frame, const Area& area) const;

  Document& document_;
  Messages& messages_;
  LiveView& view_;
  Modes& modes_;
  Playback& playback_;
  PinnedPixel& pin_;
  const Terms& terms_;
  Tour& tour_;
  Measurer& measurer_;
  Ruler& ruler_;
  Handles handles_;
  SectionHandle section_;
  Outline outline_;
  Grid grid_;
  CutOutline cut_outline_;
  Drag drag_ = Drag::none;
  int button_ = 0;
  Vec2 last_mouse_{0};
  Vec2 to_main_{0};  ///< From the picture under the mouse to the main one, when several stand side by side.
  Vec3 anchor_{0};   ///< Of a pan.
  bool is_flying_ = false;
};

}  // namespace raydial::ui
