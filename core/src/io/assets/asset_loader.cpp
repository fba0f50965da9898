#include "io/assets/asset_loader.hpp"

#include <algorithm>
#include <raydial/files.hpp>
#include <utility>

#include "base/stopwatch.hpp"
#include "io/archive/archive.hpp"
#include "io/archive/member_names.hpp"
#include "io/assets/picture_loader.hpp"
#include "io/model/read_model.hpp"
#include "platform/disk.hpp"
#include "scene/parts.hpp"

namespace raydial::io {
namespace {

struct WantedModel {
  int line = 0;                 ///< Of the first object that names it.
  std::set<std::string> allow;  ///< What all such objects allow.
};

/// The models that the scene's objects name and it does not hold, or holds as read with fewer folders allowed.
std::map<std::string, WantedModel> missing_models(const Scene& scene) {
  std::map<std::string, WantedModel> missing;
  for (const Object& object : scene.objects) {
    const Model* held = model_of(scene, object);
    if (object.shape != Shape::model || (held != nullptr && std::ranges::includes(held->allowed, object.allow))) {
      continue;
    }
    std::set<std::string>& allow =
        missing.try_emplace(object.file, WantedModel{object.line.number}).first->second.allow;
    allow.insert(object.allow.begin(), object.allow.end());
    if (held != nullptr) allow.insert(held->allowed.begin(), held->allowed.end());
  }
  return missing;
}

/// Readers ask whether to go on far more often than anyone wants to be told.
std::function<void(double)> now_and_then(const std::function<void(double)>& progress) {
  constexpr double interval_ms = 5;
  return [&progress, since = std::optional<Stopwatch>()](double share) mutable {
    if (!progress || (since && since->milliseconds() < interval_ms)) return;
    since.emplace();
    progress(share);
  };
}

}  // namespace

bool lacks_assets(const Scene& scene) {
  const PictureNeeds missing = missing_pictures(scene);
  return !missing.textures.empty() || !missing.environments.empty() || !missing_models(scene).empty();
}

void hold_model(Assets& assets, const std::string& name, Report& report, const std::set<std::string>& allow) {
  if (assets.models.contains(name) && std::ranges::includes(assets.models.at(name)->allowed, allow)) return;
  const platform::FileStamp stamp = platform::settled_file_stamp(outer_file(name));
  const auto start = std::chrono::system_clock::now();
  assets.stamps.try_emplace(outer_file(name), stamp);
  const auto model = std::make_shared<const Model>(read_model(report.file(), report, allow));
  for (const std::string& named : model->files) {
    const std::string file = outer_file(named);
    // These are known only now. One that was written meanwhile gets no stamp, and so counts as changed.
    const platform::FileStamp own = platform::file_stamp(file);
    const bool is_newer = own && own->changed > start && own->changed <= std::chrono::system_clock::now();
    assets.stamps.try_emplace(file, is_newer ? std::nullopt : own);
  }
  // With more files to read, the pictures that are made for it may get other numbers.
  if (assets.models.contains(name)) {
    std::erase_if(assets.textures, [&](const auto& entry) { return host_of(entry.first.picture) == name; });
  }
  assets.models[name] = model;
  if (report.has_warnings()) assets.models_with_warnings.insert(name);
}

std::vector<Diagnostic> add_assets(Scene& scene, const std::function<void(double)>& progress) {
  if (!lacks_assets(scene)) return {};
  const KeptArchives kept;
  const std::function<void(double)> tell = now_and_then(progress);
  const std::map<std::string, WantedModel> models = missing_models(scene);
  const double models_share = models.empty() ? 0 : 0.5;
  const double model_share = models.empty() ? 0 : models_share / static_cast<double>(models.size());
  double share = 0;
  const auto assets = scene.assets ? std::make_shared<Assets>(*scene.assets) : std::make_shared<Assets>();
  std::vector<Diagnostic> warnings;
  const auto add_model = [&](const std::string& file, const std::set<std::string>& allow) {
    Report report(file, false, [&] { tell(share); });
    report.on_progress = [&](double done) { tell(share + done * model_share); };
    report.keep_going();
    hold_model(*assets, file, report, allow);
    std::ranges::move(report.take(), std::back_inserter(warnings));
  };
  const auto before = std::exchange(scene.assets, assets);
  try {
    for (const auto& [file, wanted] : models) {
      if (!platform::file_stamp(outer_file(file))) throw Error("cannot find the model " + file, {}, wanted.line);
      add_model(file, wanted.allow);
      share += model_share;
    }
    update_part_names(scene);
    std::ranges::move(unknown_names(scene), std::back_inserter(warnings));
    const PictureNeeds pictures = missing_pictures(scene);
    std::set<std::string> hosts;
    for (const TextureKey& key : pictures.textures) hosts.insert(host_of(key.picture));
    for (const std::string& name : pictures.environments) hosts.insert(host_of(name));
    for (const std::string& host : hosts) {
      try {
        if (!host.empty()) add_model(host, {});
      } catch (const Error& error) {
        warnings.push_back(error.diagnostics().front());
        warnings.back().severity = Severity::warning;
      }
    }
    load_pictures(pictures, *assets, warnings, [&](double done) { tell(glm::mix(models_share, 1.0, done)); });
  } catch (...) {
    scene.assets = before;
    throw;
  }
  return warnings;
}

}  // namespace raydial::io

namespace raydial {

std::vector<Diagnostic> load_assets(Scene& scene) {
  io::drop_changed_assets(scene);
  std::vector<Diagnostic> warnings = io::add_assets(scene);
  io::drop_unused_assets(scene);
  return warnings;
}

}  // namespace raydial
