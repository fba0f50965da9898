#include "overlays/tour_view.hpp"

#include "widgets/landmarks.hpp"
#include "widgets/theme.hpp"

namespace raydial::ui {
namespace {

constexpr ImU32 empty_cell = IM_COL32(18, 20, 24, 110);
constexpr ImU32 frustum_line = IM_COL32(200, 130, 255, 255);  // No ray has this colour.
constexpr ImU32 grid_line = IM_COL32(255, 255, 255, 80);

ImU32 color_of(const Pixel& pixel) { return IM_COL32(pixel.r, pixel.g, pixel.b, 255); }
ImU32 faded(ImU32 color) { return (color & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 110); }
Vec2 size_of(const Tour& tour) { return {tour.grid().width, tour.grid().height}; }

/// In the top right corner, with cells of whole pixels.
Area flat_copy(const Canvas& canvas, const Tour& tour) {
  const Area& area = canvas.area();
  const Vec2 room = glm::min(area.size * 0.3, 14 * canvas.em) / size_of(tour);
  const Vec2 size = size_of(tour) * std::max(std::floor(std::min(room.x, room.y)), 2.0);
  return {glm::floor(area.corner + Vec2(area.size.x - size.x - 0.8 * canvas.em, 0.8 * canvas.em)), size};
}

void draw_flat_copy(const Canvas& canvas, const Tour& tour) {
  const Area area = flat_copy(canvas, tour);
  const double side = area.size.x / tour.grid().width;
  landmarks().note("pixels", area);
  canvas.box({area.corner - 2.0, area.size + 3.0}, colors::backdrop);
  for (int y = 0; y < tour.grid().height; ++y) {
    for (int x = 0; x < tour.grid().width; ++x) {
      const auto color = tour.color_at({x, y});
      canvas.box({area.corner + Vec2(x, y) * side, Vec2(side - 1)}, color ? color_of(*color) : colors::field);
    }
  }
  const Vec2 current = area.corner + Vec2(tour.cell()) * side - 1.0;
  for (const Vec2& edge : {Vec2(1, 0), Vec2(0, 1)}) {
    for (const double far : {0.0, side}) {
      canvas.box({current + (1.0 - edge) * far, edge * side + 1.0}, colors::selection);
    }
  }
  canvas.tag(area.corner + Vec2(area.size.x / 2, area.size.y + canvas.em), "The picture", colors::text);
}

/// Clockwise from the top left, of the part of the image plane between two places on the grid.
std::array<Vec3, 4> corners(const Tour& tour, const Vec2& low, const Vec2& high) {
  return {tour.on_plane(low), tour.on_plane({high.x, low.y}), tour.on_plane(high), tour.on_plane({low.x, high.y})};
}

void draw_frame(const Canvas& canvas, const std::array<Vec3, 4>& points, ImU32 color, double weight) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    canvas.line(points[i], points[(i + 1) % points.size()], color, weight);
  }
}

void draw_image_plane(const Canvas& canvas, const Tour& tour) {
  const Vec2 size = size_of(tour);
  const auto whole = corners(tour, Vec2(0), size);
  const Vec3 across = (whole[1] - whole[0]) / size.x;
  const Vec3 down = (whole[3] - whole[0]) / size.y;
  const auto at = [&](double x, double y) { return whole[0] + across * x + down * y; };
  canvas.quad(whole, empty_cell);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      if (const auto color = tour.color_at({x, y})) {
        canvas.quad({at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)}, color_of(*color));
      }
    }
  }
  for (int x = 1; x < size.x; ++x) canvas.hairline(at(x, 0), at(x, size.y), grid_line);
  for (int y = 1; y < size.y; ++y) canvas.hairline(at(0, y), at(size.x, y), grid_line);
  draw_frame(canvas, whole, frustum_line, 1);
}

void draw_camera(const Canvas& canvas, const Tour& tour) {
  const Projector lens = tour.camera();
  const Vec2 size = size_of(tour);
  const std::array<Vec2, 4> places{Vec2(0), Vec2(size.x, 0), size, Vec2(0, size.y)};
  std::array<Vec3, 4> starts{};
  for (std::size_t i = 0; i < places.size(); ++i) {
    starts[i] = lens.ray(places[i]).origin;
    const Vec3 corner = tour.on_plane(places[i]);
    canvas.line(starts[i], corner, frustum_line, 0.6);
    canvas.dashed(corner, glm::mix(starts[i], corner, 2.0), faded(frustum_line));
  }
  if (!lens.perspective) draw_frame(canvas, starts, frustum_line, 0.6);
  // Which way is up, so that a roll can be told from its opposite.
  const Vec3 top = tour.on_plane({size.x / 2, 0});
  canvas.arrow(top, top + lens.up * canvas.world_length(top, 1.8), frustum_line, "up");
  if (const auto at = canvas.place(lens.position)) {
    canvas.dot(*at, 0.4, colors::text);
    canvas.tag(*at + Vec2(0, 1.5 * canvas.em), "camera", colors::text);
  }
}

/// Faint where something stands between it and the eye.
void draw_ray(const Canvas& canvas, LiveView& view, const Vec3& from, const Vec3& to, ImU32 color, double weight) {
  constexpr int pieces = 24;
  const auto is_hidden = [&](int piece) {
    const Vec3 middle = glm::mix(from, to, (piece + 0.5) / pieces);
    const auto pixel = canvas.view.project(middle);
    const auto seen = pixel ? view.pick_at(*pixel) : std::nullopt;
    return seen && canvas.view.depth(seen->point) < 0.995 * canvas.view.depth(middle);
  };
  bool hidden = is_hidden(0);
  for (int first = 0, next = 1; next <= pieces; ++next) {
    if (next < pieces && is_hidden(next) == hidden) continue;
    const Vec3 start = glm::mix(from, to, static_cast<double>(first) / pieces);
    const Vec3 end = glm::mix(from, to, static_cast<double>(next) / pieces);
    hidden ? canvas.dashed(start, end, color) : canvas.line(start, end, color, weight);
    first = next;
    hidden = !hidden;
  }
}

void draw_step(const Canvas& canvas, LiveView& view, const Tour& tour, const TourStep& step, bool is_last) {
  const double growth = is_last ? tour.growth() : 1;
  const Vec3 tip = glm::mix(step.from, step.to, growth);
  const auto mark = [&](const Vec3& point, double radius, ImU32 color) {
    if (const auto at = canvas.place(point)) canvas.dot(*at, radius, color);
  };
  const auto ray = [&](ImU32 color, const char* name) {
    draw_ray(canvas, view, step.from, tip, color, is_last ? 1.7 : 1);
    // A ray that hits nothing leaves the picture, so its name stays near its start.
    const double near_start = canvas.world_length(step.from, 7) / glm::distance(step.from, step.to);
    const double along = step.kind == TourStep::Kind::camera_ray ? 0.7 : std::min(0.5, near_start);
    const auto at = canvas.place(glm::mix(step.from, step.to, along));
    if (at && is_last && growth == 1) canvas.tag(*at + Vec2(0, 1.3 * canvas.em), name, color);
  };
  switch (step.kind) {
    case TourStep::Kind::camera_ray: return ray(colors::camera_ray, "camera ray");
    case TourStep::Kind::reflected: return ray(colors::mirror_ray, "reflected ray");
    case TourStep::Kind::refracted: return ray(colors::glass_ray, "refracted ray");
    case TourStep::Kind::lit: return ray(colors::light_ray, "shadow ray");
    case TourStep::Kind::blocked:
      if (growth == 1) canvas.dashed(step.to, step.light, colors::faint);
      ray(colors::error, "blocked");
      return mark(tip, 0.22, colors::error);
    case TourStep::Kind::unlit:
      if (is_last) canvas.dashed(step.from, tip, colors::faint);
      return;
    case TourStep::Kind::hit:
      canvas.arrow(step.from, step.from + (tip - step.from) * canvas.world_length(step.from, is_last ? 3.5 : 2.2),
                   colors::axes[1], is_last ? "N" : "");
      return mark(step.from, 0.22, colors::axes[1]);
    case TourStep::Kind::color:
      if (growth < 1) {
        mark(glm::mix(step.from, tour.on_plane(Vec2(tour.cell()) + 0.5), growth), 0.5, color_of(step.color));
      }
      return;
  }
}

}  // namespace

void draw_tour(const Canvas& canvas, const Tour& tour, LiveView& view, const std::optional<Vec2>& mouse) {
  constexpr std::size_t most_drawn = 60;  // Each ray takes two dozen picks.
  const auto steps = tour.taken();
  draw_image_plane(canvas, tour);
  draw_camera(canvas, tour);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (i == 0 || i + most_drawn >= steps.size()) draw_step(canvas, view, tour, steps[i], i + 1 == steps.size());
  }
  if (const auto pointed = mouse ? cell_at(canvas, tour, *mouse) : std::nullopt) {
    draw_frame(canvas, corners(tour, *pointed, *pointed + 1), colors::text, 0.6);
  }
  draw_frame(canvas, corners(tour, tour.cell(), tour.cell() + 1), colors::selection, 0.9);
  draw_flat_copy(canvas, tour);
}

std::optional<glm::ivec2> cell_at(const Canvas& canvas, const Tour& tour, const Vec2& mouse) {
  const Vec2 size = size_of(tour);
  const auto within = [&](const Vec2& place) {
    const bool is_inside = place.x >= 0 && place.y >= 0 && place.x < size.x && place.y < size.y;
    return is_inside ? std::optional(glm::ivec2(place)) : std::nullopt;
  };
  const Area flat = flat_copy(canvas, tour);
  if (const auto cell = within((mouse - flat.corner) / flat.size * size)) return cell;
  const Projector lens = tour.camera();
  const Ray ray = canvas.ray_at(mouse);
  const double distance = (tour.plane_depth() - lens.depth(ray.origin)) / glm::dot(ray.direction, lens.forward);
  const auto place = distance > 0 ? lens.project(ray.origin + ray.direction * distance) : std::nullopt;
  return place ? within(*place) : std::nullopt;
}

}  // namespace raydial::ui
