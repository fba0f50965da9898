#include "io/obj/mtl_values.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/words.hpp"

namespace raydial::io::obj {
namespace {

/// Numbers are parted by blanks, so a comma inside one can only be a decimal comma.
std::optional<double> number_of(std::string_view word) {
  std::string text(word.substr(0, word.find('#')));
  if (text.ends_with(',')) text.pop_back();
  std::ranges::replace(text, ',', '.');
  return parse_number(text);
}

bool take_channel(std::string_view& text, MtlMap& to, ModelBuilder& builder) {
  using enum Remapping::Source;
  static const std::map<std::string, Remapping::Source> channels{
      {"r", red}, {"g", green}, {"b", blue}, {"m", alpha}, {"l", luminance}};
  const std::string letter = lower_case(take_word(text));
  if (channels.contains(letter)) {
    to.levels.source = channels.at(letter);
  } else {
    builder.drop(fmt::format("the channel {} of its maps", in_quotes(letter)));
  }
  return !letter.empty();
}

bool take_option(std::string_view& text, MtlMap& to, ModelBuilder& builder) {
  constexpr std::array<std::string_view, 4> take_a_word{"-blendu", "-blendv", "-cc", "-type"};
  const std::string option = lower_case(take_word(text));
  if (option == "-clamp") {
    to.mapping.wrap_u = to.mapping.wrap_v = lower_case(take_word(text)) == "on" ? Wrap::clamp : Wrap::repeat;
    return true;
  }
  if (option == "-imfchan") return take_channel(text, to, builder);
  if (option == "-colorspace") {
    to.is_linear = lower_case(take_word(text)) == "linear";
    return true;
  }
  if (std::ranges::count(take_a_word, option) > 0) return !take_word(text).empty();
  if (!option.starts_with('-')) return false;
  const std::vector<double> n = take_numbers(text);
  if (n.empty()) return false;
  if (option == "-s") to.mapping.scale = {n[0], n.size() > 1 ? n[1] : 1};
  if (option == "-o") to.mapping.offset = {n[0], n.size() > 1 ? n[1] : 0};
  if (option == "-bm") to.multiplier = n[0];
  if (option == "-mm") to.levels = {to.levels.source, n[0], n.size() > 1 ? n[1] : 1};
  if (option == "-t" && std::ranges::count(n, 0.0) < std::ssize(n)) builder.drop("the turbulence of its maps");
  return true;
}

}  // namespace

std::vector<double> take_numbers(std::string_view& text) {
  std::vector<double> numbers;
  for (std::string_view rest = text; numbers.size() < 3; text = rest) {
    const auto number = number_of(take_word(rest));
    if (!number) break;
    numbers.push_back(*number);
  }
  return numbers;
}

MtlMap parse_map(std::string_view text, ModelBuilder& builder) {
  MtlMap read;
  std::string_view name = text;
  for (std::string_view rest = name; take_option(rest, read, builder);) name = trim(rest);
  name = trim(name.substr(0, name.find(" # ")));
  // Some exporters put the options after the name.
  for (const char* option : {" -bm ", " -s ", " -o ", " -mm ", " -imfchan ", " -clamp "}) {
    const std::size_t at = name.rfind(option);
    std::string_view rest = name.substr(std::min(at, name.size()));
    while (take_option(rest, read, builder)) {
      if (trim(rest).empty()) name = trim(name.substr(0, at));
    }
  }
  read.name = without_quotes(name);
  return read;
}

}  // namespace raydial::io::obj
