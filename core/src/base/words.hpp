// Takes a line of a text format apart.
#pragma once

#include <string_view>

namespace raydial {

constexpr bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

/// Takes the first word off the text. It is empty if there is none.
constexpr std::string_view take_word(std::string_view& text) {
  const char* start = text.data();
  const char* const end = start + text.size();
  while (start != end && is_blank(*start)) ++start;
  const char* stop = start;
  while (stop != end && !is_blank(*stop)) ++stop;
  text = {stop, end};
  return {start, stop};
}

constexpr std::string_view without_quotes(std::string_view name) {
  return name.size() > 1 && name.front() == '"' && name.back() == '"' ? name.substr(1, name.size() - 2) : name;
}

}  // namespace raydial
