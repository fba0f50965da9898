#include "io/twin_faces.hpp"

#include <algorithm>
#include <string_view>

namespace raydial {

void TwinFaces::add(std::span<const Vec3> corners, std::size_t material) {
  constexpr Vec3 forward(0.5381, 0.7321, 0.4177);  // Any direction that models do not line up with.
  std::size_t hash = 0;
  Vec3 normal(0);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3 corner = corners[i] + 0.0;  // Adding 0 turns -0 into 0.
    hash += std::hash<std::string_view>()({reinterpret_cast<const char*>(&corner), sizeof corner});
    if (i > 1) normal += glm::cross(corners[i - 1] - corners[0], corner - corners[0]);
  }
  faces_.push_back({hash, faces_.size(), material, glm::dot(normal, forward) > 0});
}

std::vector<bool> TwinFaces::find() {
  std::vector<bool> twins(faces_.size());
  std::ranges::sort(faces_, {}, [](const Face& face) { return std::pair(face.hash, face.faces_forward); });
  for (auto first = faces_.begin(); first != faces_.end();) {
    const auto end = std::find_if(first, faces_.end(), [&](const Face& face) { return face.hash != first->hash; });
    if (first->faces_forward != end[-1].faces_forward &&
        std::any_of(first, end, [&](const Face& face) { return face.material != first->material; })) {
      std::for_each(first, end, [&](const Face& face) { twins[face.number] = true; });
    }
    first = end;
  }
  return twins;
}

}  // namespace raydial
