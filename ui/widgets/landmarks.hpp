// The names and places of what a frame shows, by which the tests find things. A name is a path, such as
// "Camera/FOV/slider": the headings and the row that the thing stands under, and its own label.
#pragma once

#include <array>
#include <string>
#include <vector>
#include "widgets/area.hpp"

namespace raydial::ui {

class Landmarks {
 public:
  struct Landmark {
    std::string name;
    Area area;
  };
  enum class Level { part, heading, row };

  /// Until this is called, nothing is noted.
  void start_frame() {
    *this = {};
    is_noting_ = true;
  }
  /// It holds for all that follows, and ends the levels below it.
  void enter(Level level, std::string_view name);
  void note(std::string_view label, const Area& area);
  /// Only if the item is in sight.
  void note_last_item(std::string_view label);

  [[nodiscard]] const std::vector<Landmark>& all() const { return all_; }

 private:
  bool is_noting_ = false;
  std::array<std::string, 3> path_;
  std::vector<Landmark> all_;
};

/// Those of the frame that is being drawn.
Landmarks& landmarks();

}  // namespace raydial::ui
