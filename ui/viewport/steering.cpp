#include "viewport/steering.hpp"

#include "overlays/axis_marker.hpp"
#include "overlays/tour_view.hpp"
#include "viewport/walk_switch.hpp"

namespace raydial::ui {
namespace {

constexpr double radii_per_second = 1;
constexpr double degrees_per_second = 70;
constexpr double shift_speed_factor = 4;
constexpr double seconds_per_notch = 0.3;  // Of walking, like the next.
constexpr double seconds_per_height = 2;

}  // namespace

void Steering::fly(const Input& input) {
  const auto axis = [&](Key less, Key more) {
    return (input.is_held(more) ? 1.0 : 0.0) - (input.is_held(less) ? 1.0 : 0.0);
  };
  const Vec3 move(axis(key('a'), key('d')), axis(key('q'), key('e')), axis(key('s'), key('w')));
  const Vec3 turn(axis(Key::right, Key::left), axis(Key::down, Key::up), axis(key('z'), key('x')));
  const ImGuiIO& io = ImGui::GetIO();
  Walk& walk = session_.walk;
  const bool flying = (move != Vec3(0) || turn != Vec3(0)) && !io.KeyCtrl;
  // The time since the last frame means nothing if the window was asleep, and a tap should still be seen to move.
  const double elapsed =
      std::exchange(is_flying_, flying || walk.is_moving()) ? std::min<double>(io.DeltaTime, 0.25) : 0.03;
  const double seconds = elapsed * (io.KeyShift ? shift_speed_factor : 1);
  if (flying) {
    Navigator navigator(view_.camera, session_.document.scene().world, view_.size);
    if (!walk.is_on()) {
      navigator.fly(move * (seconds * radii_per_second * session_.document.layout().subject.radius()));
    } else if (move != Vec3(0)) {
      walk.move(unit_vector(move) * seconds);
    }
    navigator.turn(turn * (seconds * degrees_per_second));
    session_.playback.yield_camera();
  }
  walk.advance(elapsed);
}

void Steering::double_click(const Vec3& point) {
  if (!session_.walk.is_on()) {
    view_.set_pivot(point);
    return session_.messages.notify("The camera now orbits this point.", 1.5);
  }
  if (before_click_.object() < std::ssize(session_.document.scene().objects) && before_click_.others.empty() &&
      before_click_.light() < 0) {
    session_.editor.select(before_click_);
  }
  session_.playback.yield_camera();
  if (!session_.walk.go_to(point)) session_.messages.notify("There is no room to stand any nearer.", 1.5);
}

void Steering::press(const Pointer& pointer) {
  const ImGuiIO& io = ImGui::GetIO();
  const Canvas& canvas = pointer.canvas;
  button_ = ImGui::IsMouseClicked(ImGuiMouseButton_Left)    ? ImGuiMouseButton_Left
            : ImGui::IsMouseClicked(ImGuiMouseButton_Right) ? ImGuiMouseButton_Right
                                                            : ImGuiMouseButton_Middle;
  last_mouse_ = pointer.place;
  const auto seen = view_.pick_at(canvas.to_pixel(pointer.place));
  const Vec3 pivot = view_.pivot();
  anchor_ = seen && canvas.view.depth(seen->point) < 3 * canvas.view.depth(pivot) ? seen->point : pivot;

  const bool is_plain = !io.KeyAlt && !(studies_.tour.is_open() && cell_at(canvas, studies_.tour, pointer.place));
  const bool may_set_pivot =
      is_plain && seen && tools_.active().card.kind == Tool::Kind::handles && !axis_marker_sight(canvas, pointer.place);
  if (button_ == ImGuiMouseButton_Right) {
    drag_ = Drag::look;
  } else if (button_ == ImGuiMouseButton_Middle) {
    drag_ = Drag::pan;
  } else if (io.KeyShift) {
    drag_ = Drag::undecided;
  } else if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && may_set_pivot && !io.KeyCtrl) {
    double_click(seen->point);
    drag_ = session_.walk.is_on() ? Drag::look : Drag::orbit;
  } else {
    drag_ = is_plain && to_main_ == Vec2(0) && tools_.active().grab(pointer) ? Drag::tool : Drag::undecided;
  }
}

void Steering::drag(const Pointer& pointer) {
  const Canvas& canvas = pointer.canvas;
  if (drag_ == Drag::undecided && glm::distance(pointer.place, last_mouse_) > canvas.em / 4) {
    drag_ = pointer.shift ? Drag::pan : session_.walk.is_on() ? Drag::look : Drag::orbit;
  }
  if (drag_ == Drag::undecided || pointer.place == last_mouse_) return;
  const Vec2 step = canvas.to_pixel(pointer.place) - canvas.to_pixel(std::exchange(last_mouse_, pointer.place));
  if (drag_ == Drag::tool) return tools_.active().drag(pointer);
  if (!view_.outside) session_.playback.yield_camera();
  if (drag_ == Drag::look) return view_.navigator().look(step);
  if (drag_ == Drag::pan && session_.walk.is_on()) {
    return session_.walk.move(Vec3(-step.x, step.y, 0) * (seconds_per_height / view_.size.height));
  }
  view_.move_about_pivot([&](Navigator& navigator, Vec3& pivot) {
    if (drag_ == Drag::orbit) navigator.orbit(pivot, step);
    if (drag_ == Drag::pan) pivot += navigator.pan(anchor_, step);
  });
}

void Steering::click(const Pointer& pointer) {
  Tour& tour = studies_.tour;
  if (const auto cell = tour.is_open() ? cell_at(pointer.canvas, tour, pointer.place) : std::nullopt) {
    return tour.go_to(*cell);
  }
  const bool shows_axes = session_.modes.shows_markers && !studies_.terms.side_by_side();
  if (const auto direction = shows_axes ? axis_marker_sight(pointer.canvas, pointer.place) : std::nullopt) {
    session_.playback.yield_camera();
    return view_.look_along(*direction);
  }
  if (ImGui::GetIO().KeyAlt) return studies_.pin_pixel(pointer.pixel());
  before_click_ = session_.document.selection;
  if (tools_.active().click(pointer) == Tool::Then::leave) tools_.leave_probe();
}

void Steering::scroll(const Vec2& pixel, double notches) {
  if (!view_.outside) session_.playback.yield_camera();
  if (ImGui::GetIO().KeyCtrl) {
    return view_.move_about_pivot([&](Navigator& navigator, Vec3& /*pivot*/) { navigator.change_fov(notches); });
  }
  if (session_.walk.is_on()) return session_.walk.nudge(notches * seconds_per_notch);
  const Projector eye = view_.projector();
  const Ray ray = eye.ray(pixel);
  const auto seen = view_.pick_at(pixel);
  const Bounds& subject = session_.document.layout().subject;
  // The horizon of an endless floor is no place to rush to.
  const double furthest = glm::distance(eye.position, subject.center()) + 2 * subject.radius();
  view_.move_about_pivot([&](Navigator& navigator, Vec3& pivot) {
    const double distance = seen && eye.perspective ? std::min(glm::distance(seen->point, ray.origin), furthest)
                                                    : glm::distance(pivot, eye.position);
    navigator.approach(ray.origin + ray.direction * distance, notches, subject.radius() / 50);
    // A zoom carries the camera sideways, and the next orbit should go round what is now in the middle.
    const Projector after = view_.projector();
    if (!eye.perspective) pivot = after.position + after.forward * after.depth(pivot);
  });
}

void Steering::take_mouse(const Area& whole, const Area& main) {
  ImGui::InvisibleButton(
      "picture", im(whole.size),
      ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
  const ImGuiIO& io = ImGui::GetIO();
  const bool hovered = ImGui::IsItemHovered();
  // The way to steer does not change in the middle of a drag.
  const bool has_entered_room = (drag_ == Drag::none || session_.walk.is_on()) && session_.walk.follow();
  if (has_entered_room && session_.messages.notice.empty() && session_.document.scene().description.empty()) {
    session_.messages.notify(walking_hint, 6);
  }
  if (hovered && drag_ == Drag::none) {
    const glm::bvec2 is_before = glm::lessThan(vec(io.MousePos), main.corner);
    to_main_ = Vec2(is_before) * (main.corner - whole.corner);
  }
  const Canvas canvas(*ImGui::GetWindowDrawList(), view_.projector(), main);
  const Pointer pointer{canvas, ImGui::IsMousePosValid() ? vec(io.MousePos) + to_main_ : last_mouse_, io.KeyCtrl,
                        io.KeyShift};
  if (drag_ == Drag::none && ImGui::IsItemActivated()) press(pointer);
  if (drag_ != Drag::none) drag(pointer);
  if (drag_ != Drag::none && !ImGui::IsMouseDown(button_)) {
    if (drag_ == Drag::tool) tools_.active().release();
    if (std::exchange(drag_, Drag::none) == Drag::undecided) click(pointer);
  }
  if (hovered && io.MouseWheel != 0) scroll(pointer.pixel(), io.MouseWheel);
  const bool moves_viewpoint = drag_ == Drag::orbit || drag_ == Drag::pan || drag_ == Drag::look;
  pointed_ = hovered && !moves_viewpoint ? std::optional(pointer.place) : std::nullopt;
}

}  // namespace raydial::ui
