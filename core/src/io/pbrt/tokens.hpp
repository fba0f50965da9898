// The words, numbers and quoted texts of one pbrt file. Failures throw `Error` with the line.
#pragma once

#include "io/foreign/parameters.hpp"
#include "io/report.hpp"

namespace raydial::io::pbrt {

class Tokens {
 public:
  Tokens(std::string_view text, std::string_view file, const Report& report)
      : rest_(text), place_{file, 1}, report_(report) {}

  /// Of what comes next.
  foreign::Place place();
  bool at_end() { return peek() == '\0'; }
  bool at_text() { return peek() == '"'; }

  std::string_view word();
  std::string text();
  double number();
  Vec3 vector() { return {number(), number(), number()}; }
  Mat4 matrix();
  foreign::Parameters parameters();

 private:
  char peek();
  bool take(char bracket);
  void add_value(foreign::Parameter& parameter);

  std::string_view rest_;
  foreign::Place place_;
  const Report& report_;
  std::size_t count_ = 0;
};

}  // namespace raydial::io::pbrt
