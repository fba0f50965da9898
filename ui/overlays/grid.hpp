// A grid on the ground under the scene, with its scale. It is drawn beside the picture, which stays clean.
#pragma once

#include "background/background_query.hpp"
#include "document/document.hpp"
#include "overlays/canvas.hpp"

namespace raydial::ui {

class Grid {
 public:
  struct Subject {
    Traceable scene;
    CameraView sight;
    bool at_rest = false;  ///< It is then worth tracing at full size.
    bool operator==(const Subject&) const = default;
  };

  Grid(Simd simd, const Wake& wake) : query_(trace, simd, wake) {}

  void draw(const Canvas& canvas, const Document& document, const Subject& subject);

  /// For a frame in which it is not drawn, so that it keeps no old scene.
  void forget() { query_.forget(); }

 private:
  /// Which object covers each pixel.
  static Raster<int> trace(Inspector& inspector, const Subject& subject, const Progress& progress);

  BackgroundQuery<Subject, Raster<int>> query_;
};

}  // namespace raydial::ui
