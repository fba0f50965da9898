#include "document/examples.hpp"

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

Examples::Examples(const fs::path& data) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(data / "examples", ignored)) {
    if (extension_of(entry.path()) == ".toml") all_.push_back({entry.path(), title_of(entry.path())});
  }
  std::ranges::sort(all_, {}, &Example::file);
  all_.insert(all_.begin(), {data / "welcome.toml", "Welcome"});
}

void Examples::follow(const fs::path& open) {
  std::error_code ignored;
  const auto found =
      std::ranges::find_if(all_, [&](const Example& example) { return fs::equivalent(example.file, open, ignored); });
  open_ = found == all_.end() ? std::nullopt : std::optional(found - all_.begin());
}

const Example* Examples::at(int offset) const {
  return open_ && *open_ + offset >= 0 && *open_ + offset < std::ssize(all_) ? &all_[*open_ + offset] : nullptr;
}

}  // namespace raydial::ui
