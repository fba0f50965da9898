// What the columns of a file of points hold. No standard says, so a header tells, or else the numbers themselves.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace raydial::io::points {

/// Each is the index of a column.
struct Columns {
  using Triple = std::array<std::size_t, 3>;

  Triple position{0, 1, 2};
  std::optional<Triple> color;
  std::optional<Triple> normal;
  std::optional<std::size_t> intensity;
  std::size_t named = 0;    ///< How many the header has.
  bool has_others = false;  ///< Some hold numbers that are none of these.
};

/// Nothing unless the header names the three coordinates.
std::optional<Columns> columns_named(std::span<const std::string_view> header);

/// By the file's first rows, which are all as long. What is not a number is NaN. A PTS has its intensity before its
/// colour.
Columns columns_guessed(std::span<const std::vector<double>> rows, bool is_pts);

}  // namespace raydial::io::points
