// Reading and writing scenes and pictures. Failures throw `Error`; a file is written whole or not at all.
#pragma once

#include <filesystem>
#include <functional>
#include <raydial/error.hpp>
#include <raydial/image.hpp>
#include <raydial/scene.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace raydial {

struct LoadOptions {
  std::vector<std::string> settings;     ///< "PATH=VALUE", as for `--set`. A bad one throws `UsageError`.
  bool strict = false;                   ///< Warnings are errors, and a .rt file must keep to its subject.
  std::function<void(double)> progress;  ///< Told the share done, from 0 to 1. It may throw to give up.
  std::shared_ptr<const Assets> assets;  ///< Those of an earlier load. Files that have not changed are not read again.
  /// Folders that are added to the `allow` of every model in the scene.
  std::vector<std::filesystem::path> allow;
};

struct LoadedScene {
  Scene scene;
  std::vector<Diagnostic> warnings;
};

/// Reads a .toml scene, a .rt scene or a model, and the files that it names.
LoadedScene load_scene(const std::filesystem::path& file, const LoadOptions& options = {});

/// Reads the models and pictures that `scene` names and does not hold yet, or whose files have changed, and lets go of
/// those that it no longer names. Returns warnings.
std::vector<Diagnostic> load_assets(Scene& scene);

/// Changes one value, as in "lights.0.position=1,2,3". Throws `UsageError`, leaving the scene as it was.
void apply_setting(Scene& scene, std::string_view setting);

/// Writes .toml or .rt. Returns a warning for each thing that is lost. If a file is replaced at a loss, a copy of it is
/// kept, and the last warning says where.
std::vector<Diagnostic> save_scene(const Scene& scene, const std::filesystem::path& file);

/// Writes .png, which keeps alpha, or .bmp, .jpg or .ppm.
void save_image(const Image& image, const std::filesystem::path& file);

/// Writes .exr.
void save_image(const LinearImage& image, const std::filesystem::path& file);

/// Writes .exr with alpha.
void save_rgba_image(const LinearRgbaImage& image, const std::filesystem::path& file);

/// Reads a picture of any type that can be a texture, and turns a photo upright.
Image load_image(const std::filesystem::path& file);

}  // namespace raydial
