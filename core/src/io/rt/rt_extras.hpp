// What follows an object's colour. No subject defines it, so this knows the spellings that students use.
#pragma once

#include <map>
#include <optional>
#include <raydial/scene.hpp>
#include <span>
#include <string_view>

namespace raydial::io {

struct RtChecker {
  std::vector<Vec3> colors;  ///< From 0 to 255. None, the other squares', or both.
  std::optional<double> number;
};

/// Its views point into the text that it was read from.
struct RtExtras {
  std::map<std::string_view, double> numbers;             ///< By the material's key.
  std::map<std::string_view, std::string_view> pictures;  ///< Likewise.
  std::optional<RtChecker> checker;
  std::vector<std::string_view> not_understood;
  std::string_view first_unexplained_number;
};

/// The value of `rt.extras` as a list. Throws `UsageError` for a word that means nothing.
std::vector<std::string> bare_number_meanings(std::string_view setting);

RtExtras read_extras(std::string_view text, std::span<const std::string> bare_meanings);

/// Whether the text starts with a picture or a checker, which some authors write in place of the colour.
bool starts_with_colors_of_its_own(std::string_view text);

}  // namespace raydial::io
