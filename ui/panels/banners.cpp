#include "base/text.hpp"
#include "document/edits.hpp"
#include "panels/bars.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {
namespace {

/// A small box over the picture. An `anchor` of 0,0 puts it at the top left, and 1,1 at the bottom right.
void banner(const char* id, const Area& area, const Vec2& anchor, ImU32 color, ImGuiWindowFlags flags,
            const std::function<void()>& draw) {
  const double margin = em(0.7F);
  ImGui::SetNextWindowPos(im(glm::floor(area.corner + margin + (area.size - 2 * margin) * anchor)), ImGuiCond_Always,
                          im(anchor));
  ImGui::PushStyleColor(ImGuiCol_WindowBg, color);
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav);
  draw();
  ImGui::End();
  ImGui::PopStyleColor();
}

void draw_activity(const Activity& activity, float width) {
  const IdScope scope(activity.label);
  // The first moments say little of the pace.
  const bool tells_time = activity.share > 0 && activity.share < 1 && activity.seconds > 1;
  const std::string left =
      tells_time ? ", " + duration_text(activity.seconds * (1 - activity.share) / activity.share) + " left" : "";
  paragraph(activity.label + left, colors::text, width);
  // Work that cannot tell how far it is shows a bar that keeps filling.
  const bool knows = activity.share > 0;
  ImGui::ProgressBar(static_cast<float>(knows ? activity.share : std::fmod(ImGui::GetTime() / 2, 1)),
                     {std::min(em(14), width - em(4)), 0}, knows ? nullptr : "");
  ImGui::SameLine();
  if (ImGui::Button("Cancel")) activity.cancel();
}

bool has_handles(const Document& document) {
  const int light = document.selection.light();
  return document.selection.object() >= 0 ||
         (light >= 0 && marker_position(document.scene().lights[light], document.layout().subject));
}

void draw_tools(Tool& chosen) {
  for (const auto& [label, tool, help] : {std::tuple("Move", Tool::move, "G. Hold Ctrl to snap."),
                                          std::tuple("Turn", Tool::turn, "R. Hold Ctrl to snap."),
                                          std::tuple("Scale", Tool::scale, "T. The middle dot scales evenly.")}) {
    if (tool != Tool::move) ImGui::SameLine();
    if (toggle_button(label, chosen == tool)) chosen = tool;
    tooltip(help);
  }
}

}  // namespace

/// What the scene says of itself. An example also leads on to the next.
void Banners::draw_description(float width) {
  if (const Example* open = examples_.at(0)) bold(open->title);
  paragraph(editor_.scene().description, colors::text, width);
  if (const Example* next = examples_.at(1)) {
    if (toggle_button(label_of("Next: " + next->title).c_str(), true)) {
      editor_.later([this, next] { opener_.open(next->file); });
    }
    tooltip("N goes on, and B goes back.");
    ImGui::SameLine();
  }
  if (ImGui::Button("Hide")) modes_.shows_description = false;
  tooltip("C brings it back.");
}

void Banners::draw(const Area& area, std::span<const Activity> activities) {
  constexpr ImU32 dark = IM_COL32(22, 24, 28, 235);
  const auto room = static_cast<float>(area.size.x);
  const float width = std::clamp(std::max(room - em(14), std::min(room - em(3), em(24))), em(8), em(44));
  if (has_handles(editor_.document) && modes_.shows_handles()) {
    banner("tools", area, {0, 0}, dark, 0, [&] { draw_tools(modes_.tool); });
  }
  if (!messages_.notice.empty()) {
    banner("notice", area, {0.5, 1}, dark, ImGuiWindowFlags_NoInputs,
           [&] { paragraph(messages_.notice, colors::text, width); });
  } else if (modes_.shows_description && !editor_.scene().description.empty()) {
    banner("description", area, {1, 1}, dark, 0, [&] { draw_description(std::min(width, em(32))); });
  }
  const std::string error = messages_.error.empty() && view_.frame() ? view_.frame()->error : messages_.error;
  if (!error.empty()) {
    banner("error", area, {0.5, 0}, IM_COL32(92, 34, 34, 245), 0, [&] {
      paragraph(error, colors::text, width);
      if (!editor_.document.has_scene()) {
        paragraph("The scene appears here once its file is mended. Ctrl+O opens another.", colors::warning, width);
      } else if (!messages_.error.empty() && ImGui::Button("Dismiss")) {
        messages_.error.clear();
      }
    });
  }
  const auto is_slow = [](const Activity& activity) { return activity.seconds > 0.3; };
  if (std::ranges::any_of(activities, is_slow)) {
    banner("activities", area, {1, 0}, dark, 0, [&] {
      for (const Activity& activity : activities) {
        if (is_slow(activity)) draw_activity(activity, width);
      }
    });
  }
  if (view_.is_late()) {
    banner("building", area, {0.5, 0.5}, dark, ImGuiWindowFlags_NoInputs, [&] { text("Preparing the picture…"); });
  }
}

}  // namespace raydial::ui
