// What holds the controls and the pictures: the fixed parts of the window, and dialogs.
#include <imgui_internal.h>
#include <algorithm>
#include <utility>

#include "widgets/toolkit.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {

void pane(const char* id, const Area& area, const Vec2& padding, std::optional<ImU32> background,
          const std::function<void()>& draw) {
  if (area.size.x < 1 || area.size.y < 1) return;
  ImGui::SetNextWindowPos(im(area.corner));
  ImGui::SetNextWindowSize(im(area.size));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(padding));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, background.value_or(0));
  ImGui::Begin(id, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoScrollWithMouse | (background ? 0 : ImGuiWindowFlags_NoBackground));
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(2);
  landmarks().enter(Landmarks::Level::part, "");
  landmarks().note(id, area);
  landmarks().enter(Landmarks::Level::part, id);
  draw();
  ImGui::End();
}

bool begin_dialog(const char* id, bool wanted, std::string_view title, ImVec2 size) {
  if (wanted && !ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
  const ImVec2 room = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({room.x / 2, room.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(em(size.x), room.x), std::min(em(size.y), room.y)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(1), em(0.9F)});
  const bool open = ImGui::BeginPopupModal(
      id, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (open && wanted) {
    landmarks().enter(Landmarks::Level::part, "");
    landmarks().note("dialog", {vec(ImGui::GetWindowPos()), vec(ImGui::GetWindowSize())});
    landmarks().enter(Landmarks::Level::part, "dialog");
    bold(title);
    ImGui::Spacing();
  } else if (open) {
    ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  return open && wanted;
}

ImGuiID held_item() { return ImGui::GetActiveID(); }

void close_menus() { ImGui::ClosePopupsExceptModals(); }

void draw_picture(ImDrawList& list, std::shared_ptr<const Image> image, const Area& area) {
  // Not a texture, whose type differs between versions of Dear ImGui. A plain copy is also far quicker in software.
  auto& pictures = Toolkit::current().pictures;
  pictures.push_back({std::move(image), area});
  list.AddCallback([](const ImDrawList* /*list*/, const ImDrawCmd* /*command*/) {}, &pictures.back());
}

}  // namespace raydial::ui
