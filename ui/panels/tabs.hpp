// The larger parts of the side panel, each in a file of its name.
#pragma once

#include <set>

#include "document/pin.hpp"
#include "panels/sections.hpp"

namespace raydial::ui {

class ObjectList {
 public:
  /// `additions` each add a kind of shape.
  ObjectList(Editor& editor, const std::vector<Action>& additions) : editor_(editor), additions_(additions) {}
  void draw();

 private:
  struct Row {
    int object;
    int depth;
    bool has_children;
  };

  void list_rows();
  void draw_buttons();
  void draw_row(const Row& entry);

  Editor& editor_;
  const std::vector<Action>& additions_;
  std::string search_;
  std::set<std::string> folded_;
  /// The rows are worked out only when the objects, the folds or the search change.
  std::vector<Row> rows_;
  std::weak_ptr<const Layout> listed_;
  int scrolled_to_ = -1;
};

class ExplainTab {
 public:
  ExplainTab(Document& document, Pin& pin, Modes& modes, MaterialSection& material, LightsSection& lights)
      : document_(document), pin_(pin), modes_(modes), material_(material), lights_(lights) {}
  void draw();

 private:
  void draw_controls(const Explanation& explanation);

  Document& document_;
  Pin& pin_;
  Modes& modes_;
  MaterialSection& material_;
  LightsSection& lights_;
  bool shows_light_ = false;
};

/// A pixel's whole sum, with no scrolling of its own. The pin must have its explanation.
void draw_explanation(const Pin& pin);

class CompareTab {
 public:
  CompareTab(Editor& editor, Comparer& comparer, Pin& pin, Opener& opener)
      : editor_(editor), comparer_(comparer), pin_(pin), opener_(opener) {}
  void draw();

 private:
  void draw_result(const Comparer::Result& result);

  Editor& editor_;
  Comparer& comparer_;
  Pin& pin_;
  Opener& opener_;
};

}  // namespace raydial::ui
