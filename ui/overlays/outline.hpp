// The outline of the selected object, traced beside the picture so that the picture itself stays clean.
#pragma once

#include "background/background_query.hpp"
#include "document/document.hpp"
#include "overlays/canvas.hpp"

namespace raydial::ui {

class Outline {
 public:
  struct Subject {
    Traceable scene;
    std::shared_ptr<const Layout> layout;  ///< Of as many objects as the scene has.
    CameraView sight;
    int object = 0;
    int part = -1;
    bool at_rest = false;     ///< It is then worth tracing at full size.
    std::vector<int> others;  ///< That are selected with it.
    bool operator==(const Subject&) const = default;
  };

  Outline(Simd simd, const Wake& wake) : query_(trace, simd, wake) {}

  /// Draws the newest outline there is, and asks for this one.
  void draw(const Canvas& canvas, const Subject& subject);

  /// For a frame in which it is not drawn, so that it keeps no old scene.
  void forget() { query_.forget(); }

 private:
  struct Traced {
    int object = 0;
    Size size;
    std::vector<Region> runs;
  };

  static Traced trace(Inspector& inspector, const Subject& subject, const Progress& progress);
  static Traced trace_edges(Inspector& inspector, const Subject& subject,
                            std::span<const placement::Placement> placements, const std::vector<bool>& chosen);

  BackgroundQuery<Subject, Traced> query_;
};

}  // namespace raydial::ui
