#include "io/rt/rt_fields.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/words.hpp"
#include "io/rt/rt_extras.hpp"

namespace raydial::io {
namespace {

/// The old subject also shows a cylinder like this.
constexpr std::string_view color_first_tube = "Position Axis R,G,B diameter height";

constexpr bool is_triple(std::string_view field_name) { return field_name[0] < 'a'; }
constexpr std::size_t numbers_in(std::string_view field_name) { return is_triple(field_name) ? 3 : 1; }

std::size_t numbers_in_all(std::string_view field_names) {
  std::size_t count = 0;
  while (!field_names.empty()) count += numbers_in(take_word(field_names));
  return count;
}

bool may_lack_color(const Grammar& grammar, std::string_view in_its_place) {
  if (grammar.element == Element::light) return in_its_place.empty() || in_its_place[0] > '9';
  return is_object(grammar.element) && !in_its_place.empty() && (in_its_place[0] > '9' || in_its_place[0] == '.') &&
         starts_with_colors_of_its_own(in_its_place);
}

schema::Complaint bad_field(const Grammar& grammar, std::string_view name, std::string_view field, bool too_large) {
  const std::string what = name == "R,G,B" ? "colour" : lower_case(name);
  std::string cause = fmt::format("'{}' lacks its {}", grammar.name, what);
  if (!field.empty()) {
    const std::string_view form = too_large         ? "within 1e12"
                                  : is_triple(name) ? "three numbers with commas between them"
                                                    : "one number";
    cause = fmt::format("the {} of '{}' must be {}, not {}", what, grammar.name, form, in_quotes(field));
  }
  std::string hint = fmt::format("expected: {} {}", grammar.name, lower_case(grammar.fields));
  const auto commas = std::ranges::count(field, ',');
  if (is_triple(name) ? commas > 2 : commas == 1) hint += "; decimals take a point, not a comma";
  return {cause, hint};
}

std::variant<RtFields, schema::Complaint> read_as_written(const Grammar& grammar, const RtLine& line) {
  const bool color_first = grammar.element == Element::cylinder && line[3].find(',') != std::string_view::npos &&
                           parse_triple(line[3]) && line[5].find(',') == std::string_view::npos;
  std::string_view wanted = color_first ? color_first_tube : grammar.fields;
  RtFields fields;
  int next = 1;
  for (int triples = 0, numbers = 0; !wanted.empty(); ++next) {
    const std::string_view name = take_word(wanted);
    std::string_view field = line[next];
    // A checker's second colour may hang on to the first, as in 255,0,0|0,0,255.
    if (const std::size_t bar = wanted.empty() && is_object(grammar.element) ? field.find('|') : field.size();
        bar < field.size()) {
      fields.extras = line.from(next).substr(bar);
      field = field.substr(0, bar);
    }
    fields.lacks_color = wanted.empty() && is_triple(name) && may_lack_color(grammar, line.from(next));
    fields.lacks_fov = wanted.empty() && grammar.element == Element::camera && field.empty();
    if (fields.lacks_color || fields.lacks_fov) break;
    const auto number = is_triple(name) ? std::nullopt : parse_number(field);
    const auto value = is_triple(name) ? parse_triple(field) : number ? std::optional(Vec3(*number)) : std::nullopt;
    if (!value || std::max({std::abs(value->x), std::abs(value->y), std::abs(value->z)}) > limits::magnitude) {
      return bad_field(grammar, name, field, value.has_value());
    }
    if (is_triple(name)) fields.triples[triples++] = *value;
    if (!is_triple(name)) fields.numbers[numbers++] = value->x;
  }
  if (fields.extras.empty()) fields.extras = line.from(next);
  return fields;
}

struct LooseNumber {
  double value;
  bool joined;  ///< To the one before it, by a comma with no blank.
  std::string_view rest;
};

/// The numbers at the start of the text, whatever separates them. None if one of them is malformed or missing.
std::vector<LooseNumber> loose_numbers(std::string_view text) {
  std::vector<LooseNumber> numbers;
  for (bool joined = false; !text.empty();) {
    const std::string_view word = up_to_blank_or(",", text);
    const auto value = parse_number(word);
    if (!value && !joined && !word.empty() && (word[0] > '9' || starts_with_colors_of_its_own(text))) break;
    if (!value || std::abs(*value) > limits::magnitude) return {};
    const std::string_view after = text.substr(word.size());
    text = skip_blanks(after);
    if (text.starts_with(',')) text = skip_blanks(text.substr(1));
    numbers.push_back({*value, joined, text});
    joined = after.starts_with(',') && after.size() == text.size() + 1;
  }
  return numbers;
}

/// Shares the numbers out. Those that commas join must lie within one field or fill whole fields: otherwise a number is
/// missing or has a decimal comma. More may follow if they are expected, or if the commas alone mark every field.
std::optional<RtFields> share_out(std::span<const LooseNumber> numbers, std::string_view wanted, std::size_t expected) {
  const std::size_t needed = numbers_in_all(wanted);
  if (numbers.size() < needed) return std::nullopt;
  RtFields fields{.extras = numbers[needed - 1].rest, .odd_separators = true};
  const auto joined = [&](std::size_t i) { return i < numbers.size() && numbers[i].joined; };
  bool all_marked = true;
  for (std::size_t at = 0, triples = 0, singles = 0; !wanted.empty();) {
    const std::size_t count = numbers_in(take_word(wanted));
    const bool is_whole = count == 1 || (joined(at + 1) && joined(at + 2));
    const bool touches_another = joined(at) || joined(at + count);
    if (touches_another && !is_whole) return std::nullopt;
    all_marked = all_marked && is_whole && !touches_another;
    if (count == 1) fields.numbers[singles++] = numbers[at].value;
    if (count == 3) fields.triples[triples++] = {numbers[at].value, numbers[at + 1].value, numbers[at + 2].value};
    at += count;
  }
  if (all_marked || numbers.size() == needed || numbers.size() == needed + expected) return fields;
  return std::nullopt;
}

}  // namespace

std::variant<RtFields, schema::Complaint> read_fields(const Grammar& grammar, const RtLine& line,
                                                      std::size_t bare_numbers) {
  auto reading = read_as_written(grammar, line);
  auto* complaint = std::get_if<schema::Complaint>(&reading);
  if (complaint == nullptr) return reading;
  const std::vector<LooseNumber> numbers = loose_numbers(line.from(1));
  auto fields = share_out(numbers, grammar.fields, bare_numbers);
  if (!fields && grammar.element == Element::cylinder) fields = share_out(numbers, color_first_tube, bare_numbers);
  if (!fields && grammar.element == Element::light && numbers.size() == 4) {
    fields = share_out(numbers, "Position ratio", 0);
  }
  if (fields) return *fields;
  const std::size_t needed = numbers_in_all(grammar.fields);
  if (numbers.size() > 1 && numbers.size() != needed) {
    complaint->hint +=
        fmt::format("; the line has {} numbers, and '{}' takes {}", numbers.size(), grammar.name, needed);
    if (numbers.size() > needed && is_object(grammar.element)) {
      complaint->hint += ", unless rt.extras says what those after the colour mean";
    }
  }
  return reading;
}

std::string tidy_line(const Grammar& grammar, const RtFields& fields) {
  std::string line(grammar.name);
  std::string_view wanted = grammar.fields;
  for (std::size_t triples = 0, numbers = 0; !wanted.empty();) {
    const Vec3& triple = fields.triples[triples];
    const bool takes_triple = is_triple(take_word(wanted));
    line += takes_triple ? fmt::format(" {},{},{}", triple.x, triple.y, triple.z)
                         : fmt::format(" {}", fields.numbers[numbers]);
    ++(takes_triple ? triples : numbers);
  }
  return line;
}

}  // namespace raydial::io
