// The rows of numbers in a text file of points, however a scanner or a spreadsheet has parted and spelt them.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace raydial::io::points {

struct Dialect {
  char separator = ' ';  ///< A space stands for any run of blanks.
  char decimal_mark = '.';

  /// The one that makes the most rows of three numbers or more out of the text's first lines.
  static Dialect of(std::string_view text);

  /// Without their quotes, and without the empty ones at the end or a comment.
  void split(std::string_view line, std::vector<std::string_view>& fields) const;

  /// NaN for a word that says so. Nothing for any other text.
  [[nodiscard]] std::optional<double> number(std::string_view field) const;

  [[nodiscard]] std::size_t count_numbers(const std::vector<std::string_view>& fields) const;
};

/// Whether it starts with # or //.
bool is_comment(std::string_view line);

}  // namespace raydial::io::points
