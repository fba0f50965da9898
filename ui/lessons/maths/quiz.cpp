#include "lessons/maths/quiz.hpp"

#include <algorithm>
#include <cmath>

#include "facade/basics.hpp"

namespace raydial::ui::lessons {
namespace {

void replace_each(std::string& text, std::string_view old, std::string_view with) {
  for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size())) {
    text.replace(at, old.size(), with);
  }
}

}  // namespace

std::optional<double> read_answer(std::string_view typed) {
  std::string plain(typed);
  replace_each(plain, ",", ".");
  replace_each(plain, "−", "-");
  replace_each(plain, "°", "");
  const std::size_t slash = plain.find('/');
  const auto above = parse_number(trim(std::string_view(plain).substr(0, slash)));
  if (slash == std::string::npos) return above;
  const auto below = parse_number(trim(std::string_view(plain).substr(slash + 1)));
  return above && below && *below != 0 ? std::optional(*above / *below) : std::nullopt;
}

Mark mark(const Quiz& quiz, std::string_view typed) {
  const auto given = read_answer(typed);
  if (!given) return {Mark::Kind::unreadable, "Type one number, such as -2, 0.75 or 3/4."};
  const auto fits = [&](double answer) {
    return std::abs(quiz.is_angle ? std::remainder(*given - answer, 360) : *given - answer) <= quiz.tolerance;
  };
  if (fits(quiz.answer)) return {Mark::Kind::right, "Right. " + quiz.working};
  const auto slip = std::ranges::find_if(quiz.slips, fits, &Quiz::Slip::answer);
  if (slip != quiz.slips.end()) return {Mark::Kind::wrong, slip->reply};
  constexpr double rounded_to_one_decimal = 0.05;
  if (std::abs(*given - quiz.answer) <= rounded_to_one_decimal) {
    return {Mark::Kind::wrong, "That is close. Work it out to two decimals."};
  }
  return {Mark::Kind::wrong, (fits(-quiz.answer) ? "Only the sign is wrong. " : "Not yet. ") + quiz.hint};
}

}  // namespace raydial::ui::lessons
