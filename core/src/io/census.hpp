// Counts a scene file's objects and lights before any is made, so that too many are refused at once.
#pragma once

#include <fmt/format.h>

#include "io/disk.hpp"
#include "scene/text.hpp"

namespace raydial {

enum class Entry { other, object, light };

/// `entry_of(line)` says what a line begins. The line has no blanks before it.
void refuse_too_many(std::string_view text, const std::string& file, const auto& entry_of) {
  std::size_t objects = 0;
  std::size_t lights = 0;
  for_each_line(text, [&](std::string_view line, int number) {
    const Entry entry = entry_of(trim(line));
    if (entry == Entry::object && ++objects > limits::objects) {
      throw Error(fmt::format("the scene has too many objects; the limit is {}", limits::objects), file, number);
    }
    if (entry == Entry::light && ++lights > limits::lights) {
      throw Error(fmt::format("the scene has too many lights; the limit is {}", limits::lights), file, number);
    }
  });
}

}  // namespace raydial
