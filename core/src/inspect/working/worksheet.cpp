#include "inspect/working/worksheet.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace raydial::inspect {
namespace {

std::string filled_in(const Equation& equation, const auto& text_of) {
  std::string text = equation.formula;
  for (const NamedQuantity& argument : equation.arguments) text.replace(text.find("{}"), 2, text_of(argument));
  return text;
}

}  // namespace

void Worksheet::add(std::string_view name, std::string_view formula, const Quantity& value, std::string_view note) {
  Equation line{{std::string(name), value}, {}, {}, std::string(note)};
  for (std::size_t open = formula.find('{'); open != std::string_view::npos; open = formula.find('{')) {
    const std::size_t close = formula.find('}');
    line.arguments.push_back(known_.at(std::string(formula.substr(open + 1, close - open - 1))));
    line.formula.append(formula.substr(0, open)).append("{}");
    formula.remove_prefix(close + 1);
  }
  line.formula += formula;
  know(line.name, value);
  lines.push_back(std::move(line));
}

const Equation* find_line(const Working& working, std::string_view name) {
  const auto found = std::ranges::find(working.rbegin(), working.rend(), name, &Equation::name);
  return found == working.rend() ? nullptr : &*found;
}

std::string number_text(double value, int digits) {
  if (std::abs(value) >= 1e7 || (std::abs(value) < std::pow(10.0, 1 - digits) && std::abs(value) > 1e-6)) {
    return fmt::format("{:.2g}", value);
  }
  return decimal_text(value, digits);
}

std::string quantity_text(const Quantity& value, int digits) {
  if (const double* number = std::get_if<double>(&value)) return number_text(*number, digits);
  if (const Vec3* v = std::get_if<Vec3>(&value)) {
    return fmt::format("({}, {}, {})", number_text(v->x, digits), number_text(v->y, digits), number_text(v->z, digits));
  }
  const Mat3 rows = glm::transpose(std::get<Mat3>(value));
  return fmt::format("[{}, {}, {}]", quantity_text(rows[0], digits), quantity_text(rows[1], digits),
                     quantity_text(rows[2], digits));
}

std::string formula_with_names(const Equation& equation) {
  return filled_in(equation, [](const NamedQuantity& argument) { return argument.name; });
}

std::string formula_with_values(const Equation& equation, int digits) {
  return filled_in(equation, [&](const NamedQuantity& argument) {
    // A matrix would hide the rest of the line.
    if (std::holds_alternative<Mat3>(argument.value)) return argument.name;
    const std::string text = quantity_text(argument.value, digits);
    return text.starts_with('-') ? "(" + text + ")" : text;
  });
}

std::vector<Step> narrate_working(const Working& working, int digits) {
  std::vector<Step> steps;
  for (const Equation& line : working) {
    std::string text = "= " + quantity_text(line.value, digits);
    if (line.formula == "{}") {
      text = fmt::format("= {} {}", formula_with_names(line), text);
    } else if (!line.formula.empty()) {
      text = fmt::format("= {}\n= {} {}", formula_with_names(line), formula_with_values(line, digits), text);
    }
    steps.push_back({line.name, line.note.empty() ? text : fmt::format("{}  ({})", text, line.note)});
  }
  return steps;
}

}  // namespace raydial::inspect
