// One exercise after another: a picture with a hidden mistake, and the student's guesses at it.
#pragma once

#include "compare/exercises/exercise.hpp"
#include "session/live_view.hpp"

namespace raydial::ui {

class Exercises {
 public:
  enum class Scenes { built_in, open };

  Exercises(const Document& document, const LiveView& view, const Hardware& hardware, const Wake& wake)
      : document_(document), view_(view), hardware_(hardware), job_(wake) {}

  /// `folder` holds the built-in scenes.
  void open(const std::filesystem::path& folder);
  void close();
  [[nodiscard]] bool is_open() const { return is_open_; }
  /// To be called several times a second.
  void tick();

  /// The open scene is taken as it is seen now.
  void next(Scenes from);
  /// Until the culprit is named this is a guess, and after that only a look at another suspect.
  void pick(std::size_t suspect);

  [[nodiscard]] Scenes scenes() const { return scenes_; }
  /// Null while it is being drawn, or if it cannot be.
  [[nodiscard]] const std::shared_ptr<const compare::Exercise>& current() const { return current_; }
  /// Why it cannot be. Otherwise empty.
  [[nodiscard]] const std::string& problem() const { return problem_; }
  [[nodiscard]] std::optional<std::size_t> last_pick() const { return last_pick_; }
  [[nodiscard]] bool was_guessed(std::size_t suspect) const { return guesses_.contains(suspect); }
  [[nodiscard]] bool is_solved() const { return current_ && was_guessed(current_->culprit); }

  /// Of the exercises that have had a guess.
  struct Score {
    int tried = 0;
    int right_at_once = 0;
  };
  [[nodiscard]] Score score() const { return score_; }

 private:
  const Document& document_;
  const LiveView& view_;
  Hardware hardware_;
  bool is_open_ = false;
  Scenes scenes_ = Scenes::built_in;
  std::vector<std::filesystem::path> built_in_;  ///< The next is the first.
  std::vector<std::string> seen_;
  Score score_;

  std::shared_ptr<const compare::Exercise> current_;
  std::string problem_;
  std::set<std::size_t> guesses_;
  std::optional<std::size_t> last_pick_;
  Job<compare::Exercise> job_;
};

}  // namespace raydial::ui
