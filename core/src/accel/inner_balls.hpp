// Balls that lie wholly inside a closed mesh. A ray that goes through one and ends outside must hit the mesh, so most
// of a thick model's shadow is found without trying a face.
#pragma once

#include "accel/bvh.hpp"

namespace raydial {
struct Mesh;
}

namespace raydial::inline accel {

/// Side by side, and the largest first. Rows are filled up with balls of radius 0.
struct InnerBalls {
  static constexpr int row_size = 16;

  struct alignas(64) Row {
    std::array<std::array<float, row_size>, 3> center{};
    std::array<float, row_size> radius{};
  };

  std::vector<Row> rows;
};

/// The mesh must be closed. One with few faces gets none, since its faces are as quick to try. Builds on the calling
/// thread's task arena.
InnerBalls find_inner_balls(const Mesh& mesh, const Bvh& bvh);

}  // namespace raydial::inline accel
