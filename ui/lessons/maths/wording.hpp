// Numbers as a textbook prints them.
#pragma once

#include <fmt/format.h>

#include "facade/basics.hpp"

namespace raydial::ui::lessons {

/// With no zeros at its end, and a true minus sign.
inline std::string figure(double number, int places = 2) {
  const std::string plain = places > 0 ? decimal_text(number, places) : exact_text(std::round(number));
  return plain.starts_with('-') ? "−" + plain.substr(1) : plain;
}

/// In brackets if it is negative, to stand after an operator.
inline std::string operand(double number) {
  const std::string plain = figure(number);
  return plain.starts_with("−") ? "(" + plain + ")" : plain;
}

/// Its spaces do not break.
inline std::string figures(const Vec3& vector) {
  return fmt::format("({},\u00A0{},\u00A0{})", figure(vector.x), figure(vector.y), figure(vector.z));
}

/// The sum that is their dot product.
inline std::string products(const Vec3& a, const Vec3& b) {
  return fmt::format("{}×{} + {}×{} + {}×{}", figure(a.x), operand(b.x), operand(a.y), operand(b.y), operand(a.z),
                     operand(b.z));
}

}  // namespace raydial::ui::lessons
