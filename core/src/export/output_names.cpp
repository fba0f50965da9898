#include "export/output_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/paths.hpp"
#include "base/text.hpp"

namespace raydial::exporting {
namespace {

constexpr std::array<std::string_view, 4> field_texts{"{name}", "{look}", "{variant}", "{view}"};

/// At most so many bytes, and no half of a character.
std::string shortened(std::string text, std::size_t most) {
  if (text.size() <= most) return text;
  while (most > 0 && (static_cast<unsigned char>(text[most]) & 0xC0) == 0x80) --most;
  return text.erase(most);
}

std::string safe_name(std::string_view name) {
  constexpr std::size_t longest = 100;
  constexpr std::string_view reserved = R"(/\:*?"<>|#)";  // The last would stand for a frame's number.
  std::string safe = shortened(std::string(trim(name)), longest);
  std::ranges::replace_if(
      safe, [&](char c) { return static_cast<unsigned char>(c) < ' ' || reserved.find(c) != std::string_view::npos; },
      '_');
  if (safe.empty()) return "_";
  // A dot in front would hide the file or leave the folder, a dash would make it an option, and Windows drops a dot at
  // the end.
  if (safe.front() == '.' || safe.front() == '-') safe.front() = '_';
  if (safe.back() == '.') safe.back() = '_';
  return safe;
}

std::string filled(std::string_view pattern, const std::array<std::string, 4>& values) {
  std::string text;
  while (!pattern.empty()) {
    const auto* field =
        std::ranges::find_if(field_texts, [&](std::string_view own) { return pattern.starts_with(own); });
    const bool is_field = field != field_texts.end();
    text += is_field ? std::string_view(values.at(field - field_texts.begin())) : pattern.substr(0, 1);
    pattern.remove_prefix(is_field ? field->size() : 1);
  }
  return text;
}

}  // namespace

std::string_view field_text(Field field) { return field_texts.at(static_cast<std::size_t>(field)); }

bool has_field(const fs::path& pattern, Field field) {
  return pattern.string().find(field_text(field)) != std::string::npos;
}

bool has_fields(const fs::path& pattern) { return filled(pattern.string(), {}) != pattern.string(); }

std::vector<std::string> safe_names(std::span<const std::string> names) {
  std::vector<std::string> all(names.size());
  std::set<std::string> taken;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (safe_name(names[i]) == names[i] && taken.insert(lower_case(names[i])).second) all[i] = names[i];
  }
  std::map<std::string, int> last_numbers;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!all[i].empty()) continue;
    const std::string stem = safe_name(names[i]);
    int& number = last_numbers.try_emplace(stem, 1).first->second;
    all[i] = stem;
    while (!taken.insert(lower_case(all[i])).second) all[i] = fmt::format("{}-{}", stem, ++number);
  }
  return all;
}

fs::path OutputNames::take(const fs::path& pattern, const std::array<std::string, 4>& values) {
  constexpr std::size_t longest_stem = 220;  // Leaves room in 255 bytes for a number, ".partial" and the extension.
  const fs::path folder = filled(pattern.parent_path().string(), values);
  std::array<std::string, 4> cut = values;
  std::string stem = filled(pattern.stem().string(), cut);
  for (std::size_t most = 80; stem.size() > longest_stem && most > 0; most /= 2) {
    for (std::string& value : cut) value = shortened(value, most);
    stem = filled(pattern.stem().string(), cut);
  }
  const std::string extension = pattern.extension().string();
  fs::path file = folder / (stem + extension);
  // "a-b" and "c" come to the same as "a" and "b-c".
  for (int number = 2; !taken_.insert(lower_case(file.string())).second; ++number) {
    file = folder / fmt::format("{}-{}{}", stem, number, extension);
  }
  return file;
}

}  // namespace raydial::exporting
