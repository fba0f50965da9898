#include "io/rt/rt_pictures.hpp"

#include <raydial/files.hpp>

#include "base/text.hpp"
#include "image/texture.hpp"
#include "io/archive/member_names.hpp"
#include "io/references/references.hpp"
#include "platform/disk.hpp"

namespace raydial::io {

std::optional<fs::path> RtPictures::search(const std::string& name) {
  // Students' programs run from their project's root, which lies a few folders above the scene.
  constexpr int most_folders_up = 4;
  const fs::path home = absolute_path(fs::path(".") / report_.file()).parent_path();
  if (!unpacked_root_of(home).empty()) {
    if (!in_archive_) in_archive_ = std::make_shared<References>(report_.file(), std::set<std::string>());
    return in_archive_->find(name, Referent::picture).file;
  }
  std::vector<fs::path> folders{home};
  for (int up = 0; up < most_folders_up; ++up) folders.push_back(folders.back().parent_path());
  folders.emplace_back(".");
  for (const fs::path& folder : folders) {
    std::error_code ignored;
    if (fs::path file = finder_.resolve(name, folder); fs::is_regular_file(file, ignored)) return file;
  }
  return finder_.find(name, home);
}

const std::string& RtPictures::find(std::string_view name, int line) {
  const auto [place, is_new] = found_.try_emplace(std::string(name));
  if (!is_new) return place->second;
  place->second = search(place->first).value_or(fs::path()).string();
  if (place->second.empty()) {
    report_.skip(line, "cannot find the picture " + in_quotes(name) + "; the surface is drawn without it",
                 "it was looked for beside the scene, from the folders above it, and from the working folder");
  }
  return place->second;
}

bool RtPictures::holds_normals(const std::string& file) {
  const auto [place, is_new] = holds_normals_.try_emplace(file);
  if (!is_new) return place->second;
  try {
    place->second = image::is_normal_map(load_image(file));
  } catch (const Error& /*the loader of assets will say why*/) {
    place->second = false;
  }
  return place->second;
}

}  // namespace raydial::io
