#include "render/pass_choice.hpp"

#include <algorithm>
#include <raydial/error.hpp>

#include "base/text.hpp"

namespace raydial::render {

PassChoice parse_passes(std::string_view list) {
  constexpr std::array<std::string_view, 8> names{"depth",    "albedo", "normal", "object",
                                                  "material", "shadow", "light",  "cryptomatte"};
  PassChoice choice;
  for (const std::string_view given : split(list, ',')) {
    std::string word = lower_case(trim(given.substr(0, given.find('.'))));
    if (word.ends_with('s')) word.pop_back();
    if (word == "z") word = "depth";
    if (word != "all" && std::ranges::count(names, word) == 0) {
      throw UsageError("there is no pass called " + in_quotes(given), {}, 0, suggest(word, names));
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (word == "all" || word == names[i]) choice.insert(static_cast<PassKind>(i));
    }
  }
  return choice;
}

}  // namespace raydial::render
