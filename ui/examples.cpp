#include "examples.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/disk.hpp"

namespace raydial::ui {
namespace {

/// "03-hard-shadows.toml" is shown as "3. Hard shadows".
std::string title_of(const fs::path& file) {
  std::string words = file.stem().string();
  std::ranges::replace(words, '-', ' ');
  const std::size_t gap = words.find(' ');
  const auto number = gap == std::string::npos ? std::nullopt : parse_number(words.substr(0, gap));
  return number ? exact_text(*number) + ". " + capitalised(words.substr(gap + 1)) : capitalised(words);
}

}  // namespace

std::vector<Example> find_examples(const fs::path& data) {
  std::vector<Example> examples;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(data / "examples", ignored)) {
    if (extension_of(entry.path()) == ".toml") examples.push_back({entry.path(), title_of(entry.path()), {}});
  }
  std::ranges::sort(examples, {}, &Example::file);
  examples.insert(examples.begin(), {data / "welcome.toml", "Welcome", {}});
  return examples;
}

}  // namespace raydial::ui
