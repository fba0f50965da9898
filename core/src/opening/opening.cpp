#include "opening/opening.hpp"

#include "io/archive/archive.hpp"
#include "io/archive/archive_reader.hpp"
#include "io/archive/choice.hpp"
#include "io/archive/member_names.hpp"
#include "io/assets/asset_loader.hpp"
#include "io/formats.hpp"
#include "io/references/references.hpp"
#include "io/scene_files.hpp"
#include "opening/rooms.hpp"
#include "placement/layout.hpp"
#include "placement/model_cameras.hpp"
#include "placement/staging.hpp"
#include "platform/disk.hpp"
#include "scene/parts.hpp"
#include "scene/schema/settings.hpp"
#include "scene/schema/validate.hpp"

namespace raydial::opening {
namespace {

/// A model is staged for its up axis, its scene, its clip and its picture's shape, so those settings come first.
Scene open_model(const fs::path& file, const schema::NameSet& allow, std::span<const schema::Setting> settings,
                 const Assets* known, const std::function<void(double)>& progress, io::Report& report) {
  Scene scene{.camera = {.fov = placement::staged_fov}};
  const std::string whole = io::absolute_path(file).string();
  const auto assets = std::make_shared<Assets>(known != nullptr ? *known : Assets());
  io::hold_model(*assets, whole, report, allow);
  scene.assets = assets;
  scene.objects.push_back({.shape = Shape::model, .file = whole});
  if (assets->models.at(whole)->stage) {
    placement::enter_own_stage(scene);
    return scene;
  }
  scene.world.up = io::format_to_read(file).up;
  for (const schema::Setting& setting : settings) {
    if (setting.path == "world.up" || setting.path == "render.size" || setting.path.starts_with("camera.fov") ||
        setting.path == "render.time" || setting.path == "render.fps" ||
        (setting.path.starts_with("objects.") &&
         (setting.path.ends_with(".animation") || setting.path.ends_with(".scene")))) {
      apply_setting(scene, setting, {});
    }
  }
  placement::stage_model(scene);
  if (!io::format_to_read(file).is_solid && may_be_room(scene)) {
    scene.objects.front().allow = allow;
    for (Diagnostic& warning : io::add_assets(scene, progress)) report.add(std::move(warning));
    enter_room(scene);
  }
  placement::use_moving_cameras(scene);
  return scene;
}

Scene read_scene(const fs::path& file, const LoadOptions& options, Scene* as_written,
                 const std::function<void(Scene&)>& amend, io::Report& report) {
  const std::vector<schema::Setting> settings(options.settings.begin(), options.settings.end());
  const fs::path folder = fs::absolute(io::outer_file(file)).parent_path();
  const io::KeptArchives kept;
  const std::shared_ptr<const Assets> known = io::reusable_assets(options.assets);
  schema::NameSet allow;
  for (const fs::path& allowed : options.allow) allow.insert(io::absolute_path(allowed).string());
  Scene scene;
  io::SceneFormat format{};
  io::open_best(file, io::Wanted::model_or_scene, report, [&](const fs::path& chosen, io::Report& own) {
    format = io::scene_format(chosen);
    io::SceneReader* read = io::format_to_read(chosen).read_scene;
    if (read != nullptr && io::leads_into_archive(chosen)) read = io::archive::read_scene;
    scene = read != nullptr ? read(chosen, options, own)
                            : open_model(chosen, allow, settings, known.get(), options.progress, own);
  });
  report.throw_if_failed();
  for (Object& object : scene.objects) {
    if (object.shape == Shape::model) object.allow.insert(allow.begin(), allow.end());
  }
  if (amend) amend(scene);
  if (as_written != nullptr) *as_written = scene;
  if (!scene.assets) scene.assets = known;
  for (const schema::Setting& setting : settings) {
    if (format != io::SceneFormat::rt || !setting.path.starts_with(io::rt_prefix)) {
      apply_setting(scene, setting, folder);
    }
  }

  schema::validate(scene);
  update_part_names(scene);
  for (Diagnostic& warning :
       io::lacks_assets(scene) ? io::add_assets(scene, options.progress) : io::unknown_names(scene)) {
    report.add(std::move(warning));
  }
  io::drop_unused_assets(scene);
  placement::place_objects(scene);
  report.throw_if_failed();
  return scene;
}

}  // namespace

LoadedScene load_scene(const fs::path& file, const LoadOptions& options, Scene* as_written,
                       const std::function<void(Scene&)>& amend) {
  LoadOptions rising = options;
  rising.progress = io::never_falling(options.progress);
  io::Report report(file.string(), options.strict, [&] { rising.progress(0); });
  report.on_progress = rising.progress;
  try {
    Scene scene = read_scene(file, rising, as_written, amend, report);
    return {std::move(scene), report.take()};
  } catch (const UsageError&) {
    throw;
  } catch (const io::RefusedFile&) {
    throw;
  } catch (const Error& error) {
    platform::rethrow_in(error, file);
  } catch (const std::bad_alloc&) {
    throw platform::out_of_memory(file);
  } catch (const fs::filesystem_error& error) {
    throw Error("cannot read: " + error.code().message(), file.string());
  }
}

}  // namespace raydial::opening

namespace raydial {

LoadedScene load_scene(const fs::path& file, const LoadOptions& options) {
  return opening::load_scene(file, options, nullptr);
}

}  // namespace raydial
