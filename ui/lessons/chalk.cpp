#include "lessons/chalk.hpp"

#include "lessons/maths/wording.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui::lessons {
namespace {

void start_row(const char* label, ImU32 color) {
  landmarks().enter(Landmarks::Level::row, label);
  ImGui::AlignTextToFramePadding();
  text(label, color);
  ImGui::SameLine(em(name_lines));
}

/// Returns its right end.
double draw_bracket(const Bracket& bracket, const Vec2& corner, const Vec2& cell) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const int rows = static_cast<int>(bracket.numbers.size()) / bracket.columns;
  const Vec2 size = cell * Vec2(bracket.columns, rows) + Vec2(em(0.5F), 0);
  const auto write = [&](const std::string& words, const Vec2& at, double share_before, ImU32 color) {
    list.AddText(im(glm::floor(at - Vec2(share_before * ImGui::CalcTextSize(words.c_str()).x, 0))), color,
                 words.c_str());
  };
  std::string all;
  for (int i = 0; i < std::ssize(bracket.numbers); ++i) {
    const double number = bracket.numbers[i];
    const std::string words = figure(number, std::abs(number) < 100 ? 2 : 1);
    const Vec2 place = glm::ivec2(i / rows + 1, i % rows);
    const bool is_axis = bracket.axes != Bracket::Axes::none && i / rows < 3 && i % rows < 3;
    const ImU32 color = is_axis        ? colors::axes.at(bracket.axes == Bracket::Axes::rows ? i % rows : i / rows)
                        : words == "0" ? colors::faint
                                       : bracket.color;
    write(words, corner + cell * place + Vec2(0, 3), 1, color);
    all += " " + words;
  }
  for (const double side : {0.0, 1.0}) {
    const Vec2 top = corner + Vec2(side * (size.x - 1), 0);
    const Vec2 serif = top - Vec2(side * (em(0.25F) - 1), 0);
    list.AddRectFilled(im(top), im(top + Vec2(1, size.y)), colors::faint);
    for (const double down : {0.0, size.y - 1}) {
      list.AddRectFilled(im(serif + Vec2(0, down)), im(serif + Vec2(em(0.25F), down + 1)), colors::faint);
    }
  }
  write(bracket.caption, corner + Vec2(size.x / 2, size.y + 2), 0.5, colors::label);
  landmarks().note(bracket.caption + ":" + all, {corner, size});
  return corner.x + size.x;
}

}  // namespace

void draw_label(const Canvas& canvas, const Vec3& tail, const Vec3& tip, std::string_view words, ImU32 color) {
  const auto from = canvas.place(tail);
  const auto to = canvas.place(tip);
  if (!from || !to) return;
  const Vec2 along = glm::distance(*from, *to) > 1 ? glm::normalize(*to - *from) : Vec2(0, -1);
  const Vec2 half = vec(ImGui::CalcTextSize(words.data(), words.data() + words.size())) / 2.0;
  canvas.tag(*to + along * (half + 1.2 * canvas.em), words, color);
}

void draw_axes(const Canvas& canvas, const Mat4& to_world, double length, std::string_view space) {
  const Vec3 origin(to_world[3]);
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 tip = origin + Vec3(to_world[axis]) * length;
    const ImU32 color = colors::axes.at(axis);
    const std::string name(1, static_cast<char>('x' + axis));
    if (!space.empty()) {
      canvas.arrow(origin, tip, color);
      draw_label(canvas, origin, glm::mix(origin, tip, 0.9), fmt::format("{} {}", space, name), color);
    } else if (const auto at = canvas.place(glm::mix(origin, tip, 1.05))) {
      canvas.stroke(origin, tip, with_alpha(color, 130), 0.8);
      canvas.tag(*at, name, color);
    }
  }
}

void draw_box(const Canvas& canvas, const std::array<Vec3, 8>& corners, ImU32 color, double weight) {
  for (std::size_t from = 0; from < corners.size(); ++from) {
    for (const std::size_t bit : {1U, 2U, 4U}) {
      if ((from & bit) == 0) canvas.stroke(corners[from], corners[from | bit], color, weight);
    }
  }
}

void draw_loop(const Canvas& canvas, std::span<const Vec3> points, ImU32 color, double weight) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    canvas.stroke(points[i], points[(i + 1) % points.size()], color, weight);
  }
}

void draw_right_angle(const Canvas& canvas, const Vec3& corner, const Vec3& one, const Vec3& other) {
  constexpr double side = 0.25;
  if (glm::length(one) < side || glm::length(other) < side) return;
  const Vec3 a = glm::normalize(one) * side;
  const Vec3 b = glm::normalize(other) * side;
  canvas.stroke(corner + a, corner + a + b, colors::text, 0.8);
  canvas.stroke(corner + b, corner + a + b, colors::text, 0.8);
}

std::array<Vec3, 4> draw_pyramid(const Canvas& canvas, const Projector& camera, double depth) {
  std::array base{Vec3(0, 0, 0), Vec3(2, 0, 0), Vec3(2, 2, 0), Vec3(0, 2, 0)};
  for (Vec3& corner : base) {
    const Vec3 direction = camera.ray(Vec2(corner) * camera.center).direction;
    corner = camera.position + direction * (depth / glm::dot(direction, camera.forward));
    canvas.stroke(camera.position, corner, with_alpha(inks::violet, 170), 0.7);
  }
  draw_loop(canvas, base, inks::violet);
  return base;
}

void draw_outline(const Area& area, ImU32 color) {
  ImGui::GetWindowDrawList()->AddRect(im(area.corner - 1.0), im(area.corner + area.size + 1.0), color, 0, 0, 2);
}

Vec3 tidied(const Vec3& point, double most) { return glm::clamp(glm::round(point * 10.0) / 10.0, -most, most); }

void vector_row(const char* label, ImU32 color, Vec3& vector, double most) {
  const IdScope scope(label);
  start_row(label, color);
  std::array numbers{vector.x, vector.y, vector.z};
  if (number_fields(numbers, 0.02, true) && std::isfinite(numbers[0] + numbers[1] + numbers[2])) {
    vector = glm::clamp(glm::round(Vec3(numbers[0], numbers[1], numbers[2]) * 100.0) / 100.0, -most, most);
  }
  landmarks().enter(Landmarks::Level::row, "");
}

bool slider_row(const char* label, ImU32 color, double& value, double low, double high, double step) {
  const IdScope scope(label);
  const double before = value;
  start_row(label, color);
  ImGui::SetNextItemWidth(std::max(ImGui::GetContentRegionAvail().x - em(4), 1.0F));
  if (slider(value, low, high)) value = std::round(value / step) * step;
  ImGui::SameLine();
  number_fields({&value, 1}, step / 2);
  value = std::isfinite(value) ? std::clamp(value, low, high) : before;
  landmarks().enter(Landmarks::Level::row, "");
  return value != before;
}

bool slider_row(const char* label, int& value, int low, int high) {
  double number = std::clamp(value, low, high);
  const bool changed = slider_row(label, colors::label, number, low, high, 1);
  if (changed) value = static_cast<int>(std::lround(number));
  return changed;
}

void worked(std::string_view name, ImU32 color, std::initializer_list<std::string> steps) {
  landmarks().enter(Landmarks::Level::row, name);
  text(name, color);
  ImGui::SameLine(em(name_lines));
  ImGui::BeginGroup();
  for (const std::string& step : steps) {
    const bool is_last = &step + 1 == steps.end();
    if (is_last) push_bold();
    paragraph(step, is_last ? colors::text : colors::label);
    if (is_last) ImGui::PopFont();
  }
  ImGui::EndGroup();
  landmarks().enter(Landmarks::Level::row, "");
}

void matrix_product(const Bracket& matrix, const Bracket& vector, const Bracket& result) {
  const double gap = em(1);
  const double width = ImGui::GetContentRegionAvail().x;
  const bool is_narrow = width < em(22);
  if (is_narrow) push_small();
  const Vec2 cell(std::floor((width - 2 * gap - em(1.5F)) / (matrix.columns + 2)), em(1.4F));
  const double height = cell.y * matrix.columns;
  Vec2 corner = vec(ImGui::GetCursorScreenPos()) + Vec2(0, em(0.2F));
  for (const auto& [bracket, sign] : {std::pair(&matrix, "×"), {&vector, "="}, {&result, ""}}) {
    corner.x = draw_bracket(*bracket, corner, cell) + gap;
    const Vec2 place = corner + (Vec2(-gap, height) - vec(ImGui::CalcTextSize(sign))) / 2.0;
    ImGui::GetWindowDrawList()->AddText(im(glm::floor(place)), colors::text, sign);
  }
  ImGui::Dummy(im({width, height + em(1.6F)}));
  if (is_narrow) ImGui::PopFont();
}

}  // namespace raydial::ui::lessons
