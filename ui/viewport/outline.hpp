// The outline of the selected object, traced beside the picture so that the picture itself stays clean.
#pragma once

#include "analysis/inspector.hpp"
#include "document/job.hpp"
#include "viewport/canvas.hpp"

namespace raydial::ui {

class Outline {
 public:
  struct Subject {
    std::shared_ptr<const PreparedScene> prepared;
    Camera camera;
    Size size;
    int object = -1;
    bool at_rest = false;  ///< It is then worth tracing at full size.
    bool operator==(const Subject&) const = default;
  };

  explicit Outline(std::function<void()> wake) : job_(std::move(wake)) {}

  /// Draws the newest outline there is, and asks for this one.
  void draw(ImDrawList& list, const Area& area, const Subject& subject);

 private:
  struct Traced {
    int object = -1;
    Size size;
    std::vector<Region> runs;
  };

  static Traced trace(Inspector& inspector, const Subject& subject);

  Inspector inspector_{{.threads = 1}};
  Subject asked_;
  Traced traced_;
  Job<Traced> job_;
};

}  // namespace raydial::ui
