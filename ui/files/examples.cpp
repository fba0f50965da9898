#include "files/examples.hpp"

#include <algorithm>

#include "facade/basics.hpp"
#include "facade/system.hpp"

namespace raydial::ui {
namespace {

/// "03-hard-shadows.toml" is shown as "3. Hard shadows", and "01b-first-sphere.toml" as "1b. First sphere".
std::string title_of(const fs::path& file) {
  std::string words = file.stem().string();
  std::ranges::replace(words, '-', ' ');
  const std::size_t gap = words.find(' ');
  if (gap == std::string::npos || !parse_number(words.substr(0, 1))) return capitalised(words);
  const std::size_t zeros = std::min(words.find_first_not_of('0'), gap - 1);
  return words.substr(zeros, gap - zeros) + ". " + capitalised(words.substr(gap + 1));
}

std::vector<Example> examples_in(const fs::path& folder) {
  std::vector<Example> all;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (platform::extension_of(entry.path()) == ".toml") all.push_back({entry.path(), title_of(entry.path())});
  }
  std::ranges::sort(all, {}, &Example::file);
  return all;
}

}  // namespace

Examples::Examples(const fs::path& data)
    : courses_{{"Examples", examples_in(data / "examples")},
               {"Ray Tracing in One Weekend", examples_in(data / "books/weekend")},
               {"Ray Tracing: The Next Week", examples_in(data / "books/next-week")},
               {"The Ray Tracer Challenge", examples_in(data / "books/challenge")}} {
  std::vector<Example>& own = courses_.front().scenes;
  own.insert(own.begin(), {data / "welcome.toml", "Welcome"});
}

void Examples::follow(const fs::path& open) {
  open_course_ = {};
  for (const Course& course : courses_) {
    std::error_code ignored;
    const auto found = std::ranges::find_if(
        course.scenes, [&](const Example& example) { return fs::equivalent(example.file, open, ignored); });
    if (found == course.scenes.end()) continue;
    open_course_ = course.scenes;
    open_ = found - course.scenes.begin();
  }
}

const Example* Examples::at(int offset) const {
  return open_ + offset >= 0 && open_ + offset < std::ssize(open_course_) ? &open_course_[open_ + offset] : nullptr;
}

}  // namespace raydial::ui
