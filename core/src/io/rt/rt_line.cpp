#include "io/rt/rt_line.hpp"

#include "base/text.hpp"

namespace raydial::io {
namespace {

bool is_plain(char c) { return c > ' ' && c < '\x7F'; }

/// The length of the blank that `text` starts with. Text copied from the subject's PDF has no-break spaces.
std::size_t blank_at(std::string_view text) {
  if (text.empty() || is_plain(text[0])) return 0;
  if (std::string_view(" \t\r\v\f\x1A").find(text[0]) != std::string_view::npos) return 1;
  for (const std::string_view wide : {"\xC2\xA0", "\xE2\x80\xAF", "\xE3\x80\x80", "\xEF\xBB\xBF"}) {
    if (text.starts_with(wide)) return wide.size();
  }
  return 0;
}

}  // namespace

std::string_view skip_blanks(std::string_view text) {
  while (const std::size_t length = blank_at(text)) text.remove_prefix(length);
  return text;
}

std::string_view up_to_blank_or(std::string_view marks, std::string_view text) {
  std::size_t end = 0;
  while (end < text.size() && marks.find(text[end]) == std::string_view::npos && blank_at(text.substr(end)) == 0) ++end;
  return text.substr(0, end);
}

RtLine::RtLine(std::string_view text) {
  text = skip_blanks(text.substr(0, std::min(text.find('#'), text.find("//"))));
  end_ = text.data() + text.size();
  while (!text.empty() && size_ < std::ssize(fields_)) {
    std::size_t end = 0;
    std::string_view rest;
    do {
      end = rest.empty() ? 0 : text.size() - rest.size();
      while (end < text.size() && (is_plain(text[end]) || blank_at(text.substr(end)) == 0)) ++end;
      rest = skip_blanks(text.substr(end));
    } while (!rest.empty() && size_ > 0 && (text[end - 1] == ',' || rest[0] == ','));
    fields_[size_++] = text.substr(0, end);
    text = rest;
  }
}

std::optional<Vec3> parse_triple(std::string_view field) {
  Vec3 triple;
  for (int i = 0; i < 3; ++i) {
    const std::size_t comma = i < 2 ? field.find(',') : field.size();
    if (comma == std::string_view::npos) return std::nullopt;
    const auto number = parse_number(trim(skip_blanks(field.substr(0, comma))));
    if (!number) return std::nullopt;
    triple[i] = *number;
    field.remove_prefix(std::min(comma + 1, field.size()));
  }
  return triple;
}

}  // namespace raydial::io
