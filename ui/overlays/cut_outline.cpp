#include "overlays/cut_outline.hpp"

#include "studies/cut_contours.hpp"

namespace raydial::ui {

CutOutline::Segments CutOutline::find(Inspector& inspector, const Traceable& scene, const Progress& progress) {
  Segments all = cut_outline(scene.scene());
  const Segments traced = cut_contours(inspector, scene, progress);
  all.insert(all.end(), traced.begin(), traced.end());
  return all;
}

void CutOutline::draw(const Canvas& canvas, const Traceable& scene) {
  const std::optional<Section>& section = scene.scene().world.section;
  // The outline is drawn over everything, which is right only when seen from the side that is cut away.
  const Projector& eye = canvas.view;
  if (!section ||
      (eye.perspective ? height_above(*section, eye.position) : -glm::dot(eye.forward, section->normal)) <= 0) {
    return query_.forget();
  }
  query_.ask({scene.prepared, nullptr});
  if (const Segments* segments = query_.answer()) canvas.strokes(*segments, IM_COL32(30, 84, 190, 255), 0.9);
}

}  // namespace raydial::ui
