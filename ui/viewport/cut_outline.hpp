// The outline of the section's cut. Seen squarely, a cut face has the very shade of the faces behind it.
#pragma once

#include "document/enquiry.hpp"
#include "widgets/canvas.hpp"

namespace raydial::ui {

class CutOutline {
 public:
  CutOutline(Simd simd, const Wake& wake) : enquiry_(find, simd, wake) {}

  /// Draws the newest outline there is, and asks for this scene's.
  void draw(const Canvas& canvas, const Traceable& scene);

 private:
  using Segments = std::vector<std::array<Vec3, 2>>;

  static Segments find(Inspector& inspector, const Traceable& scene, const Progress& progress);

  Enquiry<Traceable, Segments> enquiry_;
};

}  // namespace raydial::ui
