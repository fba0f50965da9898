#include "io/archive/archive_reader.hpp"

#include "base/text.hpp"
#include "io/archive/archive.hpp"
#include "io/archive/choice.hpp"
#include "io/assets/needs.hpp"
#include "io/model/model_builder.hpp"
#include "io/references/file_names.hpp"
#include "platform/disk.hpp"

namespace raydial::io::archive {
namespace {

/// It is about a material or a part that is called "file", unless an object's own name ends in "materials" or "hidden".
bool may_name_a_model(const std::string& text) {
  const std::string_view path = trim(std::string_view(text).substr(0, text.find('=')));
  return path.starts_with("objects.") && (path.ends_with("materials.file") || path.ends_with(".hidden.file"));
}

/// A stranger's scene is held to the rules of a model.
void confine(Scene& scene, const fs::path& file, const fs::path& root, const LoadOptions& options, Report& report) {
  std::set<std::string> allow;
  for (const fs::path& folder : options.allow) allow.insert(absolute_path(folder).string());
  std::set<std::string> models;
  for (const Object& object : scene.objects) {
    if (object.shape == Shape::model) models.insert(object.file);
  }
  const auto is_outside = [&](const std::string& folder) { return !lies_in(folder, root) && !allow.contains(folder); };
  if (std::ranges::any_of(take_allowed_folders(scene), is_outside)) {
    report.warn(0, "a scene in an archive cannot allow a model a folder outside it");
  }
  for (Look& look : scene.looks) {
    if (std::erase_if(look.set, may_name_a_model) > 0) {
      report.warn(0, "a setting of the look " + in_quotes(look.name) + " is left out, since it may name any file");
    }
  }
  ModelBuilder rules(file, report, allow);
  rename_files(scene, [&](const std::string& name) {
    const std::string own = file_of_picture(name);
    std::string found;
    if (lies_in(absolute_path(own), root)) {
      const std::string written = fs::path(own).lexically_relative(file.parent_path());
      found = platform::is_taken(own) ? own : rules.look_up(written, Referent::data).file.value_or(own).string();
    } else if (models.contains(own) || format_of(own) != nullptr) {
      found = rules.need_file(own, "is a model of the scene");
    } else {
      found = rules.find_map(own);
    }
    return found.empty() ? found : found + name.substr(own.size());
  });
}

}  // namespace

void read_file(ModelBuilder& builder) {
  const KeptArchives kept;
  open_best(builder.file(), Wanted::model, builder.report, [&](const fs::path& member, Report& report) {
    const auto archive = Archive::holding(member, report);
    archive->read_member(member, report, [&](const fs::path& file, Report& own) {
      ModelReader* read = format_to_read(file).read_model;
      if (read == nullptr) throw Error("a scene cannot be a model in a scene");
      builder.read_through(file, own, read);
      builder.model.files.insert(builder.model.files.begin(), file.string());
      rename_files(builder.model, [&](const std::string& name) { return archive->named(name); });
    });
  });
}

Scene read_scene(const fs::path& file, const LoadOptions& options, Report& report) {
  const auto archive = Archive::holding(file, report);
  Scene scene;
  archive->read_member(file, report, [&](const fs::path& place, Report& own) {
    scene = format_to_read(place).read_scene(place, options, own);
    own.throw_if_failed();
    confine(scene, place, archive->root(), options, own);
  });
  rename_files(scene, [&](const std::string& name) { return archive->named(name); });
  scene.assets.reset();
  return scene;
}

}  // namespace raydial::io::archive
