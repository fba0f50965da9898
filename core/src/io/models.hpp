// Model files. Failures throw `Error`; what can be done without, such as a texture, is a warning in the report.
#pragma once

#include "io/model/model_builder.hpp"

namespace raydial {

/// Picks the reader by the extension. The model has something to draw, and passes validation.
Model read_model(const std::filesystem::path& file, Report& report);

// A reader for each format. Their errors need not name the file.

namespace gltf {
/// False, with nothing read, if the file is older than glTF 2.
bool read_file(std::string bytes, ModelBuilder& builder);
}  // namespace gltf

namespace obj {
void read_file(std::string_view text, ModelBuilder& builder);
}

namespace ply {
void read_file(std::string_view bytes, ModelBuilder& builder);
}

namespace stl {
void read_file(std::string_view bytes, ModelBuilder& builder);
}

namespace threemf {
void read_file(ModelBuilder& builder);
}

namespace assimp {
void read_file(ModelBuilder& builder);
}

}  // namespace raydial
