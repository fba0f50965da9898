#include "mesh/facet_normals.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "mesh/mesh_tools.hpp"

namespace raydial::mesh {
namespace {

struct PlacedCorner {
  std::array<std::uint32_t, 3> place;
  unsigned index;  ///< Three times its face, plus its place in that.

  [[nodiscard]] unsigned face() const { return index / 3; }
  auto operator<=>(const PlacedCorner&) const = default;
};

class FacetSmoother {
 public:
  explicit FacetSmoother(const Mesh& mesh) : mesh_(mesh), patches_(mesh.faces.size()), areas_(mesh.faces.size()) {
    for (const glm::uvec3& face : mesh.faces) normals_.push_back(face_normal(mesh, face));
    for (unsigned index = 0; index < 3 * mesh.faces.size(); ++index) {
      // Adding 0 turns -0 into 0.
      corners_.push_back({std::bit_cast<std::array<std::uint32_t, 3>>(point(index, 0) + 0.0F), index});
    }
    std::sort(corners_.begin(), corners_.end());
    std::iota(patches_.begin(), patches_.end(), 0U);
  }

  /// Each face counts by the area of the flat patch that it belongs to, so a wall stays flat up to its fillet.
  std::vector<glm::vec3> normals() {
    for_each_pair([&](const PlacedCorner& one, const PlacedCorner& other) {
      if (cosine(one, other) > 0.99999F) patches_[patch_of(one.face())] = patch_of(other.face());
    });
    std::vector<float> angles(corners_.size());
    for (unsigned index = 0; index < corners_.size(); ++index) {
      const Vec3 next = Vec3(point(index, 1)) - Vec3(point(index, 0));
      const Vec3 last = Vec3(point(index, 2)) - Vec3(point(index, 0));
      const double area = glm::length(glm::cross(next, last));
      angles[index] = static_cast<float>(std::atan2(area, glm::dot(next, last)));
      areas_[patch_of(index / 3)] += area;
    }
    const double whole = std::max(std::reduce(areas_.begin(), areas_.end()), 1e-300);
    std::vector<glm::vec3> sums(corners_.size(), glm::vec3(0));
    for_each_pair([&](const PlacedCorner& one, const PlacedCorner& other) {
      if (cosine(one, other) <= facet_cosine) return;
      const auto share = static_cast<float>(areas_[patch_of(other.face())] / whole);
      sums[one.index] += normals_[other.face()] * (share * angles[other.index]);
    });
    for (std::size_t index = 0; index < sums.size(); ++index) {
      sums[index] = sums[index] == glm::vec3(0) ? normals_[index / 3] : unit_or_zero(sums[index]);
    }
    return sums;
  }

 private:
  [[nodiscard]] const glm::vec3& point(unsigned corner, unsigned ahead) const {
    return mesh_.points[mesh_.faces[corner / 3][static_cast<int>((corner + ahead) % 3)]];
  }

  [[nodiscard]] float cosine(const PlacedCorner& one, const PlacedCorner& other) const {
    return glm::dot(normals_[one.face()], normals_[other.face()]);
  }

  unsigned patch_of(unsigned face) {
    while (patches_[face] != face) face = patches_[face] = patches_[patches_[face]];
    return face;
  }

  /// All pairs of corners in one place, in both orders. The hub of a large fan is left flat.
  template <class Visit>
  void for_each_pair(const Visit& visit) {
    constexpr std::ptrdiff_t most_in_one_place = 128;
    for (auto first = corners_.begin(), end = first; first != corners_.end(); first = end) {
      end = std::find_if(first, corners_.end(), [&](const PlacedCorner& next) { return next.place != first->place; });
      for (auto one = first; one != end && end - first <= most_in_one_place; ++one) {
        for (auto other = first; other != end; ++other) visit(*one, *other);
      }
    }
  }

  const Mesh& mesh_;
  std::vector<glm::vec3> normals_;  ///< By face, like the next two.
  std::vector<unsigned> patches_;   ///< Each leads towards the face that stands for its patch.
  std::vector<double> areas_;
  std::vector<PlacedCorner> corners_;
};

}  // namespace

std::vector<glm::vec3> facet_normals(const Mesh& mesh) { return FacetSmoother(mesh).normals(); }

}  // namespace raydial::mesh
