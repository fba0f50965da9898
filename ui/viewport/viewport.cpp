#include "viewport/viewport.hpp"

#include "viewport/overlays.hpp"

namespace raydial::ui {
namespace {

constexpr double radii_per_second = 1;
constexpr double degrees_per_second = 70;
constexpr double haste = 4;

/// The light whose vectors are drawn: the panel's, or else the one that matters most here.
int light_to_draw(const Context& context, const Explanation& explanation) {
  if (!explanation.first.hit) return -1;
  const auto& lights = explanation.first.hit->lights;
  const auto importance = [&](const LightExplanation& light) {
    return std::pair(light.index == context.document.selection.light(),
                     glm::length(light.diffuse + light.specular) + 1e-6 * light.n_dot_l);
  };
  return static_cast<int>(std::ranges::max_element(lights, {}, importance) - lights.begin());
}

}  // namespace

void Viewport::fly(const Input& input) {
  const auto axis = [&](Key less, Key more) {
    return (input.is_held(more) ? 1.0 : 0.0) - (input.is_held(less) ? 1.0 : 0.0);
  };
  const Vec3 move(axis(key('a'), key('d')), axis(key('q'), key('e')), axis(key('s'), key('w')));
  const Vec3 turn(axis(Key::right, Key::left), axis(Key::down, Key::up), axis(key('z'), key('x')));
  const ImGuiIO& io = ImGui::GetIO();
  const bool flying = (move != Vec3(0) || turn != Vec3(0)) && !io.KeyCtrl;
  // The time since the last frame means nothing if the window was asleep, and a tap should still be seen to move.
  const double seconds =
      (std::exchange(was_flying_, flying) ? std::min<double>(io.DeltaTime, 0.25) : 0.03) * (io.KeyShift ? haste : 1);
  if (!flying) return;
  Navigator navigator = context_.navigator();
  navigator.fly(move * (seconds * radii_per_second * context_.document.layout().subject.radius()));
  navigator.turn(turn * (seconds * degrees_per_second));
  context_.animating = true;
  context_.timeline.playing = false;
}

void Viewport::press(const Canvas& canvas, const Vec2& mouse) {
  const ImGuiIO& io = ImGui::GetIO();
  button_ = ImGui::IsMouseClicked(ImGuiMouseButton_Left)    ? ImGuiMouseButton_Left
            : ImGui::IsMouseClicked(ImGuiMouseButton_Right) ? ImGuiMouseButton_Right
                                                            : ImGuiMouseButton_Middle;
  last_mouse_ = mouse;
  const auto seen = context_.pick_at(canvas.to_pixel(mouse));
  const Vec3 pivot = context_.pivot();
  anchor_ = seen && canvas.view.depth(seen->point) < 3 * canvas.view.depth(pivot) ? seen->point : pivot;
  const bool takes_handles = context_.shows_markers && !io.KeyAlt && !context_.picks_focus && !context_.explains_hover;
  if (button_ == ImGuiMouseButton_Right) {
    drag_ = Drag::look;
  } else if (button_ == ImGuiMouseButton_Middle || io.KeyShift) {
    drag_ = Drag::pan;
  } else if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && seen && !io.KeyAlt) {
    context_.set_pivot(seen->point);
    context_.messages.notify("The camera now orbits this point.", 1.5);
    drag_ = Drag::orbit;
  } else {
    drag_ = takes_handles && context_.handles.grab(canvas, context_.document, mouse) ? Drag::handle : Drag::undecided;
  }
}

void Viewport::drag(const Canvas& canvas, const Vec2& mouse) {
  if (drag_ == Drag::undecided && glm::distance(mouse, last_mouse_) > canvas.em / 4) drag_ = Drag::orbit;
  if (drag_ == Drag::undecided || mouse == last_mouse_) return;
  const Vec2 step = canvas.to_pixel(mouse) - canvas.to_pixel(std::exchange(last_mouse_, mouse));
  if (drag_ == Drag::handle) {
    return context_.messages.guard(
        [&] { context_.handles.drag(canvas, context_.document, mouse, ImGui::GetIO().KeyCtrl); });
  }
  context_.timeline.playing = false;
  if (drag_ == Drag::look) return context_.navigator().look(step);
  context_.move_about_pivot([&](Navigator& navigator, Vec3& pivot) {
    if (drag_ == Drag::orbit) navigator.orbit(pivot, step);
    if (drag_ == Drag::pan) pivot += navigator.pan(anchor_, step);
  });
}

void Viewport::click(const Vec2& pixel) {
  Document& document = context_.document;
  const auto seen = context_.pick_at(pixel);
  if (std::exchange(context_.picks_focus, false)) {
    if (seen) document.camera.focus = std::max(context_.projector().depth(seen->point), 1e-9);
  } else if (ImGui::GetIO().KeyAlt || context_.explains_hover) {
    context_.pin_pixel({document.camera, context_.picture}, glm::floor(pixel));
    context_.explains_hover = false;
    context_.tab = Tab::explain;
    context_.shows_panel = true;
    if (seen) context_.set_pivot(seen->point);
  } else {
    document.selection = seen ? Selection{Selection::Kind::object, seen->object, seen->part} : Selection();
  }
}

void Viewport::scroll(const Vec2& pixel, double notches) {
  context_.timeline.playing = false;
  if (ImGui::GetIO().KeyCtrl) {
    return context_.move_about_pivot([&](Navigator& navigator, Vec3& /*pivot*/) { navigator.change_fov(notches); });
  }
  const Projector view = context_.projector();
  const Ray ray = view.ray(pixel);
  const auto seen = context_.pick_at(pixel);
  const Bounds& subject = context_.document.layout().subject;
  // The horizon of an endless floor is no place to rush to.
  const double furthest = glm::distance(view.position, subject.center()) + 2 * subject.radius();
  context_.move_about_pivot([&](Navigator& navigator, Vec3& pivot) {
    const double distance =
        seen ? std::min(glm::distance(seen->point, ray.origin), furthest) : glm::distance(pivot, view.position);
    navigator.approach(ray.origin + ray.direction * distance, notches, subject.radius() / 50);
  });
}

void Viewport::draw_overlays(const Canvas& canvas, const std::optional<Vec2>& mouse) {
  const Document& document = context_.document;
  const Frame* frame = context_.frame.get();
  const bool is_current = frame != nullptr && frame->prepared &&
                          Traceable{frame->prepared}.scene().objects.size() == document.scene().objects.size();
  context_.messages.guard([&] {
    outline_.draw(*ImGui::GetWindowDrawList(), canvas.area(),
                  {is_current ? frame->prepared : nullptr, document.camera, context_.picture,
                   is_current && context_.shows_markers ? document.selection.object() : -1,
                   is_current && (frame->samples > 1 || frame->finished)});
  });
  if (context_.shows_markers) {
    if (context_.timeline.shown) draw_camera_path(canvas, document.scene());
    context_.handles.draw(canvas, document, mouse);
    draw_axis_marker(canvas);
  }
  if (const auto& pin = context_.pin; pin && pin->explained_for) {
    draw_rays(canvas, pin->explanation, light_to_draw(context_, pin->explanation), document.layout().subject.radius());
  }
  if (context_.picks_focus && mouse) {
    canvas.tag(*mouse + Vec2(0, 2 * canvas.em), "Click what should be sharp", colors::text);
  }
}

std::vector<Layer> Viewport::draw(const Area& area) {
  ImGui::InvisibleButton(
      "picture", im(area.size),
      ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
  const bool hovered = ImGui::IsItemHovered();
  const Vec2 mouse = ImGui::IsMousePosValid() ? vec(ImGui::GetMousePos()) : last_mouse_;
  const Canvas before(*ImGui::GetWindowDrawList(), context_.projector(), area);
  const Vec2 pixel = before.to_pixel(mouse + 0.5);
  if (drag_ == Drag::none && ImGui::IsItemActivated()) press(before, mouse);
  if (drag_ != Drag::none) drag(before, mouse);
  if (drag_ != Drag::none && !ImGui::IsMouseDown(button_)) {
    if (std::exchange(drag_, Drag::none) == Drag::undecided) click(pixel);
    context_.handles.release();
  }
  if (hovered && ImGui::GetIO().MouseWheel != 0) scroll(pixel, ImGui::GetIO().MouseWheel);
  if (hovered && context_.explains_hover && drag_ == Drag::none) {
    context_.pin_pixel({context_.document.camera, context_.picture}, glm::floor(pixel));
  }
  context_.refresh_pin();
  draw_overlays({*ImGui::GetWindowDrawList(), context_.projector(), area},
                hovered ? std::optional(mouse) : std::nullopt);
  if (!context_.frame || context_.frame->image.pixels.empty()) return {};
  return {{std::shared_ptr<const Image>(context_.frame, &context_.frame->image), area, 0, true}};
}

}  // namespace raydial::ui
