#include "document/selection.hpp"
#include "edits/materials.hpp"
#include "edits/model_extras.hpp"
#include "facade/basics.hpp"
#include "facade/materials.hpp"
#include "facade/scene.hpp"
#include "panels/scene_rows.hpp"
#include "panels/sections.hpp"

namespace raydial::ui {
namespace {

/// A material has some fifty keys, so the rarer ones fold away under the lobe that they belong to.
struct KeyGroup {
  const char* title;
  std::array<std::string_view, 5> key_starts;
};

constexpr std::array key_groups{
    KeyGroup{"Glass and mirror", {"reflection", "transmission", "ior", "thickness", "attenuation"}},
    KeyGroup{"Specular", {"specular"}},
    KeyGroup{"Clear coat", {"clearcoat"}},
    KeyGroup{"Sheen", {"sheen"}},
    KeyGroup{"Iridescence", {"iridescence"}},
    KeyGroup{"Anisotropy", {"anisotropy"}},
    KeyGroup{"Formulas", {"formulas", "facets", "substrate", "metal_", "black_back"}},
    KeyGroup{"Glow", {"emission", "unlit"}},
    KeyGroup{"Alpha and sides", {"alpha", "opacity", "sides"}},
    KeyGroup{"Solid pattern", {"pattern"}},
    KeyGroup{"Edges", {"edge"}},
    KeyGroup{"Textures and bumps", {}},
};

/// The last takes all the rest, so that a new property gets its row without being asked for.
const KeyGroup& group_of(std::string_view key) {
  return *std::find_if(key_groups.begin(), key_groups.end() - 1, [&](const KeyGroup& group) {
    return std::ranges::any_of(group.key_starts, [&](auto start) { return !start.empty() && key.starts_with(start); });
  });
}

constexpr std::array<std::string_view, 6> usual_phong_keys{"color",    "ambient",   "diffuse",
                                                           "specular", "shininess", "highlight"};
constexpr std::array<std::string_view, 3> usual_pbr_keys{"color", "metallic", "roughness"};
constexpr std::array<std::string_view, 3> usual_fuzzed_keys{"color", "fuzz", "fuzz_within"};
constexpr std::array<std::string_view, 3> usual_schlick_keys{"color", "ior", "angle_outside"};

std::span<const std::string_view> usual_keys(const Material& material) {
  switch (material.model) {
    case MaterialModel::pbr: return usual_pbr_keys;
    case MaterialModel::fuzzed_mirror: return usual_fuzzed_keys;
    case MaterialModel::schlick_glass: return usual_schlick_keys;
    case MaterialModel::phong: break;
  }
  return usual_phong_keys;
}

/// The books' models are offered only under More, so that Phong and PBR stay one click apart.
bool model_row(Material& material, bool offers_all, const RowStyle& style) {
  schema::Property<Material> shown = *schema::find_property<Material>("model");
  if (!offers_all && material.model <= MaterialModel::pbr) shown.choices.resize(2);
  return property_row(material, shown, style);
}

/// Without a checker or a pattern, only the row that switches it on is shown.
bool lacks_its_table(const Material& material, std::string_view key) {
  return (key == "checker.size" && !material.checker) ||
         (key.starts_with("pattern.") && key != "pattern.type" && !material.pattern);
}

bool usual_rows(Material& material, const RowStyle& style) {
  bool changed = false;
  for (const std::string_view key : usual_keys(material)) changed |= rows(material, {key}, style);
  return changed;
}

/// What most needs changing once a preset or a set of maps is worn.
std::vector<std::string_view> finish_keys(const Material& material) {
  if (material.model != MaterialModel::pbr) return {};
  std::vector<std::string_view> keys{"edge_radius"};
  if (!material.preset.empty() && material.pattern) keys.emplace_back("pattern.color");
  if (!material.preset.empty() && material.attenuation_distance) keys.emplace_back("attenuation_color");
  return keys;
}

/// The size of all the maps that are laid by box projection.
bool map_size_row(Material& material, const RowStyle& style) {
  std::optional<double> size;
  change_mappings(material, [&](const Mapping& mapping) {
    if (mapping.projection == MapProjection::box && !size) size = mapping.size;
  });
  if (!size) return false;
  schema::PropertyInfo shown = *schema::find_property<Mapping>("size");
  shown.label = "Map size";
  schema::Value value = *size;
  if (!property_row(shown, value, style)) return false;
  change_mappings(material, [&](Mapping& mapping) {
    if (mapping.projection == MapProjection::box) mapping.size *= std::get<double>(value) / *size;
  });
  return true;
}

bool pattern_fit_row(Pattern& pattern, const RowStyle& style) {
  row("", {}, {}, style.label_lines);
  bool fits = pattern.size == 0;
  if (!checkbox("Fit to the object", fits)) return false;
  pattern.size = fits ? 0 : rounded_to_digits(style.length / 20, 1);
  return true;
}

/// The rows that place the map with this key on the surface, if the material has that map.
bool mapping_rows(Material& material, std::string_view key, const RowStyle& style) {
  const auto* slot = std::ranges::find(map_slots, key, &MapSlot::key);
  if (slot == map_slots.end() || (material.*slot->file).empty()) return false;
  const IdScope scope(key);
  row("");
  if (!ImGui::TreeNodeEx("How it lies", ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_FramePadding)) {
    return false;
  }
  Mapping mapping = schema::mapping_of(material, key);
  if (!rows_except(mapping, {}, style)) return false;
  schema::set_mapping(material, key, mapping);
  return true;
}

}  // namespace

/// Lists a model's own materials, so that one can be edited without finding it in the picture.
void MaterialSection::draw_parts(int object, int part) {
  const Object& owner = editor_.scene().objects[object];
  const auto& parts = model_of(editor_.scene(), owner)->parts;
  const ModelSummary& summary = *model_summary(editor_.document, object);
  const std::vector<std::string>& names = summary.materials;
  const std::string& current = material_name(owner, parts[std::clamp(part, 0, static_cast<int>(parts.size()) - 1)]);
  row("Surface",
      "The model's own materials. Choosing one selects a part that uses it, as a click in the picture does.");
  const int picked = drop_down("##part", names, static_cast<int>(std::ranges::find(names, current) - names.begin()));
  if (picked >= 0) editor_.select({Selection::Kind::object, object, summary.first_parts[picked]});
}

void MaterialSection::draw_chooser(const Selection& target) {
  const Document& document = editor_.document;
  const Scene& scene = document.scene();
  const ShownMaterial shown = shown_material(document, target);
  const int subject = target_object(document, target);
  const bool is_model = subject >= 0 && model_of(scene, scene.objects[subject]) != nullptr;
  if (is_model) draw_parts(subject, target.part);
  if (target.object() < 0) {
    if (is_model) return;
    row("Material", "The default material serves every object that names no other.");
    return text(shown.name + "  (or click an object)", colors::faint);
  }
  std::vector<std::string> names;
  for (const auto& entry : scene.materials) names.push_back(entry.first);
  auto current = static_cast<int>(std::ranges::find(names, shown.name) - names.begin());
  const auto own = static_cast<int>(names.size());
  if (is_model) names.emplace_back("the model's own");
  if (shown.is_models_own) current = own;
  row("Material", "The selection's material. Editing it changes all that use it.");
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - em(5.2F) - ImGui::GetStyle().ItemSpacing.x);
  if (const int picked = drop_down("##material", names, current); picked >= 0 && picked != current) {
    editor_.change([target, name = picked == own ? "" : names[picked]](Document& edited) {
      assign_material(edited, target, name);
    });
  }
  ImGui::SameLine();
  if (button("Own copy", em(5.2F))) {
    editor_.change([target](Document& edited) { give_own_material(edited, target); });
  }
  tooltip("Gives " + selection_name(document, target) + " a material of its own.");
}

bool MaterialSection::draw_groups(Material& material, const Selection& target) {
  RowStyle style = row_style(editor_);
  style.browse = [this, target](std::string_view key) { opener_.choose_map(target, key); };
  style.label_lines = 9;
  const Material plain{.model = material.model};
  bool changed = false;
  for (const KeyGroup& group : key_groups) {
    std::vector<const schema::Property<Material>*> members;
    bool is_used = false;
    for (const auto& property : schema::properties<Material>()) {
      const bool is_shown = property.key == "model" || property.key == "preset" ||
                            std::ranges::count(usual_keys(material), property.key) > 0 ||
                            (property.key == "edge_radius" && material.model == MaterialModel::pbr);
      const bool is_moot = !property.applies(material) || lacks_its_table(material, property.key);
      if (is_shown || is_moot || &group_of(property.key) != &group) continue;
      members.push_back(&property);
      is_used |= property.get(material) != property.get(plain);
    }
    if (members.empty() || !fold(group.title, is_used ? "in use" : "")) continue;
    for (const auto* property : members) {
      changed |= property_row(material, *property, style);
      changed |= mapping_rows(material, property->key, style);
      if (property->key == "pattern.size" && material.pattern) changed |= pattern_fit_row(*material.pattern, style);
    }
  }
  return changed;
}

void MaterialSection::apply(const Selection& target, const Material& material) {
  editor_.change([target, material](Document& edited) { set_shown_material(edited, target, material); });
}

void MaterialSection::draw_brief(const Selection& target) {
  const IdScope scope("material");
  Material material = shown_material(editor_.document, target).material;
  if (usual_rows(material, row_style(editor_))) apply(target, material);
}

void MaterialSection::draw() {
  if (!section("Material", &more_)) return;
  const IdScope scope("material");
  const Selection target = editor_.document.selection;
  if (target.object() >= 0 && is_group(editor_.scene().objects[target.index].shape)) {
    return paragraph("It has no surface of its own. Select one of its children.", colors::faint);
  }
  draw_chooser(target);
  Material material = shown_material(editor_.document, target).material;
  bool changed = model_row(material, more_, row_style(editor_));
  changed |= usual_rows(material, row_style(editor_));
  for (const std::string_view key : finish_keys(material)) {
    if (!more_ || key == "edge_radius") changed |= rows(material, {key}, row_style(editor_));
  }
  changed |= map_size_row(material, row_style(editor_));
  if (more_) changed |= draw_groups(material, target);
  if (changed) apply(target, material);
}

}  // namespace raydial::ui
