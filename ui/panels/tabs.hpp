// The larger parts of the side panel, each in a file of its name.
#pragma once

#include "edits/inspecting.hpp"
#include "studies/measurer.hpp"
#include "studies/pinned_pixel.hpp"

#include "panels/sections.hpp"

namespace raydial::ui {

class ObjectList {
 public:
  /// `additions` each add a kind of shape.
  ObjectList(Session& session, const std::vector<Action>& additions)
      : session_(session), editor_(session.editor), additions_(additions) {}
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
  [[nodiscard]] Selection clicked_selection(const Selection& item) const;
  void draw_row(const Row& entry);

  Session& session_;
  Editor& editor_;
  const std::vector<Action>& additions_;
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
  InspectTab(Session& session, Measurer& measurer, Toolbox& tools)
      : session_(session), editor_(session.editor), measurer_(measurer), tools_(tools) {}
  void draw();
  /// The size and triangles in one line.
  void draw_brief();

 private:
  void draw_facts();
  void draw_display();
  void draw_section();
  void draw_ruler();

  Session& session_;
  Editor& editor_;
  Measurer& measurer_;
  Toolbox& tools_;
};

class ExplainTab {
 public:
  ExplainTab(Session& session, PinnedPixel& pin, Toolbox& tools, MaterialSection& material, LightsSection& lights)
      : document_(session.document),
        view_(session.view),
        pin_(pin),
        tools_(tools),
        material_(material),
        lights_(lights) {}
  void draw();

 private:
  void draw_controls(const inspect::Explanation& explanation);

  const Document& document_;
  LiveView& view_;
  PinnedPixel& pin_;
  Toolbox& tools_;
  MaterialSection& material_;
  LightsSection& lights_;
  bool shows_light_ = false;
};

/// A pixel's whole sum, with no scrolling of its own. The pin must have its explanation.
void draw_explanation(const PinnedPixel& pin);

class CompareTab {
 public:
  CompareTab(Editor& editor, Studies& studies, Opener& opener)
      : editor_(editor),
        comparer_(studies.comparer),
        exercises_(studies.exercises),
        pin_(studies.pin),
        opener_(opener) {}
  void draw();

 private:
  void draw_invitation();
  void draw_modes();
  void draw_result(const compare::Comparison& result);
  void draw_pixel(const compare::Comparison& result);

  Editor& editor_;
  Comparer& comparer_;
  Exercises& exercises_;
  PinnedPixel& pin_;
  Opener& opener_;
};

}  // namespace raydial::ui
