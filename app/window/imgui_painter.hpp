// Draws Dear ImGui's triangles with an SDL renderer. Not every package of Dear ImGui has a back end for that.
#pragma once

#include <SDL.h>

#include <map>
#include <memory>

#include "widgets/layer.hpp"

struct ImDrawData;

namespace raydial::app {

class ImguiPainter {
 public:
  explicit ImguiPainter(SDL_Renderer* renderer) : renderer_(renderer) {}

  /// To be called before each frame. It does nothing while the fonts stay the same.
  void upload_fonts();
  void forget_fonts() { fonts_.reset(); }
  /// The data must be in pixels, and use no texture but that of the fonts. A callback stands for a `ui::Layer`.
  void paint(const ImDrawData& data);

 private:
  using Texture = std::shared_ptr<SDL_Texture>;
  using Textures = std::map<std::shared_ptr<const Image>, Texture>;

  void paint_picture(const ui::Layer& picture, const Textures& before);

  SDL_Renderer* renderer_;
  Texture fonts_;
  Textures pictures_;  ///< Those of the last frame.
};

}  // namespace raydial::app
