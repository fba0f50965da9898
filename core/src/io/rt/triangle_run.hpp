// Collects a run of `tr` lines that share a material, and makes a mesh of a long one.
#pragma once

#include "scene/schema/property.hpp"

namespace raydial::io {

class TriangleRun {
 public:
  [[nodiscard]] const std::string& material() const { return material_; }

  /// Call `finish` first if the material is not that of the run.
  void add(const schema::Points& points, const Color& color, const std::string& material, int line);

  /// Appends the run to `objects`, and starts a new one.
  void finish(std::vector<Object>& objects);

 private:
  void start_mesh();
  void add_to_mesh(const schema::Points& points, const Color& color, int line);

  std::string material_;
  std::vector<Object> loose_;  ///< Until they are enough for a mesh.
  Object object_;
  std::shared_ptr<Mesh> mesh_;
};

}  // namespace raydial::io
