#include "lessons/stage.hpp"

#include <utility>

#include "facade/basics.hpp"
#include "session/navigation.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui::lessons {
namespace {

constexpr double plate_margin = 0.35;  // In lines, like the next two.
constexpr double caption_height = 1.4;
constexpr double handle_reach = 1;

Vec2 mouse_place() { return vec(ImGui::GetMousePos()); }

}  // namespace

Viewpoint looking(const Vec3& from, const Vec3& at, double fov) {
  return {with_angles({.position = from, .look_at = at, .fov = fov}, Up::y), at};
}

void Monitor::show(std::shared_ptr<const Scene> scene, const Camera& camera, Size size) {
  const bool is_new =
      !scene_ || (scene != scene_ && (scene->assets != scene_->assets || !placement::same_content(*scene, *scene_)));
  if (is_new) scene_ = std::move(scene);
  request_ = renderer_.show(scene_, camera, size);
  if (is_new) first_request_ = request_;
}

std::shared_ptr<const Image> Monitor::image() const {
  const auto latest = frame();
  return latest && !latest->image.pixels.empty() ? std::shared_ptr<const Image>(latest, &latest->image) : nullptr;
}

std::optional<Traceable> Monitor::traceable() const {
  const auto latest = frame();
  return latest && latest->request >= first_request_ ? Traceable::of(latest.get()) : std::nullopt;
}

bool Monitor::is_finished() const {
  const auto latest = frame();
  return latest && latest->request == request_ && latest->finished;
}

CameraView Stage::view() const {
  const glm::ivec2 pixels = canvas().view.center * 2.0;
  return {eye_.camera, {pixels.x, pixels.y}};
}

void Stage::begin(const Area& area, const Viewpoint& home, std::shared_ptr<const Scene> scene) {
  if (std::exchange(home_, home) != home) go_home();
  ImGui::InvisibleButton(
      "stage", im(area.size),
      ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
  is_hovered_ = ImGui::IsItemHovered();
  is_pressed_ = ImGui::IsItemActivated() && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  is_down_ = ImGui::IsItemActive();
  is_released_ = ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && held_.empty();
  if (!is_down_) held_.clear();
  const glm::ivec2 pixels = glm::min(area.size, static_cast<double>(limits::picture_side));
  canvas_.emplace(*ImGui::GetWindowDrawList(), Projector(eye_.camera, scene->world, {pixels.x, pixels.y}), area);
  monitor_.show(std::move(scene), eye_.camera, view().size);
}

void Stage::steer(const World& world) {
  const ImGuiIO& io = ImGui::GetIO();
  Navigator navigator(eye_.camera, world, view().size);
  if (is_hovered_ && io.MouseWheel != 0) navigator.approach(eye_.pivot, io.MouseWheel, 0);
  if (!is_down_ || !held_.empty() || vec(io.MouseDelta) == Vec2(0)) return;
  if (ImGui::IsMouseDragging(ImGuiMouseButton_Left) && !io.KeyShift) {
    navigator.orbit(eye_.pivot, vec(io.MouseDelta));
  } else if (io.KeyShift || !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    eye_.pivot += navigator.pan(eye_.pivot, vec(io.MouseDelta));
  }
}

std::vector<Layer> Stage::end(const World& world) {
  steer(world);
  const auto image = cover_ ? std::exchange(cover_, {}) : monitor_.image();
  if (!image) return {};
  return {{image, canvas().area(), 0, true}};
}

std::optional<Vec2> Stage::pointed() const { return is_hovered_ ? std::optional(mouse_place()) : std::nullopt; }

std::optional<Vec2> Stage::clicked() const {
  return is_released_ && vec(ImGui::GetMouseDragDelta()) == Vec2(0) ? pointed() : std::nullopt;
}

std::optional<Vec3> Stage::handle(const std::string& name, const Vec3& point, ImU32 color) {
  const Canvas& drawn = canvas();
  const auto at = drawn.place(point);
  if (!at) return std::nullopt;
  const bool is_near = is_hovered_ && glm::distance(*at, mouse_place()) < handle_reach * drawn.em;
  if (is_near && is_pressed_ && held_.empty()) {
    held_ = name;
    grip_ = *at - mouse_place();
    grabbed_at_ = point;
  }
  const bool is_lit = held_ == name || (is_near && !is_down_);
  if (is_lit) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto radius = static_cast<float>((is_lit ? 0.85 : 0.7) * drawn.em);
  list.AddCircleFilled(im(*at), radius, IM_COL32(255, 255, 255, is_lit ? 80 : 35));
  list.AddCircle(im(*at), radius, is_lit ? IM_COL32_WHITE : color, 0, static_cast<float>(drawn.em / 8));
  drawn.landmark(name + " handle", point);
  if (held_ != name || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) return std::nullopt;
  const Area& area = drawn.area();
  const Ray ray = drawn.ray_at(glm::clamp(mouse_place() + grip_, area.corner, area.corner + area.size));
  return ray.origin + ray.direction * (glm::dot(grabbed_at_ - ray.origin, drawn.view.forward) /
                                       glm::dot(ray.direction, drawn.view.forward));
}

std::optional<Vec2> Stage::pressed_in(const std::string& name, const Area& area) {
  landmarks().note(name, area);
  const Vec2 share = (mouse_place() - area.corner) / area.size;
  const Vec2 within = glm::clamp(share, 0.0, std::nextafter(1.0F, 0.0F) + 0.0);
  if (is_pressed_ && held_.empty() && share == within) held_ = name;
  return held_ == name ? std::optional(within) : std::nullopt;
}

Area Stage::inset(const Vec2& anchor, const Vec2& lines) const {
  constexpr double most_share = 0.42;
  const Area& area = canvas().area();
  const double line = canvas().em;
  const Vec2 fit = most_share * area.size / lines;
  const Vec2 size = glm::max(glm::floor(lines * std::min({line, fit.x, fit.y})), 1.0);
  const Vec2 room = area.size - 2 * line - size - Vec2(0, caption_height * line);
  return {glm::floor(area.corner + line + room * anchor), size};
}

void Stage::plate(const Area& inset, std::string_view caption) const {
  const double margin = std::floor(plate_margin * canvas().em);
  const double below = std::floor(caption_height * canvas().em);
  canvas().box({inset.corner - margin, inset.size + 2 * margin + Vec2(0, below)}, colors::backdrop);
  canvas().tag(inset.corner + Vec2(inset.size.x / 2, inset.size.y + (margin + below) / 2), caption, colors::label);
}

}  // namespace raydial::ui::lessons
