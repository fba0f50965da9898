#include "io/assets/missing_files.hpp"

#include "base/paths.hpp"
#include "io/archive/member_names.hpp"
#include "io/assets/needs.hpp"
#include "io/references/file_finder.hpp"

namespace raydial::io {
namespace {

/// Unlike `outer_file`, this also knows an archive that is not there.
std::string file_to_find(const fs::path& name) {
  fs::path start;
  for (const fs::path& part : name) {
    start /= part;
    if (std::error_code ignored; is_archive(part) && !fs::is_directory(start, ignored)) break;
  }
  return start.string();
}

/// Calls `visit(name, file)`. A name may go on after that of its file, as that of a picture in a model or an archive
/// does.
void for_each_file_name(auto& scene, const auto& visit) {
  for (auto& object : scene.objects) {
    if (object.shape == Shape::model) visit(object.file, file_to_find(object.file));
  }
  for (auto& entry : scene.materials) {
    for (const MapSlot& slot : map_slots) {
      auto& name = entry.second.*slot.file;
      if (names_a_file<Material>(name)) visit(name, file_to_find(file_of_picture(name)));
    }
  }
  for (auto& light : scene.lights) {
    const bool has_picture = light.type == LightType::environment && names_a_file<Light>(light.file);
    if (has_picture) visit(light.file, file_to_find(file_of_picture(light.file)));
  }
}

}  // namespace

std::vector<std::string> missing_files(const Scene& scene) {
  std::set<std::string> seen;
  std::vector<std::string> missing;
  for_each_file_name(scene, [&](const std::string& /*name*/, const std::string& file) {
    if (seen.insert(file).second && !is_file(file)) missing.push_back(file);
  });
  return missing;
}

std::vector<std::string> use_found_file(Scene& scene, const FoundFile& file) {
  const fs::path found = absolute_path(file.found);
  const fs::path old_folder = fs::path(file.missing).parent_path();
  FileFinder finder;
  std::map<std::string, std::string> places;
  std::vector<std::string> replaced;
  for (const std::string& missing : missing_files(scene)) {
    // The way from one file to another comes before the bare name, which two folders may share.
    const std::string way = fs::path(missing).lexically_relative(old_folder).string();
    const auto place = missing == file.missing ? found : finder.find(way, found.parent_path());
    if (!place) continue;
    places[missing] = place->string();
    replaced.push_back(missing);
  }
  for_each_file_name(scene, [&](std::string& name, const std::string& old) {
    if (const auto place = places.find(old); place != places.end()) name.replace(0, old.size(), place->second);
  });
  return replaced;
}

}  // namespace raydial::io
