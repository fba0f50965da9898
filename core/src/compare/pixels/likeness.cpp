#include "compare/pixels/likeness.hpp"

#include <glm/glm.hpp>
#include <numeric>

namespace raydial::compare {
namespace {

constexpr int too_dark = 12;  ///< In levels.

Pixel darker(Pixel a, Pixel b) { return {std::min(a.b, b.b), std::min(a.g, b.g), std::min(a.r, b.r)}; }
Pixel lighter(Pixel a, Pixel b) { return {std::max(a.b, b.b), std::max(a.g, b.g), std::max(a.r, b.r)}; }
int sum_of(Pixel p) { return p.r + p.g + p.b; }

struct Span {
  Pixel low{255, 255, 255};
  Pixel high;

  void add(const Span& other) {
    low = darker(low, other.low);
    high = lighter(high, other.high);
  }
  [[nodiscard]] int width() const { return level_difference(low, high); }
  [[nodiscard]] int distance_to(Pixel p) const { return level_difference(p, darker(lighter(p, low), high)); }
};

template <class Cell>
Span span_around(const Raster<Cell>& raster, int x, int y) {
  Span span;
  for (int j = std::max(y - 1, 0); j <= std::min(y + 1, raster.size.height - 1); ++j) {
    for (int i = std::max(x - 1, 0); i <= std::min(x + 1, raster.size.width - 1); ++i) {
      if constexpr (std::is_same_v<Cell, Span>) {
        span.add(raster.at(i, j));
      } else {
        span.add({raster.at(i, j), raster.at(i, j)});
      }
    }
  }
  return span;
}

/// How far a pixel may be off, which is further near an edge.
struct Allowance {
  int cell;  ///< In pixels. An edge reaches into the next cell.
  int levels, contrast_per_level;
};

// Scaling blurs an edge and overshoots beside it. JPEG rings all over each of its blocks.
constexpr Allowance for_scaling{2, level_tolerance, 5}, for_jpeg{8, 2 * level_tolerance, 4};

/// For each cell.
Raster<int> tolerances_of(const Image& picture, const Allowance& allowance) {
  const int cell = allowance.cell;
  Raster<Span> spans({picture.size.width / cell + 1, picture.size.height / cell + 1});
  for (int y = 0; y < picture.size.height; ++y) {
    for (int x = 0; x < picture.size.width; ++x) spans.at(x / cell, y / cell).add({picture.at(x, y), picture.at(x, y)});
  }
  Raster<int> room(spans.size);
  for (int y = 0; y < room.size.height; ++y) {
    for (int x = 0; x < room.size.width; ++x) {
      room.at(x, y) = allowance.levels + span_around(spans, x, y).width() / allowance.contrast_per_level;
    }
  }
  return room;
}

/// The lightest or darkest of each pixel and its neighbours, two to each side.
Image spread(const Image& picture, const auto& pick) {
  Image from = picture;
  Image to = picture;
  const auto count = std::ssize(picture.pixels);
  for (const std::ptrdiff_t step : {1, 1, picture.size.width, picture.size.width}) {
    for (std::ptrdiff_t i = step; i < count - step; ++i) {
      to.pixels[i] = pick(from.pixels[i], pick(from.pixels[i - step], from.pixels[i + step]));
    }
    std::swap(from, to);
  }
  return from;
}

}  // namespace

int frame_margin(Size size) {
  constexpr int pixels_per_margin = 200, widest = 3;
  return std::min(std::min(size.width, size.height) / pixels_per_margin, widest);
}

Likeness likeness(Engine& engine, const Image& ours, const Image& theirs, bool lossy) {
  const Allowance allowance = lossy ? for_jpeg : for_scaling;
  const Raster<int> tolerances = tolerances_of(ours, allowance);
  const int margin = frame_margin(ours.size);
  Likeness result{Raster<std::uint8_t>(ours.size)};
  std::vector<int> misses(ours.size.height);
  std::vector<int> blurs(ours.size.height);
  engine.for_each(ours.size.height, {}, [&](Tracer& /*tracer*/, int y) {
    if (y < margin || y >= ours.size.height - margin) return;
    const Pixel* own = &ours.at(0, y);
    const Pixel* other = &theirs.at(0, y);
    std::uint8_t* differs = &result.differs.at(0, y);
    int count = 0;
    int blurred = 0;
    for (int x = margin, end = ours.size.width - margin; x < end; ++x) {
      if (level_difference(own[x], other[x]) <= allowance.levels) continue;
      const int tolerance = tolerances.at(x / allowance.cell, y / allowance.cell);
      const int distance = span_around(ours, x, y).distance_to(other[x]);
      differs[x] = distance > tolerance ? 1 : 0;
      blurred += !lossy && distance > level_tolerance && distance <= tolerance ? 1 : 0;
      count += differs[x];
    }
    misses[y] = count;
    blurs[y] = blurred;
  });
  const auto all = static_cast<double>(ours.pixels.size());
  result.matching = 1 - std::accumulate(misses.begin(), misses.end(), 0.0) / all;
  result.blurred = std::accumulate(blurs.begin(), blurs.end(), 0.0) / all;
  return result;
}

bool other_hue(Pixel a, Pixel b) {
  constexpr double same_hue_cosine = 0.97;
  const Vec3 u(a.r, a.g, a.b);
  const Vec3 v(b.r, b.g, b.b);
  return std::min(glm::length(u), glm::length(v)) > too_dark &&
         glm::dot(glm::normalize(u), glm::normalize(v)) < same_hue_cosine;
}

Likeness enlarged(const Likeness& likeness, int step, Size size) {
  return {enlarged(likeness.differs, step, size), likeness.matching};
}

double drawn_share_alike(const Image& ours, const Image& theirs, const Likeness& likeness) {
  double drawn = 1;
  double alike = 0;
  for (std::size_t i = 0; i < ours.pixels.size(); ++i) {
    if (sum_of(ours.pixels[i]) + sum_of(theirs.pixels[i]) <= 2 * too_dark) continue;
    ++drawn;
    alike += 1 - likeness.differs.pixels[i];
  }
  return alike / drawn;
}

bool is_speckled(const Image& picture) {
  constexpr int rows = 90, least_dip = 12, pixels_per_speck = 300;
  const int step = 1 + picture.size.height / rows;
  int specks = 0;
  int seen = 0;
  for (int y = 1; y < picture.size.height - 1; y += step) {
    for (int x = 1; x < picture.size.width - 1; ++x, ++seen) {
      const int own = sum_of(picture.at(x, y)) + least_dip;
      const auto is_dip = [&](int dx, int dy) {
        return own < std::min(sum_of(picture.at(x - dx, y - dy)), sum_of(picture.at(x + dx, y + dy)));
      };
      specks += is_dip(1, 0) || is_dip(0, 1) ? 1 : 0;
    }
  }
  return specks > seen / pixels_per_speck;
}

Image without_specks(const Image& picture) {
  Image closed = spread(spread(picture, [](Pixel a, Pixel b) { return lighter(a, b); }),
                        [](Pixel a, Pixel b) { return darker(a, b); });
  for (std::size_t i = 0; i < closed.pixels.size(); ++i) {
    if (level_difference(closed.pixels[i], picture.pixels[i]) <= 2 * level_tolerance) {
      closed.pixels[i] = picture.pixels[i];
    }
  }
  return closed;
}

bool has_shadow_acne(const Image& ours, const Image& unlit, const Image& theirs, const Likeness& likeness) {
  constexpr int reach = 4, rows = 200;
  constexpr double specks_of_all = 0.004, specks_of_shaded = 0.1, shaded_of_differing = 0.6;
  const int step = 1 + ours.size.height / rows;
  double seen = 0, differing = 0, shaded = 0, specks = 0;
  for (int y = reach; y < ours.size.height - reach; y += step) {
    for (int x = reach; x < ours.size.width - reach; x += step, ++seen) {
      if (likeness.differs.at(x, y) == 0) continue;
      ++differing;
      if (Span{unlit.at(x, y), ours.at(x, y)}.distance_to(theirs.at(x, y)) > level_tolerance) continue;
      ++shaded;
      const auto is_lit_towards = [&](int dx, int dy) {
        for (int i = 1; i <= reach; ++i) {
          if (likeness.differs.at(x + i * dx, y + i * dy) == 0) return true;
        }
        return false;
      };
      specks +=
          (is_lit_towards(1, 0) && is_lit_towards(-1, 0)) || (is_lit_towards(0, 1) && is_lit_towards(0, -1)) ? 1 : 0;
    }
  }
  return specks > specks_of_all * seen && specks > specks_of_shaded * shaded &&
         shaded > shaded_of_differing * differing;
}

Image difference_picture(const Image& ours, const Image& theirs, const Likeness& likeness) {
  constexpr int darkest_grey = 16, dimming = 10, reddening = 3;
  constexpr Pixel amber{.b = 50, .g = 210, .r = 255};
  Image picture(ours.size);
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    const auto grey = static_cast<std::uint8_t>(darkest_grey + sum_of(ours.pixels[i]) / dimming);
    const int strength = std::min(reddening * level_difference(ours.pixels[i], theirs.pixels[i]), amber.g - amber.b);
    picture.pixels[i] = likeness.differs.pixels[i] == 0
                            ? Pixel{grey, grey, grey}
                            : Pixel{.b = amber.b, .g = static_cast<std::uint8_t>(amber.g - strength), .r = amber.r};
  }
  return picture;
}

}  // namespace raydial::compare
