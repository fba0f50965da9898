#include "viewport/viewport.hpp"

#include "base/limits.hpp"
#include "document/selection.hpp"
#include "viewport/axis_marker.hpp"
#include "viewport/overlays.hpp"
#include "viewport/tour_view.hpp"
#include "widgets/theme.hpp"

namespace raydial::ui {
namespace {

constexpr double radii_per_second = 1;
constexpr double degrees_per_second = 70;
constexpr double shift_speed_factor = 4;

/// The light whose vectors are drawn: the selected one, or else the one that matters most here.
int light_to_draw(const Explanation& explanation, int selected) {
  if (!explanation.first.hit) return -1;
  const auto& lights = explanation.first.hit->lights;
  const auto importance = [&](const LightExplanation& light) {
    return std::pair(light.index == selected, glm::length(light.diffuse + light.specular) + 1e-6 * light.n_dot_l);
  };
  return static_cast<int>(std::ranges::max_element(lights, {}, importance) - lights.begin());
}

bool is_at_rest(const Frame& frame) { return frame.samples > 1 || frame.finished; }

/// Two by two, so that each has the shape of the whole.
Area quarter_for(Term term, const Area& whole) {
  const Vec2 size = glm::max(glm::floor(whole.size / 2.0) - 1.0, 1.0);
  const auto index = static_cast<int>(term);
  return {whole.corner + Vec2(glm::ivec2(index % 2, index / 2)) * (whole.size - size), size};
}

}  // namespace

Viewport::Viewport(Document& document, Messages& messages, LiveView& view, Modes& modes, Playback& playback,
                   PinnedPixel& pin, const Terms& terms, Tour& tour, Measurer& measurer, Ruler& ruler, Simd simd,
                   const Wake& wake)
    : document_(document),
      messages_(messages),
      view_(view),
      modes_(modes),
      playback_(playback),
      pin_(pin),
      terms_(terms),
      tour_(tour),
      measurer_(measurer),
      ruler_(ruler),
      handles_(modes.tool),
      outline_(simd, wake),
      grid_(simd, wake),
      cut_outline_(simd, wake) {}

void Viewport::fly(const Input& input) {
  const auto axis = [&](Key less, Key more) {
    return (input.is_held(more) ? 1.0 : 0.0) - (input.is_held(less) ? 1.0 : 0.0);
  };
  const Vec3 move(axis(key('a'), key('d')), axis(key('q'), key('e')), axis(key('s'), key('w')));
  const Vec3 turn(axis(Key::right, Key::left), axis(Key::down, Key::up), axis(key('z'), key('x')));
  const ImGuiIO& io = ImGui::GetIO();
  const bool flying = (move != Vec3(0) || turn != Vec3(0)) && !io.KeyCtrl;
  // The time since the last frame means nothing if the window was asleep, and a tap should still be seen to move.
  const double seconds = (std::exchange(is_flying_, flying) ? std::min<double>(io.DeltaTime, 0.25) : 0.03) *
                         (io.KeyShift ? shift_speed_factor : 1);
  if (!flying) return;
  Navigator navigator(document_.camera, document_.scene().world, view_.size);
  navigator.fly(move * (seconds * radii_per_second * document_.layout().subject.radius()));
  navigator.turn(turn * (seconds * degrees_per_second));
  playback_.yield_camera();
}

void Viewport::press(const Canvas& canvas, const Vec2& mouse) {
  const ImGuiIO& io = ImGui::GetIO();
  button_ = ImGui::IsMouseClicked(ImGuiMouseButton_Left)    ? ImGuiMouseButton_Left
            : ImGui::IsMouseClicked(ImGuiMouseButton_Right) ? ImGuiMouseButton_Right
                                                            : ImGuiMouseButton_Middle;
  last_mouse_ = mouse;
  const auto seen = view_.pick_at(canvas.to_pixel(mouse));
  const Vec3 pivot = view_.pivot();
  anchor_ = seen && canvas.view.depth(seen->point) < 3 * canvas.view.depth(pivot) ? seen->point : pivot;
  const bool on_grid = tour_.is_open() && cell_at(canvas, tour_, mouse);
  const bool takes_handles = modes_.shows_markers && !io.KeyAlt && !modes_.picks_focus && !modes_.explains_hover &&
                             !modes_.measures && to_main_ == Vec2(0) && !on_grid;
  const bool takes_double_click = !io.KeyAlt && !on_grid && !modes_.measures && !axis_marker_sight(canvas, mouse);
  if (button_ == ImGuiMouseButton_Right) {
    drag_ = Drag::look;
  } else if (button_ == ImGuiMouseButton_Middle || io.KeyShift) {
    drag_ = Drag::pan;
  } else if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && seen && takes_double_click) {
    view_.set_pivot(seen->point);
    messages_.notify("The camera now orbits this point.", 1.5);
    drag_ = Drag::orbit;
  } else {
    const bool grabs = takes_handles && (section_.grab(canvas, document_, mouse) ||
                                         (modes_.shows_handles() && handles_.grab(canvas, document_, mouse)));
    drag_ = grabs ? Drag::handle : Drag::undecided;
  }
}

void Viewport::drag(const Canvas& canvas, const Vec2& mouse) {
  if (drag_ == Drag::undecided && glm::distance(mouse, last_mouse_) > canvas.em / 4) drag_ = Drag::orbit;
  if (drag_ == Drag::undecided || mouse == last_mouse_) return;
  const Vec2 step = canvas.to_pixel(mouse) - canvas.to_pixel(std::exchange(last_mouse_, mouse));
  if (drag_ == Drag::handle) {
    return messages_.guard([&] {
      section_.drag(document_, mouse);
      handles_.drag(canvas, document_, mouse, ImGui::GetIO().KeyCtrl);
    });
  }
  if (!view_.outside) playback_.yield_camera();
  if (drag_ == Drag::look) return view_.navigator().look(step);
  view_.move_about_pivot([&](Navigator& navigator, Vec3& pivot) {
    if (drag_ == Drag::orbit) navigator.orbit(pivot, step);
    if (drag_ == Drag::pan) pivot += navigator.pan(anchor_, step);
  });
}

void Viewport::click(const Canvas& canvas, const Vec2& mouse) {
  if (const auto cell = tour_.is_open() ? cell_at(canvas, tour_, mouse) : std::nullopt) return tour_.go_to(*cell);
  if (const auto sight = axis_marker_sight(canvas, mouse); sight && modes_.shows_markers && !terms_.side_by_side()) {
    playback_.yield_camera();
    return view_.look_along(*sight);
  }
  const Vec2 pixel = canvas.to_pixel(mouse + 0.5);
  const auto seen = view_.pick_at(pixel);
  if (std::exchange(modes_.picks_focus, false)) {
    const Projector lens(document_.camera, document_.scene().world, view_.size);
    if (seen) document_.camera.focus = std::max(lens.depth(seen->point), 1e-9);
  } else if (ImGui::GetIO().KeyAlt || modes_.explains_hover) {
    pin_.set({view_.eye(), view_.size}, glm::floor(pixel));
    modes_.explains_hover = false;
    modes_.show_tab(Tab::explain);
    if (seen) view_.set_pivot(seen->point);
  } else if (modes_.measures) {
    if (const auto aim = aim_at(canvas, mouse)) ruler_.click(*aim);
  } else {
    document_.selection = seen ? Selection{Selection::Kind::object, seen->object, seen->part} : Selection();
  }
}

void Viewport::scroll(const Vec2& pixel, double notches) {
  if (!view_.outside) playback_.yield_camera();
  if (ImGui::GetIO().KeyCtrl) {
    return view_.move_about_pivot([&](Navigator& navigator, Vec3& /*pivot*/) { navigator.change_fov(notches); });
  }
  const Projector eye = view_.projector();
  const Ray ray = eye.ray(pixel);
  const auto seen = view_.pick_at(pixel);
  const Bounds& subject = document_.layout().subject;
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

void Viewport::take_mouse(const Area& whole, const Area& main) {
  ImGui::InvisibleButton(
      "picture", im(whole.size),
      ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
  const bool hovered = ImGui::IsItemHovered();
  if (hovered && drag_ == Drag::none) {
    const glm::bvec2 is_before = glm::lessThan(vec(ImGui::GetMousePos()), main.corner);
    to_main_ = Vec2(is_before) * (main.corner - whole.corner);
  }
  const Vec2 mouse = ImGui::IsMousePosValid() ? vec(ImGui::GetMousePos()) + to_main_ : last_mouse_;
  const Canvas canvas(*ImGui::GetWindowDrawList(), view_.projector(), main);
  const Vec2 pixel = canvas.to_pixel(mouse + 0.5);
  if (drag_ == Drag::none && ImGui::IsItemActivated()) press(canvas, mouse);
  if (drag_ != Drag::none) drag(canvas, mouse);
  if (drag_ != Drag::none && !ImGui::IsMouseDown(button_)) {
    if (std::exchange(drag_, Drag::none) == Drag::undecided) click(canvas, mouse);
    release_handle();
  }
  if (hovered && ImGui::GetIO().MouseWheel != 0) scroll(pixel, ImGui::GetIO().MouseWheel);
  if (hovered && modes_.explains_hover && drag_ == Drag::none) pin_.set({view_.eye(), view_.size}, glm::floor(pixel));
}

std::optional<Ruler::Aim> Viewport::aim_at(const Canvas& canvas, const Vec2& mouse) const {
  const auto scene = view_.traceable();
  if (!scene) return std::nullopt;
  return Ruler::Aim{
      *scene, {view_.eye(), view_.size}, canvas.to_pixel(mouse + 0.5), ImGui::GetIO().KeyCtrl ? 0 : 0.5 * canvas.em};
}

/// These may be many lines, so they have a draw list of their own, under the others. The ruler is updated here, but
/// drawn with the overlays.
void Viewport::draw_aids(const Area& area, const std::optional<Vec2>& mouse) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const Canvas canvas(list, view_.projector(), area);
  list.PushClipRect(im(area.corner), im(area.corner + area.size));
  messages_.guard([&] {
    const auto scene = view_.traceable();
    if (scene && modes_.shows_markers) cut_outline_.draw(canvas, *scene);
    const Measurements* metrics = modes_.shows_open_edges && !playback_.playing ? measurer_.metrics() : nullptr;
    if (metrics != nullptr) canvas.strokes(metrics->listed_edges, IM_COL32(255, 40, 40, 255), 1.3);
    if (scene && modes_.shows_grid) {
      grid_.draw(canvas, document_, {*scene, {view_.eye(), view_.size}, is_at_rest(*view_.frame())});
    }
    if (!modes_.measures) return ruler_.clear();
    ruler_.follow(mouse && drag_ <= Drag::undecided ? aim_at(canvas, *mouse) : std::nullopt);
  });
  list.PopClipRect();
}

void Viewport::draw_overlays(const Canvas& canvas, const std::optional<Vec2>& mouse) {
  const Frame* frame = view_.frame().get();
  const auto scene = view_.traceable();
  if (scene && modes_.shows_markers && !modes_.shows_open_edges && document_.selection.object() >= 0) {
    messages_.guard([&] {
      outline_.draw(canvas, {*scene,
                             document_.contents().layout,
                             {view_.eye(), view_.size},
                             document_.selection.index,
                             chosen_part(document_, document_.selection),
                             is_at_rest(*frame)});
    });
  }
  if (modes_.shows_markers) {
    if (playback_.shown) draw_camera_path(canvas, document_.scene());
    if (modes_.shows_handles()) handles_.draw(canvas, document_, mouse);
    if (!modes_.measures) section_.draw(canvas, document_, mouse);
    if (!terms_.side_by_side()) draw_axis_marker(canvas, mouse);
  }
  draw_ruler(canvas, ruler_, unit_suffix(document_));
  if (const Explanation* explanation = pin_.explanation()) {
    draw_rays(canvas, *explanation, light_to_draw(*explanation, document_.selection.light()),
              document_.layout().subject.radius());
  }
  if (tour_.is_open()) draw_tour(canvas, tour_, view_, mouse);
  if (modes_.export_size && !view_.outside) {
    draw_crop(canvas, {document_.camera, document_.scene().world, *modes_.export_size});
  }
  if (modes_.picks_focus && mouse) {
    canvas.tag(*mouse + Vec2(0, 2 * canvas.em), "Click what should be sharp", colors::text);
  }
}

std::optional<Layer> Viewport::layer_of(const std::shared_ptr<const Frame>& frame, const Area& area) const {
  if (!frame || frame->image.pixels.empty()) return std::nullopt;
  return Layer{std::shared_ptr<const Image>(frame, &frame->image), area, 0, true,
               document_.scene().world.background == Background::transparent};
}

std::vector<Layer> Viewport::draw(const Area& area) {
  const Area main = terms_.side_by_side() ? quarter_for(Term::sum, area) : area;
  const glm::ivec2 pixels = glm::min(main.size, static_cast<double>(limits::picture_side));
  view_.size = {pixels.x, pixels.y};
  take_mouse(area, main);
  const bool is_pointed_at = ImGui::IsItemHovered() && to_main_ == Vec2(0);
  const Canvas canvas(*ImGui::GetWindowDrawList(), view_.projector(), main);
  ImGui::PushClipRect(im(main.corner), im(main.corner + main.size), true);
  const auto mouse = is_pointed_at ? std::optional(vec(ImGui::GetMousePos())) : std::nullopt;
  draw_aids(main, mouse);
  draw_overlays(canvas, mouse);
  ImGui::PopClipRect();

  std::vector<Layer> layers;
  if (const auto layer = layer_of(view_.frame(), main)) layers.push_back(*layer);
  if (!terms_.side_by_side()) return layers;
  constexpr std::array captions{"Ambient", "+ Diffuse", "+ Specular", "= Sum"};
  for (const Term term : all_terms) {
    const Area quarter = quarter_for(term, area);
    canvas.tag(quarter.corner + Vec2(quarter.size.x / 2, 1.2 * canvas.em), captions.at(static_cast<std::size_t>(term)),
               colors::text);
    if (const auto layer = term == Term::sum ? std::nullopt : layer_of(terms_.frame(term), quarter)) {
      layers.push_back(*layer);
    }
  }
  return layers;
}

}  // namespace raydial::ui
