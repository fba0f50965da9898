// With RAYDIAL_FRAME_LOG set to a file's name, the window writes a line there for each frame that it shows:
// when it began and when it was shown, in milliseconds; the newest request for a picture; and the one on show.
#pragma once

#include <cstdlib>
#include <fstream>

#include "base/stopwatch.hpp"

namespace raydial::app {

class FrameLog {
 public:
  FrameLog() {
    if (const char* file = std::getenv("RAYDIAL_FRAME_LOG")) out_.open(file);
  }

  [[nodiscard]] double now() const { return watch_.milliseconds(); }

  /// `began` is when the frame's input arrived.
  void write(double began, long request, long shown) {
    if (out_.is_open()) out_ << std::fixed << began << ' ' << now() << ' ' << request << ' ' << shown << std::endl;
  }

 private:
  std::ofstream out_;
  Stopwatch watch_;
};

}  // namespace raydial::app
