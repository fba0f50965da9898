// Whether a picture shows a scene, and if not, why.
#pragma once

#include <filesystem>
#include <raydial/image.hpp>

namespace raydial {

struct Picture {
  Image image;
  bool lossy = false;  ///< It came from a JPEG file.
};

Picture load_picture(const std::filesystem::path& file);

/// One cause for the user.
struct Finding {
  std::string words;                  ///< Such as "your picture is mirrored".
  std::vector<std::string> settings;  ///< That reproduce it, as PATH=VALUE.
  std::string fault;                  ///< Its name, if no setting does.
};

/// What still differs on one object, once the findings are allowed for.
struct Leftover {
  std::string object;  ///< Empty for the background.
  int line = 0;
  std::string_view kind;  ///< "outline", "shadow" or "shading".
  double share = 0;       ///< Of the picture's pixels.
  glm::ivec2 pixel{0};    ///< In the middle of it, in the picture that the findings' settings give.
};

struct Comparison {
  bool match = false;
  double matching_pixels = 0;
  double best_matching_pixels = 0;  ///< With the findings allowed for.
  bool unrelated = false;
  std::vector<Finding> findings;
  std::vector<Leftover> leftovers;  ///< The largest first.
  Image ours;                       ///< The scene as it stands, at the picture's size.
  Image difference;                 ///< Between that and the picture.

  [[nodiscard]] std::vector<std::string> settings() const;
  [[nodiscard]] std::vector<std::string> faults() const;
};

/// A few plain sentences.
std::string verdict(const Comparison& comparison);
std::string describe(const Leftover& leftover);

/// Ours, theirs and the difference, from left to right.
Image side_by_side(const Comparison& comparison, const Image& picture);

}  // namespace raydial
