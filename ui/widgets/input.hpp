// The keyboard as the window reports it. Dear ImGui 1.86 knows too few keys, so they do not go through it.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace raydial::ui {

/// Letters and digits are their lower-case characters.
enum class Key { escape = 256, enter, tab, space, home, erase, f1, f2, f12, page_up, page_down, left, right, up, down };

constexpr Key key(char character) { return static_cast<Key>(character); }

/// The letter keys that move the camera, by where they lie on a US keyboard.
constexpr std::string_view moving_keys = "wasdqezx";

struct Keystroke {
  Key key{};
  bool ctrl = false;
  bool shift = false;  ///< Only with Ctrl, since it may be held for flying faster.
  bool operator==(const Keystroke&) const = default;
};

struct Input {
  /// Since the last frame, by what the keys are labelled.
  std::vector<Keystroke> pressed;
  /// By where the keys lie on a US keyboard, so that WASD is a cluster on any. It includes those only just tapped.
  std::vector<Key> held;
  /// What each of `moving_keys` is labelled on the user's keyboard.
  std::map<char, std::string> labels;

  [[nodiscard]] bool was_pressed(Key which) const { return std::ranges::count(pressed, Keystroke{which}) > 0; }
  [[nodiscard]] bool is_held(Key which) const { return std::ranges::count(held, which) > 0; }
};

}  // namespace raydial::ui
