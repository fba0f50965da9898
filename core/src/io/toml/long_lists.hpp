// A .rt file that is converted has its triangles as long lists, on which toml++ would spend microseconds for each
// number. So those are read here, before it sees the text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace raydial::io {

/// A list of lists of numbers, all of one length.
struct LongList {
  std::size_t width = 0;
  std::vector<double> numbers;
};

struct LiftedText {
  /// Each long list has become a list of one string, which is its index. Lines keep their numbers.
  std::string text;
  std::vector<LongList> lists;
};

/// A list with anything unusual in it, be it a comment or a mistake, is left for toml++.
LiftedText lift_long_lists(std::string_view text);

}  // namespace raydial::io
