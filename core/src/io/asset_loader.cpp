#include "io/asset_loader.hpp"

#include <raydial/files.hpp>
#include <set>

#include "base/text.hpp"
#include "io/disk.hpp"
#include "io/models.hpp"
#include "scene/texture.hpp"

namespace raydial {
namespace {

using TextureKey = std::pair<std::string, Encoding>;

std::set<TextureKey> wanted_textures(const Scene& scene) {
  std::set<TextureKey> wanted;
  const auto add = [&](const std::map<std::string, Material>& materials) {
    for (const auto& entry : materials) {
      for (const MapSlot& slot : map_slots) {
        if (!(entry.second.*slot.file).empty()) wanted.emplace(entry.second.*slot.file, slot.encoding);
      }
    }
  };
  add(scene.materials);
  if (scene.assets) {
    for (const auto& entry : scene.assets->models) add(entry.second->materials);
  }
  return wanted;
}

/// The model that a name like "thing.glb#2" points into, or empty.
std::string host_of(const std::string& texture) {
  const std::size_t mark = texture.rfind('#');
  return mark != std::string::npos && parse_number(std::string_view(texture).substr(mark + 1)) ? texture.substr(0, mark)
                                                                                               : std::string();
}

const Model& load_once(Assets& assets, const std::string& file, std::vector<Diagnostic>& warnings) {
  if (!assets.models.contains(file)) {
    Report report(file);
    auto model = std::make_shared<const Model>(read_model(file, report));
    assets.models[file] = std::move(model);
    for (Diagnostic& warning : report.take()) warnings.push_back(std::move(warning));
  }
  return *assets.models.at(file);
}

std::shared_ptr<const Texture> load_texture(Assets& assets, const TextureKey& key, std::vector<Diagnostic>& warnings) {
  try {
    const std::string host = host_of(key.first);
    if (host.empty()) return std::make_shared<Texture>(make_texture(load_image(key.first), key.second));
    const auto& embedded = load_once(assets, host, warnings).embedded;
    if (!embedded.contains(key.first)) throw Error("the model holds no such picture", key.first);
    return std::make_shared<Texture>(make_texture(embedded.at(key.first), key.second));
  } catch (const Error& error) {
    Diagnostic warning = error.diagnostics().front();
    warning.severity = Severity::warning;
    warning.message += "; the surface is drawn without this map";
    warnings.push_back(warning);
    return nullptr;
  }
}

}  // namespace

bool lacks_assets(const Scene& scene) {
  return std::ranges::any_of(
             scene.objects,
             [&](const Object& o) { return o.shape == Shape::model && model_of(scene, o) == nullptr; }) ||
         std::ranges::any_of(wanted_textures(scene), [&](const TextureKey& key) {
           return !scene.assets || !scene.assets->textures.contains(key);
         });
}

std::vector<Diagnostic> load_assets(Scene& scene) {
  std::vector<Diagnostic> warnings;
  if (!lacks_assets(scene)) return warnings;
  auto assets = scene.assets ? std::make_shared<Assets>(*scene.assets) : std::make_shared<Assets>();
  for (const Object& object : scene.objects) {
    if (object.shape != Shape::model) continue;
    std::error_code ignored;
    if (!assets->models.contains(object.file) && !fs::exists(object.file, ignored)) {
      throw Error("cannot find the model " + object.file, {}, object.line.number);
    }
    const Model& model = load_once(*assets, object.file, warnings);
    for (const auto& swap : object.materials) {
      if (model.materials.contains(swap.first)) continue;
      std::vector<std::string_view> known;
      for (const auto& entry : model.materials) known.emplace_back(entry.first);
      warnings.push_back({Severity::warning,
                          {},
                          object.line.number,
                          "the model has no material " + in_quotes(swap.first),
                          suggest(swap.first, known)});
    }
  }
  scene.assets = assets;
  // A picture inside another model brings that model, and its own pictures, with it.
  while (lacks_assets(scene)) {
    for (const TextureKey& key : wanted_textures(scene)) {
      if (!assets->textures.contains(key)) assets->textures[key] = load_texture(*assets, key, warnings);
    }
  }
  return warnings;
}

std::vector<std::string> asset_files(const Scene& scene) {
  std::vector<std::string> files;
  if (!scene.assets) return files;
  for (const auto& [file, model] : scene.assets->models) {
    files.push_back(file);
    files.insert(files.end(), model->files.begin(), model->files.end());
  }
  for (const auto& entry : scene.assets->textures) {
    if (host_of(entry.first.first).empty()) files.push_back(entry.first.first);
  }
  return files;
}

}  // namespace raydial
