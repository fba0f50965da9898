#include "document/edits.hpp"
#include "document/model_extras.hpp"
#include "panels/sections.hpp"
#include "widgets/property_rows.hpp"

namespace raydial::ui {

void ObjectSection::draw() {
  const Document& document = editor_.document;
  const int index = document.selection.object();
  if (index < 0) {
    return paragraph(
        "Click an object or a part, here or in the picture. Drag one object onto another to make it a child. The Edit "
        "menu subtracts one from another.",
        colors::faint);
  }
  if (!section("Object")) return;
  const IdScope scope(index);
  const Object& object = document.scene().objects[index];
  row("Name", find_property<Object>("name")->help);
  if (std::exchange(wants_rename_, false)) ImGui::SetKeyboardFocusHere();
  if (std::string name = object.name; text_field("##name", name, document.layout().names[index])) {
    editor_.later([this, index, name] { rename_object(editor_.document, index, name); });
  }
  if (!object.parent.empty()) {
    row("Parent", find_property<Object>("parent")->help);
    text(object.parent);
    ImGui::SameLine();
    if (ImGui::Button("Leave")) editor_.later([this, index] { set_parent(editor_.document, index, -1); });
  }
  const Keys elsewhere{"shape",     "name",           "parent", "visible", "file",    "material",
                       "materials", "part_materials", "hidden", "variant", "shading", "animation"};
  for (const auto& property : properties<Object>()) {
    const bool is_moot = property.key == "point_size" && !has_points(document, index);
    if (!is_moot && std::ranges::count(elsewhere, property.key) == 0) object_row(editor_, index, property);
  }
  matrix_rows("Local-to-world matrix", document.layout().placements[index].to_world);
}

}  // namespace raydial::ui
