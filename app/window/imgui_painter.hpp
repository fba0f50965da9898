// Draws Dear ImGui's triangles with an SDL renderer. Not every package of Dear ImGui has a back end for that.
#pragma once

#include <SDL.h>

#include <memory>

struct ImDrawData;

namespace raydial::app {

class ImguiPainter {
 public:
  explicit ImguiPainter(SDL_Renderer* renderer) : renderer_(renderer) {}

  /// To be called before each frame. It does nothing while the fonts stay the same.
  void upload_fonts();
  void forget_fonts() { fonts_.reset(); }
  /// The data must be in pixels, and use no picture but that of the fonts.
  void paint(const ImDrawData& data);

 private:
  SDL_Renderer* renderer_;
  std::unique_ptr<SDL_Texture, decltype(&SDL_DestroyTexture)> fonts_{nullptr, SDL_DestroyTexture};
};

}  // namespace raydial::app
