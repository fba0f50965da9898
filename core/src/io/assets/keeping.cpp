// Which assets a scene goes on holding.
#include <algorithm>

#include "io/archive/member_names.hpp"
#include "io/assets/asset_loader.hpp"
#include "io/assets/needs.hpp"

namespace raydial::io {
namespace {

const std::string& picture_name(const std::string& name) { return name; }
const std::string& picture_name(const TextureKey& key) { return key.picture; }

std::size_t count_of(const Assets& assets) {
  return assets.models.size() + assets.textures.size() + assets.environments.size();
}

std::set<std::string> files_of(const Assets& assets) {
  std::set<std::string> files;
  const auto add = [&](const std::string& name) { files.insert(outer_file(name)); };
  for (const auto& [file, model] : assets.models) {
    add(file);
    std::ranges::for_each(model->files, add);
  }
  for (const auto& entry : assets.textures) add(file_of_picture(entry.first.picture));
  for (const auto& entry : assets.environments) add(file_of_picture(entry.first));
  return files;
}

/// The tests take an entry of their map. The pictures inside a model go with it.
void drop_assets(std::shared_ptr<const Assets>& assets, const auto& model_goes, const auto& picture_goes) {
  if (!assets) return;
  Assets kept = *assets;
  std::erase_if(kept.models, model_goes);
  const auto goes = [&](const auto& entry) {
    const std::string host = host_of(picture_name(entry.first));
    return picture_goes(entry) || (assets->models.contains(host) && !kept.models.contains(host));
  };
  std::erase_if(kept.textures, goes);
  std::erase_if(kept.environments, goes);
  if (count_of(kept) == count_of(*assets)) return;
  const std::set<std::string> files = files_of(kept);
  std::erase_if(kept.stamps, [&](const auto& entry) { return !files.contains(entry.first); });
  std::erase_if(kept.models_with_warnings, [&](const std::string& name) { return !kept.models.contains(name); });
  assets = std::make_shared<const Assets>(std::move(kept));
}

enum class MissingFile { is_unchanged, is_changed };

void drop_changed(std::shared_ptr<const Assets>& assets, MissingFile missing) {
  if (!assets) return;
  std::set<std::string> changed;
  for (const auto& [file, stamp] : assets->stamps) {
    const platform::FileStamp now = platform::file_stamp(file);
    if (now ? now != stamp : missing == MissingFile::is_changed) changed.insert(file);
  }
  if (changed.empty()) return;
  const auto has_changed = [&](const std::string& file) { return changed.contains(outer_file(file)); };
  drop_assets(
      assets,
      [&](const auto& entry) {
        return has_changed(entry.first) || std::ranges::any_of(entry.second->files, has_changed);
      },
      [&](const auto& entry) { return has_changed(file_of_picture(picture_name(entry.first))); });
}

}  // namespace

void drop_unused_assets(Scene& scene) {
  const PictureNeeds needs = needed_pictures(scene);
  std::set<std::string> models;
  for (const Object& object : scene.objects) {
    if (object.shape == Shape::model) models.insert(object.file);
  }
  for (const TextureKey& key : needs.textures) models.insert(host_of(key.picture));
  for (const std::string& name : needs.environments) models.insert(host_of(name));
  const auto is_unused = [&]<class Key, class Value>(const std::pair<const Key, Value>& entry) {
    if constexpr (std::is_same_v<Key, TextureKey>) {
      return !needs.textures.contains(entry.first);
    } else {
      return !needs.environments.contains(entry.first);
    }
  };
  drop_assets(
      scene.assets, [&](const auto& entry) { return !models.contains(entry.first); }, is_unused);
}

void drop_changed_assets(Scene& scene) { drop_changed(scene.assets, MissingFile::is_unchanged); }

void borrow_assets(Scene& scene, const Scene& lender) {
  std::shared_ptr<const Assets> lent = lender.assets;
  drop_changed(lent, MissingFile::is_unchanged);
  // What one scene allows a model is nothing to another.
  drop_assets(
      lent, [](const auto& entry) { return !entry.second->allowed.empty(); },
      [](const auto& /*picture*/) { return false; });
  if (!scene.assets) scene.assets = lent;
  if (!lent) return;
  Assets both = *scene.assets;
  both.models.insert(lent->models.begin(), lent->models.end());
  both.textures.insert(lent->textures.begin(), lent->textures.end());
  both.environments.insert(lent->environments.begin(), lent->environments.end());
  both.stamps.insert(lent->stamps.begin(), lent->stamps.end());
  both.models_with_warnings.insert(lent->models_with_warnings.begin(), lent->models_with_warnings.end());
  if (count_of(both) > count_of(*scene.assets)) scene.assets = std::make_shared<const Assets>(std::move(both));
}

std::shared_ptr<const Assets> reusable_assets(std::shared_ptr<const Assets> assets) {
  drop_changed(assets, MissingFile::is_changed);
  drop_assets(
      assets,
      [&](const auto& entry) {
        return assets->models_with_warnings.contains(entry.first) || !entry.second->allowed.empty();
      },
      [](const auto& entry) { return entry.second == nullptr; });
  return assets;
}

std::vector<std::string> asset_files(const Scene& scene) {
  const std::set<std::string> files = scene.assets ? files_of(*scene.assets) : std::set<std::string>();
  return {files.begin(), files.end()};
}

}  // namespace raydial::io
