// The outline of the section's cut. Without it, a cut face seen head on has the same shade as those behind.
#pragma once

#include "background/background_query.hpp"
#include "overlays/canvas.hpp"

namespace raydial::ui {

class CutOutline {
 public:
  CutOutline(Simd simd, const Wake& wake) : query_(find, simd, wake) {}

  /// Draws the newest outline there is, and asks for this scene's.
  void draw(const Canvas& canvas, const Traceable& scene);

  /// For a frame in which it is not drawn, so that it keeps no old scene.
  void forget() { query_.forget(); }

 private:
  using Segments = std::vector<std::array<Vec3, 2>>;

  static Segments find(Inspector& inspector, const Traceable& scene, const Progress& progress);

  BackgroundQuery<Traceable, Segments> query_;
};

}  // namespace raydial::ui
