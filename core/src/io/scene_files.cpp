#include "io/scene_files.hpp"

#include <fmt/format.h>

#include "io/assets/asset_loader.hpp"
#include "io/formats.hpp"
#include "io/model/read_model.hpp"
#include "io/references/references.hpp"
#include "io/sources.hpp"
#include "io/toml/toml.hpp"
#include "placement/layout.hpp"
#include "placement/rooms.hpp"
#include "placement/staging.hpp"
#include "platform/disk.hpp"
#include "scene/parts.hpp"
#include "scene/schema/validate.hpp"

namespace raydial::io {
namespace {

constexpr std::string_view rt_prefix = "rt.";

/// A model is staged for its up axis, its clip and its picture's shape, so those settings come first.
Scene open_model(const fs::path& file, const schema::NameSet& allow, std::span<const schema::Setting> settings,
                 const Assets* known, const std::function<void(double)>& progress, Report& report) {
  Scene scene{.camera = {.fov = placement::staged_fov}};
  const std::string whole = absolute_path(file).string();
  const auto assets = std::make_shared<Assets>(known != nullptr ? *known : Assets());
  hold_model(*assets, whole, report, allow);
  scene.assets = assets;
  scene.objects.push_back({.shape = Shape::model, .file = whole});
  scene.world.up = format_to_read(file).up;
  for (const schema::Setting& setting : settings) {
    if (setting.path == "world.up" || setting.path == "render.size" || setting.path.starts_with("camera.fov") ||
        (setting.path.starts_with("objects.") && setting.path.ends_with(".animation"))) {
      apply_setting(scene, setting, {});
    }
  }
  placement::stage_model(scene);
  if (!placement::may_be_room(scene)) return scene;
  scene.objects.front().allow = allow;
  for (Diagnostic& warning : add_assets(scene, progress)) report.add(std::move(warning));
  placement::enter_room(scene);
  return scene;
}

Scene read_scene(const fs::path& file, const LoadOptions& options, Scene* as_written, Report& report) {
  const std::vector<schema::Setting> settings(options.settings.begin(), options.settings.end());
  const fs::path folder = fs::absolute(file).parent_path();
  const SceneFormat format = scene_format(file);
  const std::shared_ptr<const Assets> known = reusable_assets(options.assets);
  schema::NameSet allow;
  for (const fs::path& allowed : options.allow) allow.insert(absolute_path(allowed).string());
  SceneReader* read = format_to_read(file).read_scene;
  Scene scene = read != nullptr ? read(file, options, report)
                                : open_model(file, allow, settings, known.get(), options.progress, report);
  report.throw_if_failed();
  for (Object& object : scene.objects) {
    if (object.shape == Shape::model) object.allow.insert(allow.begin(), allow.end());
  }
  if (as_written != nullptr) *as_written = scene;
  for (const schema::Setting& setting : settings) {
    if (format != SceneFormat::rt || !setting.path.starts_with(rt_prefix)) apply_setting(scene, setting, folder);
  }

  schema::validate(scene);
  if (!scene.assets) scene.assets = known;
  update_part_names(scene);
  for (Diagnostic& warning : lacks_assets(scene) ? add_assets(scene, options.progress) : unknown_names(scene)) {
    report.add(std::move(warning));
  }
  drop_unused_assets(scene);
  placement::place_objects(scene);
  report.throw_if_failed();
  return scene;
}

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

std::vector<Diagnostic> write_scene(const Scene& scene, const fs::path& file, const Sources& sources, Backup backup) {
  Report report(file.string());
  const std::string text = scene_text(scene, file, report);
  std::vector<Diagnostic> warnings = report.take();
  sources.check_output(file);
  if (platform::identity_of(file) && (backup == Backup::if_different || !warnings.empty()) &&
      platform::read_bytes(file) != text) {
    warnings.push_back(
        {Severity::warning, file.string(), 0, "the old file is kept as " + platform::keep_backup(file).string(), {}});
  }
  platform::write_bytes(file, text);
  return warnings;
}

}  // namespace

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
  if (scene_format(file) == SceneFormat::model) {
    throw UsageError("cannot write a scene of this type", file.string(), 0, "end its name in .toml or .rt");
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

std::vector<Diagnostic> convert_scene(const Scene& scene, const fs::path& source, const fs::path& file) {
  return write_scene(scene, file, Sources(scene, {&source, 1}), Backup::if_different);
}

LoadedScene load_scene(const fs::path& file, const LoadOptions& options, Scene* as_written) {
  // Each stage counts from 0, and the share that is told must never fall.
  LoadOptions rising = options;
  double done = 0;
  rising.progress = [&](double share) {
    if (options.progress) options.progress(done = std::max(done, share));
  };
  Report report(file.string(), options.strict, [&] { rising.progress(0); });
  try {
    Scene scene = read_scene(file, rising, as_written, report);
    return {std::move(scene), report.take()};
  } catch (const UsageError&) {
    throw;
  } catch (const RefusedFile&) {
    throw;
  } catch (const Error& error) {
    platform::rethrow_in(error, file);
  } catch (const std::bad_alloc&) {
    throw platform::out_of_memory(file);
  } catch (const fs::filesystem_error& error) {
    throw Error("cannot read: " + error.code().message(), file.string());
  }
}

}  // namespace raydial::io

namespace raydial {

LoadedScene load_scene(const fs::path& file, const LoadOptions& options) {
  return io::load_scene(file, options, nullptr);
}

std::vector<Diagnostic> save_scene(const Scene& scene, const fs::path& file) {
  return io::write_scene(scene, file, io::Sources(scene), io::Backup::if_lossy);
}

}  // namespace raydial
