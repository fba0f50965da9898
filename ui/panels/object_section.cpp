#include "document/edits.hpp"
#include "panels/panels.hpp"

namespace raydial::ui {

void draw_object_section(Context& context) {
  const Document& document = context.document;
  const int index = document.selection.object();
  if (index < 0) {
    return paragraph("Click an object, here or in the picture. Drag one onto another to make it a child.",
                     colors::faint);
  }
  if (!section("Object")) return;
  const Scope scope(index);
  Object object = document.scene().objects[index];
  row("Name", find_property<Object>("name")->help);
  if (std::exchange(context.wants_rename, false)) ImGui::SetKeyboardFocusHere();
  if (std::string name = object.name; text_field("##name", name, document.layout().names[index])) {
    context.later([&context, index, name] { rename_object(context.document, index, name); });
  }
  if (!object.parent.empty()) {
    row("Parent", find_property<Object>("parent")->help);
    text(object.parent);
    ImGui::SameLine();
    if (ImGui::Button("Leave")) context.later([&context, index] { set_parent(context.document, index, -1); });
  }
  if (rows_except(object, {{"shape", "name", "parent", "visible", "file", "material", "materials"}},
                  context.row_style())) {
    context.edit([object, index](Scene& scene) { scene.objects.at(index) = object; });
  }
  matrix_rows("Local-to-world matrix", document.layout().placements[index].to_world);
}

}  // namespace raydial::ui
