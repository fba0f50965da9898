#include "io/pbrt/subdivision.hpp"

#include <glm/glm.hpp>
#include <unordered_map>

namespace raydial::io::pbrt {
namespace {

struct Edge {
  unsigned from = 0;
  unsigned to = 0;
  glm::vec3 opposite{0};  ///< The sum of the corners across from it.
  int faces = 0;
};

/// Also gives each face the indices of its edges, from its first corner on.
std::vector<Edge> edges_of(const Mesh& mesh, std::vector<glm::uvec3>& by_face) {
  std::vector<Edge> edges;
  std::unordered_map<std::uint64_t, unsigned> indices(2 * mesh.faces.size());
  by_face.clear();
  for (const glm::uvec3& face : mesh.faces) {
    glm::uvec3& own = by_face.emplace_back();
    for (int i = 0; i < 3; ++i) {
      const unsigned from = std::min(face[i], face[(i + 1) % 3]);
      const unsigned to = std::max(face[i], face[(i + 1) % 3]);
      own[i] = indices.try_emplace(std::uint64_t{from} << 32 | to, static_cast<unsigned>(edges.size())).first->second;
      if (own[i] == edges.size()) edges.push_back({from, to});
      edges[own[i]].opposite += mesh.points[face[(i + 2) % 3]];
      ++edges[own[i]].faces;
    }
  }
  return edges;
}

/// Draws each point towards its neighbours, for one more level or for all of them. A rim heeds only the rim.
void relax(std::vector<glm::vec3>& points, const std::vector<Edge>& edges, bool to_limit) {
  std::vector<glm::vec4> around(points.size(), glm::vec4(0));
  std::vector<glm::vec4> along_rim = around;
  for (const Edge& edge : edges) {
    std::vector<glm::vec4>& sums = edge.faces == 1 ? along_rim : around;
    sums[edge.from] += glm::vec4(points[edge.to], 1);
    sums[edge.to] += glm::vec4(points[edge.from], 1);
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    const bool is_on_rim = along_rim[i].w > 0;
    const glm::vec4& sum = is_on_rim ? along_rim[i] : around[i];
    if (sum.w == 0) continue;
    const float step = sum.w == 3 ? 9 / 16.0F : 3 / 8.0F;
    const float share = is_on_rim ? (to_limit ? 0.4F : 0.25F) : (to_limit ? step / (step + 3 / 8.0F) : step);
    points[i] = glm::mix(points[i], glm::vec3(sum) / sum.w, share);
  }
}

}  // namespace

Mesh subdivided(Mesh mesh, int levels) {
  std::vector<glm::uvec3> by_face;
  for (int level = 0; level < levels; ++level) {
    const std::vector<Edge> edges = edges_of(mesh, by_face);
    Mesh finer{.points = mesh.points};
    relax(finer.points, edges, false);
    for (const Edge& edge : edges) {
      const glm::vec3 ends = mesh.points[edge.from] + mesh.points[edge.to];
      finer.points.push_back(edge.faces == 2 ? 0.375F * ends + 0.125F * edge.opposite : 0.5F * ends);
    }
    for (std::size_t f = 0; f < mesh.faces.size(); ++f) {
      const glm::uvec3 middles = by_face[f] + static_cast<unsigned>(mesh.points.size());
      for (int i = 0; i < 3; ++i) finer.faces.emplace_back(mesh.faces[f][i], middles[i], middles[(i + 2) % 3]);
      finer.faces.push_back(middles);
    }
    mesh = std::move(finer);
  }
  relax(mesh.points, edges_of(mesh, by_face), true);
  return {.points = std::move(mesh.points), .faces = std::move(mesh.faces)};
}

}  // namespace raydial::io::pbrt
