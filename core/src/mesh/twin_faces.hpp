// SketchUp gives a face two colours by writing it twice, back to back. Each twin must then show only its front.
#pragma once

#include <span>

#include "scene/transform.hpp"

namespace raydial::mesh {

/// Which of two faces that have the same corners, face opposite ways and differ in material.
enum class Twin { neither, first, second };

class TwinFaces {
 public:
  void add(std::span<const Vec3> corners, std::size_t material);

  /// For each face, in the order of adding.
  std::vector<Twin> find();

 private:
  struct Face {
    std::size_t hash = 0;  ///< Of the corners, in any order.
    std::size_t number = 0;
    std::size_t material = 0;
    bool faces_forward = false;
  };

  std::vector<Face> faces_;
};

/// Moves the triangles that are second twins a hair forwards, so that any ray meets the twin on its own side first.
/// `twins` has an entry for each triangle, and `radius` is the model's.
void lift_second_twins(Mesh& mesh, std::span<const Twin> twins, double radius);

}  // namespace raydial::mesh
