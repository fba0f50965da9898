// Dear ImGui's fonts. Inter has Latin, Greek and Cyrillic. Other characters, as in a Chinese file name, come from the
// system's fonts once they have been met, since whole scripts would take seconds to draw.
#pragma once

#include <imgui.h>

#include <filesystem>
#include <set>

#include "background/job.hpp"

namespace raydial::ui {

class Fonts {
 public:
  Fonts(std::filesystem::path folder, Wake wake) : folder_(std::move(folder)), searching_(std::move(wake)) {}

  /// For any text that may be the user's.
  void note(std::string_view text);

  /// Looks for what has been noted. Returns true once there is more to load.
  bool have_grown();

  /// Between frames: the usual font, a bold one and a small one. The size is in pixels.
  void load(float usual_size);

 private:
  struct Fallback {
    std::string bytes;
    int face = 0;
    std::vector<ImWchar> ranges;  ///< Pairs of first and last, and a zero.
  };

  static std::vector<Fallback> find_fallbacks(std::set<ImWchar> characters);

  std::filesystem::path folder_;
  std::set<ImWchar> wanted_;
  std::size_t searched_ = 0;
  std::vector<Fallback> fallbacks_;
  Job<std::vector<Fallback>> searching_;
};

}  // namespace raydial::ui
