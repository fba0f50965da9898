// SketchUp gives a face two colours by writing it twice, back to back. Each twin must then show only its front.
#pragma once

#include <span>

#include "scene/transform.hpp"

namespace raydial {

class TwinFaces {
 public:
  void add(std::span<const Vec3> corners, std::size_t material);

  /// For each face, in the order of adding: whether one with another material has its corners and faces the other way.
  std::vector<bool> find();

 private:
  struct Face {
    std::size_t hash = 0;  ///< Of the corners, in any order.
    std::size_t number = 0;
    std::size_t material = 0;
    bool faces_forward = false;
  };

  std::vector<Face> faces_;
};

}  // namespace raydial
