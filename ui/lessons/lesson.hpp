// What a lesson must have. Each is a file in `topics`, and a row in `syllabus.cpp`.
#pragma once

#include "lessons/maths/quiz.hpp"
#include "lessons/stage.hpp"

namespace raydial::ui::lessons {

struct Page {
  const char* name;
  const char* idea;  ///< In a few lines.
  const char* task;  ///< What to try.
};

class Lesson {
 public:
  virtual ~Lesson() = default;

  [[nodiscard]] virtual std::span<const Page> pages() const = 0;
  /// The eye goes there whenever this changes.
  [[nodiscard]] virtual Viewpoint viewpoint() const = 0;
  /// What is ray traced. It is asked for in every frame.
  [[nodiscard]] virtual std::shared_ptr<const Scene> scene() const = 0;
  /// Draws over the picture, and takes the mouse.
  virtual void draw(Stage& stage) = 0;
  /// The controls and the numbers in the panel.
  virtual void draw_board() = 0;
  virtual Quiz ask(Dice& dice) = 0;

  int page = 0;
};

}  // namespace raydial::ui::lessons
