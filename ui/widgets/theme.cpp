#include "widgets/theme.hpp"

#include <cmath>

namespace raydial::ui {
namespace {

constexpr float font_size = 16;

void load_fonts(const std::filesystem::path& folder, float scale, float density) {
  // Latin, Greek, Cyrillic, punctuation, arrows and mathematics.
  static constexpr std::array<ImWchar, 15> ranges{0x20,   0x24F,  0x370,  0x52F,  0x1E00, 0x1EFF, 0x200B, 0x2027,
                                                  0x2190, 0x2193, 0x2212, 0x2212, 0x25B2, 0x25C7, 0};
  ImGuiIO& io = ImGui::GetIO();
  io.Fonts->Clear();
  ImFontConfig config;
  config.OversampleH = config.OversampleV =
      1;  // Glyphs are then plain copies, which a software renderer draws sharply.
  config.PixelSnapH = true;
  config.RasterizerMultiply = 1.15F;
  config.SizePixels = std::round(font_size * scale * density);
  for (const char* name : {"Inter-Regular.otf", "Inter-SemiBold.otf"}) {
    std::error_code ignored;
    if (std::filesystem::exists(folder / name, ignored)) {
      io.Fonts->AddFontFromFileTTF((folder / name).c_str(), config.SizePixels, &config, ranges.data());
    } else {
      io.Fonts->AddFontDefault(&config);
    }
  }
  io.FontGlobalScale = 1 / density;
}

}  // namespace

void apply_theme(const std::filesystem::path& font_folder, float scale, float density) {
  load_fonts(font_folder, scale, density);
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

  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigDragClickToInputText = true;
  io.ConfigInputTextCursorBlink = false;  // An idle window draws nothing.
}

void push_bold() { ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]); }

}  // namespace raydial::ui
