// What several lessons draw: lines over the picture, and rows of numbers in the panel.
#pragma once

#include "overlays/canvas.hpp"
#include "widgets/theme.hpp"

namespace raydial::ui::lessons {

namespace inks {
constexpr ImU32 orange = colors::selection;
constexpr ImU32 cyan = colors::mirror_ray;
constexpr ImU32 yellow = IM_COL32(255, 232, 120, 255);
constexpr ImU32 violet = IM_COL32(200, 140, 255, 255);
}  // namespace inks

/// The width of the names in the panel.
constexpr float name_lines = 4.3F;

constexpr ImU32 with_alpha(ImU32 color, unsigned alpha) {
  return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

/// Beyond `tip`, as seen from `tail`.
void draw_label(const Canvas& canvas, const Vec3& tail, const Vec3& tip, std::string_view words, ImU32 color);
/// The axes of the space that `to_world` leads out of. The world's own have no name, and are faint.
void draw_axes(const Canvas& canvas, const Mat4& to_world, double length, std::string_view space = {});
/// The corners are in the order of `Bounds::corner`.
void draw_box(const Canvas& canvas, const std::array<Vec3, 8>& corners, ImU32 color, double weight);
void draw_loop(const Canvas& canvas, std::span<const Vec3> points, ImU32 color, double weight = 1);
void draw_right_angle(const Canvas& canvas, const Vec3& corner, const Vec3& one, const Vec3& other);
/// A camera as a pyramid, whose base is its picture at this depth. Returns that, clockwise from its top left.
std::array<Vec3, 4> draw_pyramid(const Canvas& canvas, const Projector& camera, double depth);
void draw_outline(const Area& area, ImU32 color);

/// On the grid of tenths, so that the sums stay short, and no further out than `most`.
Vec3 tidied(const Vec3& point, double most);

void vector_row(const char* label, ImU32 color, Vec3& vector, double most);
/// With a slider and a field. Dragged values are multiples of `step`. Returns whether it changed.
bool slider_row(const char* label, ImU32 color, double& value, double low, double high, double step);
bool slider_row(const char* label, int& value, int low, int high);
/// A name, and beside it the steps of its sum, each on a line. The last is bold.
void worked(std::string_view name, ImU32 color, std::initializer_list<std::string> steps);

struct Bracket {
  std::string caption;
  int columns = 1;
  std::vector<double> numbers;  ///< By columns.
  ImU32 color = colors::text;
  /// Whether its first three columns, or rows, are axes, and have their colours.
  enum class Axes { none, columns, rows } axes = Axes::none;
};

template <int size>
Bracket bracket_of(std::string caption, const glm::mat<size, size, double>& matrix,
                   Bracket::Axes axes = Bracket::Axes::none) {
  Bracket bracket{.caption = std::move(caption), .columns = size, .axes = axes};
  for (int i = 0; i < size * size; ++i) bracket.numbers.push_back(matrix[i / size][i % size]);
  return bracket;
}

template <int size>
Bracket bracket_of(std::string caption, const glm::vec<size, double>& vector, ImU32 color = colors::text) {
  Bracket bracket{std::move(caption), 1, {}, color};
  for (int i = 0; i < size; ++i) bracket.numbers.push_back(vector[i]);
  return bracket;
}

/// matrix × vector = result, across the panel.
void matrix_product(const Bracket& matrix, const Bracket& vector, const Bracket& result);

}  // namespace raydial::ui::lessons
