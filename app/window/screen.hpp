// The SDL window, its renderer, and the textures that the pictures go up in.
#pragma once

#include <SDL.h>

#include <filesystem>

#include "widgets/layer.hpp"

namespace raydial::app {

class Screen {
 public:
  /// The window starts hidden. Throws `Error` if there is no display.
  Screen(const std::string& title, const std::filesystem::path& icon);

  [[nodiscard]] SDL_Window* window() const { return window_.get(); }
  [[nodiscard]] SDL_Renderer* renderer() const { return renderer_.get(); }

  /// How many times larger, in pixels, the desktop wants everything.
  [[nodiscard]] float scale() const { return scale_ * std::round(20 * density()) / 20; }
  /// Pixels to one of the window's units.
  [[nodiscard]] float density() const;

  /// Clears the window and draws the pictures.
  void draw(const std::vector<ui::Layer>& layers);

 private:
  template <class T>
  using Owned = std::unique_ptr<T, void (*)(T*)>;

  struct Video {
    Video();
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video() { SDL_Quit(); }
  };

  struct Upload {
    Owned<SDL_Texture> texture{nullptr, SDL_DestroyTexture};
    Size size;
    bool has_alpha = false;
    std::shared_ptr<const Image> image;
  };

  void open(const std::string& title, bool accelerated);
  void upload(Upload& slot, const ui::Layer& layer);
  void draw_checker(const SDL_Rect& area);

  Video video_;
  float scale_;  ///< What the desktop leaves to the program, as X11 does.
  bool accelerated_ = false;
  Owned<SDL_Window> window_{nullptr, SDL_DestroyWindow};
  Owned<SDL_Renderer> renderer_{nullptr, SDL_DestroyRenderer};
  std::vector<Upload> uploads_;
};

}  // namespace raydial::app
