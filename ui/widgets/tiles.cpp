#include "widgets/tiles.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "widgets/toolkit.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {
namespace {

constexpr float strip_picture_lines = 4;
constexpr float strip_aspect = 1.5F;

float caption_height() { return small_font_size() + em(0.3F); }

Size grid_picture_size(const TileLayout& layout) {
  // The room of a scroll bar is always left, so that no picture is drawn again when one comes or goes.
  const ImGuiStyle& style = ImGui::GetStyle();
  const float room =
      ImGui::GetContentRegionAvail().x - (ImGui::GetCurrentWindow()->ScrollbarY ? 0 : style.ScrollbarSize);
  const auto columns = static_cast<float>(layout.columns);
  const float width = std::max(std::floor((room - (columns - 1) * style.ItemInnerSpacing.x) / columns), 8.0F);
  return {static_cast<int>(width), static_cast<int>(width / layout.aspect)};
}

/// Of four rectangles, which are quicker in software than a line.
void frame_around(ImDrawList& list, const Area& area, double width, ImU32 color) {
  const Vec2 low = area.corner;
  const Vec2 high = area.corner + area.size;
  list.AddRectFilled(im(low), im({high.x, low.y + width}), color);
  list.AddRectFilled(im({low.x, high.y - width}), im(high), color);
  list.AddRectFilled(im(low), im({low.x + width, high.y}), color);
  list.AddRectFilled(im({high.x - width, low.y}), im(high), color);
}

void draw_caption(ImDrawList& list, const std::string& label, const Area& picture, ImU32 color) {
  push_small();
  const std::string words = shortened(label, static_cast<float>(picture.size.x));
  const double left = std::floor((picture.size.x - ImGui::CalcTextSize(words.c_str()).x) / 2);
  list.AddText(im(picture.corner + Vec2(left, picture.size.y + em(0.15F))), color, words.c_str());
  ImGui::PopFont();
}

void follow_drag(int index, const Thumbnail& thumbnail, const Vec2& size, TileEvents& events) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool is_pulled = io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] >= em(0.4F) * em(0.4F);
  if (!is_pulled || !(ImGui::IsItemActive() || ImGui::IsItemDeactivated())) return;
  (ImGui::IsItemActive() ? events.dragged : events.dropped) = index;
  const Area& picture = Toolkit::current().picture_area;
  const Vec2 pixel = vec(io.MousePos) - picture.corner;
  if (glm::clamp(pixel, Vec2(0), picture.size - 1.0) == pixel) events.over_picture = pixel;
  if (!ImGui::IsItemActive() || !thumbnail.image) return;
  const Area carried{vec(io.MousePos) + static_cast<double>(em(0.8F)), glm::floor(size * 0.6)};
  draw_picture(*ImGui::GetForegroundDrawList(), thumbnail.image, carried);
  frame_around(*ImGui::GetForegroundDrawList(), carried, 1, colors::text);
}

/// At the cursor.
void draw_tile(const Tile& tile, int index, Size size, bool can_drag, TileEvents& events) {
  const IdScope scope(index);
  const Area area{glm::floor(vec(ImGui::GetCursorScreenPos())), {size.width, size.height}};
  if (ImGui::InvisibleButton("tile", im(area.size + Vec2(0, caption_height())))) events.clicked = index;
  if (!ImGui::IsItemVisible()) return;
  landmarks().note_last_item(tile.label);
  const bool is_hovered = ImGui::IsItemHovered();
  if (is_hovered && !ImGui::IsAnyMouseDown()) events.hovered = index;
  if (is_hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) events.right_clicked = index;

  const Thumbnail thumbnail = Toolkit::current().thumbnails.ask(
      tile.key, size, tile.load ? tile.load : [scene = tile.scene](Size, const Progress&) { return scene(); });
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (thumbnail.image) {
    draw_picture(list, thumbnail.image, area);
  } else {
    list.AddRectFilled(im(area.corner), im(area.corner + area.size), colors::field);
    if (thumbnail.error.empty()) landmarks().note(tile.label + " is coming", area);
  }
  if (!thumbnail.error.empty()) {
    list.AddText(im(glm::floor(area.corner + (area.size - vec(ImGui::CalcTextSize("×"))) / 2.0)), colors::error, "×");
  }
  if (tile.is_chosen || is_hovered) frame_around(list, area, em(0.13F), tile.is_chosen ? colors::accent : colors::text);
  draw_caption(list, tile.label, area, tile.is_chosen || is_hovered ? colors::text : colors::faint);
  if (can_drag) follow_drag(index, thumbnail, area.size, events);
  tooltip(tile.help.empty() ? tile.label : tile.label + "\n" + tile.help, thumbnail.error);
}

}  // namespace

float tile_row_height(const TileLayout& layout) {
  return static_cast<float>(grid_picture_size(layout).height) + caption_height() + ImGui::GetStyle().ItemSpacing.y;
}

TileEvents tile_grid(const char* id, std::span<const Tile> tiles, const TileLayout& layout) {
  const IdScope scope(id);
  landmarks().enter(Landmarks::Level::row, "");
  const Size size = grid_picture_size(layout);
  const float spare = ImGui::GetContentRegionAvail().x - static_cast<float>(layout.columns * size.width);
  const float gap = std::floor(spare / static_cast<float>(std::max(layout.columns - 1, 1)));
  TileEvents events;
  for (int i = 0; i < std::ssize(tiles); ++i) {
    if (i % layout.columns > 0) ImGui::SameLine(0, gap);
    draw_tile(tiles[i], i, size, layout.can_drag, events);
  }
  return events;
}

float tile_strip_height() { return em(strip_picture_lines) + caption_height() + ImGui::GetStyle().ScrollbarSize; }

TileEvents tile_strip(const char* id, int count, const std::function<Tile(int)>& tile_at, int shown) {
  const Size size{static_cast<int>(em(strip_picture_lines * strip_aspect)), static_cast<int>(em(strip_picture_lines))};
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float step = static_cast<float>(size.width) + gap;
  const float room = ImGui::GetContentRegionAvail().x;
  ImGui::SetNextWindowContentSize({static_cast<float>(count) * step - gap, 0});
  if (shown >= 0) {
    ImGui::SetNextWindowScroll({std::max((static_cast<float>(shown) + 0.5F) * step - room / 2, 0.0F), -1});
  }
  ImGui::BeginChild(id, {0, tile_strip_height()}, false,
                    ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  if (const float wheel = ImGui::GetIO().MouseWheel + ImGui::GetIO().MouseWheelH;
      wheel != 0 && ImGui::IsWindowHovered()) {
    ImGui::SetScrollX(ImGui::GetScrollX() - wheel * step);
  }
  TileEvents events;
  const int end = std::min(count, static_cast<int>((ImGui::GetScrollX() + room) / step) + 1);
  for (int i = static_cast<int>(ImGui::GetScrollX() / step); i < end; ++i) {
    ImGui::SetCursorPos({static_cast<float>(i) * step, 0});
    draw_tile(tile_at(i), i, size, false, events);
  }
  ImGui::EndChild();
  return events;
}

}  // namespace raydial::ui
