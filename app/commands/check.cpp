#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include <raydial/inspect.hpp>
#include "commands.hpp"
#include "facade/basics.hpp"
#include "facade/files.hpp"
#include "facade/scene.hpp"
#include "terminal.hpp"

namespace raydial::app {
namespace {

Json json_of_point(const Vec3& point) { return {point.x, point.y, point.z}; }

/// Left out unless it is asked for, since it takes longer to find than the file takes to read.
struct Details {
  Details() = default;
  explicit Details(const Scene& scene) : metrics(measure(scene)), unit(length_unit(scene)) {
    std::set<const Model*> seen;
    for (const Object& object : scene.objects) {
      const Model* model = model_of(scene, object);
      if (model == nullptr || !seen.insert(model).second) continue;
      for (const Model::Part& part : model->parts) parts.push_back(part.name);
      for (const auto& clip : model->clips) animations.push_back({{"name", clip.name}, {"seconds", clip.seconds}});
    }
    materials = metrics.materials.size();
  }

  void add(const Details& other) {
    if (const std::optional<Extent>& more = other.metrics.bounds) {
      const Extent own = metrics.bounds.value_or(*more);
      metrics.bounds = {glm::min(own.min, more->min), glm::max(own.max, more->max)};
    }
    metrics.points += other.metrics.points;
    metrics.open_edges += other.metrics.open_edges;
    metrics.textures.insert(other.metrics.textures.begin(), other.metrics.textures.end());
    metrics.volume =
        metrics.volume && other.metrics.volume ? std::optional(*metrics.volume + *other.metrics.volume) : std::nullopt;
    materials += other.materials;
    if (unit != other.unit) unit = {};
    parts.insert(parts.end(), other.parts.begin(), other.parts.end());
    animations.insert(animations.end(), other.animations.begin(), other.animations.end());
  }

  [[nodiscard]] Json json() const {
    const std::optional<Extent>& bounds = metrics.bounds;
    Json json{
        {"bounds", bounds ? Json{{"min", json_of_point(bounds->min)}, {"max", json_of_point(bounds->max)}} : Json()},
        {"size", json_of_point(metrics.size())},
        {"unit", unit.empty() ? Json() : Json(unit)},
        {"points", metrics.points},
        {"materials", materials},
        {"textures", metrics.textures.size()},
        {"parts", parts},
        {"animations", animations},
        {"closed", metrics.volume.has_value()},
        {"open_edges", metrics.open_edges}};
    if (metrics.volume) json["volume"] = *metrics.volume;
    return json;
  }

  [[nodiscard]] std::string text() const {
    const std::string suffix = unit.empty() ? "" : fmt::format(" {}", unit);
    const Vec3 size = metrics.size();
    std::string lines = fmt::format("  size    {:.6g} × {:.6g} × {:.6g}{}\n", size.x, size.y, size.z,
                                    unit.empty() ? " (no unit; slicers take 1 as 1 mm)" : suffix);
    if (metrics.volume) {
      return lines +
             fmt::format("  closed  yes\n  volume  {:.7g}{}{}\n", *metrics.volume, suffix, unit.empty() ? "" : "³");
    }
    return lines + fmt::format("  closed  no{}\n",
                               metrics.open_edges > 0 ? ": " + counted(metrics.open_edges, "open edge") : "");
  }

  Measurements metrics;
  std::string_view unit;
  std::size_t materials = 0;
  std::vector<std::string> parts;
  Json animations = Json::array();
};

struct Summary {
  std::size_t triangles = 0;
  std::size_t objects = 0;
  std::size_t lights = 0;
  std::vector<Diagnostic> diagnostics;
  Details details;
  std::optional<Diagnostic> note;  ///< Of a guess that is no fault of the file's.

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
    if (note) json["note"] = {{"message", note->message}, {"hint", note->hint}};
    json.update(details.json());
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
    const auto [scene, warnings] =
        load_scene(file, {.settings = options.settings, .strict = options.strict, .allow = options.allow});
    // A model that is opened directly stands in a studio, whose lights are not the file's.
    const Model* model = io::scene_format(file) == io::SceneFormat::model && scene.objects.size() == 1
                             ? model_of(scene, scene.objects.front())
                             : nullptr;
    const auto& lights = model != nullptr && !model->stage && !model->lights.empty() ? model->lights : scene.lights;
    const bool guesses = io::scene_format(file) == io::SceneFormat::rt &&
                         std::ranges::none_of(options.settings, [](const std::string& setting) {
                           return setting.starts_with("world.handedness");
                         });
    return {count_triangles(scene),
            scene.objects.size(),
            lights.size(),
            warnings,
            options.json || options.measure ? Details(scene) : Details(),
            guesses ? io::rt_handedness_note(scene) : std::nullopt};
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
    if (!options.json && summary.note) {
      fmt::print("  note: {}\n  hint: {}\n", summary.note->message, summary.note->hint);
    }
    if (options.measure && !options.json && summary.count(Severity::error) == 0) {
      fmt::print("{}", summary.details.text());
    }
    std::fflush(stdout);
    files.push_back({{"file", file}});
    files.back().update(summary.json());
    if (files.size() == 1) total.details = summary.details;
    if (files.size() > 1) total.details.add(summary.details);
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
