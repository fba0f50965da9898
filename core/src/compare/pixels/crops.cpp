#include "compare/pixels/crops.hpp"

#include <algorithm>
#include <bitset>
#include <numeric>

#include "compare/pixels/likeness.hpp"

namespace raydial::compare {
namespace {

constexpr int line_probes = 256;
constexpr int visible_step = 6;
// The share of a line along which the colour must jump for a margin to end there.
constexpr double sharp_after_plain = 0.1, sharp = 0.3;
constexpr int pixels_per_slack = 1000;  ///< A large picture's lines and shape may be off by a pixel in so many.

/// The boundaries between a region's columns or, if `across` is false, between its rows.
class Boundaries {
 public:
  Boundaries(const Image& picture, const Region& region, bool across)
      : count_(across ? region.size.width : region.size.height),
        length_(across ? region.size.height : region.size.width),
        steps_(count_ + 1),
        plain_(count_, true) {
    const auto pixel = [&](int line, int probe) {
      const int along = (2 * probe + 1) * length_ / (2 * line_probes);
      return picture.at(region.x + (across ? line : along), region.y + (across ? along : line));
    };
    for (int probe = 0; probe < line_probes; ++probe) {
      for (int line = 0; line < count_; ++line) {
        steps_[line][probe] = line > 0 && level_difference(pixel(line, probe), pixel(line - 1, probe)) > visible_step;
        if (level_difference(pixel(line, probe), pixel(line, 0)) > visible_step) plain_[line] = false;
      }
    }
  }

  /// The share of a boundary, between two places along it, at which the colour jumps. The region's own edge gets half.
  [[nodiscard]] double sharpness(int boundary, int from, int to) const {
    if (boundary == 0 || boundary == count_) return 0.5;
    const int first = from * line_probes / length_;
    const int end = std::max(to * line_probes / length_, first + 1);
    return static_cast<double>((steps_[boundary] >> first << (line_probes - (end - first))).count()) / (end - first);
  }

  /// Pairs of boundaries between which the picture may lie.
  [[nodiscard]] std::vector<std::pair<int, int>> spans() const {
    std::vector<std::pair<int, int>> all;
    const std::vector<int> starts = margins(false);
    const std::vector<int> ends = margins(true);
    for (const int start : starts) {
      for (const int end : ends) {
        if (start + end < count_) all.emplace_back(start, count_ - end);
      }
    }
    // A black bar cannot be seen where the picture is black too.
    for (const std::vector<int>& side : {starts, ends}) {
      for (const int margin : side) {
        if (2 * margin < count_ && has_bars(margin) &&
            std::ranges::count(all, std::pair(margin, count_ - margin)) == 0) {
          all.emplace_back(margin, count_ - margin);
        }
      }
    }
    return all;
  }

  /// Whether so many lines at both ends are each of one colour.
  [[nodiscard]] bool has_bars(int margin) const {
    return std::count(plain_.begin(), plain_.begin() + margin, false) == 0 &&
           std::count(plain_.end() - margin, plain_.end(), false) == 0;
  }

 private:
  /// The widths of margin that one side may have. Lines that lie close together count as the innermost.
  [[nodiscard]] std::vector<int> margins(bool from_end) const {
    constexpr std::size_t most = 5;
    std::vector<std::pair<double, int>> found;
    bool is_plain = true;
    for (int margin = 1; margin < count_ * 3 / 4; ++margin) {
      is_plain = is_plain && plain_[from_end ? count_ - margin : margin - 1];
      const double share = sharpness(from_end ? count_ - margin : margin, 0, length_);
      if (share < (is_plain ? sharp_after_plain : sharp)) continue;
      if (!found.empty() && margin - found.back().second <= 2 + count_ / pixels_per_slack) {
        found.back() = {std::max(share, found.back().first), margin};
      } else {
        found.emplace_back(share, margin);
      }
    }
    std::ranges::stable_sort(found, std::greater(), &std::pair<double, int>::first);
    std::vector<int> widths{0};
    for (std::size_t i = 0; i < std::min(found.size(), most); ++i) widths.push_back(found[i].second);
    return widths;
  }

  int count_;
  int length_;
  std::vector<std::bitset<line_probes>> steps_;
  std::vector<bool> plain_;
};

bool has_shape_of(Size size, Size model) {
  constexpr double rounding = 1.5;
  const double height = static_cast<double>(size.width) * model.height / model.width;
  return std::abs(height - size.height) <= rounding + size.height / double{pixels_per_slack};
}

double shape_bonus(Size size, Size expected) {
  constexpr double for_expected = 0.8, for_usual = 0.4;
  constexpr std::array<Size, 5> usual{{{16, 9}, {4, 3}, {1, 1}, {16, 10}, {3, 2}}};
  if (has_shape_of(size, expected)) return for_expected;
  return std::ranges::any_of(usual, [&](Size shape) { return has_shape_of(size, shape); }) ? for_usual : 0;
}

}  // namespace

Region opaque_part(const Image& picture) {
  constexpr double rounded_corners = 0.02;  // The share of a window that they may take.
  const auto [width, height] = picture.size;
  const Region whole{0, 0, picture.size};
  if (picture.at(0, 0).a == 255 && picture.at(width - 1, height - 1).a == 255) return whole;
  std::vector<int> columns(width);
  std::vector<int> rows(height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const int opaque = picture.at(x, y).a == 255 ? 1 : 0;
      columns[x] += opaque;
      rows[y] += opaque;
    }
  }
  const auto extent = [](const std::vector<int>& counts) {
    const auto is_full = [most = std::ranges::max(counts)](int count) { return 2 * count >= most; };
    const auto first = std::ranges::find_if(counts, is_full);
    const auto end = std::find_if(counts.rbegin(), counts.rend(), is_full).base();
    return std::pair(static_cast<int>(first - counts.begin()), static_cast<int>(end - first));
  };
  const auto [x, across] = extent(columns);
  const auto [y, down] = extent(rows);
  const Region window{x, y, {across, down}};
  const double opaque = std::accumulate(rows.begin(), rows.end(), 0.0);
  return std::abs(opaque / area_of(window.size) - 1) < rounded_corners ? window : whole;
}

std::vector<Region> possible_crops(const Image& picture, Size expected) {
  constexpr double smallest_share = 0.1;
  const Region whole = opaque_part(picture);
  const auto [width, height] = whole.size;
  const Boundaries columns(picture, whole, true);
  const Boundaries rows(picture, whole, false);
  auto across = columns.spans();
  auto down = rows.spans();
  const int side_bar = (width - height * expected.width / expected.height) / 2;
  const int top_bar = (height - width * expected.height / expected.width) / 2;
  if (side_bar > 1 && columns.has_bars(side_bar)) across.emplace_back(side_bar, width - side_bar);
  if (top_bar > 1 && rows.has_bars(top_bar)) down.emplace_back(top_bar, height - top_bar);

  std::vector<std::pair<double, Region>> ranked;
  for (const auto& [left, right] : across) {
    for (const auto& [top, bottom] : down) {
      const Region crop{whole.x + left, whole.y + top, {right - left, bottom - top}};
      const double share = area_of(crop.size) / area_of(whole.size);
      const auto is_known = [&](const auto& entry) { return same_region(entry.second, crop); };
      if (share < smallest_share || share == 1 || std::ranges::any_of(ranked, is_known)) continue;
      ranked.emplace_back(columns.sharpness(left, top, bottom) + columns.sharpness(right, top, bottom) +
                              rows.sharpness(top, left, right) + rows.sharpness(bottom, left, right) +
                              shape_bonus(crop.size, expected) + share,
                          crop);
    }
  }
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<double, Region>::first);
  std::vector<Region> crops{whole};
  for (const auto& entry : ranked) crops.push_back(entry.second);
  return crops;
}

std::optional<Region> crop_below_bar(const Image& picture, const Region& region, int bar) {
  constexpr int lowest_bar = 8, most_bars = 6;
  constexpr double least_plain = 0.8;
  if (bar < lowest_bar || bar > region.size.height / most_bars) return std::nullopt;
  double plain = 0;
  for (int y = region.y; y < region.y + bar; ++y) {
    const Pixel* row = &picture.at(region.x, y);
    const Pixel own = row[region.size.width * 3 / 4];
    plain += static_cast<double>(
        std::count_if(row, row + region.size.width, [&](Pixel p) { return level_difference(p, own) <= visible_step; }));
  }
  const double share = plain / area_of({region.size.width, bar});
  const Region below{region.x, region.y + bar, {region.size.width, region.size.height - bar}};
  return share > least_plain && share < 1 ? std::optional(below) : std::nullopt;
}

Image cropped(const Image& picture, const Region& crop) {
  Image part(crop.size);
  for (int y = 0; y < crop.size.height; ++y) {
    std::transform(&picture.at(crop.x, crop.y + y), &picture.at(crop.x, crop.y + y) + crop.size.width, &part.at(0, y),
                   [](Pixel p) {
                     return Pixel{p.b, p.g, p.r};
                   });
  }
  return part;
}

}  // namespace raydial::compare
