// The statements of an OBJ file, as lists.
#pragma once

#include <span>

#include "io/report.hpp"
#include "scene/transform.hpp"

namespace raydial::io::obj {

struct ObjFile {
  /// Indices from 0 that are in range, or -1 for none.
  struct Corner {
    int point = -1;
    int uv = -1;
    int normal = -1;
    bool operator==(const Corner&) const = default;
  };

  struct Face {
    [[nodiscard]] std::span<Corner> corners() const { return {first, count}; }

    Corner* first = nullptr;
    unsigned count = 0;
    int material = -1;  ///< Among the uses.
    int smoothing = 0;  ///< 0 is flat.
    int line = 0;
    int object = 0;
    int group = 0;
  };

  struct Name {
    std::string text;
    int line = 0;
  };

  std::vector<Vec3> points;
  std::vector<glm::vec3> colors;  ///< Linear. Empty, or one for each point.
  std::vector<glm::vec3> normals;
  std::vector<glm::vec2> uvs;
  std::vector<std::vector<Corner>> corners;  ///< Where the faces keep theirs.
  std::vector<Face> faces;
  std::vector<Name> libraries;
  std::vector<Name> material_uses;       ///< The first of each name.
  std::vector<std::string> objects{""};  ///< The names after `o`. The first is for the faces before any.
  std::vector<std::string> groups{""};   ///< The same for `g`, with each name once.
  bool has_smoothing = false;
  bool has_lines = false;
  bool has_single_points = false;
  bool has_curves = false;
};

/// Throws `Error`, with no file name.
ObjFile parse_obj(std::string_view text, const Report& report);

}  // namespace raydial::io::obj
