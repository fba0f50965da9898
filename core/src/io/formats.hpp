// The formats that can be opened. The readers, the dialogs, the help and the lists in packaging/ and docs/ all follow
// one table, in formats.cpp.
#pragma once

#include <filesystem>
#include <raydial/files.hpp>
#include <span>

namespace raydial::io {

class ModelBuilder;
class Report;

/// Fills the builder from its file. Errors need not name the file.
using ModelReader = void(ModelBuilder& builder);
using SceneReader = Scene(const std::filesystem::path& file, const LoadOptions& options, Report& report);

struct Format {
  std::string_view name;
  std::vector<std::string_view> extensions;  ///< In lower case, with their dots.
  std::string_view mime_type;                ///< Empty: the desktop does not offer Raydial for it.
  bool is_solid = false;                     ///< What its surfaces enclose is material, and so is never a room.
  ModelReader* read_model = nullptr;         ///< A format has one of the two.
  SceneReader* read_scene = nullptr;
  Up up = Up::y;                ///< Of a model, as it is read.
  std::string_view unit;        ///< Of its lengths: "m", "mm", or empty if it has none.
  bool is_whole_scene = false;  ///< Its models bring a stage, and name other models as their meshes.
  /// For an extension that other kinds of file have too. It looks into the file.
  bool (*recognises)(const std::filesystem::path& file) = nullptr;
};

std::span<const Format> formats();

/// By the extension, in any letter case. Null if the table lacks it.
const Format* format_of(const std::filesystem::path& file);

/// Whether the table has its format. That tells a Mitsuba scene from any other XML.
bool is_openable(const std::filesystem::path& file);

/// The same as `format_of`, but a file of an unknown type counts as a model for Assimp, which knows some rare formats
/// more.
const Format& format_to_read(const std::filesystem::path& file);

std::vector<std::string> model_extensions();

/// Those of scenes and of models.
std::vector<std::string> openable_extensions();

}  // namespace raydial::io
