// A question whose answer is one number, and the marking of what a student types.
#pragma once

#include <functional>
#include <optional>
#include <random>
#include <string>
#include <vector>

namespace raydial::ui::lessons {

struct Quiz {
  /// What a common mistake gives, and what to say to it.
  struct Slip {
    double answer = 0;
    std::string reply;
  };

  std::string question;
  double answer = 0;
  double tolerance = 0.006;  ///< Two decimals are enough.
  bool is_angle = false;     ///< Whole turns then make no difference.
  std::vector<Slip> slips;
  std::string hint;     ///< For any other wrong answer.
  std::string working;  ///< The solution.
  /// Sets the lesson to the question's numbers. It may be empty.
  std::function<void()> set_up;
};

struct Mark {
  enum class Kind { right, wrong, unreadable };

  Kind kind = Kind::unreadable;
  std::string reply;
};

/// A number as people write it: with a decimal point or comma, as a fraction, and with or without a degree sign.
std::optional<double> read_answer(std::string_view typed);

Mark mark(const Quiz& quiz, std::string_view typed);

/// Where a question's numbers come from.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  int from(int low, int high) { return std::uniform_int_distribution(low, high)(engine_); }
  /// Of either sign, and never 0.
  int signed_up_to(int most) {
    const int size = from(1, most);
    return from(0, 1) == 0 ? size : -size;
  }

 private:
  std::mt19937 engine_;
};

}  // namespace raydial::ui::lessons
