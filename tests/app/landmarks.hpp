// Reads what the window tells of its last frame. app/window/frame_log.hpp describes the file.
#pragma once

#include <algorithm>
#include <fstream>
#include <raydial/render.hpp>

#include "base/text.hpp"

namespace raydial {

class LandmarkFile {
 public:
  explicit LandmarkFile(const std::filesystem::path& path) {
    std::ifstream file(path);
    file >> released_key >> is_settled;
    glm::dvec4 box(0);
    for (std::string name; file >> box.x >> box.y >> box.z >> box.w && file.get() && std::getline(file, name);) {
      const glm::ivec4 whole = box;
      all_.emplace_back(name, Region{whole.x, whole.y, {whole.z, whole.w}});
    }
  }

  /// The topmost whose name ends in the last step of `path`, and has the other steps before it.
  [[nodiscard]] std::optional<Region> find(std::string_view path) const {
    const auto wanted = split(path, '/');
    for (auto landmark = all_.rbegin(); landmark != all_.rend(); ++landmark) {
      const auto steps = split(landmark->first, '/');
      std::size_t found = 0;
      for (const std::string_view step : steps) found += found < wanted.size() && step == wanted[found] ? 1 : 0;
      if (found == wanted.size() && steps.back() == wanted.back()) return landmark->second;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool mentions(std::string_view words) const {
    return std::ranges::any_of(all_,
                               [&](const auto& landmark) { return landmark.first.find(words) != std::string::npos; });
  }

  int released_key = 0;
  bool is_settled = false;

 private:
  std::vector<std::pair<std::string, Region>> all_;
};

}  // namespace raydial
