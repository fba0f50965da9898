
#include "document/edits.hpp"
#include "panels/panels.hpp"
#include "scene/names.hpp"

namespace raydial::ui {
namespace {

void draw_chooser(Context& context) {
  const Scene& scene = context.document.scene();
  const float square = ImGui::GetFrameHeight();
  row("Light", "The light that these rows edit. Clicking its marker in the picture chooses it too.");
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - 2 * (square + ImGui::GetStyle().ItemSpacing.x));
  if (const int picked = choose("##light", light_names(scene), context.light); picked >= 0) {
    context.light = picked;
    context.document.selection = {Selection::Kind::light, picked};
  }
  ImGui::SameLine();
  if (ImGui::Button("+", {square, 0})) ImGui::OpenPopup("add");
  tooltip("Adds a light.");
  if (ImGui::BeginPopup("add")) {
    draw_light_types(context);
    ImGui::EndPopup();
  }
  ImGui::SameLine();
  const Dimmed dimmed(context.light < 0);
  if (ImGui::Button("−", {square, 0})) {
    context.document.selection = {Selection::Kind::light, context.light};
    context.later([&context] { delete_selection(context.document); });
  }
  tooltip("Removes this light.");
}

/// A light that fades needs an intensity of about its distance squared, so its slider reaches that far.
bool intensity_row(Light& light, const Context& context) {
  static double reach = 1;
  const bool fades = light.falloff == Falloff::square && find_property<Light>("falloff")->applies(light);
  const double distance =
      std::max(glm::distance(light.position, context.document.layout().subject.center()), context.slider_length / 2);
  if (!ImGui::IsAnyItemActive()) reach = fades ? distance * distance : 1;
  Property<Light> property = *find_property<Light>("intensity");
  property.slider.high *= reach;
  return property_row(light, property, context.row_style());
}

}  // namespace

void draw_lights_section(Context& context) {
  static bool more = false;
  const auto& lights = context.document.scene().lights;
  if (context.document.selection.light() >= 0) context.light = context.document.selection.index;
  if (context.light < 0 || context.light >= std::ssize(lights)) {
    const auto rank = [](const Light& light) { return std::min(light.type, LightType::point); };
    context.light = lights.empty() ? -1 : static_cast<int>(std::ranges::max_element(lights, {}, rank) - lights.begin());
  }
  if (!section("Lights", &more)) return;
  const Scope scope("lights");
  draw_chooser(context);
  if (context.light < 0) return paragraph("There are no lights, so only what glows can be seen.", colors::faint);
  const Scope own(context.light);
  Light light = lights[context.light];
  const Keys usual{"position", "direction", "color", "ground_color"};
  bool changed = rows(light, usual, context.row_style());
  changed |= intensity_row(light, context);
  if (more) changed |= rows_except(light, {usual, {"intensity"}}, context.row_style());
  if (changed) context.edit([light, index = context.light](Scene& scene) { scene.lights.at(index) = light; });
}

}  // namespace raydial::ui
