// Where a value is typed, dragged or shown.
#include <imgui_internal.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "facade/basics.hpp"
#include "widgets/toolkit.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {
namespace {

/// As many decimals as a field has room for.
const char* format_for(double value) {
  const double size = std::abs(value);
  return size >= 1e6 || (size < 0.01 && size > 0) ? "%.2g" : size >= 1000 ? "%.0f" : size >= 1 ? "%.4g" : "%.3g";
}

}  // namespace

bool slider(double& value, double low, double high, bool is_logarithmic) {
  constexpr std::array own_parts{ImGuiCol_FrameBg, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_SliderGrab,
                                 ImGuiCol_SliderGrabActive};
  for (const ImGuiCol part : own_parts) ImGui::PushStyleColor(part, ImU32{0});
  const bool changed = ImGui::SliderScalar("##slider", ImGuiDataType_Double, &value, &low, &high, "",
                                           ImGuiSliderFlags_NoRoundToFormat | ImGuiSliderFlags_NoInput |
                                               (is_logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
  ImGui::PopStyleColor(own_parts.size());
  landmarks().note_last_item("slider");
  if (!ImGui::IsItemVisible() || high <= low) return changed;

  constexpr double least_logarithmic = 1e-3;  // Dear ImGui's.
  constexpr double grab_padding = 2;          // Also.
  const auto scaled = [&](double number) {
    return is_logarithmic ? std::log(std::max(number, least_logarithmic)) : number;
  };
  const Vec2 corner = vec(ImGui::GetItemRectMin());
  const Vec2 size = vec(ImGui::GetItemRectSize());
  const double margin = grab_padding + ImGui::GetStyle().GrabMinSize / 2;
  const auto place_of = [&](double number) {
    const double share = (scaled(number) - scaled(low)) / std::max(scaled(high) - scaled(low), 1e-300);
    return std::round(corner.x + margin + std::clamp(share, 0.0, 1.0) * (size.x - 2 * margin));
  };
  const double middle = std::floor(corner.y + size.y / 2);
  const double half = std::max(em(0.07F), 1.0F);
  const double knob = place_of(value);
  const double origin = low < 0 ? place_of(0) : corner.x;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im({corner.x, middle - half}), im({corner.x + size.x, middle + half}),
                     ImGui::GetColorU32(colors::hovered));
  list.AddRectFilled(im({std::min(origin, knob), middle - half}), im({std::max(origin, knob), middle + half}),
                     ImGui::GetColorU32(colors::accent));
  const bool is_lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  list.AddCircleFilled(im({knob, middle}), em(is_lit ? 0.38F : 0.32F),
                       ImGui::GetColorU32(is_lit ? IM_COL32_WHITE : colors::text), 12);
  return changed;
}

bool text_field(const char* id, std::string& value, const std::string& hint) {
  // The caller's value stays the old one while the user types, so what has been typed is kept here.
  auto& draft = Toolkit::current().draft;
  const ImGuiID own = ImGui::GetID(id);
  std::string shown = draft.first == own ? draft.second : value;
  Toolkit::current().fonts.note(shown + hint);
  ImGui::InputTextWithHint(id, hint.c_str(), &shown, ImGuiInputTextFlags_AutoSelectAll);
  if (ImGui::IsItemActive()) {
    draft = {own, shown};
  } else if (draft.first == own) {
    draft = {};
  }
  return ImGui::IsItemDeactivated() && std::exchange(value, shown) != shown;
}

bool number_fields(std::span<double> values, double speed, bool axes, float reserved) {
  const auto count = static_cast<float>(values.size());
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  const float width = std::floor((ImGui::GetContentRegionAvail().x - reserved - (count - 1) * gap) / count);
  bool changed = false;
  ImGui::BeginGroup();
  for (int i = 0; i < std::ssize(values); ++i) {
    const IdScope scope(i);
    if (i > 0) ImGui::SameLine(0, gap);
    ImGui::SetNextItemWidth(width);
    if (values[i] == 0) values[i] = 0;  // Not "-0".
    // Where a decimal comma is usual, people type one. Dear ImGui would drop it, and 0,5 would become 5.
    if (ImGui::TempInputIsActive(ImGui::GetID("##number"))) {
      std::ranges::replace(ImGui::GetIO().InputQueueCharacters, ImWchar{','}, ImWchar{'.'});
    }
    if (ImGui::DragScalar("##number", ImGuiDataType_Double, &values[i], static_cast<float>(speed), nullptr, nullptr,
                          format_for(values[i]), ImGuiSliderFlags_NoRoundToFormat)) {
      changed = true;
      // A drag's last digits are noise; typed ones are meant.
      if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) values[i] = rounded_like(values[i], speed, 2);
    }
    landmarks().note_last_item(std::to_string(i));
    const ImVec2 low = ImGui::GetItemRectMin();
    if (axes && i < 3) {
      ImGui::GetWindowDrawList()->AddRectFilled({low.x, low.y + em(0.2F)},
                                                {low.x + em(0.13F), ImGui::GetItemRectMax().y - em(0.2F)},
                                                ImGui::GetColorU32(colors::axes[i]));
    }
  }
  ImGui::EndGroup();
  return changed;
}

void swatch(const Color& color) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float side = em(0.9F);
  ImGui::GetWindowDrawList()->AddRectFilled({at.x, at.y + 1}, {at.x + side, at.y + 1 + side}, colors::faint);
  ImGui::GetWindowDrawList()->AddRectFilled({at.x + 1, at.y + 2}, {at.x + side - 1, at.y + side}, packed(color));
  ImGui::Dummy({side, side});
}

}  // namespace raydial::ui
