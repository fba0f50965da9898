// All that the search can find, and how well each fits what was typed.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace raydial::ui {

struct Command {
  std::string label;
  std::string place;  ///< Where it belongs, as in "File › Examples".
  std::string keys;   ///< Its shortcuts or, for a setting, its key in a scene file.
  std::string about;  ///< It is searched too.
  bool is_enabled = true;
  bool is_ticked = false;
  std::function<void()> run;
  /// Of a setting, which then stays in sight. It finds its owner anew in each frame.
  std::function<void()> draw_row;
  std::function<std::string()> help;  ///< In place of `about`, where that takes time to find.
};

/// The indices of those that have every word of `typed`, the best first. With nothing typed, all that are enabled.
std::vector<int> matching_commands(std::span<const Command> commands, std::string_view typed);

}  // namespace raydial::ui
