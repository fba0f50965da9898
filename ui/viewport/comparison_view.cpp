#include "viewport/comparison_view.hpp"

#include "overlays/canvas.hpp"
#include "viewport/gallery.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {
namespace {

using Result = std::shared_ptr<const compare::Comparison>;

std::shared_ptr<const Image> part_of(const Result& result, const Image& image) { return {result, &image}; }

std::vector<Exhibit> exhibits_of(const Result& result) {
  std::vector<Exhibit> all{{part_of(result, result->theirs), "Yours"}, {part_of(result, result->ours), "Raydial's"}};
  if (result->verdict == compare::Verdict::unrelated) return all;
  if (!result->findings.empty()) all.push_back({part_of(result, result->fitted), "Raydial's, drawn your way"});
  all.push_back({part_of(result, result->difference), result->findings.empty() ? "The difference" : "What is left"});
  return all;
}

/// A click pins the pixel under it, which has a cross. Returns how far across the picture the mouse is dragging.
std::optional<double> take_clicks(const Canvas& canvas, const CameraView& sight, PinnedPixel& pin) {
  const auto& [corner, extent] = canvas.area();
  ImGui::SetCursorScreenPos(im(corner));
  const bool released = ImGui::InvisibleButton("comparison", im(extent));
  const Vec2 mouse = vec(ImGui::GetMousePos());
  const bool dragged = vec(ImGui::GetMouseDragDelta()) != Vec2(0);
  if (released && !dragged) pin.set(sight, glm::floor(canvas.to_pixel(mouse + 0.5)));
  if (pin.sight() && pin.sight()->size == sight.size) {
    const Vec2 at = corner + (Vec2(pin.pixel()) + 0.5) * (extent.x / sight.size.width);
    for (const Vec2 arm : {Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
      canvas.segment(at + arm * canvas.em * 0.3, at + arm * canvas.em, colors::accent, 1.3);
    }
  }
  if (!ImGui::IsItemActive() || !dragged) return std::nullopt;
  return std::clamp((mouse.x - corner.x) / extent.x, 0.0, 1.0);
}

void draw_wipe_line(const Canvas& canvas, double share) {
  const auto& [corner, extent] = canvas.area();
  const Vec2 top = corner + Vec2(std::floor(extent.x * share), 0);
  canvas.segment(top, top + Vec2(0, extent.y), colors::text);
  canvas.dot(top + Vec2(0, extent.y / 2), 0.45, colors::text);
  canvas.tag(top + Vec2(-2.4, 1) * canvas.em, "Raydial", colors::text);
  canvas.tag(top + Vec2(2, 1) * canvas.em, "Yours", colors::text);
}

}  // namespace

std::vector<Layer> draw_comparison(Comparer& comparer, PinnedPixel& pin, const Scene& scene, const Area& area) {
  const Result result = comparer.result();
  const CameraView sight{scene.camera, result->theirs.size};
  const auto canvas_on = [&](const Area& place) {
    return Canvas(*ImGui::GetWindowDrawList(), {sight.camera, scene.world, sight.size}, place);
  };
  if (comparer.mode == Comparer::Mode::side_by_side) {
    const std::vector<Exhibit> exhibits = exhibits_of(result);
    const std::vector<Area> places = draw_gallery(area, sight.size, exhibits);
    for (std::size_t i = 0; i < places.size(); ++i) {
      const IdScope scope(static_cast<int>(i));
      take_clicks(canvas_on(places[i]), sight, pin);
      landmarks().note_last_item(exhibits[i].caption + " picture");
    }
    return layers_of(exhibits, places);
  }

  const Area place = fitted_in(area, sight.size);
  const Canvas canvas = canvas_on(place);
  fill_around(area, {&place, 1});
  comparer.wipe = take_clicks(canvas, sight, pin).value_or(comparer.wipe);
  if (comparer.mode == Comparer::Mode::difference) return {{part_of(result, result->difference), place}};
  draw_wipe_line(canvas, comparer.wipe);
  return {{part_of(result, result->ours), place}, {part_of(result, result->theirs), place, comparer.wipe}};
}

}  // namespace raydial::ui
