#include <fmt/format.h>

#include "bars/bars.hpp"
#include "document/selection.hpp"
#include "facade/basics.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {
namespace {

std::string progress_text(const LiveView& view, const Scene& scene) {
  const Frame* frame = view.frame().get();
  const RenderSettings& render = scene.render;
  if (frame == nullptr || !frame->prepared) return "";
  if (frame->finished && view.is_current()) return counted(frame->samples, "sample");
  if (frame->samples == 0) return "preview";
  if (render.indirect == Indirect::radiosity && frame->samples == 1 && render.samples > 1) return "solving radiosity…";
  return fmt::format("{} of {}", frame->samples, counted(render.samples, "sample"));
}

std::string selected_text(const Document& document) {
  const std::size_t others = document.selection.others.size();
  return others > 0 ? counted(others + 1, "object") + " are selected      "
                    : selection_name(document, document.selection) + " is selected      ";
}

void draw_warnings(const std::vector<Diagnostic>& warnings) {
  ImGui::PushStyleColor(ImGuiCol_Text, colors::warning);
  if (ImGui::SmallButton(counted(warnings.size(), "warning").c_str())) ImGui::OpenPopup("warnings");
  ImGui::PopStyleColor();
  landmarks().note_last_item("warnings");
  ImGui::SetNextWindowPos(ImGui::GetItemRectMin(), ImGuiCond_Always, {0, 1});
  ImGui::SetNextWindowSizeConstraints({em(36), 0}, {em(36), em(24)});
  if (!ImGui::BeginPopup("warnings")) return;
  for (const Diagnostic& warning : warnings) paragraph(short_text(warning));
  ImGui::EndPopup();
}

}  // namespace

void draw_status_line(const Document& document, const LiveView& view) {
  const float width = ImGui::GetContentRegionAvail().x;
  const bool is_wide = width > em(48);
  text(fmt::format("{}×{}", view.size.width, view.size.height), colors::faint);
  ImGui::SameLine(em(6));
  text(progress_text(view, document.scene()));
  ImGui::SameLine(em(16));
  if (is_wide) {
    text(view.frame() ? fmt::format("{:.1f} ms a frame", view.frame()->milliseconds) : "", colors::faint);
    ImGui::SameLine(em(24));
  }
  if (!document.warnings.empty()) draw_warnings(document.warnings);
  const int object = is_wide ? document.selection.object() : -1;
  const std::string right = fmt::format("{}{}F1: mouse and keys", object >= 0 ? selected_text(document) : "",
                                        document.modified() ? "Unsaved edits      " : "");
  const float left = width - ImGui::CalcTextSize(right.c_str()).x + ImGui::GetStyle().WindowPadding.x;
  ImGui::SameLine(std::max(std::floor(left), em(is_wide ? 31 : 23)));
  text(right, colors::faint);
}

}  // namespace raydial::ui
