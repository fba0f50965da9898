// The larger parts of the side panel, each in a file of its name.
#pragma once

#include "document/inspecting.hpp"
#include "document/measurer.hpp"
#include "document/pinned_pixel.hpp"
#include "document/ruler.hpp"
#include "panels/sections.hpp"

namespace raydial::ui {

class ObjectList {
 public:
  /// `additions` each add a kind of shape.
  ObjectList(Editor& editor, const std::vector<Action>& additions, std::function<void()> frame_selection)
      : editor_(editor), additions_(additions), frame_selection_(std::move(frame_selection)) {}
  void draw();

 private:
  struct Row {
    Selection item;
    int depth;
    bool has_children;
  };

  void list_rows();
  [[nodiscard]] bool is_folded(int object) const;
  void show_selected_row(float row_height);
  void draw_buttons();
  void draw_view_buttons();
  void draw_row(const Row& entry);

  Editor& editor_;
  const std::vector<Action>& additions_;
  std::function<void()> frame_selection_;
  std::string search_;
  std::map<std::string, bool> folded_;  ///< Those that the user has folded or unfolded.
  /// The rows are worked out only when the objects, the folds or the search change.
  std::vector<Row> rows_;
  std::weak_ptr<const Layout> listed_;
  std::size_t part_count_ = 0;
  Selection scrolled_to_;
};

/// The selection's size and volume, and the tools for looking into it.
class InspectTab {
 public:
  InspectTab(Editor& editor, LiveView& view, Modes& modes, Measurer& measurer, Ruler& ruler,
             std::function<void(QuarterTurn)> turn)
      : editor_(editor), view_(view), modes_(modes), measurer_(measurer), ruler_(ruler), turn_(std::move(turn)) {}
  void draw();
  /// The size and triangles in one line.
  void draw_brief();

 private:
  void draw_facts();
  void draw_display();
  void draw_section();
  void draw_ruler();

  Editor& editor_;
  LiveView& view_;
  Modes& modes_;
  Measurer& measurer_;
  Ruler& ruler_;
  std::function<void(QuarterTurn)> turn_;
};

class ExplainTab {
 public:
  ExplainTab(Document& document, PinnedPixel& pin, Modes& modes, MaterialSection& material, LightsSection& lights)
      : document_(document), pin_(pin), modes_(modes), material_(material), lights_(lights) {}
  void draw();

 private:
  void draw_controls(const Explanation& explanation);

  Document& document_;
  PinnedPixel& pin_;
  Modes& modes_;
  MaterialSection& material_;
  LightsSection& lights_;
  bool shows_light_ = false;
};

/// A pixel's whole sum, with no scrolling of its own. The pin must have its explanation.
void draw_explanation(const PinnedPixel& pin);

class CompareTab {
 public:
  CompareTab(Editor& editor, Comparer& comparer, PinnedPixel& pin, Opener& opener)
      : editor_(editor), comparer_(comparer), pin_(pin), opener_(opener) {}
  void draw();

 private:
  void draw_result(const Comparison& result);

  Editor& editor_;
  Comparer& comparer_;
  PinnedPixel& pin_;
  Opener& opener_;
};

}  // namespace raydial::ui
