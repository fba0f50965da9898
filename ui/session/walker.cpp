#include "session/walker.hpp"

#include <algorithm>

namespace raydial::ui {
namespace {

using placement::level_direction;

constexpr double eye_metres = 1.6;

// In statures.
constexpr double body_radius = 0.125;
constexpr double toe_reach = 0.1;
constexpr double highest_step = 0.23;  // Above any stair, and below a seat.
constexpr double chest_height = 0.6;

constexpr int compass_points = 8;

/// The one that this share of the finite ones is shorter than.
std::optional<double> quantile_length(std::vector<double> lengths, double share) {
  std::erase_if(lengths, [](double length) { return !std::isfinite(length) || length <= 0; });
  if (lengths.empty()) return std::nullopt;
  std::ranges::sort(lengths);
  return lengths[static_cast<std::size_t>(share * static_cast<double>(lengths.size()))];
}

/// Taken at several places around a point, so that a lamp or even rows of desks do not count.
struct RoomSize {
  RoomSize(const Probe& probe, const Mat3& axes, const Vec3& point, double furthest) {
    std::vector<double> walls;
    std::vector<double> drops;
    std::vector<double> storeys;
    for (int i = 0; i < compass_points; ++i) {
      const Vec3 direction = level_direction(axes, i, compass_points);
      walls.push_back(probe({point, direction}));
      const Vec3 place = point + direction * std::min(walls.back() / 2, furthest);
      drops.push_back(probe({place, -axes[1]}));
      storeys.push_back(drops.back() + probe({place, axes[1]}));
    }
    reach = quantile_length(walls, 0.5);
    drop = quantile_length(drops, 0.75);
    headroom = quantile_length(storeys, 0.75);
  }

  std::optional<double> reach;  ///< To the walls.
  std::optional<double> drop;   ///< To the floor.
  std::optional<double> headroom;
};

/// Most files name no unit and some name a wrong one, but a ceiling tells it.
double stature_in(const RoomSize& room, bool in_metres, double radius) {
  constexpr double eye_share = 0.58;  // Of an ordinary room's height.
  if (!room.headroom) {
    if (in_metres && radius > eye_metres) return eye_metres;
    return std::min(room.drop.value_or(radius / 4), radius / 2);
  }
  const double headroom = *room.headroom;
  const double seen_from = room.drop.value_or(0);
  for (const double metre : {1, 100, 1000}) {
    const double tallest = in_metres && metre == 1 ? 40 : 7;
    if (headroom < 2 * metre || headroom > tallest * metre) continue;
    // A room may be larger than life, and its author's camera then shows by how much.
    return seen_from < eye_share * headroom ? std::clamp(seen_from, eye_metres * metre, 2 * eye_metres * metre)
                                            : eye_metres * metre;
  }
  return eye_share * headroom;
}

}  // namespace

Walker::Walker(Probe probe, Up up, const Vec3& eye, bool in_metres, double radius)
    : probe_(std::move(probe)), axes_(from_y_up(up)), up_(up_axis(up)), eye_(eye) {
  const RoomSize room(probe_, axes_, eye, radius / 4);
  stature_ = stature_in(room, in_metres, radius);
  // A camera that is at about a person's height stays there.
  const double drop = room.drop.value_or(0);
  height_ = drop > 0.65 * stature_ && drop < 1.2 * stature_ ? drop : stature_;
  speed_ = std::clamp(room.reach.value_or(radius) / 2.5, 0.9 * stature_, 4 * stature_);
  stand_at(eye);
}

Vec3 Walker::heading(int index, int count) const { return level_direction(axes_, index, count); }

void Walker::stand_at(const Vec3& eye) {
  eye_ = eye;
  feet_ = ground(eye);
  if (!std::isfinite(feet_)) feet_ = level(eye) - height_;
  if (level(eye) - feet_ > height_ - highest_step * stature_) return;
  // It may be over a table, and must not then stand on that.
  const auto drop = RoomSize(probe_, axes_, eye, stature_).drop;
  if (drop && *drop < 1.3 * height_) feet_ = std::min(feet_, level(eye) - *drop);
}

bool Walker::is_over_furniture(const Vec3& point) const { return ground(point) > feet_ + highest_step * stature_; }

Vec3 Walker::free_part(const Vec3& from, const Vec3& move) const {
  const double length = glm::length(move);
  if (!(length > 0)) return Vec3(0);
  const double room = probe_({from, move / length}) - body_radius * stature_ / 4;
  return move * std::clamp(room / length, 0.0, 1.0);
}

Vec3 Walker::way_out(const Vec3& point) const {
  constexpr int rays = 12;
  const double radius = body_radius * stature_;
  std::array<std::optional<Vec3>, rays> hits;
  for (int i = 0; i < rays; ++i) {
    const double distance = probe_({point, heading(i, rays)});
    if (distance > 0 && distance < 2 * radius) hits.at(i) = heading(i, rays) * distance;
  }
  // Two neighbouring hits on a wall span it, so its nearest point is exact and a slide along it does not shake.
  Vec3 nearest = axes_[0] * radius;
  for (int i = 0; i < rays; ++i) {
    if (!hits.at(i)) continue;
    const Vec3 first = *hits.at(i);
    const Vec3 span = hits.at((i + 1) % rays).value_or(first) - first;
    const double share = span == Vec3(0) ? 0 : std::clamp(-glm::dot(first, span) / glm::dot(span, span), 0.0, 1.0);
    if (const Vec3 on_wall = first + span * share; glm::length(on_wall) < glm::length(nearest)) nearest = on_wall;
  }
  const double depth = radius - glm::length(nearest);
  return depth > 1e-4 * radius ? unit_vector(nearest) * -depth : Vec3(0);
}

Vec3 Walker::clear_of_walls(Vec3 eye, bool minds_legs) const {
  constexpr int most_walls = 3;
  std::vector<double> levels{level(eye)};
  for (const double height : {highest_step, chest_height}) {
    if (minds_legs && feet_ + height * stature_ < level(eye)) levels.push_back(feet_ + height * stature_);
  }
  for (const double height : levels) {
    for (int wall = 0; wall < most_walls; ++wall) {
      const Vec3 push = way_out(at_level(eye, height));
      if (push == Vec3(0)) break;
      eye += free_part(eye, push);
    }
  }
  return eye;
}

/// On the highest thing in reach of the toes, so as not to fall between open treads. Over nothing, they stay level.
void Walker::find_feet() {
  double highest = -std::numeric_limits<double>::infinity();
  for (int i = 0; i <= compass_points; ++i) {
    const Vec3 toe = i == 0 ? Vec3(0) : heading(i, compass_points) * (toe_reach * stature_);
    if (const double found = ground(eye_ + toe); found <= feet_ + highest_step * stature_) {
      highest = std::max(highest, found);
    }
  }
  if (std::isfinite(highest)) feet_ = highest;
}

void Walker::take_step(const Vec3& move) {
  // One who has been put over a table or a bed must be able to leave it.
  const bool minds_legs = !is_over_furniture(eye_);
  // A table's top may lie between the rays that feel for walls, and gives no wall to slide along.
  for (const double swerve : {0, 35, -35, 70, -70}) {
    const Vec3 swerved = rotation_matrix(AxisAngle{up_, swerve}, Up::y) * move * std::cos(glm::radians(swerve));
    const Vec3 reached = clear_of_walls(eye_ + free_part(eye_, swerved), minds_legs);
    if (minds_legs && is_over_furniture(reached)) continue;
    eye_ = reached;
    return find_feet();
  }
}

void Walker::stride(const Vec3& move) {
  constexpr double most_steps = 24;
  const double longest = body_radius * stature_ / 2;
  const double length = std::min(glm::length(move), most_steps * longest);
  if (!(length > 0)) return;
  const int steps = static_cast<int>(std::ceil(length / longest));
  for (int i = 0; i < steps; ++i) {
    take_step(unit_vector(move) * (length / steps));
    // In a run up the stairs, the eye must not be left so far behind that it meets them.
    eye_ += free_part(eye_, up_ * std::max(feet_ + 0.7 * height_ - level(eye_), 0.0) / 2.0);
  }
}

void Walker::stretch(double by) {
  const double headroom = level(eye_) - feet_ + probe_({eye_, up_}) - body_radius * stature_;
  height_ = std::max(std::min(height_ + by, headroom), 1.2 * highest_step * stature_);
}

bool Walker::settle(double seconds) {
  constexpr double lag_seconds = 0.12;
  const double near_enough = 0.002 * stature_;
  const double radius = body_radius * stature_;
  double lack = feet_ + height_ - level(eye_);
  if (std::abs(lack) < 1e-3 * near_enough) return false;
  lack = std::copysign(std::clamp(probe_({eye_, lack > 0 ? up_ : -up_}) - radius, 0.0, std::abs(lack)), lack);
  const bool has_further = std::abs(lack) > near_enough;
  eye_ += up_ * (has_further ? lack * (1 - std::exp(-seconds / lag_seconds)) : lack);
  return has_further;
}

/// Whether steps lead from the ground under an eye down to the level of the feet, as they do not from a table.
bool Walker::has_stairs_down(const Vec3& eye) const {
  constexpr int paces = 24;
  const double step = highest_step * stature_;
  for (int i = 0; i < 2 * compass_points; ++i) {
    double last = ground(eye);
    // One ray may fall between two open treads, but not two in a row.
    for (int pace = 1, misses = 0; pace <= paces && misses < 2; ++pace) {
      const double next = ground(eye + heading(i, 2 * compass_points) * (pace * toe_reach * stature_));
      misses = std::abs(next - last) <= step ? 0 : misses + 1;
      if (misses > 0) continue;
      if (next <= feet_ + step / 2) return true;
      last = next;
    }
  }
  return false;
}

std::optional<Vec3> Walker::eye_near(const Vec3& point) const {
  constexpr int most_tries = 64;
  const double radius = body_radius * stature_;
  const Vec3 way = at_level(point, level(eye_)) - eye_;
  const double length = glm::length(way);
  const double spacing = std::max(radius, length / most_tries);
  for (double gone = length - radius / 4; gone > radius; gone -= spacing) {
    const Vec3 in_sight = glm::mix(eye_, point, gone / length);
    const double floor = ground(in_sight);
    if (!std::isfinite(floor) || level(in_sight) - floor + probe_({in_sight, up_}) < height_ + radius) continue;
    const Vec3 eye = clear_of_walls(at_level(in_sight, floor + height_), false);
    // Nobody wants to end with their nose against a wall.
    if (probe_({eye, way / length}) < 0.6 * stature_) continue;
    const double rise = floor - feet_;
    if (rise > highest_step * stature_ && rise < 0.9 * stature_ && !has_stairs_down(eye)) continue;
    if (free_part(eye_, eye - eye_) == eye - eye_) return eye;
  }
  return std::nullopt;
}

}  // namespace raydial::ui
