#include "edits/lists.hpp"
#include "facade/basics.hpp"
#include "facade/scene.hpp"
#include "panels/scene_rows.hpp"
#include "panels/sections.hpp"

namespace raydial::ui {

void LightsSection::draw_chooser() {
  const Document& document = editor_.document;
  const float square = ImGui::GetFrameHeight();
  row("Light", "The light that these rows edit. Clicking its marker in the picture chooses it too.");
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - 2 * (square + ImGui::GetStyle().ItemSpacing.x));
  if (const int picked = drop_down("##light", light_names(document.scene()), light_); picked >= 0) {
    light_ = picked;
    editor_.select({Selection::Kind::light, picked});
  }
  ImGui::SameLine();
  if (button("+", square)) ImGui::OpenPopup("add");
  tooltip("Adds a light.");
  if (const Action* chosen = popup_menu("add", additions_)) editor_.later(chosen->run);
  ImGui::SameLine();
  const Disabled disabled(light_ < 0);
  if (button("−", square)) {
    editor_.select({Selection::Kind::light, light_});
    editor_.change(delete_selection);
  }
  tooltip("Removes this light.");
}

/// A light that fades needs an intensity of about its distance squared, so its slider reaches that far.
bool LightsSection::draw_intensity(Light& light) {
  const bool fades = light.falloff == Falloff::square && schema::find_property<Light>("falloff")->applies(light);
  const double distance =
      std::max(glm::distance(light.position, editor_.document.layout().subject.center()), editor_.slider_length() / 2);
  if (!ImGui::IsAnyItemActive()) reach_ = fades ? distance * distance : 1;
  schema::Property<Light> property = *schema::find_property<Light>("intensity");
  property.slider.high *= reach_;
  return property_row(light, property, row_style(editor_));
}

bool LightsSection::draw_environment(Light& light) {
  std::vector<std::string> files(computed_environments.begin(), computed_environments.end());
  std::vector<std::string> labels;
  for (const std::string& name : files) labels.push_back(capitalised(name));
  files.emplace_back();
  labels.emplace_back("The world's sky and ground");
  const auto current = static_cast<int>(std::ranges::find(files, light.file) - files.begin());
  if (current == std::ssize(files)) {
    files.push_back(light.file);
    labels.push_back(fs::path(light.file).filename().string());
  }
  row("Picture", "The light from all around. Dropping an .hdr or .exr file on the window sets it too.");
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - em(3.2F) - ImGui::GetStyle().ItemSpacing.x);
  const int picked = drop_down("##picture", labels, current);
  if (picked >= 0 && picked != current) set_picture(light, files[picked]);
  ImGui::SameLine();
  if (button("File…", em(3.2F))) opener_.choose_environment(light_);
  return rows(light, {"rotation"}, row_style(editor_)) || picked >= 0;
}

bool LightsSection::draw_choice() {
  const auto& lights = editor_.scene().lights;
  if (editor_.document.selection.light() >= 0) light_ = editor_.document.selection.index;
  if (light_ < 0 || light_ >= std::ssize(lights)) {
    const auto rank = [](const Light& light) { return std::min(light.type, LightType::point); };
    light_ = lights.empty() ? -1 : static_cast<int>(std::ranges::max_element(lights, {}, rank) - lights.begin());
  }
  draw_chooser();
  if (light_ < 0) paragraph("There are no lights, so only what glows can be seen.", colors::faint);
  return light_ >= 0;
}

void LightsSection::apply(const Light& light) {
  editor_.edit([light, index = light_](Scene& scene) { scene.lights.at(index) = light; });
}

void LightsSection::draw_brief() {
  const IdScope scope("lights");
  if (!draw_choice()) return;
  const IdScope own(light_);
  Light light = editor_.scene().lights[light_];
  const auto* placing = schema::has_position(light) ? "position" : "direction";
  bool changed = rows(light, {placing, "rotation", "color"}, row_style(editor_));
  changed |= draw_intensity(light);
  if (changed) apply(light);
}

void LightsSection::draw() {
  if (!section("Lights", &more_)) return;
  const IdScope scope("lights");
  if (!draw_choice()) return;
  const IdScope own(light_);
  const RowStyle style = row_style(editor_);
  Light light = editor_.scene().lights[light_];
  const bool surrounds = light.type == LightType::environment;
  const Keys usual{"position", "direction", "color", "ground_color"};
  bool changed = surrounds ? draw_environment(light) : rows(light, usual, style);
  changed |= draw_intensity(light);
  if (World world = editor_.scene().world; surrounds && rows(world, {"background", "floor"}, style)) {
    editor_.edit([world](Scene& scene) { scene.world = world; });
  }
  if (more_ && surrounds) changed |= rows(light, {"color"}, style);
  if (more_) changed |= rows_except(light, {usual, {"intensity", "file", "rotation"}}, style);
  if (changed) apply(light);
}

}  // namespace raydial::ui
