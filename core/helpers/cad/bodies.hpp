// The bodies of one part of an assembly, as meshes.
#pragma once

#include <TDF_Label.hxx>

#include "document.hpp"

namespace raydial::io::cad {

/// Linear red, green and blue, and opacity. Nothing: that of the assembly above.
using Paint = std::optional<std::array<float, 4>>;

struct Body {
  std::string name;
  Mat4 transform{1};
  std::map<Paint, std::shared_ptr<Mesh>> meshes;  ///< Its faces, by the colours that they or it have of their own.
};

/// One for each solid, and one for all other faces together.
std::vector<Body> bodies_of(const TDF_Label& part, const Document& document, ModelBuilder& builder,
                            const Message_ProgressRange& progress);

Paint paint_of(const TDF_Label& label);
bool is_shown(const TDF_Label& label);

/// Empty if it has none, or only one that a program made up.
std::string name_of(const TDF_Label& label);

int count_faces(const TopoDS_Shape& shape);

}  // namespace raydial::io::cad
