#include <fmt/format.h>

#include "document/selection.hpp"
#include "facade/basics.hpp"
#include "panels/scene_rows.hpp"
#include "panels/tabs.hpp"
#include "tools/ruler_tool.hpp"

namespace raydial::ui {
namespace {

constexpr std::array axis_names{"X", "Y", "Z"};

/// Three lengths in the colours of their axes. What is only rounding beside the longest shows as 0.
void draw_lengths(const Vec3& lengths, const std::string& unit) {
  const double longest = std::max({lengths.x, lengths.y, lengths.z});
  for (int axis = 0; axis < 3; ++axis) {
    row(fmt::format("  Along {}", axis_names.at(axis)));
    text(length_text(lengths[axis] < 1e-6 * longest ? 0 : lengths[axis]) + unit, colors::axes.at(axis));
  }
}

void draw_names(const char* label, const std::set<std::string>& names, bool are_files) {
  constexpr std::size_t most_told = 12;
  std::string some;
  std::size_t told = 0;
  for (auto name = names.begin(); name != names.end() && told < most_told; ++name) {
    some += (told++ > 0 ? ", " : "") + (are_files ? std::filesystem::path(*name).filename().string() : *name);
  }
  row(label);
  text(names.empty() ? "None" : names.size() == 1 ? some : std::to_string(names.size()));
  tooltip(some + (names.size() > told ? " and more" : ""));
}

/// The axis that a section lies across, or -1 if it is slanted.
int axis_across(const Section& section) {
  const Vec3 normal = glm::abs(unit_vector(section.normal));
  return normal.x == 1 ? 0 : normal.y == 1 ? 1 : normal.z == 1 ? 2 : -1;
}

}  // namespace

void InspectTab::draw_brief() {
  const Measurements* metrics = measurer_.metrics();
  if (metrics == nullptr || !metrics->bounds) return text(metrics == nullptr ? "Measuring…" : "", colors::faint);
  const Vec3 size = metrics->size();
  text(fmt::format("{} × {} × {}{}{}", length_text(size.x), length_text(size.y), length_text(size.z),
                   unit_suffix(editor_.document),
                   metrics->triangles > 0 ? ", " + counted(metrics->triangles, "triangle") : ""),
       colors::faint);
  tooltip("The Inspect tab says more.");
}

void InspectTab::draw_facts() {
  const Document& document = editor_.document;
  const std::string unit = unit_suffix(document);
  const Measurements* known = measurer_.metrics();
  const Measurements none;
  const Measurements& metrics = known != nullptr ? *known : none;
  row("Of", "Click an object or a part to see its own. Esc goes back to the whole.");
  text(known == nullptr                  ? "Measuring…"
       : document.selection.object() < 0 ? "All that is shown"
                                         : selection_name(document, document.selection));
  const Disabled disabled(known == nullptr);
  draw_lengths(metrics.size(), unit);
  if (unit.empty()) {
    row("Unit");
    text("None; slicers take 1 as 1 mm", colors::faint);
  }
  row(metrics.points > 0 && metrics.triangles == 0 ? "Points" : "Triangles");
  text(std::to_string(metrics.triangles > 0 ? metrics.triangles : metrics.points));
  draw_names("Materials", metrics.materials, false);
  draw_names("Textures", metrics.textures, true);
  row("Closed", "A closed surface has no holes, so it has an inside and can be printed.");
  if (metrics.volume) {
    text("Yes", colors::good);
  } else {
    text(metrics.open_edges > 0 ? "No: " + counted(metrics.open_edges, "open edge")
         : known != nullptr     ? "No"
                                : "",
         colors::warning);
  }
  row("Volume", "Cavities are empty, and where solids overlap, that space counts once.");
  text(metrics.volume ? length_text(*metrics.volume) + unit + (unit.empty() ? "" : "³") : "Only if closed",
       metrics.volume ? colors::text : colors::faint);
}

void InspectTab::draw_display() {
  Modes& modes = session_.modes;
  row("Show");
  const float width = share_of_row(3);
  if (toggle_button("Wireframe", editor_.scene().render.wireframe, width)) editor_.change(toggle_wireframe);
  tooltip("Draws the edges of all the triangles. V does this too.");
  ImGui::SameLine();
  if (toggle_button("Holes", modes.shows_open_edges, width)) modes.shows_open_edges = !modes.shows_open_edges;
  tooltip("Marks the open edges in red, even those behind others.");
  ImGui::SameLine();
  if (toggle_button("Grid", modes.shows_grid, width)) modes.shows_grid = !modes.shows_grid;
  tooltip("A grid on the ground, with its scale. J does this too.");
  const bool has_subject = target_object(editor_.document, editor_.document.selection) >= 0;
  const Disabled disabled(!has_subject);
  row("Turn");
  const float half = share_of_row(2);
  if (button("Upright", half)) session_.stand_up(QuarterTurn::tip);
  tooltip("Stands up a model that was made with the other of Y and Z up. Each click is a quarter turn.",
          has_subject ? "" : "Select an object first.");
  ImGui::SameLine();
  if (button("Sideways", half)) session_.stand_up(QuarterTurn::roll);
  tooltip("A quarter turn that brings X up.");
}

void InspectTab::draw_section() {
  const Document& document = editor_.document;
  const std::optional<Section>& cut = document.scene().world.section;
  const int axis = cut ? axis_across(*cut) : -1;
  row("Across", "Cuts the scene open with a plane. Drag its handle in the picture to move it.");
  const std::array<std::string, 4> choices{"Off", "X", "Y", "Z"};
  const int picked = choice_buttons("across", choices, !cut ? 0 : axis >= 0 ? axis + 1 : -1);
  if (picked == 0 && cut) session_.toggle_section();
  if (picked > 0) {
    editor_.change([picked, seen = session_.view.camera](Document& edited) { cut_across(edited, picked - 1, seen); });
  }
  if (!cut) return;
  const auto change = [&](const Section& section) {
    editor_.edit([section](Scene& scene) { scene.world.section = section; });
  };
  const Vec3 along = axis >= 0 ? Mat3(1)[axis] : unit_vector(cut->normal);
  const Bounds& subject = document.layout().subject;
  const double middle = glm::dot(subject.center(), along);
  const double reach = std::max(glm::dot(subject.high - subject.center(), glm::abs(along)), 1e-3 * subject.radius());
  const double before = glm::dot(cut->point, along);
  if (schema::Value at = before; property_row(
          {.key = "at", .label = "At", .help = "Where the plane is.", .slider = {middle - reach, middle + reach}}, at,
          {})) {
    change({cut->point + along * (std::get<double>(at) - before), cut->normal});
  }
  if (schema::Value normal = cut->normal;
      property_row({"normal", "Normal", schema::find_property<World>("section.normal")->help, schema::Kind::direction},
                   normal, {})) {
    change({cut->point, std::get<Vec3>(normal)});
  }
  row("");
  const float half = share_of_row(2);
  if (button("Other half", half)) change({cut->point, Vec3(0) - cut->normal});
  ImGui::SameLine();
  if (button("Face the cut", half)) session_.view.look_along(-cut->normal);
}

void InspectTab::draw_ruler() {
  RulerTool& ruler = tools_.get<RulerTool>();
  const bool measures = tools_.is_active(ruler);
  if (toggle_button("Measure between two points", measures, ImGui::GetContentRegionAvail().x)) tools_.toggle(ruler);
  tooltip("U does this too. Points snap to vertices and to the outline of a cut, unless Ctrl is held.");
  const auto span = ruler.span();
  if (!span) {
    return paragraph(measures ? ruler.card.hint : "For a wall's thickness, cut a section and measure across the wall.",
                     colors::faint);
  }
  const std::string unit = unit_suffix(editor_.document);
  row("Distance");
  bold(length_text(glm::length(*span)) + unit);
  draw_lengths(glm::abs(*span), unit);
}

void InspectTab::draw() {
  if (section("Size")) draw_facts();
  if (section("Display")) draw_display();
  if (section("Section")) draw_section();
  if (section("Measure")) draw_ruler();
}

}  // namespace raydial::ui
