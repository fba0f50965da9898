#include "edits/lists.hpp"
#include "edits/model_extras.hpp"
#include "panels/scene_rows.hpp"
#include "panels/sections.hpp"

namespace raydial::ui {

void ObjectSection::draw() {
  const Document& document = editor_.document;
  const int index = document.selection.object();
  if (index < 0) {
    return paragraph(
        "Click an object or a part, here or in the picture, and Ctrl+click for more. Drag one object onto another to "
        "make it a child. The Edit "
        "menu subtracts one from another.",
        colors::faint);
  }
  if (const std::size_t others = document.selection.others.size(); others > 0) {
    paragraph(std::to_string(others + 1) +
                  " objects are selected. The handles move them all, and the rows below are of " +
                  document.layout().names[index] + ".",
              colors::faint);
  }
  if (!section("Object")) return;
  const IdScope scope(index);
  const Object& object = document.scene().objects[index];
  row("Name", schema::find_property<Object>("name")->help);
  if (std::exchange(modes_.wants_rename, false)) ImGui::SetKeyboardFocusHere();
  if (std::string name = object.name; text_field("##name", name, document.layout().names[index])) {
    editor_.change([index, name](Document& edited) { rename_object(edited, index, name); });
  }
  if (!object.parent.empty()) {
    row("Parent", schema::find_property<Object>("parent")->help);
    text(object.parent);
    ImGui::SameLine();
    if (button("Leave")) editor_.change([index](Document& edited) { set_parent(edited, index, -1); });
  }
  const Keys elsewhere{"shape",     "name",           "parent", "visible", "file",    "material",
                       "materials", "part_materials", "hidden", "variant", "shading", "animation"};
  for (const auto& property : schema::properties<Object>()) {
    const bool is_moot = property.key == "point_size" && !has_points(document, index);
    if (!is_moot && std::ranges::count(elsewhere, property.key) == 0) object_row(editor_, index, property);
  }
  matrix_rows("Local-to-world matrix", document.layout().placements[index].to_world);
}

}  // namespace raydial::ui
