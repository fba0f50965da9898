#include <fmt/format.h>

#include "base/text.hpp"
#include "panels/panels.hpp"

namespace raydial::ui {
namespace {

std::string progress_text(const Context& context, long request) {
  const Frame* frame = context.frame.get();
  const RenderSettings& render = context.document.scene().render;
  if (frame == nullptr || !frame->prepared) return "";
  if (frame->finished && frame->request == request) return counted(frame->samples, "sample");
  if (frame->samples == 0) return "preview";
  if (render.indirect == Indirect::radiosity && frame->samples == 1 && render.samples > 1) return "solving radiosity…";
  return fmt::format("{} of {}", frame->samples, counted(render.samples, "sample"));
}

void draw_warnings(const std::vector<Diagnostic>& warnings) {
  ImGui::PushStyleColor(ImGuiCol_Text, colors::warning);
  if (ImGui::SmallButton(counted(warnings.size(), "warning").c_str())) ImGui::OpenPopup("warnings");
  ImGui::PopStyleColor();
  ImGui::SetNextWindowPos(ImGui::GetItemRectMin(), ImGuiCond_Always, {0, 1});
  ImGui::SetNextWindowSizeConstraints({em(36), 0}, {em(36), em(24)});
  if (!ImGui::BeginPopup("warnings")) return;
  for (Diagnostic warning : warnings) {
    warning.file = fs::path(warning.file).filename().string();
    paragraph(to_string(warning));
  }
  ImGui::EndPopup();
}

}  // namespace

void draw_status_line(Context& context, long request) {
  const float width = ImGui::GetContentRegionAvail().x;
  text(fmt::format("{}×{}", context.picture.width, context.picture.height), colors::faint);
  ImGui::SameLine(em(6));
  text(progress_text(context, request));
  ImGui::SameLine(em(15));
  text(context.frame ? fmt::format("{:.1f} ms a frame", context.frame->milliseconds) : "", colors::faint);
  ImGui::SameLine(em(23));
  if (!context.messages.warnings.empty()) draw_warnings(context.messages.warnings);
  const int object = context.document.selection.object();
  const std::string right = fmt::format(
      "{}{}F1: mouse and keys", object >= 0 ? context.document.layout().names[object] + " is selected      " : "",
      context.document.modified() ? "Unsaved edits      " : "");
  const float left = width - ImGui::CalcTextSize(right.c_str()).x + ImGui::GetStyle().WindowPadding.x;
  ImGui::SameLine(std::max(std::floor(left), em(30)));
  text(right, colors::faint);
}

}  // namespace raydial::ui
