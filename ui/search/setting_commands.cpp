#include "document/selection.hpp"
#include "edits/lists.hpp"
#include "edits/materials.hpp"
#include "facade/basics.hpp"
#include "panels/scene_rows.hpp"
#include "search/catalogue.hpp"

namespace raydial::ui {
namespace {

/// One property of one thing, as it is now.
struct Slot {
  std::string owner;
  schema::Value value;
  std::string_view idle;
  std::function<void(const schema::Value&)> set;
  std::function<void(std::string_view)> browse;
};

template <class Owner>
Slot slot_in(const Owner& owner, const schema::Property<Owner>& property, std::string name, const auto& apply) {
  const auto set = [owner, &property, apply](const schema::Value& value) {
    Owner changed = owner;
    property.set(changed, value);
    apply(changed);
  };
  return {std::move(name), property.get(owner), property.idle(owner), set};
}

/// Finds whose property is meant: the selection's, or else that of the first thing that has it. Nothing if none has.
struct SlotFinder {
  Session& session;
  Opener& opener;
  Editor& editor = session.editor;

  std::optional<Slot> operator()(const schema::Property<World>& property) const {
    if (!property.applies(editor.scene().world)) return std::nullopt;
    return slot_in(editor.scene().world, property, "World", [*this](const World& world) {
      if (world.up == editor.scene().world.up) return editor.edit([world](Scene& scene) { scene.world = world; });
      editor.change([up = world.up, size = session.view.size](Document& edited) { set_up_axis(edited, up, size); });
    });
  }

  std::optional<Slot> operator()(const schema::Property<RenderSettings>& property) const {
    if (!property.applies(editor.scene().render)) return std::nullopt;
    return slot_in(editor.scene().render, property, "Render", [*this](const RenderSettings& render) {
      editor.edit([render](Scene& scene) { scene.render = render; });
    });
  }

  std::optional<Slot> operator()(const schema::Property<Camera>& property) const {
    if (!property.applies(session.view.camera)) return std::nullopt;
    return slot_in(session.view.camera, property, "Camera", [*this](const Camera& camera) {
      session.edit_camera(camera.projection == session.view.camera.projection ? camera
                                                                              : session.view.with_other_projection());
    });
  }

  std::optional<Slot> operator()(const schema::Property<Light>& property) const {
    const auto& lights = editor.scene().lights;
    int index = editor.document.selection.light();
    if (index < 0 || !property.applies(lights[index])) {
      index = static_cast<int>(
          std::ranges::find_if(lights, [&](const Light& light) { return property.applies(light); }) - lights.begin());
    }
    if (index == std::ssize(lights)) return std::nullopt;
    Slot slot = slot_in(lights[index], property, "Light " + light_names(editor.scene())[index],
                        [*this, index](const Light& light) {
                          editor.edit([light, index](Scene& scene) { scene.lights.at(index) = light; });
                        });
    slot.browse = [*this, index](std::string_view /*key*/) { opener.choose_environment(index); };
    return slot;
  }

  void set_material(const Material& material) const {
    editor.change([target = editor.document.selection, material](Document& edited) {
      set_shown_material(edited, target, material);
    });
  }

  std::optional<Slot> operator()(const schema::Property<Material>& property) const {
    const ShownMaterial shown = shown_material(editor.document, editor.document.selection);
    if (!property.applies(shown.material)) return std::nullopt;
    Slot slot = slot_in(shown.material, property, "Material " + shown.name,
                        [*this](const Material& material) { set_material(material); });
    slot.browse = [*this](std::string_view key) { opener.choose_map(editor.document.selection, key); };
    return slot;
  }

  /// A material's maps belong together, so they all take the change.
  std::optional<Slot> operator()(const schema::Property<Mapping>& property) const {
    const ShownMaterial shown = shown_material(editor.document, editor.document.selection);
    std::vector<std::string_view> maps;
    for (const MapSlot& map : map_slots) {
      if (!(shown.material.*map.file).empty()) maps.push_back(map.key);
    }
    const Mapping first = maps.empty() ? Mapping() : schema::mapping_of(shown.material, maps.front());
    if (maps.empty() || !property.applies(first)) return std::nullopt;
    const auto set = [*this, shown, maps, &property](const schema::Value& value) {
      Material material = shown.material;
      for (const std::string_view key : maps) {
        Mapping mapping = schema::mapping_of(material, key);
        property.set(mapping, value);
        schema::set_mapping(material, key, mapping);
      }
      set_material(material);
    };
    return Slot{"The maps of " + shown.name, property.get(first), property.idle(first), set};
  }

  std::optional<Slot> operator()(const schema::Property<Object>& property) const {
    const int index = target_object(editor.document, editor.document.selection);
    if (index < 0 || !property.applies(editor.scene().objects[index])) return std::nullopt;
    const Object& object = editor.scene().objects[index];
    const auto set = [*this, index, &property](const schema::Value& value) {
      editor.edit([index, &property, value](Scene& scene) { property.set(scene.objects.at(index), value); });
    };
    return Slot{editor.document.layout().names[index], property.get(object), property.idle(object), set};
  }
};

/// Names that others refer to are left to the panel, which keeps those in step. The viewpoint has no `look_at`.
template <class Owner>
bool is_plain_setting(const schema::PropertyInfo& property) {
  using enum schema::Kind;
  constexpr std::array left_out{text, names, name_list, folders, mesh};
  return std::ranges::count(left_out, property.kind) == 0 && property.key != "look_at" &&
         !(std::is_same_v<Owner, Object> && (property.kind == file || property.key == "shape")) &&
         !(std::is_same_v<Owner, Material> && property.key == "preset");
}

void draw_slot(const Editor& editor, const schema::PropertyInfo& property, std::optional<Slot> slot) {
  if (!slot) return paragraph("Nothing that is selected has this setting.", colors::faint);
  bold(shortened(slot->owner, ImGui::GetContentRegionAvail().x - em(2)));
  RowStyle style = row_style(editor);
  style.browse = slot->browse;
  style.label_lines = std::max(usual_label_lines,
                               ImGui::CalcTextSize(std::string(property.label).c_str()).x / ImGui::GetFontSize() + 1);
  if (property_row(property, slot->value, style, slot->idle)) slot->set(slot->value);
  paragraph(slot->idle.empty() ? property.help : slot->idle, slot->idle.empty() ? colors::faint : colors::warning);
}

template <class Owner>
void add_settings(std::vector<Command>& all, const SlotFinder& finder, const std::string& place) {
  for (const schema::Property<Owner>& property : schema::properties<Owner>()) {
    if (!is_plain_setting<Owner>(property)) continue;
    const auto slot = finder(property);
    const auto setter = [finder, &property](const schema::Value& value) {
      return [finder, &property, value] {
        if (const auto now = finder(property)) now->set(value);
      };
    };
    Command setting{.label = std::string(trim(property.label)),
                    .place = place,
                    .keys = std::string(property.key),
                    .about = std::string(property.help),
                    .is_enabled = slot.has_value(),
                    .draw_row = [finder, &property] { draw_slot(finder.editor, property, finder(property)); }};
    if (const bool* is_on = slot ? std::get_if<bool>(&slot->value) : nullptr) {
      setting.is_ticked = *is_on;
      setting.run = setter(!*is_on);
    }
    all.push_back(setting);
    for (const std::string_view choice : property.choices) {
      const schema::Value value = std::string(choice);
      all.push_back({.label = display_name(choice),
                     .place = place + " › " + setting.label,
                     .is_enabled = slot.has_value(),
                     .is_ticked = slot && slot->value == value,
                     .run = setter(value),
                     .help = [&property] { return std::string(property.help); }});
    }
  }
}

}  // namespace

std::vector<Command> setting_commands(Session& session, Opener& opener) {
  const SlotFinder finder{session, opener};
  std::vector<Command> all;
  add_settings<Material>(all, finder, "Material");
  add_settings<Light>(all, finder, "Light");
  add_settings<Camera>(all, finder, "Camera");
  add_settings<RenderSettings>(all, finder, "Render");
  add_settings<World>(all, finder, "World");
  add_settings<Object>(all, finder, "Object");
  add_settings<Mapping>(all, finder, "Material › Maps");
  return all;
}

}  // namespace raydial::ui
