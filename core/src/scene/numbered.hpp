// Things in a model's file that a scene calls by their name, or by their number from 0.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace raydial {

/// Null if there is none. A name comes before a number.
template <class Item>
const Item* named_or_numbered(std::span<const Item> items, const std::string& wanted) {
  const auto named = std::ranges::find(items, wanted, &Item::name);
  if (named != items.end()) return &*named;
  const double number = parse_number(wanted).value_or(-1);
  const bool is_index = number >= 0 && number < static_cast<double>(items.size()) && number == std::floor(number);
  return is_index ? &items[static_cast<std::size_t>(number)] : nullptr;
}

/// As in "0 'Walk', 1 'Run'".
template <class Item>
std::string numbered_names(std::span<const Item> items) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    text += (i > 0 ? ", " : "") + std::to_string(i) + " " + in_quotes(items[i].name);
  }
  return text;
}

}  // namespace raydial
