// Which of a scene's glass lets light through straight, and which solids of glass may lie in one another.
#pragma once

#include "accel/geometry.hpp"

namespace raydial::inline materials {

struct Materials;

/// Glass from which a ray comes out as it went in.
namespace pane {
constexpr std::int32_t none = 0;
constexpr std::int32_t sheet = 1;  ///< A thin wall of any shape.
constexpr std::int32_t slab = 2;   ///< A thin solid with flat, parallel sides.
constexpr std::int32_t shade = 4;  ///< A hollow solid with a thin, even wall, around something that glows.
}  // namespace pane

/// A closed solid of PBR glass or of Schlick's.
struct Medium {
  std::vector<std::int32_t> primitives;  ///< Several, if it is a union, an intersection or a difference.
  Box box;
  const Material* material = nullptr;
  Float3 color;
  float density = 0;
  std::vector<std::int32_t> neighbours;  ///< The media whose boxes meet its own, in order.
  std::int32_t substance = 0;            ///< The same for media that are made of the same.
};

constexpr std::int32_t no_medium = -1;

struct GlassLayout {
  GlassLayout() = default;
  GlassLayout(const Scene& scene, const Geometry& geometry, const Materials& materials);

  [[nodiscard]] bool has_panes() const { return !panes.empty(); }
  [[nodiscard]] bool nests() const { return !medium_of.empty(); }

  std::vector<std::int32_t> panes;  ///< By primitive. Empty if there is none.
  /// From the largest to the smallest. Where several overlap, the last one fills the space.
  std::vector<Medium> media;
  std::vector<std::int32_t> medium_of;  ///< By primitive, for those with neighbours. Empty if none has any.
};

}  // namespace raydial::inline materials
