#include "accel/slivers.hpp"

#include <numeric>

#include "base/parallel.hpp"

namespace raydial::inline accel {
namespace {

constexpr double most_extra_pieces = 4e6;

float area_of(const Box& box) {
  const Float3 size = box.high - box.low;
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// The root of its slenderness: with that many pieces, the time for a ray and the memory both grow slowly.
float pieces_wanted(const Float3x3& corners) {
  const float area = length(cross(corners[1] - corners[0], corners[2] - corners[0]));
  return area > 0 ? std::clamp(0.5F * std::sqrt(area_of(box_of(corners)) / area), 1.0F, 256.0F) : 1;
}

/// The box of the part of a triangle that lies from `low` to `high` along an axis.
Box box_between(const Float3x3& corners, int axis, float low, float high) {
  Box box;
  for (int i = 0; i < 3; ++i) {
    const Float3 from = corners[i];
    const Float3 to = corners[(i + 1) % 3];
    if (std::max(from[axis], to[axis]) < low || std::min(from[axis], to[axis]) > high) continue;
    const float run = to[axis] - from[axis];
    for (const float level : {low, high}) {
      const float share = run != 0 ? std::clamp((level - from[axis]) / run, 0.0F, 1.0F) : level == low ? 0.0F : 1.0F;
      box.add(Box::around(from + (to - from) * share, 0));
    }
  }
  return box;
}

void add_pieces(const Float3x3& corners, std::int32_t face, int count, std::vector<FacePiece>& pieces) {
  const Box whole = box_of(corners);
  if (count == 1) return pieces.push_back({whole, face});
  const Float3 size = whole.high - whole.low;
  const int axis = size.x == largest(size) ? 0 : size.y == largest(size) ? 1 : 2;
  const Float3 pad = splat3(0x1p-19F * largest(max(abs(whole.low), abs(whole.high))));
  const auto level = [&](int i) {
    return whole.low[axis] + size[axis] * static_cast<float>(i) / static_cast<float>(count);
  };
  for (int i = 0; i < count; ++i) {
    const Box box = box_between(corners, axis, level(i), level(i + 1));
    if (!box.empty()) pieces.push_back({{box.low - pad, box.high + pad}, face});
  }
}

}  // namespace

Float3x3 corners_of(const Mesh& mesh, std::size_t face) {
  Float3x3 corners;
  for (int i = 0; i < 3; ++i) {
    const glm::vec3& point = mesh.points[mesh.faces[face][i]];
    corners[i] = {point.x, point.y, point.z};
  }
  return corners;
}

Box box_of(const Float3x3& corners) {
  const Float3 low = min(min(corners[0], corners[1]), corners[2]);
  const Float3 high = max(max(corners[0], corners[1]), corners[2]);
  const Float3 pad = splat3(0x1p-21F * largest(max(abs(low), abs(high))));
  return {low - pad, high + pad};
}

std::vector<FacePiece> cut_slivers(const Mesh& mesh) {
  Box all;
  for (const glm::vec3& point : mesh.points) all.add(Box::around({point.x, point.y, point.z}, 0));
  // The boxes' area over the mesh's tells how many of them a ray goes through. A sample is enough to judge by.
  const std::size_t step = 1 + mesh.faces.size() / 4096;
  double needless_boxes = 0;
  for (std::size_t face = 0; face < mesh.faces.size(); face += step) {
    const Float3x3 corners = corners_of(mesh, face);
    needless_boxes += static_cast<double>(step) * area_of(box_of(corners)) * (1 - 1 / pieces_wanted(corners));
  }
  if (!(needless_boxes > 16.0 * area_of(all))) return {};

  std::vector<float> wanted(mesh.faces.size());
  parallel_for(wanted.size(), [&](std::size_t face) { wanted[face] = pieces_wanted(corners_of(mesh, face)) - 1; });
  const double share = std::min(most_extra_pieces / std::accumulate(wanted.begin(), wanted.end(), 1.0), 1.0);
  std::vector<FacePiece> pieces;
  for (std::int32_t face = 0; face < std::ssize(wanted); ++face) {
    add_pieces(corners_of(mesh, face), face, 1 + static_cast<int>(wanted[face] * share), pieces);
  }
  return pieces;
}

}  // namespace raydial::inline accel
