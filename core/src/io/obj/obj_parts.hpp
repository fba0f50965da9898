// Makes a model's parts of an OBJ's objects and groups.
#pragma once

#include <span>

#include "io/model/model_builder.hpp"

namespace raydial::io::obj {

/// The faces of one object that have one material. They are smoothed as a whole, so that groups leave no seams.
struct Run {
  std::string object;
  std::string material;
  Mesh mesh;
  std::vector<int> groups;  ///< Of each triangle.
};

/// A part for each group of each run.
void add_parts(ModelBuilder& builder, std::vector<Run> runs, std::span<const std::string> group_names,
               const Mat4& transform);

}  // namespace raydial::io::obj
