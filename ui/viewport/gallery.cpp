#include "viewport/gallery.hpp"

#include "widgets/widgets.hpp"

namespace raydial::ui {
namespace {

void fill_between(const Vec2& low, const Vec2& high) {
  if (low.x < high.x && low.y < high.y) ImGui::GetWindowDrawList()->AddRectFilled(im(low), im(high), colors::backdrop);
}

/// In as many columns as make the pictures largest, each with `headroom` above it.
std::vector<Area> hang(const Area& room, Size size, int count, double headroom) {
  constexpr double worth_a_row = 1.25;  // The eye compares best along a line.
  const double gap = em(0.4F);
  Vec2 largest(0);
  int columns = 1;
  for (int across = count; across >= 1; --across) {
    const Vec2 grid(across, (count + across - 1) / across);
    const Vec2 fitted = fitted_in({Vec2(0), (room.size - gap) / grid - gap - Vec2(0, headroom)}, size).size;
    if (fitted.x <= worth_a_row * largest.x) continue;
    largest = fitted;
    columns = across;
  }
  const Vec2 cell = largest + gap + Vec2(0, headroom);
  const int rows = (count + columns - 1) / columns;
  std::vector<Area> places;
  for (int i = 0; i < count; ++i) {
    const int row = i / columns;
    const Vec2 used = Vec2(std::min(columns, count - row * columns), rows) * cell - gap;
    const Vec2 corner = room.corner + (room.size - used) / 2.0 + Vec2(i % columns, row) * cell + Vec2(0, headroom);
    places.push_back({glm::floor(corner), largest});
  }
  return places;
}

void centred_text(std::string_view words, ImU32 color, const Vec2& middle, double width) {
  const std::string kept = shortened(words, static_cast<float>(width));
  ImGui::SetCursorScreenPos(im(glm::floor(middle - vec(ImGui::CalcTextSize(kept.c_str())) / 2.0)));
  text(kept, color);
}

}  // namespace

Area fitted_in(const Area& room, Size size) {
  const Vec2 pixels(size.width, size.height);
  const Vec2 zoomed = pixels * std::min(room.size.x / pixels.x, room.size.y / pixels.y);
  return {glm::floor(room.corner + (room.size - zoomed) / 2.0), glm::max(glm::floor(zoomed), 1.0)};
}

void fill_around(const Area& room, std::span<const Area> pictures) {
  const Vec2 end = room.corner + room.size;
  // The rest of the row that has been begun, which at first has no height.
  Vec2 filled = room.corner;
  double row_end = room.corner.y;
  for (const Area& picture : pictures) {
    if (picture.corner.y >= row_end) {
      fill_between(filled, {end.x, row_end});
      fill_between({room.corner.x, row_end}, {end.x, picture.corner.y});
      filled = {room.corner.x, picture.corner.y};
      row_end = picture.corner.y + picture.size.y;
    }
    fill_between(filled, {picture.corner.x, row_end});
    filled.x = picture.corner.x + picture.size.x;
  }
  fill_between(filled, {end.x, row_end});
  fill_between({room.corner.x, row_end}, end);
}

std::vector<Area> draw_gallery(const Area& room, Size size, std::span<const Exhibit> exhibits) {
  const double headroom = em(1.7F);
  std::vector<Area> places = hang(room, size, static_cast<int>(exhibits.size()), headroom);
  fill_around(room, places);
  for (std::size_t i = 0; i < exhibits.size(); ++i) {
    const auto& [corner, extent] = places[i];
    centred_text(exhibits[i].caption, exhibits[i].color, corner + Vec2(extent.x, -headroom) / 2.0, extent.x);
  }
  return places;
}

std::vector<Layer> layers_of(std::span<const Exhibit> exhibits, std::span<const Area> places) {
  std::vector<Layer> layers;
  for (std::size_t i = 0; i < exhibits.size(); ++i) layers.push_back({exhibits[i].image, places[i]});
  return layers;
}

void draw_empty_gallery(const Area& room, std::string_view words) {
  fill_around(room, {});
  centred_text(words, colors::faint, room.corner + room.size / 2.0, room.size.x);
}

}  // namespace raydial::ui
