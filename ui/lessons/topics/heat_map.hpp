// What each pixel's ray costs in the BVH, as colours. It is worked out on another thread, coarsely at first.
#pragma once

#include "background/background_query.hpp"
#include "lessons/stage.hpp"

namespace raydial::ui::lessons {

class HeatMap {
 public:
  HeatMap(Simd simd, const Wake& wake) : query_(paint, simd, wake) {}

  /// Covers the stage with it, once there is one.
  void draw(Stage& stage, const Traceable& scene);
  void draw_board(std::size_t shapes) const;

 private:
  struct Request {
    Traceable scene;
    CameraView view;
    int shrink = 1;
    bool operator==(const Request&) const = default;
  };

  struct Heat {
    Request request;
    Raster<int> tests;
    Image image;
    int hottest = 0;  ///< The tests that the last colour stands for.
    int most = 0;
    double mean = 0;
  };

  static std::shared_ptr<const Heat> paint(Inspector& inspector, const Request& request, const Progress& progress);
  void draw_legend(const Stage& stage) const;

  BackgroundQuery<Request, std::shared_ptr<const Heat>> query_;
  std::shared_ptr<const Heat> heat_;
  bool wants_detail_ = false;
};

}  // namespace raydial::ui::lessons
