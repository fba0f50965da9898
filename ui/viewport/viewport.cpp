#include "viewport/viewport.hpp"

#include "document/selection.hpp"
#include "facade/basics.hpp"
#include "overlays/axis_marker.hpp"
#include "overlays/guides.hpp"
#include "overlays/tour_view.hpp"
#include "viewport/comparison_view.hpp"
#include "viewport/exercise_view.hpp"
#include "viewport/export_frame.hpp"
#include "viewport/walk_switch.hpp"
#include "widgets/theme.hpp"

namespace raydial::ui {
namespace {

bool is_at_rest(const Frame& frame) { return frame.samples > 1 || frame.finished; }

/// Two by two, so that each has the shape of the whole.
Area quarter_for(Term term, const Area& whole) {
  const Vec2 size = glm::max(glm::floor(whole.size / 2.0) - 1.0, 1.0);
  const auto index = static_cast<int>(term);
  return {whole.corner + Vec2(glm::ivec2(index % 2, index / 2)) * (whole.size - size), size};
}

}  // namespace

Viewport::Viewport(Session& session, Studies& studies, Toolbox& tools)
    : steering(session, studies, tools),
      session_(session),
      studies_(studies),
      tools_(tools),
      outline_(session.hardware.simd, session.wake),
      grid_(session.hardware.simd, session.wake),
      cut_outline_(session.hardware.simd, session.wake) {}

/// These may be many lines, so they have a draw list of their own, under the others.
void Viewport::draw_aids(const Area& area) {
  const LiveView& view = session_.view;
  const Modes& modes = session_.modes;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const Canvas canvas(list, view.projector(), area);
  list.PushClipRect(im(area.corner), im(area.corner + area.size));
  session_.messages.guard([&] {
    const auto scene = view.traceable();
    scene&& modes.shows_markers ? cut_outline_.draw(canvas, *scene) : cut_outline_.forget();
    const Measurements* metrics =
        modes.shows_open_edges && !session_.playback.playing ? studies_.measurer.metrics() : nullptr;
    if (metrics != nullptr) canvas.strokes(metrics->listed_edges, IM_COL32(255, 40, 40, 255), 1.3);
    if (!scene || !modes.shows_grid) return grid_.forget();
    grid_.draw(canvas, session_.document, {*scene, {view.eye(), view.size}, is_at_rest(*view.frame())});
  });
  list.PopClipRect();
}

void Viewport::draw_overlays(const Canvas& canvas) {
  const Document& document = session_.document;
  const Modes& modes = session_.modes;
  LiveView& view = session_.view;
  const auto mouse = steering.pointed();
  const auto scene = view.traceable();
  if (scene && modes.shows_markers && !modes.shows_open_edges && document.selection.object() >= 0) {
    outline_.draw(canvas, {*scene,
                           document.contents().layout,
                           {view.eye(), view.size},
                           document.selection.index,
                           chosen_part(document, document.selection),
                           is_at_rest(*view.frame()),
                           document.selection.others});
  } else {
    outline_.forget();
  }
  if (modes.shows_markers && session_.playback.shown && !session_.walk.is_on()) {
    draw_camera_path(canvas, document.scene());
  }
  const Pointer pointer{canvas, mouse.value_or(Vec2(0)), ImGui::GetIO().KeyCtrl};
  tools_.active().draw(canvas, mouse ? &pointer : nullptr);
  if (modes.shows_markers && !studies_.terms.side_by_side()) draw_axis_marker(canvas, mouse);
  if (const inspect::Explanation* explanation = studies_.pin.explanation()) {
    draw_rays(canvas, *explanation, document.selection.light(), document.layout().subject.radius());
  }
  if (studies_.tour.is_open()) draw_tour(canvas, studies_.tour, view, mouse);
  if (const auto framed = framed_size()) {
    if (modes.shows_markers) draw_export_frame(canvas, *framed);
  } else if (modes.export_size && !view.outside) {
    draw_crop(canvas, {view.camera, document.scene().world, *modes.export_size});
  }
}

std::optional<Layer> Viewport::layer_of(const std::shared_ptr<const Frame>& frame, const Area& area) const {
  if (!frame || frame->image.pixels.empty()) return std::nullopt;
  return Layer{std::shared_ptr<const Image>(frame, &frame->image), area, 0, true,
               session_.document.scene().world.background == Background::transparent};
}

std::optional<Size> Viewport::framed_size() const {
  if (!session_.modes.shows_frame || session_.view.outside || studies_.terms.side_by_side()) return std::nullopt;
  return session_.modes.export_size.value_or(session_.document.scene().render.size);
}

std::vector<Layer> Viewport::draw(const Area& room) {
  if (studies_.exercises.is_open()) return draw_exercise(studies_.exercises, room);
  if (studies_.comparer.fills_view()) {
    return draw_comparison(studies_.comparer, studies_.pin, session_.document.scene(), room);
  }
  const auto framed = framed_size();
  const Area area = framed ? export_frame_in(room, *framed) : room;
  ImGui::SetCursorScreenPos(im(area.corner));
  const Area main = studies_.terms.side_by_side() ? quarter_for(Term::sum, area) : area;
  const glm::ivec2 pixels = glm::min(main.size, static_cast<double>(limits::picture_side));
  session_.view.size = {pixels.x, pixels.y};
  steering.take_mouse(area, main);
  const Canvas canvas(*ImGui::GetWindowDrawList(), session_.view.projector(), main);
  ImGui::PushClipRect(im(main.corner), im(main.corner + main.size), true);
  draw_aids(main);
  session_.messages.guard([&] { draw_overlays(canvas); });
  ImGui::PopClipRect();
  if (session_.walk.is_offered() && session_.modes.shows_markers) draw_walk_switch(session_.walk, room);

  std::vector<Layer> layers;
  if (auto layer = layer_of(session_.view.frame(), main)) {
    if (const auto behind = layer->has_alpha ? studies_.photograph.fitted_to(session_.view.size) : nullptr) {
      layers.push_back({behind, main});
      layer->lies_on_last = true;
    }
    layers.push_back(*layer);
  }
  if (!studies_.terms.side_by_side()) return layers;
  constexpr std::array captions{"Ambient", "+ Diffuse", "+ Specular", "= Sum"};
  for (const Term term : all_terms) {
    const Area quarter = quarter_for(term, area);
    canvas.tag(quarter.corner + Vec2(quarter.size.x / 2, 1.2 * canvas.em), captions.at(static_cast<std::size_t>(term)),
               colors::text);
    if (const auto layer = term == Term::sum ? std::nullopt : layer_of(studies_.terms.frame(term), quarter)) {
      layers.push_back(*layer);
    }
  }
  return layers;
}

}  // namespace raydial::ui
