#include "io/points/columns.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace raydial::io::points {
namespace {

/// "//X", "x (m)" and "X_" all become "x".
std::string bare_name(std::string_view field) {
  const std::size_t start = std::min(field.find_first_not_of("/# \t\""), field.size());
  std::string name = lower_case(field.substr(start, field.find_first_of("([/", start) - start));
  std::erase_if(name, [](char c) { return c < 'a' || c > 'z'; });
  return name;
}

}  // namespace

std::optional<Columns> columns_named(std::span<const std::string_view> header) {
  std::vector<std::string> names;
  for (const std::string_view field : header) {
    // Between blanks, a comment's mark and a unit are fields of their own, but no columns.
    const bool is_mark = (field == "#" || field == "//") || field.starts_with('(') || field.starts_with('[');
    if (!is_mark) names.push_back(bare_name(field));
  }
  std::size_t used = 0;
  const auto find = [&](std::string_view spellings) -> std::optional<std::size_t> {
    for (const std::string_view spelling : split(spellings, ' ')) {
      const auto found = std::ranges::find(names, spelling);
      if (found != names.end()) return found - names.begin();
    }
    return std::nullopt;
  };
  const auto triple = [&](std::string_view first, std::string_view second, std::string_view third) {
    const std::array found{find(first), find(second), find(third)};
    if (!found[0] || !found[1] || !found[2]) return std::optional<Columns::Triple>();
    used += 3;
    return std::optional(Columns::Triple{*found[0], *found[1], *found[2]});
  };
  const auto position =
      triple("x easting east e posx", "y northing north n posy", "z elevation height elev h altitude posz");
  if (!position) return std::nullopt;
  Columns columns{*position, triple("r red rf", "g green gf", "b blue bf"),
                  triple("nx normalx", "ny normaly", "nz normalz"), find("intensity i reflectance scalarintensity")};
  const auto is_label = [](const std::string& name) {
    return name.empty() || name == "id" || name == "name" || name == "point";
  };
  columns.has_others = used + (columns.intensity ? 1 : 0) + std::ranges::count_if(names, is_label) < names.size();
  columns.named = names.size();
  return columns;
}

Columns columns_guessed(std::span<const std::vector<double>> rows, bool is_pts) {
  std::vector<std::size_t> rest;
  for (std::size_t column = 0; column < rows.front().size(); ++column) {
    if (!std::ranges::all_of(rows, [&](const auto& row) { return std::isnan(row[column]); })) rest.push_back(column);
  }
  Columns columns;
  if (rest.size() < 3) return columns;
  // A surveyor's list numbers its points.
  constexpr std::size_t fewest_to_tell = 5;
  const auto skips = [&](const auto& row, const auto& next) { return next[rest[0]] != row[rest[0]] + 1; };
  const bool is_numbered = rows.size() >= fewest_to_tell && std::ranges::adjacent_find(rows, skips) == rows.end();
  if (!is_pts && is_numbered && rest.size() == 4 && rows[0][rest[0]] == std::floor(rows[0][rest[0]]) &&
      std::ranges::any_of(rows, [&](const auto& row) {
        return row[rest[3]] != std::floor(row[rest[3]]) && row[rest[1]] != rows[0][rest[1]];
      })) {
    rest.erase(rest.begin());
  }
  const auto take = [&](std::size_t from, const auto& suits) -> std::optional<Columns::Triple> {
    for (std::size_t i = from; i + 3 <= rest.size(); ++i) {
      const Columns::Triple three{rest[i], rest[i + 1], rest[i + 2]};
      const auto fits = [&](const auto& row) {
        const std::array values{row[three[0]], row[three[1]], row[three[2]]};
        return std::isnan(values[0] + values[1] + values[2]) || suits(values);
      };
      if (!std::ranges::all_of(rows, fits)) continue;
      rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i), rest.begin() + static_cast<std::ptrdiff_t>(i) + 3);
      return three;
    }
    return std::nullopt;
  };
  using Values = std::array<double, 3>;
  const auto are_within = [](double most) {
    return [most](const Values& values) {
      return std::ranges::all_of(values,
                                 [&](double v) { return v >= 0 && v <= most && (most == 1 || v == std::floor(v)); });
    };
  };
  columns.position = *take(0, [](const Values& /*any*/) { return true; });
  if (rest.size() >= 3) {
    const std::size_t from = rest.size() % 3 == 1 && rest.size() > 6 && is_pts ? 1 : 0;
    columns.normal = take(from, [](const Values& v) { return std::abs(std::hypot(v[0], v[1], v[2]) - 1) < 0.02; });
  }
  // A fourth number that is 255 all over is an alpha. Otherwise it comes first, if the colours can do without it.
  const bool ends_opaque =
      rest.size() == 4 && !is_pts && std::ranges::all_of(rows, [&](const auto& row) { return row[rest[3]] == 255; });
  for (const double most : {255, 65535, 1}) {
    if (!columns.color && rest.size() == 4 && !ends_opaque) columns.color = take(1, are_within(most));
    if (!columns.color) columns.color = take(0, are_within(most));
  }
  if (!rest.empty() && !ends_opaque) columns.intensity = rest[0];
  columns.has_others = rest.size() > 1;
  return columns;
}

}  // namespace raydial::io::points
