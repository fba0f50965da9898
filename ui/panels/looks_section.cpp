#include "panels/looks_section.hpp"

#include "edits/looks.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {

int LooksSection::worn_look(const std::vector<std::string>& names) {
  const std::shared_ptr<const Scene>& scene = editor_.document.snapshot();
  if (examined_.lock() == scene) return worn_;
  examined_ = scene;
  const auto last_worn =
      static_cast<int>(std::ranges::find(names, editor_.document.look_memory.last_worn) - names.begin());
  worn_ = last_worn < std::ssize(names) && wears_look(*scene, last_worn) ? last_worn : -1;
  for (int look = 0; look < std::ssize(scene->looks) && worn_ < 0; ++look) {
    if (wears_look(*scene, look)) worn_ = look;
  }
  return worn_;
}

void LooksSection::draw_choice(const std::vector<std::string>& names, int worn) {
  std::vector<std::string> items = names;
  if (!editor_.document.look_memory.plain.empty()) items.emplace_back("None");
  row("Look", "Puts a look on. Export can draw all of them in one go.");
  const int picked = choice_buttons("looks", items, worn);
  if (picked >= std::ssize(names)) {
    editor_.change(wear_no_look);
  } else if (picked >= 0) {
    editor_.change([picked](Document& edited) { wear_look(edited, picked); });
  }
}

void LooksSection::draw_name_field(const std::vector<std::string>& names, int worn, float reserved) {
  const IdScope scope(worn);
  std::string name = worn >= 0 ? names[worn] : "";
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - reserved - ImGui::GetStyle().ItemSpacing.x);
  if (text_field("##name", name, names.empty() ? "None yet" : "None")) {
    editor_.change([worn, name](Document& edited) { rename_look(edited, worn, name); });
  }
  landmarks().note_last_item("name");
}

void LooksSection::draw_new_button(float width) {
  if (button("New look", width)) editor_.change(add_look);
  tooltip("Keeps what you have changed since the last look as a new one. The camera is left to the saved views.");
}

void LooksSection::draw_brief() {
  const IdScope scope("looks");
  const std::vector<std::string> names = look_names(editor_.scene());
  const int worn = worn_look(names);
  const float square = ImGui::GetFrameHeight();
  const float button_width = em(4.8F);
  row("Look", "A look keeps colours, materials and settings under a name. Export can draw all of them in one go.");
  {
    const Disabled disabled(worn < 0);
    draw_name_field(names, worn, square + button_width);
  }
  ImGui::SameLine(0, 0);
  ImGui::SetNextItemWidth(square);
  {
    const Disabled disabled(names.empty());
    const int picked = drop_down("##looks", names, -1);
    if (picked >= 0) editor_.change([picked](Document& edited) { wear_look(edited, picked); });
  }
  ImGui::SameLine();
  draw_new_button(button_width);
}

void LooksSection::draw_name(const std::vector<std::string>& names, int worn) {
  const Disabled disabled(worn < 0);
  const float button_width = em(4.2F);
  row("Name", "It goes into the names of the look's pictures.");
  draw_name_field(names, worn, button_width);
  ImGui::SameLine();
  if (button("Remove", button_width)) editor_.change([worn](Document& edited) { remove_look(edited, worn); });
}

void LooksSection::draw() {
  if (!section("Looks")) return;
  const IdScope scope("looks");
  const std::vector<std::string> names = look_names(editor_.scene());
  const std::string last = editor_.document.look_memory.last_worn;
  const auto found = std::ranges::find(names, last);
  const int worn = worn_look(names);
  if (names.empty()) {
    paragraph("A look keeps a set of colours, materials and settings under a name.", colors::faint);
  } else {
    draw_choice(names, worn);
    draw_name(names, worn);
  }
  row("");
  const float width = share_of_row(2);
  draw_new_button(width);
  ImGui::SameLine();
  const Disabled disabled(found == names.end());
  if (button("Update", width)) editor_.change([last](Document& edited) { keep_as_look(edited, last); });
  tooltip(found == names.end() ? "Keeps your changes in the look that you last put on."
                               : "Keeps your changes in " + last + ".");
}

}  // namespace raydial::ui
