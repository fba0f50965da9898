#include "io/pbrt/tokens.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/words.hpp"

namespace raydial::io::pbrt {

char Tokens::peek() {
  for (bool in_comment = false; !rest_.empty(); rest_.remove_prefix(1)) {
    const char next = rest_.front();
    if (next == '\n' || (next == '\r' && !rest_.starts_with("\r\n"))) {
      ++place_.line;
      in_comment = false;
    } else if (next == '#') {
      in_comment = true;
    } else if (!in_comment && !is_blank(next) && next != '\0') {
      return next;
    }
  }
  return '\0';
}

foreign::Place Tokens::place() {
  peek();
  return place_;
}

bool Tokens::take(char bracket) {
  if (peek() != bracket) return false;
  rest_.remove_prefix(1);
  return true;
}

std::string_view Tokens::word() {
  report_.keep_going(++count_);
  const foreign::Place before = place_;
  if (at_end()) before.fail("the file is cut short in the middle of a directive");
  const auto ends_word = [](char c) { return is_blank(c) || c == '"' || c == '[' || c == ']' || c == '#'; };
  const std::string_view word(rest_.begin(), std::find_if(rest_.begin() + 1, rest_.end(), ends_word));
  rest_.remove_prefix(word.size());
  return word;
}

std::string Tokens::text() {
  if (!at_text()) place().fail("expected a text in quotes, not " + in_quotes(word()));
  std::string text;
  for (std::size_t i = 1; i < rest_.size() && rest_[i] != '\n'; ++i) {
    if (rest_[i] == '"') {
      rest_.remove_prefix(i + 1);
      return text;
    }
    // Any other backslash is more likely a folder's on Windows than an escape.
    if (rest_.substr(i).starts_with("\\\"") || rest_.substr(i).starts_with("\\\\")) ++i;
    text += rest_[i];
  }
  place_.fail("a text has no closing quote");
}

double Tokens::number() {
  const std::string_view found = word();
  const auto value = parse_number(found);
  if (!value) place_.fail("expected a number, not " + in_quotes(found));
  return *value;
}

Mat4 Tokens::matrix() {
  const bool has_brackets = take('[');
  Mat4 matrix;
  for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = number();
  if (has_brackets && !take(']')) place_.fail("a matrix must be 16 numbers");
  return matrix;
}

void Tokens::add_value(foreign::Parameter& parameter) {
  if (at_text()) {
    parameter.words.push_back(text());
  } else if (parameter.type == "bool") {
    parameter.words.emplace_back(word());
  } else {
    parameter.numbers.push_back(number());
  }
}

foreign::Parameters Tokens::parameters() {
  foreign::Parameters all;
  while (at_text()) {
    foreign::Parameter parameter{.place = place_};
    const std::string declaration = text();
    std::string_view words = declaration;
    parameter.type = take_word(words);
    parameter.name = take_word(words);
    if (parameter.name.empty()) {
      parameter.place.fail(in_quotes(declaration) + " must be a type and a name, such as \"float fov\"");
    }
    if (take('[')) {
      while (!take(']')) add_value(parameter);
    } else {
      add_value(parameter);
    }
    all.add(std::move(parameter));
  }
  return all;
}

}  // namespace raydial::io::pbrt
