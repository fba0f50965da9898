// The question at the foot of a lesson's page.
#pragma once

#include "lessons/maths/quiz.hpp"

namespace raydial::ui::lessons {

class QuizCard {
 public:
  /// `ask` is called whenever a new question is needed.
  void draw(const std::function<Quiz()>& ask);

  /// Whether any of its questions has been answered rightly, before the solution was shown.
  [[nodiscard]] bool is_passed() const { return is_passed_; }

 private:
  void check(const Quiz& quiz);

  std::optional<Quiz> quiz_;
  std::string typed_;
  std::optional<Mark> mark_;
  bool is_revealed_ = false;
  bool is_passed_ = false;
};

}  // namespace raydial::ui::lessons
