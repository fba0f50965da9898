// A noisy picture with its guides and its truth, as gather.cpp leaves it for train.cpp.
#pragma once

#include <filesystem>
#include <fstream>
#include <vector>

#include "integrators/guides.hpp"

namespace raydial::training {

struct Example {
  static constexpr int tiles_across = 8;
  static constexpr int tiles = tiles_across * tiles_across;

  std::array<TileColors, tiles> film;
  std::array<TileGuides, tiles> guides;
  std::array<TileColors, tiles> truth;  ///< The mean of other samples.
  int samples = 0;
  float exposure = 1;
  bool has_alpha = false;

  void save(const std::filesystem::path& file) const {
    std::ofstream out(file, std::ios::binary);
    out.exceptions(std::ios::failbit | std::ios::badbit);
    out.write(reinterpret_cast<const char*>(this), sizeof(*this));
  }

  void load(const std::filesystem::path& file) {
    std::ifstream in(file, std::ios::binary);
    in.exceptions(std::ios::failbit | std::ios::badbit);
    in.read(reinterpret_cast<char*>(this), sizeof(*this));
  }
};

}  // namespace raydial::training
