// Counts a scene file's objects and lights before any is made, so that too many are refused at once.
#pragma once

#include <fmt/format.h>

#include "base/text.hpp"
#include "platform/disk.hpp"

namespace raydial {

enum class Entry { other, object, light };

struct Entries {
  Entry kind = Entry::other;
  std::size_t count = 1;
};

/// `entries_in(line)` is called for each line in turn, and says what begins there. The line has no blanks before it.
void refuse_too_many(std::string_view text, const std::string& file, auto entries_in) {
  std::size_t objects = 0;
  std::size_t lights = 0;
  for_each_line(text, [&](std::string_view line, int number) {
    const Entries entries{entries_in(trim(line))};
    if (entries.kind == Entry::object && (objects += entries.count) > limits::objects) {
      throw Error(fmt::format("the scene has too many objects; the limit is {}", limits::objects), file, number);
    }
    if (entries.kind == Entry::light && (lights += entries.count) > limits::lights) {
      throw Error(fmt::format("the scene has too many lights; the limit is {}", limits::lights), file, number);
    }
  });
}

}  // namespace raydial
