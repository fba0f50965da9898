// Dear ImGui's SDL back end. Its name and ways differ between versions, and only this file's source knows how.
#pragma once

#include <SDL.h>

#include "window/imgui_painter.hpp"

namespace raydial::app {

class ImguiBridge {
 public:
  ImguiBridge(SDL_Window* window, SDL_Renderer* renderer);
  ImguiBridge(const ImguiBridge&) = delete;
  ImguiBridge& operator=(const ImguiBridge&) = delete;
  ~ImguiBridge();

  /// Dear ImGui is given everything in pixels, of which there are `density` to one of the window's units.
  void take(SDL_Event event, float density);
  /// To be called when the fonts have been replaced.
  void forget_fonts() { painter_.forget_fonts(); }
  void begin_frame();
  void draw();

 private:
  SDL_Renderer* renderer_;
  ImguiPainter painter_;
  // The state as of the events taken so far. The back ends ask SDL, which is already further on.
  SDL_Point mouse_{-1, -1};
  Uint32 buttons_ = 0;
  Uint16 modifiers_ = 0;
  bool has_key_since_click_ = false;
};

}  // namespace raydial::app
