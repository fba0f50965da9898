#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "commands.hpp"
#include "io/scene_files.hpp"
#include "scene/assets.hpp"
#include "terminal.hpp"

namespace raydial::app {
namespace {

struct Summary {
  std::size_t triangles = 0;
  std::size_t objects = 0;
  std::size_t lights = 0;
  std::vector<Diagnostic> diagnostics;

  [[nodiscard]] std::size_t count(Severity severity) const {
    return std::ranges::count(diagnostics, severity, &Diagnostic::severity);
  }

  [[nodiscard]] Json json() const {
    Json json{{"ok", count(Severity::error) == 0}, {"triangles", triangles},   {"objects", objects}, {"lights", lights},
              {"errors", Json::array()},           {"warnings", Json::array()}};
    for (const Diagnostic& d : diagnostics) {
      json[d.severity == Severity::error ? "errors" : "warnings"].push_back(
          {{"file", d.file}, {"line", d.line}, {"message", d.message}, {"hint", d.hint}});
    }
    return json;
  }

  [[nodiscard]] std::string text() const {
    const std::string warnings =
        count(Severity::warning) > 0 ? ", " + counted(count(Severity::warning), "warning") : "";
    if (count(Severity::error) > 0) return counted(count(Severity::error), "error") + warnings;
    return fmt::format("ok: {}, {}, {}{}", counted(objects, "object"), counted(triangles, "triangle"),
                       counted(lights, "light"), warnings);
  }
};

Summary check(const std::string& file, const Options& options) {
  try {
    const auto [scene, warnings] = load_scene(file, {.settings = options.settings, .strict = options.strict});
    // A model that is opened directly stands in a studio, whose lights are not the file's.
    const Model* model = scene_format(file) == SceneFormat::model ? model_of(scene, scene.objects.front()) : nullptr;
    const auto& lights = model != nullptr && !model->lights.empty() ? model->lights : scene.lights;
    return {count_triangles(scene), scene.objects.size(), lights.size(), warnings};
  } catch (const UsageError&) {
    throw;
  } catch (const Error& error) {
    return {.diagnostics = error.diagnostics()};
  }
}

}  // namespace

ExitStatus run_check(const Options& options) {
  Summary total;
  Json files = Json::array();
  for (const std::string& file : options.files) {
    const Summary summary = check(file, options);
    print(summary.diagnostics);
    if (!options.json) fmt::print("{}: {}\n", file, summary.text());
    std::fflush(stdout);
    files.push_back({{"file", file}});
    files.back().update(summary.json());
    total.triangles += summary.triangles;
    total.objects += summary.objects;
    total.lights += summary.lights;
    total.diagnostics.insert(total.diagnostics.end(), summary.diagnostics.begin(), summary.diagnostics.end());
  }
  if (options.json) {
    Json json = total.json();
    json["files"] = files;
    print(json);
  }
  return total.count(Severity::error) == 0 ? done : failed;
}

}  // namespace raydial::app
