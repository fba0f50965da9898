#include "document/edits.hpp"
#include "opening.hpp"
#include "panels/panels.hpp"
#include "scene/assets.hpp"

namespace raydial::ui {
namespace {

/// Lists a model's own materials, so that one can be edited without finding it in the picture.
void draw_parts(Context& context, int object, const Model& model) {
  std::vector<std::string> names;
  for (const auto& entry : model.materials) names.push_back(entry.first);
  const int part = std::clamp(context.document.selection.part, 0, static_cast<int>(model.parts.size()) - 1);
  row("Part", "The model's own materials. Clicking the model in the picture chooses one too.");
  const int picked =
      choose("##part", names, static_cast<int>(std::ranges::find(names, model.parts[part].material) - names.begin()));
  if (picked < 0) return;
  const auto first = std::ranges::find(model.parts, names[picked], &Model::Part::material);
  context.document.selection = {Selection::Kind::object, object, static_cast<int>(first - model.parts.begin())};
}

void draw_chooser(Context& context, const ShownMaterial& shown) {
  const Scene& scene = context.document.scene();
  const int object = context.document.selection.object();
  const int subject = object < 0 && scene.objects.size() == 1 ? 0 : object;
  const Model* model = subject >= 0 ? model_of(scene, scene.objects[subject]) : nullptr;
  if (model != nullptr) draw_parts(context, subject, *model);
  if (object < 0) {
    if (model != nullptr) return;
    row("Material",
        "With nothing selected this is the default material, which serves every object that names no other.");
    return text("default  (or click an object)", colors::faint);
  }
  std::vector<std::string> names;
  for (const auto& entry : scene.materials) names.push_back(entry.first);
  auto current = static_cast<int>(std::ranges::find(names, shown.name) - names.begin());
  if (shown.is_models_own) {
    current = static_cast<int>(names.size());
    names.emplace_back("the model's own");
  }
  row("Material", "What the selected object wears. Editing it changes all that wear it.");
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - em(5.2F) - ImGui::GetStyle().ItemSpacing.x);
  if (const int picked = choose("##material", names, current); picked >= 0 && picked != current) {
    context.later([&context, name = names[picked]] { assign_material(context.document, name); });
  }
  ImGui::SameLine();
  if (ImGui::Button("Own copy", {em(5.2F), 0})) context.later([&context] { give_own_material(context.document); });
  tooltip("Gives " + context.document.layout().names[object] + " a material of its own.");
}

void browse_for_map(Context& context, std::string_view key) {
  const auto* property = find_property<Material>(key);
  const auto chosen = [&context, property](const fs::path& file) {
    context.files.edit_with_files([&](Scene& needs) { property->set(needs.materials["default"], file.string()); },
                                  [&context, property, file] {
                                    Material material = *shown_material(context.document).material;
                                    property->set(material, file.string());
                                    set_shown_material(context.document, material);
                                  });
  };
  browse_for_picture(context, chosen);
}

}  // namespace

void draw_material_section(Context& context) {
  static bool more = false;
  if (!section("Material", &more)) return;
  const Scope scope("material");
  draw_chooser(context, shown_material(context.document));
  Material material = *shown_material(context.document).material;
  RowStyle style = context.row_style();
  style.browse = [&context](std::string_view key) { browse_for_map(context, key); };
  const Keys usual{"color", "ambient", "diffuse", "specular", "shininess", "highlight"};
  bool changed = rows(material, usual, style);
  if (more) {
    changed |= material.checker ? rows_except(material, {usual}, style)
                                : rows_except(material, {usual, {"checker.size"}}, style);
  }
  if (changed) context.later([&context, material] { set_shown_material(context.document, material); });
}

}  // namespace raydial::ui
