// The scenes that come with Raydial, which in their order are a short course.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace raydial::ui {

struct Example {
  std::filesystem::path file;
  std::string title;
};

class Examples {
 public:
  explicit Examples(const std::filesystem::path& data);

  /// The welcome scene comes first.
  [[nodiscard]] std::span<const Example> all() const { return all_; }

  /// Notes which file is open. An example is known under any of its names.
  void follow(const std::filesystem::path& open);

  /// The example that is so many places after the open one, or null.
  [[nodiscard]] const Example* at(int offset) const;

 private:
  std::vector<Example> all_;
  std::optional<std::ptrdiff_t> open_;
};

}  // namespace raydial::ui
