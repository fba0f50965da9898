#include "search/commands.hpp"

#include <algorithm>
#include <cctype>

#include "facade/basics.hpp"

namespace raydial::ui {
namespace {

/// In lower case, with a space before and after each word, and nothing else between them.
std::string spaced_words(std::string_view text) {
  std::string words = " ";
  for (const char c : lower_case(text)) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0x80 || std::isalnum(byte) != 0) {
      words += c;
    } else if (words.back() != ' ') {
      words += ' ';
    }
  }
  return words.back() == ' ' ? words : words + ' ';
}

/// 0 if a word is nowhere.
int fit_of(const Command& command, const std::string& typed) {
  constexpr int whole_label = 100;
  constexpr int start_of_label = 30;
  constexpr int in_label = 40;
  constexpr int in_place_or_keys = 25;
  constexpr int within_word = 12;
  constexpr int in_help = 5;
  const std::string label = spaced_words(command.label);
  const std::string beside = spaced_words(command.place + " " + command.keys);
  const std::string about = spaced_words(command.about);
  const auto has = [](const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; };
  int fit = label == typed ? whole_label : label.starts_with(typed.substr(0, typed.size() - 1)) ? start_of_label : 0;
  for (const std::string_view word : split(trim(typed), ' ')) {
    const std::string start = " " + std::string(word);
    const int own = has(label, start)    ? in_label
                    : has(beside, start) ? in_place_or_keys
                    : has(label, word)   ? within_word
                    : has(about, start)  ? in_help
                                         : 0;
    if (own == 0) return 0;
    fit += own;
  }
  return fit;
}

}  // namespace

std::vector<int> matching_commands(std::span<const Command> commands, std::string_view typed) {
  const std::string words = spaced_words(typed);
  std::vector<int> fits;
  std::vector<int> found;
  for (const Command& command : commands) {
    const int fit = words == " " ? static_cast<int>(command.is_enabled) : fit_of(command, words);
    if (fit > 0) found.push_back(static_cast<int>(fits.size()));
    // One that cannot be used now is still shown, so that the user learns that it is there.
    fits.push_back(command.is_enabled ? fit : fit / 4);
  }
  std::ranges::stable_sort(found, std::greater(), [&](int index) { return fits[index]; });
  return found;
}

}  // namespace raydial::ui
