#include "dialogs/dialogs.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {
namespace {

using Entries = std::vector<std::pair<std::string, std::string>>;

Entries gestures(const Input& input) {
  const auto labels = [&](std::string_view places) {
    std::string all;
    for (const char place : places) all += input.labels.at(place) + " ";
    return all;
  };
  return {{"Left drag", "Orbit; in a walk, look"},
          {"Middle drag, Shift+drag", "Pan"},
          {"Right drag", "Look around"},
          {"Wheel", "Towards the cursor"},
          {"Ctrl+wheel", "Field of view"},
          {labels("wasd"), "Fly or walk; faster with Shift"},
          {labels("qe"), "Down and up"},
          {"Arrows", "Yaw and pitch"},
          {labels("zx"), "Roll"},
          {"Click", "Select an object or a part"},
          {"Ctrl+click", "Select several"},
          {"Double click", "Orbit this point, or walk to it"},
          {"Alt+click", "Explain this pixel"},
          {"Click a number", "Type it; or drag it"},
          {"Drop a file", "Open it; a picture is compared"},
          {"Drop a folder", "Step through its models"},
          {"Drop an .hdr or .exr", "Light the scene with it"},
          {"Esc", "Cancel"}};
}

Entries entries_of(std::initializer_list<const std::vector<Action>*> menus) {
  Entries entries;
  for (const auto* actions : menus) {
    for (const Action& action : *actions) {
      if (!action.keys.empty()) entries.emplace_back(keys_text(action), action.label);
    }
  }
  return entries;
}

void draw_entries(const Entries& entries, float keys_width) {
  ImGui::BeginGroup();
  for (const auto& [keys, meaning] : entries) {
    text(keys, colors::accent);
    ImGui::SameLine(em(keys_width));
    text(meaning);
  }
  ImGui::EndGroup();
}

}  // namespace

void HelpDialog::draw(const Input& input) {
  constexpr float wide = 62;
  if (input.was_pressed(Key::escape) || input.was_pressed(Key::f1)) is_open_ = false;
  const ImVec2 room = ImGui::GetIO().DisplaySize;
  const bool has_columns = room.x >= em(wide) && room.y >= em(34);
  if (!begin_dialog("help", is_open_, "Mouse and keys", has_columns ? ImVec2(wide, 0) : ImVec2(28, 40))) return;
  if (!has_columns) ImGui::BeginChild("list", {0, -ImGui::GetFrameHeightWithSpacing() - em(0.3F)});
  draw_entries(gestures(input), 10.2F);
  has_columns ? ImGui::SameLine(em(25)) : ImGui::Separator();
  draw_entries(entries_of({&menus_.view, &menus_.inspect, &menus_.help}), has_columns ? 3.2F : 10.2F);
  has_columns ? ImGui::SameLine(em(41)) : ImGui::Separator();
  draw_entries(entries_of({&menus_.file, &menus_.edit}), has_columns ? 8.9F : 10.2F);
  if (!has_columns) ImGui::EndChild();
  ImGui::Spacing();
  if (button("Close", em(6))) is_open_ = false;
  ImGui::EndPopup();
}

}  // namespace raydial::ui
