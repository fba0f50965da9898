// Ray queries against one mesh. mesh_tree.cpp is the only file that knows Embree.
#pragma once

#include <cstdint>
#include <memory>

#include "trace/float3.hpp"

namespace raydial {

struct Mesh;

/// Rays side by side, in the layout of Embree's packets.
template <int width>
struct alignas(64) MeshRays {
  template <class T>
  using Row = std::array<T, width>;

  Row<float> origin_x, origin_y, origin_z, near;
  Row<float> direction_x, direction_y, direction_z, time;
  Row<float> far;  ///< Becomes the hit's distance, or negative if an occlusion query finds anything.
  Row<std::int32_t> mask, id, flags;
  Row<float> normal_x, normal_y, normal_z, u, v;
  Row<std::int32_t> face, geometry;  ///< `geometry` must start as -1, and stays so on a miss.
  std::array<Row<std::int32_t>, 2> reserved;
};

enum class Query { nearest, any };

class MeshTree {
 public:
  /// Builds on the calling thread's task arena.
  explicit MeshTree(const Mesh& mesh);
  MeshTree(const MeshTree&) = delete;
  MeshTree& operator=(const MeshTree&) = delete;
  ~MeshTree();

  /// `active` is -1 for the lanes to trace and 0 for the rest, aligned like the rays. Widths are 1, 4, 8 and 16.
  template <int width>
  void trace(Query query, bool coherent, const std::int32_t* active, MeshRays<width>& rays) const;

 private:
  struct Handles;
  std::unique_ptr<Handles> handles_;
};

}  // namespace raydial
