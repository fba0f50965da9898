#include "compare/pixels/edges.hpp"

#include <map>

namespace raydial::compare {
namespace {

constexpr int scan_lines = 160;
constexpr double least_step = 3, least_jump = 7, clear_jump = 25;  // In levels.
constexpr double jump_per_slope = 1.6;  ///< How far a jump must stand out from the shading beside it.
constexpr double smear_pixels = 1.6, border_pixels = 3;
constexpr double crossing_cosine = 0.65;  ///< An edge that is more slanted is left to the other scan.
constexpr double lasting_share = 0.6, straight_cosine = 0.999;

class EdgeFinder {
 public:
  explicit EdgeFinder(const Image& picture)
      : picture_(picture), reach_(static_cast<int>(std::lround(smear_pixels * pixel_scale(picture.size)))) {}

  /// Along the rows if `way` is (1, 0), and down the columns if it is (0, 1).
  void scan(glm::ivec2 way, std::vector<Edge>& edges) const {
    const glm::ivec2 size(picture_.size.width, picture_.size.height);
    const glm::ivec2 side(way.y, way.x);
    constexpr int reaches_read = 4;  // To either side of an edge.
    const int margin = reaches_read * reach_ + 1;
    const int spacing = std::max(1, std::max(size.x, size.y) / scan_lines);
    const int lines = way.x == 1 ? size.y : size.x;
    const int length = way.x == 1 ? size.x : size.y;
    for (int line = margin; line < lines - margin; line += spacing) {
      for (int along = margin; along < length - margin; ++along) {
        if (const auto edge = edge_before(way * along + side * line, way)) {
          edges.push_back(*edge);
          along += reach_;
        }
      }
    }
  }

 private:
  [[nodiscard]] glm::vec3 color(glm::ivec2 at) const {
    const Pixel pixel = picture_.at(at.x, at.y);
    return {pixel.r, pixel.g, pixel.b};
  }

  [[nodiscard]] glm::vec3 step_before(glm::ivec2 at, glm::ivec2 way) const { return color(at) - color(at - way); }

  [[nodiscard]] std::optional<Edge> edge_before(glm::ivec2 at, glm::ivec2 way) const {
    const float step = glm::length(step_before(at, way));
    if (step < least_step || step < glm::length(step_before(at - way, way)) ||
        step <= glm::length(step_before(at + way, way))) {
      return std::nullopt;
    }
    const glm::ivec2 first = at - way * reach_;
    const glm::ivec2 last = at + way * (reach_ - 1);
    const glm::vec3 jump = color(last) - color(first);
    const double height = glm::length(jump);
    const double slopes = glm::distance(color(first), color(first - way * reach_)) +
                          glm::distance(color(last), color(last + way * reach_));
    if (height < least_jump + jump_per_slope * slopes) return std::nullopt;

    const glm::vec3 hue = glm::normalize(jump);
    const Vec2 normal = normal_at(at, hue);
    if (!(glm::dot(normal, Vec2(way)) > crossing_cosine)) return std::nullopt;
    // The first pixels' share of the jump says how far the edge lies from them.
    double offset = 0.5;
    for (int i = 0; i < 2 * reach_; ++i) offset += glm::dot(color(last) - color(first + way * i), hue) / height;
    const Edge edge{Vec2(first) + 0.5 + Vec2(way) * std::clamp(offset - 1, 0.0, 2.0 * reach_), normal,
                    std::min(height / clear_jump, 1.0)};
    return goes_on(edge, hue, height) ? std::optional(edge) : std::nullopt;
  }

  [[nodiscard]] Vec2 normal_at(glm::ivec2 at, const glm::vec3& hue) const {
    Vec2 slope(0);
    const int radius = reach_ + 1;
    for (int j = -radius; j <= radius; ++j) {
      for (int i = -radius; i <= radius; ++i) {
        if (i * i + j * j <= radius * radius + 1) {
          slope += Vec2(i, j) * static_cast<double>(glm::dot(color(at + glm::ivec2(i, j)), hue));
        }
      }
    }
    return glm::normalize(slope);
  }

  /// Whether the same jump is there a little way to either side.
  [[nodiscard]] bool goes_on(const Edge& edge, const glm::vec3& hue, double height) const {
    constexpr double reaches_aside = 1.5;
    const Vec2 across = edge.normal * (reach_ + 0.5);
    const Vec2 along = Vec2(-edge.normal.y, edge.normal.x) * (reaches_aside * reach_);
    return std::ranges::all_of(std::array{edge.at - along, edge.at + along}, [&](const Vec2& at) {
      return glm::dot(color(at + across) - color(at - across), hue) > lasting_share * height;
    });
  }

  const Image& picture_;
  int reach_;  ///< How far a jump may be smeared to either side.
};

/// A horizon would otherwise outvote all the objects.
void thin_out_lines(std::vector<Edge>& edges, Size size) {
  constexpr int kept_of_a_line = 20, line_thickness = 3;
  const auto line_of = [&](const Edge& edge) {
    const bool is_level = std::abs(edge.normal.y) > straight_cosine;
    if (!is_level && std::abs(edge.normal.x) < straight_cosine) return 0;
    const Vec2 line = edge.at / (pixel_scale(size) * line_thickness);
    return static_cast<int>(is_level ? 1 + line.y : -1 - line.x);
  };
  std::map<int, int> counts;
  std::map<int, int> seen;
  for (const Edge& edge : edges) ++counts[line_of(edge)];
  std::erase_if(edges, [&](const Edge& edge) {
    const int line = line_of(edge);
    return line != 0 && seen[line]++ % (1 + counts[line] / kept_of_a_line) != 0;
  });
}

}  // namespace

std::vector<Edge> find_edges(const Image& picture) {
  std::vector<Edge> edges;
  for (const glm::ivec2 way : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) EdgeFinder(picture).scan(way, edges);
  return edges;
}

std::vector<Edge> edges_within(std::span<const Edge> edges, const Region& region, std::size_t count) {
  const Vec2 low = Vec2(region.x, region.y) + border_pixels * pixel_scale(region.size);
  const Vec2 high =
      Vec2(region.x + region.size.width, region.y + region.size.height) - border_pixels * pixel_scale(region.size);
  std::vector<Edge> inside;
  std::ranges::copy_if(edges, std::back_inserter(inside), [&](const Edge& edge) {
    return glm::all(glm::greaterThan(edge.at, low)) && glm::all(glm::lessThan(edge.at, high));
  });
  thin_out_lines(inside, region.size);
  if (inside.size() <= count) return inside;
  std::vector<Edge> some(count);
  for (std::size_t i = 0; i < count; ++i) {
    const double place = jittered(static_cast<double>(i)) / static_cast<double>(count);
    some[i] = inside[static_cast<std::size_t>(place * static_cast<double>(inside.size()))];
  }
  return some;
}

}  // namespace raydial::compare
