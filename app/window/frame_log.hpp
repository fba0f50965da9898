// With RAYDIAL_FRAME_LOG set to a file's name, the window writes a line there for each frame that it shows:
// when it began and when it was shown, in milliseconds; its picture's width and samples; the newest request for a
// picture; and the one on show.
//
// With RAYDIAL_LANDMARKS set to another, that file tells of the last frame alone. Its first line has the SDL code of
// the key that was last released, and 1 if the frame shows every change. Each further line is a landmark: its left,
// top, width and height, and its name.
#pragma once

#include <cstdlib>
#include <fstream>

#include "session/session.hpp"
#include "widgets/landmarks.hpp"

namespace raydial::app {

class FrameLog {
 public:
  FrameLog() {
    if (const char* file = std::getenv("RAYDIAL_FRAME_LOG")) out_.open(file);
    if (const char* file = std::getenv("RAYDIAL_LANDMARKS")) landmarks_file_ = file;
  }

  [[nodiscard]] bool wants_landmarks() const { return !landmarks_file_.empty(); }
  [[nodiscard]] double now() const { return watch_.milliseconds(); }
  void note_release(int key) { released_ = key; }

  /// `began` is when the frame's input arrived.
  void write(double began, const ui::Session& session, const ui::Landmarks& landmarks) {
    if (wants_landmarks()) write_landmarks(session.editor.is_idle() && !session.editor.has_worked(), landmarks);
    if (!out_.is_open()) return;
    const Frame none;
    const Frame& frame = session.view.frame() ? *session.view.frame() : none;
    out_ << std::fixed << began << ' ' << now() << ' ' << frame.image.size.width << ' ' << frame.samples << ' '
         << session.view.request() << ' ' << frame.request << std::endl;
  }

 private:
  void write_landmarks(bool is_idle, const ui::Landmarks& landmarks) const {
    const std::string draft = landmarks_file_ + ".new";
    std::ofstream file(draft);
    file << released_ << ' ' << is_idle << '\n';
    for (const auto& [name, area] : landmarks.all()) {
      file << area.corner.x << ' ' << area.corner.y << ' ' << area.size.x << ' ' << area.size.y << ' ' << name << '\n';
    }
    file.close();
    std::error_code ignored;
    std::filesystem::rename(draft, landmarks_file_, ignored);
  }

  std::ofstream out_;
  std::string landmarks_file_;
  Stopwatch watch_;
  int released_ = 0;
};

}  // namespace raydial::app
