#include "opening.hpp"
#include "panels/panels.hpp"

namespace raydial::ui {
namespace {

/// A small plate over the picture. `anchor` is the point of both that coincides, from 0,0 to 1,1.
void plate(const char* id, const Area& area, const Vec2& anchor, ImU32 color, ImGuiWindowFlags flags,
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

/// Returns whether the user cancelled.
bool draw_progress(const std::string& label, double share) {
  text(label);
  // Work that cannot tell how far it is shows a bar that keeps filling.
  ImGui::ProgressBar(static_cast<float>(share > 0 ? share : std::fmod(ImGui::GetTime() / 2, 1)), {em(14), 0},
                     share > 0 ? nullptr : "");
  ImGui::SameLine();
  return ImGui::Button("Cancel");
}

void draw_tools(Context& context) {
  for (const auto& [label, tool, help] : {std::tuple("Move", Tool::move, "G. Hold Ctrl to snap."),
                                          std::tuple("Turn", Tool::turn, "R. Hold Ctrl to snap."),
                                          std::tuple("Scale", Tool::scale, "T. The middle dot scales evenly.")}) {
    if (tool != Tool::move) ImGui::SameLine();
    if (toggle_button(label, context.handles.tool == tool)) context.handles.tool = tool;
    tooltip(help);
  }
}

/// What the scene says of itself. An example also leads on to the next.
void draw_description(Context& context, float width) {
  if (const Example* open = context.example_at(0)) bold(open->title);
  paragraph(context.document.scene().description, colors::text, width);
  if (const Example* next = context.example_at(1)) {
    if (toggle_button(label_of("Next: " + next->title).c_str(), true)) {
      context.later([&context, next] { open_any(context, next->file); });
    }
    tooltip("N goes on, and B goes back.");
    ImGui::SameLine();
  }
  if (ImGui::Button("Hide")) context.shows_description = false;
  tooltip("C brings it back.");
}

}  // namespace

void draw_floaters(Context& context, const Area& area) {
  constexpr ImU32 dark = IM_COL32(22, 24, 28, 235);
  Messages& messages = context.messages;
  const float width = std::clamp(static_cast<float>(area.size.x) - em(14), em(8), em(44));
  if (context.document.selection.kind != Selection::Kind::none && context.shows_markers) {
    plate("tools", area, {0, 0}, dark, 0, [&] { draw_tools(context); });
  }
  if (!messages.notice.empty()) {
    plate("notice", area, {0.5, 1}, dark, ImGuiWindowFlags_NoInputs,
          [&] { paragraph(messages.notice, colors::text, width); });
  } else if (context.shows_description && !context.document.scene().description.empty()) {
    plate("description", area, {1, 1}, dark, 0, [&] { draw_description(context, std::min(width, em(32))); });
  }
  const std::string error = messages.error.empty() && context.frame ? context.frame->error : messages.error;
  if (!error.empty()) {
    plate("error", area, {0.5, 0}, IM_COL32(92, 34, 34, 245), 0, [&] {
      paragraph(error, colors::text, width);
      if (!messages.error.empty() && ImGui::Button("Dismiss")) messages.error.clear();
    });
  }
  if (context.files.loading() && context.files.loading_seconds() > 0.2) {
    plate("loading", area, {0.5, 0.5}, dark, 0, [&] {
      if (draw_progress("Reading " + context.files.loading_name(), context.files.loading_share())) {
        context.files.cancel_loading();
      }
    });
  } else if (context.waiting.seconds() > 0.4 && context.is_waiting) {
    plate("building", area, {0.5, 0.5}, dark, ImGuiWindowFlags_NoInputs, [&] { text("Preparing the scene…"); });
  }
  if (context.exporting.running()) {
    plate("exporting", area, {1, 0}, dark, 0, [&] {
      if (draw_progress("Exporting", context.exporting.share())) context.exporting.cancel();
    });
  }
}

}  // namespace raydial::ui
