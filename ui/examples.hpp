// The scenes that come with Raydial, which in their order are a short course.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace raydial::ui {

struct Example {
  std::filesystem::path file;
  std::string title;
  std::string description;  ///< Read when it is first wanted.
};

/// The welcome scene comes first.
std::vector<Example> find_examples(const std::filesystem::path& data);

}  // namespace raydial::ui
