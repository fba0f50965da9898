// Writes a `Working` line by line.
#pragma once

#include <map>

#include "inspect/explain.hpp"

namespace raydial::inspect {

class Worksheet {
 public:
  /// Each {name} in the formula stands for the last line with that name. Returns the value.
  template <class Value>
  Value let(std::string_view name, std::string_view formula, const Value& value, std::string_view note = {}) {
    add(name, formula, value, note);
    return value;
  }

  template <class Value>
  Value given(std::string_view name, const Value& value, std::string_view note = {}) {
    return let(name, {}, value, note);
  }

  /// A value that formulas may name, but that is shown elsewhere.
  void know(const std::string& name, const Quantity& value) { known_[name] = {name, value}; }

  /// From now on {name} stands for the line `other`.
  void alias(const std::string& name, const std::string& other) { known_[name] = known_.at(other); }

  /// Takes the place of the last line's note.
  void remark(std::string_view note) { lines.back().note = note; }

  Working lines;

 private:
  void add(std::string_view name, std::string_view formula, const Quantity& value, std::string_view note);

  std::map<std::string, NamedQuantity, std::less<>> known_;
};

/// With so many decimal places, unless it is too large or too small for that.
std::string number_text(double value, int digits);
std::string quantity_text(const Quantity& value, int digits);

std::string formula_with_names(const Equation& equation);
std::string formula_with_values(const Equation& equation, int digits);

/// Each line as its formula and then, after a line break, with its values.
std::vector<Step> narrate_working(const Working& working, int digits);

}  // namespace raydial::inspect
