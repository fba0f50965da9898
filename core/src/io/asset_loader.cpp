#include "io/asset_loader.hpp"

#include <algorithm>
#include <raydial/files.hpp>
#include <utility>

#include "base/stopwatch.hpp"
#include "io/assets/picture_loader.hpp"
#include "io/models.hpp"
#include "platform/disk.hpp"

namespace raydial {
namespace {

/// The models that the scene's objects name and it does not hold, each with the first line that does.
std::map<std::string, int> missing_models(const Scene& scene) {
  std::map<std::string, int> lines;
  for (const Object& object : scene.objects) {
    if (object.shape == Shape::model && model_of(scene, object) == nullptr) {
      lines.try_emplace(object.file, object.line.number);
    }
  }
  return lines;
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

void hold_model(Assets& assets, const std::string& name, Report& report) {
  if (assets.models.contains(name)) return;
  const FileStamp stamp = settled_file_stamp(name);
  const auto start = std::chrono::system_clock::now();
  assets.stamps.try_emplace(name, stamp);
  const auto model = std::make_shared<const Model>(read_model(report.file(), report));
  for (const std::string& file : model->files) {
    // These are known only now. One that was written meanwhile gets no stamp, and so counts as changed.
    const FileStamp own = file_stamp(file);
    const bool is_newer = own && own->changed > start && own->changed <= std::chrono::system_clock::now();
    assets.stamps.try_emplace(file, is_newer ? std::nullopt : own);
  }
  assets.models[name] = model;
  if (report.has_warnings()) assets.models_with_warnings.insert(name);
}

std::vector<Diagnostic> add_assets(Scene& scene, const std::function<void(double)>& progress) {
  if (!lacks_assets(scene)) return {};
  const std::function<void(double)> tell = now_and_then(progress);
  const std::map<std::string, int> models = missing_models(scene);
  const double models_share = models.empty() ? 0 : 0.5;
  double share = 0;
  const auto assets = scene.assets ? std::make_shared<Assets>(*scene.assets) : std::make_shared<Assets>();
  std::vector<Diagnostic> warnings;
  const auto add_model = [&](const std::string& file) {
    Report report(file, false, [&] { tell(share); });
    report.keep_going();
    hold_model(*assets, file, report);
    std::ranges::move(report.take(), std::back_inserter(warnings));
  };
  const auto before = std::exchange(scene.assets, assets);
  try {
    for (const auto& [file, line] : models) {
      if (!file_stamp(file)) throw Error("cannot find the model " + file, {}, line);
      add_model(file);
      share += models_share / static_cast<double>(models.size());
    }
    std::ranges::move(unknown_names(scene), std::back_inserter(warnings));
    const PictureNeeds pictures = missing_pictures(scene);
    std::set<std::string> hosts;
    for (const TextureKey& key : pictures.textures) hosts.insert(host_of(key.picture));
    for (const std::string& name : pictures.environments) hosts.insert(host_of(name));
    for (const std::string& host : hosts) {
      try {
        if (!host.empty()) add_model(host);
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

std::vector<Diagnostic> load_assets(Scene& scene) {
  drop_changed_assets(scene);
  std::vector<Diagnostic> warnings = add_assets(scene);
  drop_unused_assets(scene);
  return warnings;
}

}  // namespace raydial
