#include "widgets/theme.hpp"

namespace raydial::ui {

void apply_style(float scale) {
  ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
  style.WindowPadding = {10, 8};
  style.FramePadding = {6, 2};
  style.ItemSpacing = {6, 4};
  style.ItemInnerSpacing = {4, 4};
  style.IndentSpacing = 14;
  style.ScrollbarSize = 10;
  style.GrabMinSize = 8;
  style.WindowBorderSize = 0;
  // Without a GPU, round corners cost as much as all the rest of a frame's drawing.
  style.FrameRounding = style.GrabRounding = style.TabRounding = style.ScrollbarRounding = 0;
  style.AntiAliasedLinesUseTex = false;  // It needs texture filtering, which a software renderer lacks.
  style.DisabledAlpha = 0.4F;
  style.ScaleAllSizes(scale);
  const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
  };
  paint(colors::text, {ImGuiCol_Text});
  paint(colors::faint, {ImGuiCol_TextDisabled});
  paint(colors::panel, {ImGuiCol_WindowBg, ImGuiCol_Tab});
  paint(colors::backdrop, {ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
  paint(IM_COL32(42, 42, 45, 255), {ImGuiCol_PopupBg});
  paint(0, {ImGuiCol_ScrollbarBg});
  paint(colors::field, {ImGuiCol_FrameBg, ImGuiCol_Separator});
  paint(colors::hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_Button, ImGuiCol_Border,
                          ImGuiCol_ScrollbarGrab, ImGuiCol_HeaderHovered});
  paint(colors::raised,
        {ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive, ImGuiCol_TabHovered});
  paint(colors::chosen,
        {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TabActive, ImGuiCol_TextSelectedBg});
  paint(colors::accent, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_CheckMark, ImGuiCol_PlotHistogram,
                         ImGuiCol_DragDropTarget});
  paint(IM_COL32(0, 0, 0, 110), {ImGuiCol_ModalWindowDimBg});
}

void push_bold() { ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]); }

void push_small() { ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[2]); }

float small_font_size() {
  push_small();
  const float size = ImGui::GetFontSize();
  ImGui::PopFont();
  return size;
}

}  // namespace raydial::ui
