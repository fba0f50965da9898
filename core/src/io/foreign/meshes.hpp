// Meshes as pbrt and Mitsuba shade them. Shapes that come out the same share one.
#pragma once

#include <filesystem>
#include <functional>

#include "io/foreign/parameters.hpp"

namespace raydial::io::foreign {

class Assembly;

/// What is done to a mesh once it has been read or made.
struct Treatment {
  enum class Normals {
    as_given,
    none,
    smooth,   ///< If it has none, they are blended across every edge.
    creased,  ///< The same, but for sharp edges.
  };

  Normals normals = Normals::as_given;
  bool is_flipped = false;
  bool is_mirrored = false;  ///< Its transform turns it inside out, unless it brings normals.
  bool v_runs_down = false;
  bool keeps_colors = false;
  bool needs_tangents = false;
  auto operator<=>(const Treatment&) const = default;
};

class MeshStore {
 public:
  explicit MeshStore(Assembly& assembly) : assembly_(assembly) {}

  /// `make` is called once for each key and treatment. A mesh with an empty key is not shared.
  std::shared_ptr<const Mesh> get(const std::string& key, const Treatment& treatment, const Place& place,
                                  const std::function<Mesh()>& make);

  /// One mesh of a file in Mitsuba's serialized format. Those of one file usually come in a row.
  Mesh read_serialized(const std::filesystem::path& file, std::size_t index);

 private:
  Assembly& assembly_;
  std::map<std::pair<std::string, Treatment>, std::shared_ptr<const Mesh>> known_;
  std::map<std::filesystem::path, std::string> serialized_files_;
  std::size_t triangles_ = 0;
};

/// These take only the faces and what their points carry, and name the file in their errors.
Mesh read_ply_mesh(const std::filesystem::path& file, Assembly& assembly);
Mesh read_obj_mesh(const std::filesystem::path& file, Assembly& assembly);

/// The faces count by their angles at each point.
void smooth_all_edges(Mesh& mesh);

double area_of(const Mesh& mesh, const Mat4& transform);

}  // namespace raydial::io::foreign
