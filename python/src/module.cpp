// raydial._core: the work behind the functions of raydial/__init__.py.
#include <nlohmann/json.hpp>
#include <raydial/files.hpp>
#include <raydial/render.hpp>

#include "classes.hpp"
#include "compare/compare.hpp"
#include "export/export.hpp"
#include "facade/basics.hpp"
#include "facade/files.hpp"
#include "facade/schema.hpp"
#include "inspect/explain.hpp"
#include "interruptible.hpp"
#include "parts.hpp"
#include "pictures.hpp"

namespace raydial::python {
namespace {

using Json = nlohmann::ordered_json;

PartPointer<Scene> load(py::handle path, const py::list& settings, bool strict, const py::list& allow) {
  const std::string file = from_path(path);
  LoadOptions options{.settings = settings_in("settings", settings), .strict = strict};
  for (const py::handle folder : allow) options.allow.emplace_back(from_path(folder));
  LoadedScene loaded;
  run_interruptibly([&](const Progress& progress) {
    options.progress = progress;
    loaded = load_scene(file, options);
  });
  warn_of(loaded.warnings);
  PartPointer<Scene> scene = part_of(std::move(loaded.scene));
  if (io::scene_format(file) == io::SceneFormat::rt) scene->rt = io::rt_settings(options.settings);
  return scene;
}

/// The scene's values, with the models and pictures that it names. Those stay with the scene for the next call, unless
/// their files change.
Scene with_assets(Part<Scene>& part) {
  Scene scene = value_of(part);
  io::drop_changed_assets(scene);
  std::vector<Diagnostic> warnings;
  if (io::lacks_assets(scene)) {
    run_interruptibly([&](const Progress& progress) {
      schema::validate(scene);
      warnings = io::add_assets(scene, progress);
    });
  }
  io::drop_unused_assets(scene);
  part.own.assets = scene.assets;
  warn_of(warnings);
  return scene;
}

void override_setting(Scene& scene, std::string_view key, py::handle given) {
  const auto& property = *schema::find_property<RenderSettings>(key);
  if (!given.is_none()) property.set(scene.render, from_python({}, property, given));
}

/// One ray through the centre of each pixel: a mean of depths or of normals would lie on no surface.
void keep_only_view(Scene& scene, RenderView view) {
  scene.render = {.size = scene.render.size, .samples = 1, .view = view, .shadows = false, .time = scene.render.time};
  scene.camera.aperture = 0;
  scene.world.background = Background::transparent;
}

py::object render(Part<Scene>& part, py::handle size, py::handle samples, std::string_view output, int threads,
                  const py::list& settings) {
  const schema::PropertyInfo outputs{
      .key = "output", .kind = schema::Kind::choice, .choices = {"picture", "linear", "depth", "normals"}};
  from_python({}, outputs, to_text(output));
  Scene scene = with_assets(part);
  for (const std::string& setting : settings_in("settings", settings)) apply_setting(scene, setting);
  override_setting(scene, "size", size);
  override_setting(scene, "samples", samples);
  if (output == "depth") keep_only_view(scene, RenderView::depth);
  if (output == "normals") keep_only_view(scene, RenderView::normals);
  const bool with_alpha = scene.world.background == Background::transparent;

  // It is taken away meanwhile, so another thread that renders this scene makes its own.
  std::shared_ptr<Renderer> renderer = std::exchange(part.renderer, nullptr);
  if (part.renderer_threads != threads) renderer = nullptr;
  Image levels;
  LinearRgbaImage light;
  run_interruptibly([&](const Progress& progress) {
    if (renderer) {
      renderer->set_scene(std::move(scene));
    } else {
      renderer = std::make_shared<Renderer>(std::move(scene), Hardware{.threads = threads});
    }
    if (output == "picture") levels = renderer->render({.progress = progress});
    if (output != "picture") light = renderer->render_linear_rgba({.progress = progress});
  });
  part.renderer = std::move(renderer);
  part.renderer_threads = threads;
  if (output == "picture") return levels_array(levels, with_alpha);
  return output == "depth"     ? depth_array(light)
         : output == "normals" ? normals_array(light)
                               : light_array(light, with_alpha);
}

py::dict render_passes(Part<Scene>& part, py::handle names, int threads, const py::list& settings) {
  Scene scene = with_assets(part);
  for (const std::string& setting : settings_in("settings", settings)) apply_setting(scene, setting);
  const raydial::render::PassChoice choice = raydial::render::parse_passes(from_text(names));
  image::Layers layers;
  run_interruptibly([&](const Progress& progress) {
    layers = exporting::passes_of(std::move(scene), choice, {.threads = threads}, {.progress = progress});
  });
  return channel_arrays(layers);
}

py::list export_pictures(Part<Scene>& part, py::handle path, py::handle passes, py::handle frames, bool skip_existing,
                         int threads, const py::list& settings) {
  exporting::BatchJob batch{.each = {.scene = with_assets(part), .skip_existing = skip_existing, .hardware = {threads}},
                            .settings = settings_in("settings", settings)};
  if (!passes.is_none()) batch.each.passes = raydial::render::parse_passes(from_text(passes));
  const std::filesystem::path pattern = from_path(path);
  if (exporting::video_format(pattern) || has_field(pattern, exporting::Field::name)) {
    throw UsageError("export writes pictures of one scene, so it takes neither a video nor {name}", pattern.string());
  }
  exporting::OutputNames names;
  const std::vector<int> chosen = frames.is_none() ? std::vector<int>() : exporting::parse_frames(from_text(frames));
  py::list files;
  int number = 0;
  for (const exporting::Take& take : exporting::plan_takes(batch.each.scene, pattern, {}, names)) {
    if (!chosen.empty() && !std::ranges::binary_search(chosen, ++number)) continue;
    batch.takes.push_back(take);
    files.append(to_text(take.output.string()));
  }
  std::vector<Diagnostic> warnings;
  batch.warn = [&](const std::vector<Diagnostic>& more) { warnings.insert(warnings.end(), more.begin(), more.end()); };
  run_interruptibly([&](const Progress& progress) { exporting::run_batch(std::move(batch), progress); });
  warn_of(warnings);
  return files;
}

py::object dictionary_of(const Json& json) {
  return py::module_::import("json").attr("loads")(json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

py::object explain(Part<Scene>& part, py::handle pixel, py::handle size) {
  const schema::PropertyInfo place{.key = "pixel", .kind = schema::Kind::size, .limits = {0, limits::picture_side}};
  const glm::ivec2 at = std::get<Vec2>(from_python({}, place, pixel));
  Scene scene = with_assets(part);
  override_setting(scene, "size", size);
  Json json;
  run_interruptibly([&](const Progress& /*progress*/) {
    Inspector inspector;
    const CameraView sight{scene.camera, scene.render.size};
    json = inspect::explanation_json(raydial::inspect::explain(
        inspector, inspect::with_indirect_light(inspector, inspector.prepare(std::move(scene))), sight, at));
  });
  return dictionary_of(json);
}

py::object compare(Part<Scene>& part, const std::function<compare::Picture()>& get_picture) {
  Scene scene = with_assets(part);
  Json json;
  run_interruptibly([&, rt = part.rt](const Progress& progress) {
    Inspector inspector;
    const Traceable traceable = inspector.prepare(std::move(scene));
    const compare::Picture picture = get_picture();
    const Stopwatch watch;
    const compare::Comparison comparison = raydial::compare::compare(inspector, traceable, rt, picture, progress);
    json = compare::comparison_json(comparison, watch.milliseconds());
  });
  return dictionary_of(json);
}

py::object compare_file(Part<Scene>& part, py::handle path) {
  return compare(part, [file = from_path(path)] { return compare::load_picture(file); });
}

py::object compare_levels(Part<Scene>& part, py::handle array) {
  Image image = image_from_levels(array);

  return compare(part, [&] { return compare::Picture{.image = std::move(image)}; });
}

py::object bounds(Part<Scene>& part) {
  const Scene scene = with_assets(part);
  std::optional<Extent> found;
  run_interruptibly([&](const Progress& progress) { found = measure(scene, {.progress = progress}).bounds; });
  if (!found) throw UsageError("the scene has no bounds: it shows nothing, or only planes");
  return py::make_tuple(to_python({}, found->min), to_python({}, found->max));
}

void save_scene_as(Part<Scene>& part, py::handle path) {
  const std::string file = from_path(path);
  const Scene scene = with_assets(part);
  std::vector<Diagnostic> losses;
  run_interruptibly([&](const Progress& /*progress*/) { losses = save_scene(scene, file); });
  warn_of(losses);
}

void save_levels(py::handle array, py::handle path) {
  run_interruptibly([image = image_from_levels(array), file = from_path(path)](const Progress& /*progress*/) {
    save_image(image, file);
  });
}

void save_light(py::handle array, py::handle path) {
  run_interruptibly([image = image_from_light(array), file = from_path(path)](const Progress& /*progress*/) {
    save_rgba_image(image, file);
  });
}

}  // namespace
}  // namespace raydial::python

PYBIND11_MODULE(_core, module) {
  using namespace raydial::python;
  translate_errors();
  bind_classes(module);
  module.attr("version") = RAYDIAL_VERSION;
  module.def("load", load);
  module.def("render", render);
  module.def("passes", render_passes);
  module.def("export", export_pictures);
  module.def("explain", raydial::python::explain);
  module.def("compare_file", compare_file);
  module.def("compare_levels", compare_levels);
  module.def("bounds", bounds);
  module.def("save_scene", save_scene_as);
  module.def("save_levels", save_levels);
  module.def("save_light", save_light);
}
