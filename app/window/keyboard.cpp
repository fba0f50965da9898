#include "window/keyboard.hpp"

#include <map>
#include <optional>
#include <utility>

namespace raydial::app {
namespace {

using ui::Key;

std::optional<Key> by_position(SDL_Scancode code) {
  static const std::map<SDL_Scancode, Key> named{
      {SDL_SCANCODE_ESCAPE, Key::escape}, {SDL_SCANCODE_RETURN, Key::enter}, {SDL_SCANCODE_KP_ENTER, Key::enter},
      {SDL_SCANCODE_TAB, Key::tab},       {SDL_SCANCODE_SPACE, Key::space},  {SDL_SCANCODE_HOME, Key::home},
      {SDL_SCANCODE_DELETE, Key::erase},  {SDL_SCANCODE_F1, Key::f1},        {SDL_SCANCODE_F2, Key::f2},
      {SDL_SCANCODE_F12, Key::f12},       {SDL_SCANCODE_LEFT, Key::left},    {SDL_SCANCODE_RIGHT, Key::right},
      {SDL_SCANCODE_UP, Key::up},         {SDL_SCANCODE_DOWN, Key::down}};
  for (const auto& [first, last, character] :
       {std::tuple(SDL_SCANCODE_A, SDL_SCANCODE_Z, 'a'), std::tuple(SDL_SCANCODE_1, SDL_SCANCODE_9, '1'),
        std::tuple(SDL_SCANCODE_KP_1, SDL_SCANCODE_KP_9, '1')}) {
    if (code >= first && code <= last) return ui::key(static_cast<char>(character + (code - first)));
  }
  return named.contains(code) ? std::optional(named.at(code)) : std::nullopt;
}

/// Letters go by their label, where the layout has Latin ones.
std::optional<Key> by_label(const SDL_Keysym& key) {
  return key.sym >= SDLK_a && key.sym <= SDLK_z ? ui::key(static_cast<char>(key.sym)) : by_position(key.scancode);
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
  const auto label = by_label(key);
  const bool repeats = ctrl && (key.sym == SDLK_z || key.sym == SDLK_y);
  if (label && (event.key.repeat == 0 || repeats)) {
    input_.pressed.push_back({*label, ctrl, ctrl && (key.mod & KMOD_SHIFT) != 0});
  }
}

ui::Input Keyboard::next_frame() {
  input_.held.insert(input_.held.end(), down_.begin(), down_.end());
  return std::exchange(input_, {});
}

}  // namespace raydial::app
