// toml++ makes a table for each part of a dotted key, with no limit, and overflows the stack on enough of them.
#include <fmt/format.h>

#include "base/text.hpp"
#include "io/toml/toml.hpp"
#include "platform/disk.hpp"

namespace raydial::io {

void refuse_what_toml_cannot_parse(std::string_view text, const std::string& file) {
  // A table takes the parser a hundred times its two braces, so a file within the limit of size could take all memory.
  constexpr std::size_t most_tables = 3 * limits::objects;
  std::size_t tables = 0;
  platform::for_each_line(text, [&](std::string_view line, int number) {
    tables += std::ranges::count(line, '{') + (trim(line).starts_with("[[") ? 1 : 0);
    if (tables > most_tables) {
      throw Error(fmt::format("the scene has too many objects; the limit is {}", limits::objects), file, number);
    }
    std::size_t dots = 0;
    for (const char c : line.substr(0, trim(line).starts_with('#') ? 0 : line.size())) {
      dots = c == ',' || c == '=' ? 0 : dots + (c == '.' ? 1 : 0);
      if (dots > 4 * limits::nesting) {
        throw Error(fmt::format("keys nest more than {} deep", limits::nesting), file, number);
      }
    }
  });
}

}  // namespace raydial::io
