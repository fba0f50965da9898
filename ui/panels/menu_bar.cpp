#include "actions.hpp"
#include "adding.hpp"
#include "base/text.hpp"
#include "opening.hpp"
#include "panels/panels.hpp"

namespace raydial::ui {
namespace {

void draw_file_lists(Context& context) {
  static std::vector<fs::path> recent;
  const auto item = [&](const std::string& label, const fs::path& file) {
    const Scope scope(file.string());
    if (ImGui::MenuItem(label_of(label).c_str())) context.later([&context, file] { open_any(context, file); });
  };
  if (ImGui::IsWindowAppearing()) recent = recent_files();
  if (ImGui::BeginMenu("Recent", !recent.empty())) {
    for (const fs::path& file : recent) {
      item(file.filename().string(), file);
      tooltip(file.string());
    }
    ImGui::EndMenu();
  }
  if (ImGui::BeginMenu("Examples")) {
    for (Example& example : context.examples) {
      item(example.title, example.file);
      if (ImGui::IsItemHovered() && example.description.empty()) {
        context.messages.guard([&] { example.description = load_scene(example.file).scene.description; });
      }
      tooltip(example.description);
    }
    ImGui::EndMenu();
  }
}

void draw_actions(Context& context, Menu menu) {
  bool first = true;
  for (const Action& action : actions(menu)) {
    if (action.starts_group) ImGui::Separator();
    if (ImGui::MenuItem(action.label, keys_text(action).c_str(), action.ticked(context), action.enabled(context))) {
      context.later([&context, &action] { action.run(context); });
    }
    if (std::exchange(first, false) && menu == Menu::file) draw_file_lists(context);
  }
}

}  // namespace

void draw_light_types(Context& context) {
  using enum LightType;
  for (const LightType type : {point, spot, directional, hemisphere, ambient}) {
    if (ImGui::MenuItem((capitalised(word_for(type)) + " light").c_str())) {
      context.later([&context, type] { add_light(context, type); });
    }
  }
}

void draw_add_menu(Context& context) {
  using enum Shape;
  for (const Shape shape : {sphere, box, cylinder, cone, plane, square, disk, triangle, group, model}) {
    if (ImGui::MenuItem((capitalised(word_for(shape)) + (shape == model ? "…" : "")).c_str())) {
      context.later([&context, shape] { add_shape(context, shape); });
    }
  }
  ImGui::Separator();
  draw_light_types(context);
}

void draw_menu_bar(Context& context) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.4F), em(0.3F)});
  const bool shown = ImGui::BeginMainMenuBar();
  ImGui::PopStyleVar();
  if (!shown) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.8F), em(0.4F)});
  const auto menu = [&](const char* title, const auto& draw) {
    if (!ImGui::BeginMenu(title)) return;
    draw();
    ImGui::EndMenu();
  };
  menu("File", [&] { draw_actions(context, Menu::file); });
  menu("Edit", [&] { draw_actions(context, Menu::edit); });
  menu("Add", [&] { draw_add_menu(context); });
  menu("View", [&] { draw_actions(context, Menu::view); });
  menu("Help", [&] { draw_actions(context, Menu::help); });
  ImGui::PopStyleVar();
  ImGui::EndMainMenuBar();
}

}  // namespace raydial::ui
