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
  paint(colors::panel, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab});
  paint(colors::backdrop, {ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
  paint(IM_COL32(38, 41, 48, 255), {ImGuiCol_PopupBg});
  paint(colors::field, {ImGuiCol_FrameBg, ImGuiCol_Separator});
  paint(IM_COL32(62, 67, 79, 255), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_Button, ImGuiCol_Border,
                                    ImGuiCol_ScrollbarGrab, ImGuiCol_HeaderHovered});
  paint(IM_COL32(78, 85, 100, 255),
        {ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive, ImGuiCol_TabHovered});
  paint(colors::chosen,
        {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TabActive, ImGuiCol_TextSelectedBg});
  paint(colors::accent, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_CheckMark, ImGuiCol_PlotHistogram,
                         ImGuiCol_DragDropTarget});
  paint(IM_COL32(0, 0, 0, 110), {ImGuiCol_ModalWindowDimBg});
}

void push_bold() { ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]); }

}  // namespace raydial::ui
