#include "io/scene_files.hpp"

#include <fmt/format.h>

#include "io/archive/member_names.hpp"
#include "io/formats.hpp"
#include "io/library/own_presets.hpp"
#include "io/pack/pack.hpp"
#include "io/references/references.hpp"
#include "io/sources.hpp"
#include "io/toml/toml.hpp"
#include "platform/disk.hpp"
#include "scene/schema/settings.hpp"
#include "scene/schema/validate.hpp"

namespace raydial::io {
namespace {

bool has_unread_parts(std::string_view rt_text, const fs::path& file) {
  Report report(file.string());
  try {
    read_rt(rt_text, {}, report);
    report.throw_if_failed();
  } catch (const Error& /*beyond reading*/) {
    return true;
  }
  return report.has_skipped();
}

std::string scene_text(const Scene& scene, const fs::path& file, Report& report) {
  const SceneFormat format = scene_format(file);
  check_scene_extension(file);
  schema::validate(scene);
  if (is_archive(file)) return pack_of(scene, report);
  std::error_code ignored;
  if (fs::is_regular_file(file, ignored)) {
    const std::string old = platform::read_bytes(file);
    if (format == SceneFormat::toml ? has_toml_comments(old)
                                    : old.find('#') != std::string::npos || old.find("//") != std::string::npos) {
      report.warn(0, "the comments in the file are not kept");
    }
    if (format == SceneFormat::rt && has_unread_parts(old, file)) {
      report.warn(0, "the lines and fields that Raydial does not read are not kept");
    }
  }
  return format == SceneFormat::rt ? write_rt(scene, report) : write_toml(scene, absolute_path(file).parent_path());
}

enum class Backup { if_lossy, if_different };

std::vector<Diagnostic> write_scene(const Scene& scene, const fs::path& file, const Sources& sources, Backup backup,
                                    const std::function<void(double)>& progress = {}) {
  const std::function<void(double)> tell = never_falling(progress);
  Report report(file.string(), false, [&] { tell(0); });
  report.on_progress = tell;
  std::string text = scene_text(scene, file, report);
  std::vector<Diagnostic> warnings = report.take();
  sources.check_output(file);
  if (scene_format(file) == SceneFormat::toml) {
    platform::check_writable(file);
    const fs::path folder = absolute_path(file).parent_path();
    if (const auto whole = with_library_maps_in(scene, folder)) text = write_toml(*whole, folder);
  }
  if (platform::identity_of(file) && (backup == Backup::if_different || !warnings.empty()) &&
      platform::read_bytes(file) != text) {
    warnings.push_back(
        {Severity::warning, file.string(), 0, "the old file is kept as " + platform::keep_backup(file).string(), {}});
  }
  platform::write_bytes(file, text);
  return warnings;
}

}  // namespace

std::function<void(double)> never_falling(const std::function<void(double)>& progress) {
  return [progress, done = std::make_shared<double>()](double share) {
    if (progress) progress(*done = std::max(*done, share));
  };
}

Scene read_toml_file(const fs::path& file, const LoadOptions& options, Report& report) {
  const std::vector<schema::Setting> settings(options.settings.begin(), options.settings.end());
  return read_toml(platform::read_text(file, limits::toml_bytes), fs::absolute(file).parent_path(), report, settings);
}

Scene read_rt_file(const fs::path& file, const LoadOptions& options, Report& report) {
  return read_rt(platform::read_text(file), rt_settings(options.settings), report, options.progress);
}

SceneFormat scene_format(const fs::path& file) {
  const std::string extension = platform::extension_of(file);
  return extension == ".toml" ? SceneFormat::toml : extension == ".rt" ? SceneFormat::rt : SceneFormat::model;
}

void check_scene_extension(const fs::path& file) {
  if (scene_format(file) == SceneFormat::model && !is_archive(file)) {
    throw UsageError("cannot write a scene of this type", file.string(), 0, "end its name in .toml, .rt or .zip");
  }
}

RtSettings rt_settings(std::span<const std::string> settings) {
  RtSettings rt;
  for (const std::string& text : settings) {
    const schema::Setting setting(text);
    if (setting.path.starts_with(rt_prefix)) {
      const auto& property =
          schema::setting_property<RtSettings>(std::string_view(setting.path).substr(rt_prefix.size()), setting);
      property.set(rt, schema::setting_value(property, setting));
    } else if (setting.path == "world.handedness") {
      Scene scene;
      apply_setting(scene, setting, {});
      rt.handedness = scene.world.handedness;
    }
  }
  return rt;
}

std::vector<Diagnostic> losses_of_saving(const Scene& scene, const fs::path& file) {
  Report report(file.string());
  scene_text(scene, file, report);
  return report.take();
}

std::vector<Diagnostic> convert_scene(const Scene& scene, const fs::path& source, const fs::path& file,
                                      const std::function<void(double)>& progress) {
  return write_scene(scene, file, Sources(scene, {&source, 1}), Backup::if_different, progress);
}

}  // namespace raydial::io

namespace raydial {

std::vector<Diagnostic> save_scene(const Scene& scene, const fs::path& file) {
  return io::write_scene(scene, file, io::Sources(scene), io::Backup::if_lossy);
}

}  // namespace raydial
