#include "window/keyboard.hpp"

#include <map>
#include <optional>
#include <utility>

namespace raydial::app {
namespace {

using ui::Key;

const std::map<SDL_Scancode, Key> named_keys{
    {SDL_SCANCODE_ESCAPE, Key::escape},  {SDL_SCANCODE_RETURN, Key::enter},
    {SDL_SCANCODE_KP_ENTER, Key::enter}, {SDL_SCANCODE_TAB, Key::tab},
    {SDL_SCANCODE_SPACE, Key::space},    {SDL_SCANCODE_HOME, Key::home},
    {SDL_SCANCODE_DELETE, Key::erase},   {SDL_SCANCODE_F1, Key::f1},
    {SDL_SCANCODE_F2, Key::f2},          {SDL_SCANCODE_F12, Key::f12},
    {SDL_SCANCODE_LEFT, Key::left},      {SDL_SCANCODE_RIGHT, Key::right},
    {SDL_SCANCODE_UP, Key::up},          {SDL_SCANCODE_DOWN, Key::down},
    {SDL_SCANCODE_PAGEUP, Key::page_up}, {SDL_SCANCODE_PAGEDOWN, Key::page_down}};

std::optional<Key> by_position(SDL_Scancode code) {
  for (const auto& [first, last, character] :
       {std::tuple(SDL_SCANCODE_A, SDL_SCANCODE_Z, 'a'), std::tuple(SDL_SCANCODE_1, SDL_SCANCODE_9, '1'),
        std::tuple(SDL_SCANCODE_KP_1, SDL_SCANCODE_KP_9, '1')}) {
    if (code >= first && code <= last) return ui::key(static_cast<char>(character + (code - first)));
  }
  return named_keys.contains(code) ? std::optional(named_keys.at(code)) : std::nullopt;
}

bool is_letter(int code) { return code >= 'a' && code <= 'z'; }

/// Letters go by their label. Only one that the layout lacks, as a Cyrillic one lacks all, goes by its position.
std::optional<Key> by_label(const SDL_Keysym& key) {
  if (is_letter(key.sym)) return ui::key(static_cast<char>(key.sym));
  const auto position = by_position(key.scancode);
  const int code = position ? static_cast<int>(*position) : 0;
  return is_letter(code) && SDL_GetScancodeFromKey(code) != SDL_SCANCODE_UNKNOWN ? std::nullopt : position;
}

bool moves_camera(std::optional<Key> position) {
  return std::ranges::any_of(ui::moving_keys, [&](char place) { return position == ui::key(place); });
}

}  // namespace

void Keyboard::take(const SDL_Event& event) {
  if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return;
  const SDL_Keysym& key = event.key.keysym;
  const bool ctrl = (key.mod & KMOD_CTRL) != 0;
  const auto position = by_position(key.scancode);
  if (position) std::erase(down_, *position);
  if (event.type == SDL_KEYUP) return;
  if (position && !ctrl) {
    down_.push_back(*position);
    input_.held.push_back(*position);
  }
  if (!ctrl && moves_camera(position)) return;  // Whatever its letter, one key must not do two things.
  const auto label = by_label(key);
  // Those that step through something.
  const bool repeats = ctrl ? label == ui::key('z') || label == ui::key('y') : label >= Key::page_up;
  if (label && (event.key.repeat == 0 || repeats)) {
    input_.pressed.push_back({*label, ctrl, ctrl && (key.mod & KMOD_SHIFT) != 0});
  }
}

ui::Input Keyboard::next_frame() {
  input_.held.insert(input_.held.end(), down_.begin(), down_.end());
  for (const char place : ui::moving_keys) {
    input_.labels[place] =
        SDL_GetKeyName(SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(SDL_SCANCODE_A + place - 'a')));
  }
  return std::exchange(input_, {});
}

}  // namespace raydial::app
