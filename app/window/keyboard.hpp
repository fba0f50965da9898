// Turns SDL's key events into the workspace's input.
#pragma once

#include <SDL.h>

#include "widgets/input.hpp"

namespace raydial::app {

class Keyboard {
 public:
  void take(const SDL_Event& event);

  /// What has happened since the last call.
  ui::Input next_frame();

 private:
  ui::Input input_;
  std::vector<ui::Key> down_;
};

}  // namespace raydial::app
