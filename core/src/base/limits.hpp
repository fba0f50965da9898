// What Raydial refuses outright. docs/reference/limits.md lists these for users.
#pragma once

#include <cstddef>

namespace raydial::limits {

constexpr int picture_side = 16384;
constexpr int samples = 1 << 20;
constexpr int bounces = 64;
constexpr int frames = 1'000'000;
constexpr int threads = 1024;
constexpr std::size_t objects = 2'000'000;
constexpr std::size_t lights = 1024;
constexpr std::size_t looks = 1024;
constexpr std::size_t nesting = 256;
constexpr std::size_t triangles = 100'000'000;
constexpr int texture_side = 16384;
constexpr std::size_t file_bytes = std::size_t{2} << 30;
constexpr std::size_t toml_bytes = std::size_t{256} << 20;
constexpr double magnitude = 1e12;  // Squares of lengths must fit a float.

}  // namespace raydial::limits
