#include "io/points/rows.hpp"

#include <algorithm>
#include <limits>

#include "base/text.hpp"
#include "base/words.hpp"
#include "io/model/model_builder.hpp"
#include "platform/disk.hpp"

namespace raydial::io::points {

bool is_comment(std::string_view line) { return trim(line).starts_with('#') || trim(line).starts_with("//"); }

Dialect Dialect::of(std::string_view text) {
  constexpr std::size_t sample_length = 1 << 16;
  Dialect best;
  std::size_t best_score = 0;
  std::vector<std::string_view> fields;
  // Of two that do equally well the first wins, so "1,5 2,5 3,5" is three numbers.
  for (const char separator : {';', '\t', '|', ' ', ','}) {
    for (const char mark : {'.', ','}) {
      const Dialect dialect{separator, mark};
      std::size_t score = 0;
      platform::for_each_line(text.substr(0, sample_length), [&](std::string_view line, int /*number*/) {
        dialect.split(line, fields);
        const std::size_t numbers = is_comment(line) ? 0 : dialect.count_numbers(fields);
        if (numbers < 3) return;
        const bool is_all_numbers = numbers + static_cast<std::size_t>(std::ranges::count(fields, "")) == fields.size();
        // "1,500" is more likely one and a half than fifteen hundred.
        const auto has_thousands = [&](std::string_view field) {
          return field.find(mark == '.' ? ',' : '.') != field.npos;
        };
        score += (is_all_numbers ? 4 : 2) - (std::ranges::any_of(fields, has_thousands) ? 1 : 0);
      });
      if (score > best_score) std::tie(best, best_score) = std::pair(dialect, score);
    }
  }
  return best;
}

void Dialect::split(std::string_view line, std::vector<std::string_view>& fields) const {
  fields.clear();
  if (separator == ' ') {
    for (std::string_view word = take_word(line); !word.empty() && word[0] != '#'; word = take_word(line)) {
      fields.push_back(without_quotes(word));
    }
    return;
  }
  bool is_quoted = false;
  for (std::size_t start = 0, at = 0; at <= line.size(); ++at) {
    if (at < line.size() && line[at] == '"') is_quoted = !is_quoted;
    if (at < line.size() && (is_quoted || line[at] != separator)) continue;
    fields.push_back(trim(without_quotes(trim(line.substr(start, at - start)))));
    start = at + 1;
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
}

std::optional<double> Dialect::number(std::string_view field) const {
  constexpr std::size_t longest = 400;
  if (decimal_mark == '.' || field.find_first_of(".,") == std::string_view::npos) {
    if (const auto plain = parse_number(field)) return plain;
  }
  if (field.empty() || field.size() > longest || field.back() == ',') return std::nullopt;
  if (is_non_number(field) || field == "#N/A") return std::numeric_limits<double>::quiet_NaN();
  // A mark between thousands has three digits after it, and comes before the decimal one.
  std::string text;
  const auto are_three_digits = [](std::string_view rest) {
    return std::min(rest.find_first_not_of("0123456789"), rest.size()) == 3;
  };
  const std::array<std::string_view, 5> group_marks{decimal_mark == '.' ? "," : ".", "'", " ", "\u00A0", "\u202F"};
  constexpr std::string_view minus = "\u2212";
  if (field.starts_with(minus)) {
    text = "-";
    field.remove_prefix(minus.size());
  }
  for (bool is_whole = true; !field.empty();) {
    const auto* mark = std::ranges::find_if(group_marks, [&](std::string_view own) { return field.starts_with(own); });
    if (mark != group_marks.end()) {
      field.remove_prefix(mark->size());
      if (!is_whole || text.empty() || text == "0" || text == "-0" || !are_three_digits(field)) return std::nullopt;
    }
    is_whole = is_whole && field[0] != decimal_mark;
    text += field[0] == decimal_mark ? '.' : field[0];
    field.remove_prefix(1);
  }
  return parse_number(text);
}

std::size_t Dialect::count_numbers(const std::vector<std::string_view>& fields) const {
  return static_cast<std::size_t>(
      std::ranges::count_if(fields, [&](std::string_view field) { return number(field).has_value(); }));
}

}  // namespace raydial::io::points
