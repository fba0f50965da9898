// Dear ImGui's SDL back ends. Their names and ways differ between versions, and only this file's source knows how.
#pragma once

#include <SDL.h>

namespace raydial::app {

class ImguiBridge {
 public:
  ImguiBridge(SDL_Window* window, SDL_Renderer* renderer);
  ImguiBridge(const ImguiBridge&) = delete;
  ImguiBridge& operator=(const ImguiBridge&) = delete;
  ~ImguiBridge();

  void take(const SDL_Event& event);
  /// To be called before the fonts are replaced.
  static void forget_fonts();
  void begin_frame();
  void draw();

 private:
  SDL_Renderer* renderer_;
  // The state as of the events taken so far. Old back ends ask SDL, which is already further on.
  SDL_Point mouse_{-1, -1};
  Uint32 buttons_ = 0;
  Uint16 modifiers_ = 0;
};

}  // namespace raydial::app
