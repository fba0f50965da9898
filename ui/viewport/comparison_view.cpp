#include "viewport/comparison_view.hpp"

#include "overlays/canvas.hpp"
#include "widgets/theme.hpp"

namespace raydial::ui {

std::vector<Layer> draw_comparison(Comparer& comparer, PinnedPixel& pin, const Scene& scene, const Area& area) {
  const auto result = comparer.result();
  const Size size = result->theirs.size;
  const Vec2 pixels(size.width, size.height);
  const double zoom = std::min(area.size.x / pixels.x, area.size.y / pixels.y);
  const Area fitted{glm::floor(area.corner + (area.size - pixels * zoom) / 2.0),
                    glm::max(glm::floor(pixels * zoom), 1.0)};
  const Camera camera = scene.camera;
  const Canvas canvas(*ImGui::GetWindowDrawList(), {camera, scene.world, size}, fitted);

  // The pictures lie under all that Dear ImGui draws, so only the bars beside them are filled.
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Vec2 end = area.corner + area.size;
  const Vec2 fitted_end = fitted.corner + fitted.size;
  list.AddRectFilled(im(area.corner), im({fitted.corner.x, end.y}), colors::backdrop);
  list.AddRectFilled(im(area.corner), im({end.x, fitted.corner.y}), colors::backdrop);
  list.AddRectFilled(im({fitted_end.x, area.corner.y}), im(end), colors::backdrop);
  list.AddRectFilled(im({area.corner.x, fitted_end.y}), im(end), colors::backdrop);

  ImGui::SetCursorScreenPos(im(fitted.corner));
  const bool released = ImGui::InvisibleButton("comparison", im(fitted.size));
  const Vec2 mouse = vec(ImGui::GetMousePos());
  const bool dragged = vec(ImGui::GetMouseDragDelta()) != Vec2(0);
  if (ImGui::IsItemActive() && dragged) {
    comparer.wipe = std::clamp((mouse.x - fitted.corner.x) / fitted.size.x, 0.0, 1.0);
  }
  if (released && !dragged) pin.set({camera, size}, glm::floor(canvas.to_pixel(mouse + 0.5)));

  const bool wipes = comparer.mode == Comparer::Mode::wipe;
  if (wipes) {
    const Vec2 top = fitted.corner + Vec2(std::floor(fitted.size.x * comparer.wipe), 0);
    canvas.segment(top, top + Vec2(0, fitted.size.y), colors::text);
    canvas.dot(top + Vec2(0, fitted.size.y / 2), 0.45, colors::text);
    canvas.tag(top + Vec2(-2.4, 1) * canvas.em, "Raydial", colors::text);
    canvas.tag(top + Vec2(2, 1) * canvas.em, "Yours", colors::text);
  }
  if (pin.sight() && pin.sight()->size == size) {
    const Vec2 at = fitted.corner + (Vec2(pin.pixel()) + 0.5) * zoom;
    for (const Vec2 arm : {Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
      canvas.segment(at + arm * canvas.em * 0.3, at + arm * canvas.em, colors::accent, 1.3);
    }
  }
  const auto part = [&](const Image& image) { return std::shared_ptr<const Image>(result, &image); };
  if (!wipes) return {{part(result->difference), fitted}};
  return {{part(result->ours), fitted}, {part(result->theirs), fitted, comparer.wipe}};
}

}  // namespace raydial::ui
