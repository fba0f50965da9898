// The tree of an assembly, as a model's parts.
#pragma once

#include "document.hpp"

namespace raydial::io::cad {

/// A part is named after the assemblies that it lies in, as in "axle-2/wheel". Its uses share their meshes.
void add_assembly(const Document& document, ModelBuilder& builder, const Message_ProgressRange& progress);

}  // namespace raydial::io::cad
