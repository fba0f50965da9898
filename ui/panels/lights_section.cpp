#include "edits/lists.hpp"
#include "facade/basics.hpp"
#include "facade/scene.hpp"
#include "panels/scene_rows.hpp"
#include "panels/sections.hpp"
#include "tools/highlight_tool.hpp"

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

/// A light that fades needs an intensity of about its distance squared, and an area light one of that over its size.
/// So the slider reaches that far.
bool LightsSection::draw_intensity(Light& light) {
  const bool fades = light.falloff == Falloff::square && schema::find_property<Light>("falloff")->applies(light);
  const double distance =
      std::max(glm::distance(light.position, editor_.document.layout().subject.center()), editor_.slider_length() / 2);
  const double by_area = 1 + glm::pi<double>() * distance * distance / (light.size.x * light.size.y);
  if (!ImGui::IsAnyItemActive()) reach_ = light.type == LightType::area ? by_area : fades ? distance * distance : 1;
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

void LightsSection::draw_chosen(const std::function<bool(Light&)>& draw_rows) {
  const IdScope scope("lights");
  if (!draw_choice()) return;
  const IdScope own(light_);
  if (Light light = editor_.scene().lights[light_]; draw_rows(light)) {
    editor_.edit([light, index = light_](Scene& scene) { scene.lights.at(index) = light; });
  }
}

void LightsSection::draw_brief() {
  draw_chosen([&](Light& light) {
    const auto* placing = schema::has_position(light) ? "position" : "direction";
    const bool changed =
        rows(light, {placing, light.type == LightType::environment ? "rotation" : "time", "color"}, row_style(editor_));
    return draw_intensity(light) || changed;
  });
}

void LightsSection::draw() {
  if (!section("Lights", &more_)) return;
  draw_chosen([&](Light& light) {
    const RowStyle style = row_style(editor_);
    const bool surrounds = light.type == LightType::environment;
    const Keys usual{"position", "direction", "size", "time", "north", "color", "ground_color"};
    bool changed = surrounds ? draw_environment(light) : rows(light, usual, style);
    changed |= draw_intensity(light);
    if (World world = editor_.scene().world; surrounds && rows(world, {"background", "floor"}, style)) {
      editor_.edit([world](Scene& scene) { scene.world = world; });
    }
    if (more_ && surrounds) changed |= rows(light, {"color"}, style);
    if (more_) changed |= rows_except(light, {usual, {"intensity", "file", surrounds ? "rotation" : ""}}, style);
    return changed;
  });
}

void LightsSection::draw_highlight_button(const Light& light) {
  Tool& tool = tools_.get<HighlightTool>();
  row("");
  if (toggle_button(tool.card.name, tools_.is_active(tool), ImGui::GetContentRegionAvail().x)) {
    editor_.select({Selection::Kind::light, light_});
    tools_.toggle(tool);
  }
  tooltip(schema::is_lamp(light) ? "Click the model, and this light moves so that its reflection lands there."
                                 : "Click the model, and a new soft light is put where its reflection lands there.");
}

void LightsSection::draw_for_studio() {
  if (!section("Lights", &more_)) return;
  draw_chosen([&](Light& light) {
    const RowStyle style = row_style(editor_);
    const bool surrounds = light.type == LightType::environment;
    const bool is_daylight = light.type == LightType::daylight;
    const Keys of_daylight{"time", "north", "day", "latitude", "haze"};
    const Keys of_others{"size", "shape", "color"};
    const Keys usual = is_daylight ? of_daylight : surrounds ? Keys() : of_others;
    bool changed = surrounds ? draw_environment(light) : rows(light, usual, style);
    changed |= draw_intensity(light);
    if (!is_daylight) draw_highlight_button(light);
    if (more_) changed |= rows_except(light, {usual, {"intensity", "file", surrounds ? "rotation" : ""}}, style);
    return changed;
  });
}

}  // namespace raydial::ui
