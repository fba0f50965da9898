// The scenes that come with Raydial, which in their order are a short course, and those that follow two books.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace raydial::ui {

struct Example {
  std::filesystem::path file;
  std::string title;
};

struct Course {
  std::string title;
  std::vector<Example> scenes;
};

class Examples {
 public:
  explicit Examples(const std::filesystem::path& data);

  /// The welcome scene comes first.
  [[nodiscard]] std::span<const Example> own() const { return courses_.front().scenes; }
  [[nodiscard]] std::span<const Course> books() const { return std::span(courses_).subspan(1); }

  /// Notes which file is open. An example is known under any of its names.
  void follow(const std::filesystem::path& open);

  /// The example that is so many places after the open one in its course, or null.
  [[nodiscard]] const Example* at(int offset) const;

 private:
  std::vector<Course> courses_;
  std::span<const Example> open_course_;  ///< Empty if no example is open.
  std::ptrdiff_t open_ = 0;
};

}  // namespace raydial::ui
