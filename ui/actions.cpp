#include "actions.hpp"

#include <fmt/format.h>

#include "document/edits.hpp"
#include "io/disk.hpp"
#include "scene/assets.hpp"

namespace raydial::ui {
namespace {

const std::vector<std::string> model_extensions{".obj", ".gltf", ".glb", ".ply", ".stl",
                                                ".fbx", ".dae",  ".3ds", ".3mf", ".off"};

fs::path start_folder(const Context& c) {
  return c.files.path().string().starts_with(c.data.string()) ? fs::path("./") : c.files.path();
}

void browse(Context& c) {
  std::vector<std::string> extensions = model_extensions;
  extensions.insert(extensions.end(), {".toml", ".rt"});
  c.browser.open({"Open a scene or a model", start_folder(c), extensions, false,
                  [&c](const fs::path& file) { open_any(c, file); }});
}

void frame_selection(Context& c) {
  const Document& document = c.document;
  Bounds bounds;
  for (int i = 0; i < std::ssize(document.layout().placements) && document.selection.object() >= 0; ++i) {
    if (descends_from(document.layout().placements, i, document.selection.index))
      bounds.add(document.layout().placements[i].bounds);
  }
  if (bounds.radius() == 0) bounds = document.layout().subject;
  if (document.selection.light() >= 0) {
    if (const auto marker = marker_position(document.scene().lights[document.selection.index], bounds))
      bounds.add(*marker);
  }
  frame_bounds(c.document.camera, document.scene().world, bounds, c.picture);
  c.set_pivot(bounds.center());
}

/// A mirrored picture's front is the side from which +x is still on the right.
template <int yaw, int pitch>
void face(Context& c) {
  const bool mirrored = c.document.scene().world.handedness == Handedness::left;
  c.move_about_pivot(
      [&](Navigator& navigator, Vec3& pivot) { navigator.face(pivot, mirrored ? 180 - yaw : yaw, pitch); });
}

template <auto flag>
Action toggle(const char* label, std::vector<Keystroke> keys, bool starts_group = false) {
  return {Menu::view,      label,
          std::move(keys), [](Context& c) { c.*flag = !(c.*flag); },
          nullptr,         [](const Context& c) { return c.*flag; },
          starts_group};
}

template <Tool tool>
Action tool_action(const char* label, char letter) {
  return {Menu::edit,        label,
          {{key(letter)}},   [](Context& c) { c.handles.tool = tool; },
          nullptr,           [](const Context& c) { return c.handles.tool == tool; },
          tool == Tool::move};
}

bool has_selection(const Context& c) { return c.document.selection.kind != Selection::Kind::none; }
bool has_object(const Context& c) { return c.document.selection.object() >= 0; }

/// Two significant digits, so that what is added has readable numbers.
double round_length(double length) {
  const double steps = std::pow(10.0, 1 - std::floor(std::log10(length)));
  return std::round(length * steps) / steps;
}

/// A place in the middle of the view for something new, and a size that suits it there.
std::pair<Vec3, double> free_spot(Context& c) {
  const Projector view = c.projector();
  const auto seen = c.pick_at(view.center);
  const Vec3 pivot = c.pivot();
  const Vec3 point = seen && view.depth(seen->point) < view.depth(pivot) * 1.5 ? seen->point : pivot;
  const double size = round_length(std::max(view.pixel_length(point) * c.picture.height / 12, 1e-9));
  const double steps = std::pow(10.0, 1 - std::floor(std::log10(size)));
  return {glm::round((point - view.forward * size + up_axis(c.document.scene().world.up) * size / 2.0) * steps) / steps,
          size};
}

void add_model(Context& c, const fs::path& file) {
  const Object model{.shape = Shape::model, .file = file.string()};
  c.files.edit_with_files([&](Scene& needs) { needs.objects.push_back(model); },
                          [&c, model] {
                            const auto [spot, size] = free_spot(c);
                            Object object = model;
                            const Bounds bounds =
                                place_objects({.objects = {model}, .assets = c.document.scene().assets})[0].bounds;
                            object.scale = Vec3(round_length(2 * size / bounds.radius()));
                            object.position = spot - bounds.center() * object.scale;
                            add_object(c.document, object);
                          });
}

}  // namespace

const std::vector<Action>& actions() {
  using enum Menu;
  static const std::vector<Action> all{
      {file, "Open…", {{key('o'), true}}, browse},
      {file, "Save", {{key('s'), true}}, [](Context& c) { c.files.save(); }, nullptr, nullptr, true},
      {file, "Save as…", {{key('s'), true, true}}, [](Context& c) { c.files.save_as(); }},
      {file,
       "Screenshot",
       {{Key::f12}, {key('p')}},
       [](Context& c) { c.wants_screenshot = true; },
       nullptr,
       nullptr,
       true},
      {file, "Export a picture or frames…", {{key('e'), true}}, [](Context& c) { c.shows_export = true; }},
      {file, "Compare with a picture…", {}, browse_for_comparison},
      {file,
       "Quit",
       {{key('q'), true}},
       [](Context& c) { c.files.after_saving([&c] { c.quitting = true; }); },
       nullptr,
       nullptr,
       true},
      {edit,
       "Undo",
       {{key('z'), true}},
       [](Context& c) { c.document.undo(); },
       [](const Context& c) { return c.document.can_undo(); }},
      {edit,
       "Redo",
       {{key('z'), true, true}, {key('y'), true}},
       [](Context& c) { c.document.redo(); },
       [](const Context& c) { return c.document.can_redo(); }},
      {edit,
       "Duplicate",
       {{key('d'), true}},
       [](Context& c) { duplicate_selection(c.document); },
       has_selection,
       nullptr,
       true},
      {edit, "Delete", {{Key::erase}}, [](Context& c) { delete_selection(c.document); }, has_selection},
      {edit,
       "Hide or show",
       {{key('h')}},
       [](Context& c) { toggle_hidden(c.document, c.document.selection.object()); },
       has_object},
      {edit,
       "Rename",
       {{Key::f2}},
       [](Context& c) {
         c.wants_rename = c.shows_panel = true;
         c.tab = Tab::objects;
       },
       has_object},
      tool_action<Tool::move>("Move handles", 'g'),
      tool_action<Tool::turn>("Turn handles", 'r'),
      tool_action<Tool::scale>("Scale handles", 't'),
      {view, "Frame the selection, or all", {{key('f')}}, frame_selection},
      {view, "The file's camera", {{Key::home}}, [](Context& c) { c.document.camera = c.document.home(); }},
      {view, "Front", {{key('1')}}, face<0, 0>, nullptr, nullptr, true},
      {view, "Side", {{key('3')}}, face<90, 0>},
      {view, "Top", {{key('7')}}, face<0, -90>},
      {view,
       "Orthographic",
       {{key('5')}},
       [](Context& c) { c.move_about_pivot([](Navigator& n, Vec3& pivot) { n.toggle_projection(pivot); }); },
       nullptr,
       [](const Context& c) { return c.document.camera.projection == Projection::orthographic; }},
      toggle<&Context::shows_panel>("Panel", {{Key::tab}}, true),
      toggle<&Context::shows_markers>("Markers and handles", {{key('m')}}),
      {view,
       "Timeline",
       {{key('k')}},
       [](Context& c) { c.timeline = {.shown = !c.timeline.shown, .time = c.timeline.time}; },
       nullptr,
       [](const Context& c) { return c.timeline.shown; }},
      {view,
       "Play the camera path",
       {{Key::space}},
       [](Context& c) { c.timeline.playing = !c.timeline.playing; },
       [](const Context& c) { return c.timeline.shown; }},
      {view,
       "Explain under the mouse",
       {{key('i')}},
       [](Context& c) {
         c.explains_hover = !c.explains_hover;
         if (c.explains_hover) c.tab = Tab::explain;
       },
       nullptr,
       [](const Context& c) { return c.explains_hover; }},
      {help, "Mouse and keys", {{Key::f1}}, [](Context& c) { c.shows_help = true; }},
  };
  return all;
}

std::string keys_text(const Action& action) {
  constexpr std::array names{"Esc", "Enter", "Tab", "Space", "Home", "Del", "F1", "F2", "F12"};
  std::vector<std::string> all;
  for (const Keystroke& stroke : action.keys) {
    const int code = static_cast<int>(stroke.key);
    const std::string name = stroke.key < Key::escape ? std::string(1, static_cast<char>(std::toupper(code)))
                                                      : names.at(code - static_cast<int>(Key::escape));
    all.push_back(fmt::format("{}{}{}", stroke.ctrl ? "Ctrl+" : "", stroke.shift ? "Shift+" : "", name));
  }
  return fmt::format("{}", fmt::join(all, ", "));
}

const std::vector<std::string>& picture_extensions() {
  static const std::vector<std::string> all{".png", ".bmp", ".jpg", ".jpeg", ".ppm", ".tga", ".gif"};
  return all;
}

void open_any(Context& context, const fs::path& file) {
  if (std::ranges::count(picture_extensions(), extension_of(file)) == 0)
    return context.files.after_saving([&context, file] { context.files.open(file); });
  context.comparing = Comparing{file};
  context.tab = Tab::compare;
  context.shows_panel = true;
}

void browse_for_comparison(Context& context) {
  context.browser.open({"Compare with a picture", start_folder(context), picture_extensions(), false,
                        [&context](const fs::path& file) { open_any(context, file); }});
}

void add_shape(Context& context, Shape shape) {
  if (shape == Shape::model) {
    return context.browser.open({"Add a model", start_folder(context), model_extensions, false,
                                 [&context](const fs::path& file) { add_model(context, file); }});
  }
  const auto [spot, size] = free_spot(context);
  const Object sized{
      .radius = size,
      .height = 2 * size,
      .side = 2 * size,
      .size = Vec3(1.5 * size),
      .points = {Vec3(-size, 0, 0), Vec3(size, 0, 0), up_axis(context.document.scene().world.up) * size * 1.5}};
  Object object{.shape = shape, .position = spot};
  for (const char* dimension : {"radius", "height", "side", "size", "points"}) {
    const auto& property = *find_property<Object>(dimension);
    if (property.applies(object)) property.set(object, property.get(sized));
  }
  add_object(context.document, object);
}

void add_light(Context& context, LightType type) {
  const auto [spot, size] = free_spot(context);
  add_light(context.document, type, spot + up_axis(context.document.scene().world.up) * size * 4.0);
}

}  // namespace raydial::ui
