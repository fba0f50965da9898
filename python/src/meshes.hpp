// A mesh as a mapping of arrays, with the names that it has in a scene file.
#pragma once

#include "facade/schema.hpp"
#include "text.hpp"

namespace raydial::python {

/// The arrays are copies, and so cannot be written to.
py::dict mesh_to_python(const Mesh& mesh);

schema::MeshPointer mesh_from_python(const py::dict& arrays);

}  // namespace raydial::python
