#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

namespace raydial {
namespace {

constexpr std::size_t longest_quote = 60;

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string capitalised(std::string_view text) {
  std::string words(text);
  if (!words.empty() && words[0] >= 'a' && words[0] <= 'z') words[0] = static_cast<char>(words[0] - 'a' + 'A');
  return words;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::string exact_text(double number) { return fmt::format("{}", number + 0.0); }  // Adding 0 turns -0 into 0.

std::string exact_text(const Vec3& vector, std::string_view separator) {
  return fmt::format("{1}{0}{2}{0}{3}", separator, exact_text(vector.x), exact_text(vector.y), exact_text(vector.z));
}

std::string decimal_text(double number, int places) {
  std::string text = fmt::format("{:.{}f}", number, places);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text == "-0" ? "0" : text;
}

std::string in_quotes(std::string_view text) {
  const std::string escaped = fmt::format("{:?}", text.substr(0, longest_quote));
  return fmt::format("'{}{}'", escaped.substr(1, escaped.size() - 2), text.size() > longest_quote ? "..." : "");
}

std::string suggest(std::string_view typed, std::span<const std::string_view> known) {
  if (known.empty()) return {};
  const std::string word = lower_case(typed.substr(0, longest_quote));
  const auto distance = [&](std::string_view candidate) { return edit_distance(word, lower_case(candidate)); };
  const std::string_view nearest = std::ranges::min(known, {}, distance);
  if (known.size() > 24 || distance(nearest) <= (std::max(word.size(), nearest.size()) + 1) / 2) {
    return fmt::format("did you mean {}?", in_quotes(nearest));
  }
  return fmt::format("expected one of: {}", fmt::join(known, ", "));
}

std::string duration_text(double seconds) {
  const auto whole = static_cast<long>(std::ceil(std::clamp(seconds, 0.0, 1e9)));
  if (whole < 60) return fmt::format("{} s", whole);
  return whole < 3600 ? fmt::format("{} min {:02} s", whole / 60, whole % 60)
                      : fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace raydial
