// Scenes and probes that many tests share.
#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <random>
#include <raydial/files.hpp>
#include <raydial/render.hpp>

#include "inspect/explain.hpp"
#include "render/shot.hpp"

namespace glm {
inline void PrintTo(const dvec3& v, std::ostream* out) { *out << v.x << ", " << v.y << ", " << v.z; }
}  // namespace glm

namespace raydial {

void PrintTo(const Pixel& pixel, std::ostream* out);

namespace fs = std::filesystem;

inline auto near(const Vec3& wanted, double tolerance = 1e-3) {
  return testing::ResultOf(
      "its distance from the wanted value", [wanted](const Vec3& got) { return glm::distance(got, wanted); },
      testing::Le(tolerance));
}

/// A camera at `from` whose one pixel looks at `to`, with no highlights and no gamma.
Scene looking(const Vec3& from, const Vec3& to);

/// That one pixel's light.
Color light_of(const Scene& scene);

inspect::Explanation explained(const Scene& scene, glm::ivec2 pixel = {0, 0});

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}
  double between(double low, double high) { return low + (high - low) * static_cast<double>(engine_()) / 0x1p32; }
  int below(std::size_t count) { return static_cast<int>(engine_() % count); }
  Vec3 vector(double low, double high) { return {between(low, high), between(low, high), between(low, high)}; }

 private:
  std::mt19937 engine_;
};

/// Every shape, unevenly scaled, on a floor under point lights. `rich` adds meshes, mirrors, glass, checkers, emission
/// and the other kinds of light.
Scene random_scene(unsigned seed, bool rich);

/// A unit sphere of triangles.
Mesh ball_mesh(int rings, bool smooth);

/// The share of pixels that are within this many levels of each other.
double share_alike(const Image& a, const Image& b, int levels);

inline fs::path asset(const std::string& name) { return fs::path(RAYDIAL_ASSETS) / name; }

/// Removed when the test ends. Its name has a space and another script in it, as users' folders do.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] fs::path operator/(const std::string& name) const { return path_ / name; }
  fs::path write(const std::string& name, std::string_view bytes) const;
  [[nodiscard]] LoadedScene load(const std::string& name, std::string_view bytes,
                                 const LoadOptions& options = {}) const;
  /// The message that loading gives, with the folder left out; empty if it loads.
  [[nodiscard]] std::string refusal(const std::string& name, std::string_view bytes,
                                    const LoadOptions& options = {}) const;

 private:
  fs::path path_;
};

}  // namespace raydial
