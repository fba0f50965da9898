#include "studies/tour.hpp"
#include "edits/lists.hpp"

#include <fmt/format.h>

namespace raydial::ui {
namespace {

constexpr int deepest_step = 3;  // Glass doubles the rays at each depth, and soon nothing could be told apart.
constexpr double seconds_to_grow = 0.35;
constexpr double first_pace = 1.2;

class StepWriter {
 public:
  explicit StepWriter(double far) : far_(far) {}

  void add_ray(const inspect::RayExplanation& ray, TourStep::Kind kind, const std::string& start, int depth) {
    const Vec3 end = ray.hit ? ray.hit->point : ray.ray.origin + ray.ray.direction * far_;
    steps.push_back(
        {kind, ray.ray.origin, end, start + (ray.hit ? "." : ". It hits nothing, and brings back the background.")});
    if (!ray.hit) return;
    const inspect::HitExplanation& hit = *ray.hit;
    const bool is_cut = depth == deepest_step && (hit.reflected || hit.refracted);
    const Vec3 normal = glm::round(hit.normal * 100.0) / 100.0 + 0.0;  // The sum turns -0 into 0.
    steps.push_back({TourStep::Kind::hit, end, end + hit.normal,
                     fmt::format("It hits {} after {:.3g} units. The normal N there is ({:g}, {:g}, {:g}).{}", hit.name,
                                 hit.distance, normal.x, normal.y, normal.z,
                                 is_cut ? " The rays that go on from here count, but are not drawn." : "")});
    for (const inspect::LightExplanation& light : hit.lights) {
      if (light.direction != Vec3(0)) add_light(end, light);
    }
    if (is_cut) return;
    if (hit.reflected) {
      add_ray(*hit.reflected, TourStep::Kind::reflected,
              fmt::format("A reflected ray leaves {}, mirrored about the normal", hit.name), depth + 1);
    }
    if (hit.refracted) {
      add_ray(*hit.refracted, TourStep::Kind::refracted,
              fmt::format("A refracted ray passes through the surface of {}, bent by Snell's law", hit.name),
              depth + 1);
    }
  }

  std::vector<TourStep> steps;

 private:
  void add_light(const Vec3& point, const inspect::LightExplanation& light) {
    const Vec3 end = point + light.direction * (std::isfinite(light.distance) ? light.distance : far_);
    if (light.n_dot_l <= 0 || light.cone <= 0 || light.falloff <= 0) {
      steps.push_back({TourStep::Kind::unlit, point, end,
                       fmt::format("No shadow ray is needed for {}: it {}.", light.name,
                                   light.n_dot_l <= 0 ? "is behind the surface"
                                   : light.cone <= 0  ? "points elsewhere"
                                                      : "is out of range")});
    } else if (light.blocked_by) {
      steps.push_back({TourStep::Kind::blocked, point, light.shadow_end,
                       fmt::format("The shadow ray to {} is blocked by {}, so this point is in its shadow.", light.name,
                                   *light.blocked_by),
                       end});
    } else {
      steps.push_back({TourStep::Kind::lit, point, end,
                       fmt::format("The shadow ray reaches {}, so it lights this point, with N·L = {:.2f}.", light.name,
                                   light.n_dot_l)});
    }
  }

  double far_;
};

}  // namespace

std::vector<TourStep> tour_steps(const inspect::Explanation& explanation, double far) {
  StepWriter writer(far);
  writer.add_ray(explanation.first, TourStep::Kind::camera_ray,
                 fmt::format("A ray leaves the camera through the centre of pixel {},{}", explanation.pixel.x,
                             explanation.pixel.y),
                 0);
  const Pixel shown = explanation.shown;
  writer.steps.push_back({TourStep::Kind::color, writer.steps.front().to, explanation.first.ray.origin,
                          fmt::format("All that light adds up to the pixel's colour: red {}, green {}, blue {}.",
                                      shown.r, shown.g, shown.b),
                          Vec3(0), shown});
  return writer.steps;
}

Tour::Tour(const Document& document, LiveView& view, Simd simd, const Wake& wake)
    : document_(document), view_(view), query_(explain_all, simd, wake) {}

Raster<inspect::Explanation> Tour::explain_all(Inspector& inspector, const Request& asked, const Progress& progress) {
  Raster<inspect::Explanation> all(asked.sight.size);
  for (int y = 0; y < all.size.height; ++y) {
    for (int x = 0; x < all.size.width; ++x) {
      progress(0);
      all.at(x, y) = inspect::explain(inspector, asked.scene, asked.sight, {x, y});
    }
  }
  return all;
}

Vec3 Tour::on_plane(const Vec2& place) const {
  const Projector lens = camera();
  const Ray ray = lens.ray(place);
  return ray.origin + ray.direction * (plane_depth_ / glm::dot(ray.direction, lens.forward));
}

/// From behind the camera and to one side, or from nearer if that is behind a wall.
Camera Tour::find_viewpoint(const Vec3& target) {
  const Vec3 lens = view_.camera.position;
  const double reach = glm::distance(lens, target);
  Camera eye{.pitch = std::clamp(view_.camera.pitch - 12, -60.0, -18.0), .fov = 42};
  const World& world = document_.scene().world;
  for (const double distance : {1.5, 1.1, 0.8, 0.6}) {
    for (const double turn : {48, -48, 25, -25}) {
      eye.yaw = std::remainder(view_.camera.yaw + turn, 360);
      eye.fov = 42 * std::sqrt(1.5 / distance);
      eye.position = glm::mix(lens, target, 0.5) - Projector(eye, world, view_.size).forward * (distance * reach);
      const auto wall = view_.pick({lens, unit_vector(eye.position - lens)});
      if (!wall || glm::distance(wall->point, lens) > glm::distance(eye.position, lens)) return eye;
    }
  }
  return eye;
}

void Tour::open() {
  if (is_open()) return;
  const Vec3 target = view_.pivot();
  set_width(widths[1]);
  // As far as a third of the way, unless a wide angle would make the plane larger than the scene.
  const double reach = glm::distance(view_.camera.position, target);
  plane_depth_ = reach * 0.36 / std::max(camera().perspective ? camera().step * grid().width / 1.2 : 1, 1.0);
  view_.outside = find_viewpoint(target);
  view_.set_pivot(glm::mix(view_.camera.position, target, 0.5));
}

void Tour::close() {
  view_.outside.reset();
  source_ = scene_ = nullptr;
  query_.forget();
  playing_ = false;
}

void Tour::set_width(int columns) {
  const Size picture = document_.scene().render.size;
  const auto rows = static_cast<int>(std::lround(static_cast<double>(columns) * picture.height / picture.width));
  filled_ = Raster<char>({columns, std::clamp(rows, 1, 2 * columns)});
  clear();
}

void Tour::clear() {
  std::ranges::fill(filled_.pixels, 0);
  go_to({grid().width / 2, grid().height / 2});
}

void Tour::fill() {
  std::ranges::fill(filled_.pixels, 1);
  playing_ = false;
}

const inspect::Explanation* Tour::explanation_at(glm::ivec2 cell) const {
  const Raster<inspect::Explanation>* all = query_.answer();
  return all != nullptr && all->size == grid() ? &all->at(cell.x, cell.y) : nullptr;
}

std::optional<Pixel> Tour::color_at(glm::ivec2 cell) const {
  const inspect::Explanation* explanation = explanation_at(cell);
  const bool is_landing = cell == cell_ && taken_ >= steps_.size() && growth_ < 1;
  if (explanation == nullptr || filled_.at(cell.x, cell.y) == 0 || is_landing) return std::nullopt;
  return explanation->shown;
}

void Tour::list_steps() {
  const inspect::Explanation* explanation = explanation_at(cell_);
  const bool was_whole = !steps_.empty() && taken_ >= steps_.size();
  steps_ = explanation != nullptr ? tour_steps(*explanation, 5 * plane_depth_) : std::vector<TourStep>();
  // A pixel that has been traced stays so, however many rays it takes once the camera has moved.
  if (was_whole) taken_ = steps_.size();
  if (!steps_.empty() && taken_ >= steps_.size()) filled_.at(cell_.x, cell_.y) = 1;
}

void Tour::go_to(glm::ivec2 cell) {
  cell_ = cell;
  taken_ = 1;
  growth_ = 0;
  playing_ = false;
  steps_.clear();
  list_steps();
}

bool Tour::go_to_next_cell() {
  const auto& cells = filled_.pixels;
  const auto next = static_cast<int>(std::ranges::find(cells, 0) - cells.begin());
  if (next == std::ssize(cells)) return false;
  go_to({next % grid().width, next / grid().width});
  return true;
}

void Tour::step_on() {
  playing_ = false;
  if (steps_.empty()) return;
  if (taken_ >= steps_.size()) {
    const int next = (cell_.y * grid().width + cell_.x + 1) % static_cast<int>(filled_.pixels.size());
    return go_to({next % grid().width, next / grid().width});
  }
  growth_ = 0;
  if (++taken_ == steps_.size()) filled_.at(cell_.x, cell_.y) = 1;
}

void Tour::step_back() {
  playing_ = false;
  if (steps_.empty()) return;
  taken_ = std::max<std::size_t>(std::min(taken_, steps_.size()), 2) - 1;
  growth_ = 1;
  filled_.at(cell_.x, cell_.y) = 0;
}

void Tour::toggle_playing() {
  const bool plays = !playing_;
  if (plays && std::ranges::count(filled_.pixels, 0) == 0) clear();
  playing_ = plays;
  steps_per_second_ = first_pace;
  steps_owed_ = 0.5;
}

const std::shared_ptr<const Scene>& Tour::scene() {
  if (source_ == document_.snapshot()) return scene_;
  source_ = scene_ = document_.snapshot();
  if (source_->render.indirect == Indirect::none) return scene_;
  auto direct = std::make_shared<Scene>(*source_);
  direct->render.indirect = Indirect::none;
  return scene_ = std::move(direct);
}

void Tour::follow() {
  if (const auto shown = view_.traceable(); shown && is_open()) query_.ask({*shown, {view_.camera, grid()}});
}

void Tour::advance(double seconds) {
  // The time since the last frame means nothing if the window was asleep.
  seconds = std::exchange(was_moving_, is_moving()) ? std::min(seconds, 0.5) : 0;
  if (!is_open()) return;
  list_steps();
  steps_owed_ += playing_ && !steps_.empty() ? seconds * steps_per_second_ : 0;
  for (; playing_ && steps_owed_ >= 1; --steps_owed_) {
    if (taken_ < steps_.size()) {
      step_on();
      playing_ = true;
    } else {
      // The first pixels can be followed, and then it hurries, so that any grid is full in some twenty seconds.
      steps_per_second_ = std::min(steps_per_second_ * 1.8, static_cast<double>(filled_.pixels.size()) / 3);
      playing_ = go_to_next_cell();
    }
  }
  const bool hurries = playing_ && steps_per_second_ * seconds_to_grow > 1;
  growth_ = hurries ? 1 : std::min(growth_ + seconds / seconds_to_grow, 1.0);
}

}  // namespace raydial::ui
