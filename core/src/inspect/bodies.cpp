// Each body's own volume is known. Lines through it find the share that it adds to the whole: a stretch that lies in
// n solids counts 1/n for each. So only overlaps are estimated, and equally well in bodies of any size.
#include "inspect/bodies.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "shapes/convert.hpp"

namespace raydial::inspect {
namespace {

constexpr double lines_in_all = 60'000;  ///< The bodies share them by volume.
constexpr int fewest_lines = 24;
constexpr int lines_to_find_overlap = 1'500;  ///< If these find none, a body's own volume stands.
constexpr int lines_to_find_cavity = 48;
constexpr int most_misses_per_line = 100;
constexpr double rounding_share = 1e-6;

/// What lies at a place on a line, or how that changes there.
struct Cover {
  int own = 0;     ///< How often the body that is being measured winds around it.
  int solids = 0;  ///< Less the cavities.
  int hosts = 0;   ///< The solids in which the body could be a cavity.
};

class BodyUnion {
 public:
  explicit BodyUnion(std::vector<Body> bodies) : bodies_(std::move(bodies)) {
    std::erase_if(bodies_, [](const Body& body) { return !(body.volume > 0); });
    std::ranges::stable_sort(bodies_, std::greater(), &Body::volume);
    signs_.resize(bodies_.size());
    for (const Body& body : bodies_) bounds.add(body.bounds);
    bvh_ = build_bvh(
        bodies_.size(), [&](std::size_t i) { return box_of(i); }, 1);
  }

  double measure(const std::function<void(double)>& progress) {
    constexpr std::size_t batch = 256;
    std::array<double, 2> largest_solids{};  // By whether they are inside out.
    double total = 0;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      if (progress) progress(0);
      const Body& body = bodies_[i];
      const bool could_fit = largest_solids[body.is_inside_out ? 0 : 1] > body.volume * (1 + rounding_share);
      signs_[i] = could_fit && is_cavity(i) ? -1 : 1;
      double& largest = largest_solids[body.is_inside_out ? 1 : 0];
      largest = std::max(largest, signs_[i] * body.volume);
      total += body.volume;
    }
    double volume = 0;
    for (std::size_t first = 0; first < bodies_.size(); first += batch) {
      if (progress) progress(0);
      std::vector<double> shares(std::min(batch, bodies_.size() - first));
      parallel_for(shares.size(), [&](std::size_t i) {
        shares[i] = share_of(first + i, static_cast<int>(lines_in_all * bodies_[first + i].volume / total));
      });
      for (std::size_t i = 0; i < shares.size(); ++i) volume += signs_[first + i] * shares[i];
    }
    return volume;
  }

  void operator()(const Line& line, std::vector<Chord>& chords) const {
    walk(line, std::nullopt, [&](const Chord& stretch, const Cover& cover) {
      if (cover.solids > 0) chords.push_back(stretch);
    });
  }

  Bounds bounds;

 private:
  [[nodiscard]] Box box_of(std::size_t body) const {
    return padded_box(bodies_[body].bounds.measured_from(bounds.low));
  }

  /// Visits the stretches between the surfaces that a line crosses; if a body is given, only those within it.
  void walk(const Line& line, std::optional<std::size_t> own, const auto& visit) const {
    std::vector<std::pair<double, Cover>> changes;
    std::vector<Chord> chords;
    const auto add = [&](std::size_t index) {
      chords.clear();
      bodies_[index].trace(line, chords);
      const int sign = signs_[index];
      const bool is_host = own && sign > 0 && bodies_[index].is_inside_out != bodies_[*own].is_inside_out;
      double counted_to = -std::numeric_limits<double>::infinity();
      for (const auto [enter, leave] : chords) {
        if (index == own) changes.insert(changes.end(), {{enter, {.own = 1}}, {leave, {.own = -1}}});
        const double from = std::max(std::min(enter, leave), counted_to);
        counted_to = std::max({enter, leave, counted_to});
        changes.insert(changes.end(), {{from, {0, sign, is_host ? 1 : 0}}, {counted_to, {0, -sign, is_host ? -1 : 0}}});
      }
    };
    if (own) add(*own);
    if (own && changes.empty()) return;
    const Line moved{line.origin - bounds.low, line.direction, line.range};
    for_each_item(
        bvh_, [&](const Box& box) { return moved.meets(box); },
        [&](std::size_t index) {
          if (index != own && signs_[index] != 0) add(index);
        });
    std::ranges::sort(changes, {}, &std::pair<double, Cover>::first);
    Cover cover;
    for (std::size_t i = 0; i + 1 < changes.size(); ++i) {
      const auto& [distance, change] = changes[i];
      cover = {cover.own + change.own, cover.solids + change.solids, cover.hosts + change.hosts};
      if (distance < changes[i + 1].first && (!own || cover.own != 0)) visit({distance, changes[i + 1].first}, cover);
    }
  }

  /// Spreads lines evenly over a body's box, along each axis in turn, until `count` have hit it or `cast` returns
  /// nothing. `cast(line, area)` says whether one hit. Returns the number of lines.
  int spread_lines(std::size_t index, int count, const auto& cast) const {
    // The R2 sequence (Roberts, 2018). Each body starts it elsewhere, or the errors of like bodies would add up.
    constexpr Vec2 step(0.7548776662466927, 0.5698402909980532);
    constexpr Vec2 shift(0.4142135623730951, 0.7320508075688772);
    const Bounds& box = bodies_[index].bounds;
    const Vec3 size = box.high - box.low;
    int lines = 0;
    for (int hits = 0; lines % 3 != 0 || (hits < count && lines < most_misses_per_line * count); ++lines) {
      const int axis = lines % 3;
      const int round = lines / 3;
      const Vec2 at = glm::fract(static_cast<double>(round) * step + static_cast<double>(3 * index + axis + 1) * shift);
      const int u = (axis + 1) % 3;
      const int v = (axis + 2) % 3;
      Line line{box.low, Mat3(1)[axis], {0, size[axis]}};
      line.origin[u] += at.x * size[u];
      line.origin[v] += at.y * size[v];
      const std::optional<bool> hit = cast(line, size[u] * size[v]);
      if (!hit) break;
      hits += *hit ? 1 : 0;
    }
    return lines;
  }

  /// Only the larger bodies count, since the others have no sign yet.
  [[nodiscard]] bool is_cavity(std::size_t index) const {
    double all = 0;
    double outside = 0;
    double in_material = 0;
    spread_lines(index, lines_to_find_cavity, [&](const Line& line, double /*area*/) {
      const double before = all;
      walk(line, index, [&](const Chord& stretch, const Cover& cover) {
        const double length = stretch.leave - stretch.enter;
        all += length;
        if (cover.hosts == 0) outside += length;
        if (cover.solids > 0) in_material += length;
      });
      return all > before;
    });
    return outside < rounding_share * all && in_material > rounding_share * all;
  }

  [[nodiscard]] bool has_neighbours(std::size_t index) const {
    const Box own = box_of(index);
    bool found = false;
    for_each_item(
        bvh_, [&](const Box& box) { return !found && box.overlaps(own); },
        [&](std::size_t other) { found = found || other != index; });
    return found;
  }

  /// The known volume is a control variate: the lines' estimate of the share is corrected by their error on it.
  [[nodiscard]] double share_of(std::size_t index, int lines) const {
    const Body& body = bodies_[index];
    if (!body.may_overlap_itself && !has_neighbours(index)) return body.volume;
    Vec2 sums(0);  // Of the whole, and of the share.
    Vec2 products(0);
    int hits = 0;
    bool overlaps = false;
    const int cast =
        spread_lines(index, std::max(lines, fewest_lines), [&](const Line& line, double area) -> std::optional<bool> {
          if (hits >= lines_to_find_overlap && !overlaps) return std::nullopt;
          Vec2 own(0);
          walk(line, index, [&](const Chord& stretch, const Cover& cover) {
            // Where solids and cavities cancel, any share will do that is the same for all.
            const double share = cover.solids < 0 ? 0 : 1.0 / std::max(cover.solids, 1);
            own += area * (stretch.leave - stretch.enter) * Vec2(cover.own, share);
          });
          overlaps = overlaps || std::abs(own.x - own.y) > rounding_share * body.volume;
          sums += own;
          products += own.x * own;
          hits += own != Vec2(0) ? 1 : 0;
          return own != Vec2(0);
        });
    if (!overlaps || products.x == 0) return body.volume;
    return sums.y / cast + products.y / products.x * (body.volume - sums.x / cast);
  }

  std::vector<Body> bodies_;  ///< The largest first.
  std::vector<int> signs_;    ///< 1 for a solid, -1 for a cavity, and 0 until that is known.
  Bvh bvh_;                   ///< Measured from the low corner.
};

}  // namespace

bool Line::meets(const Box& box) const {
  Chord within = range;
  for (int axis = 0; axis < 3; ++axis) {
    const double low = box.low[axis] - origin[axis];
    const double high = box.high[axis] - origin[axis];
    const double speed = direction[axis];
    if (speed == 0) {
      if (low > 0 || high < 0) return false;
      continue;
    }
    within.enter = std::max(within.enter, (speed > 0 ? low : high) / speed);
    within.leave = std::min(within.leave, (speed > 0 ? high : low) / speed);
  }
  return within.enter <= within.leave;
}

Body united(std::vector<Body> bodies, const std::function<void(double)>& progress) {
  BodyUnion all(std::move(bodies));
  return {all.bounds, all.measure(progress), std::move(all)};
}

}  // namespace raydial::inspect
