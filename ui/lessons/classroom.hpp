// The lessons' room. An open lesson takes the place of the picture and the panel, and the document waits untouched.
#pragma once

#include "lessons/syllabus.hpp"
#include "widgets/input.hpp"
#include "widgets/layer.hpp"

namespace raydial::ui {

class Classroom {
 public:
  explicit Classroom(Session& session);
  ~Classroom();

  /// By its place in the syllabus. It is as the student left it.
  void open(int lesson);
  void close() { open_.reset(); }
  [[nodiscard]] std::optional<int> open_lesson() const { return open_; }
  /// Whether a question has been answered on each of its pages.
  [[nodiscard]] bool is_passed(int lesson) const;

  // These are for an open lesson.
  std::vector<Layer> draw_stage(const Area& area);
  void draw_panel();
  void draw_status() const;
  void take_keys(const Input& input);

 private:
  struct Desk;
  struct Room;

  Desk& desk();
  /// On into the next lesson, or back into the one before.
  void turn_page(int by);
  void draw_heading();
  void draw_footer();

  Session& session_;
  std::unique_ptr<Room> room_;  ///< Made for the first lesson that is opened, since it has threads.
  std::optional<int> open_;
};

}  // namespace raydial::ui
