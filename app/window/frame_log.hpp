// With RAYDIAL_FRAME_LOG set to a file's name, the window writes a line there for each frame that it shows:
// when it began and when it was shown, in milliseconds; its picture's width and samples; the newest request for a
// picture; and the one on show.
#pragma once

#include <cstdlib>
#include <fstream>
#include <raydial/render.hpp>

#include "base/stopwatch.hpp"

namespace raydial::app {

class FrameLog {
 public:
  FrameLog() {
    if (const char* file = std::getenv("RAYDIAL_FRAME_LOG")) out_.open(file);
  }

  [[nodiscard]] double now() const { return watch_.milliseconds(); }

  /// `began` is when the frame's input arrived.
  void write(double began, long request, const Frame* shown) {
    if (!out_.is_open()) return;
    const Frame none;
    const Frame& frame = shown != nullptr ? *shown : none;
    out_ << std::fixed << began << ' ' << now() << ' ' << frame.image.size.width << ' ' << frame.samples << ' '
         << request << ' ' << frame.request << std::endl;
  }

 private:
  std::ofstream out_;
  Stopwatch watch_;
};

}  // namespace raydial::app
