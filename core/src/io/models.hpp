// Model files. Failures throw `Error`; what can be done without, such as a texture, is a warning in the report.
#pragma once

#include "io/model_builder.hpp"

namespace raydial {

/// Picks the reader by the extension. The model has something to draw, and passes validation.
Model read_model(const std::filesystem::path& file, Report& report);

// A reader for each format. Their errors need not name the file.

/// False, with nothing read, if the file is older than glTF 2.
bool read_gltf(std::string bytes, ModelBuilder& builder);
void read_obj(std::string_view text, ModelBuilder& builder);
void read_ply(std::string_view bytes, ModelBuilder& builder);
void read_stl(std::string_view bytes, ModelBuilder& builder);
void read_3mf(ModelBuilder& builder);
void read_with_assimp(ModelBuilder& builder);

}  // namespace raydial
