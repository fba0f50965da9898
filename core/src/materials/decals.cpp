#include "materials/decals.hpp"

#include <set>
#include <tuple>

#include "accel/primitive_box.hpp"

namespace raydial::inline materials {
namespace {

struct Decal {
  std::int32_t primitive;
  Box box;
  bool has_holes;
};

/// A material that only says that it has holes counts too. Cutting out is the default, so that says something only
/// beside parts that are marked opaque. Glass never counts, since rays must go on from where it really is.
std::vector<Decal> list_decals(const Geometry& geometry, const Materials& materials) {
  const auto count = static_cast<std::int32_t>(geometry.sources.size());
  std::set<int> with_opaque_parts;
  for (std::int32_t index = 0; index < count; ++index) {
    const Source source = geometry.sources[index];
    if (source.part >= 0 && materials.of(index).source->alpha == Alpha::opaque) with_opaque_parts.insert(source.object);
  }
  std::vector<Decal> decals;
  for (std::int32_t index = 0; index < count; ++index) {
    const Material& material = *materials.of(index).source;
    const bool has_holes = materials.opacities[index] == opacity::holes;
    const bool says_so = material.alpha == Alpha::blend || (material.alpha == Alpha::cutout &&
                                                            with_opaque_parts.contains(geometry.sources[index].object));
    if ((has_holes || says_so) && material.transmission == 0) {
      decals.push_back({index, box_of_primitive(geometry, index), has_holes});
    }
  }
  return decals;
}

}  // namespace

// Those with holes lie on those without, small ones on large ones, and late ones on early ones.
DecalLayers find_decals(const Geometry& geometry, const Materials& materials) {
  constexpr std::ptrdiff_t most_compared = 64;  // A wood has thousands of leaves.
  std::vector<Decal> decals = list_decals(geometry, materials);
  std::ranges::stable_sort(decals, {}, [](const Decal& decal) {
    return std::tuple(decal.has_holes, decal.box.empty() ? -infinity : -length(decal.box.half()));
  });
  DecalLayers found;
  if (!decals.empty()) found.layers.resize(geometry.sources.size());
  for (std::ptrdiff_t i = 0; i < std::ssize(decals); ++i) {
    int below = 0;
    for (std::ptrdiff_t k = std::max<std::ptrdiff_t>(i - most_compared, 0); k < i; ++k) {
      if (!decals[k].box.empty() && !decals[k].box.overlaps(decals[i].box)) continue;
      below = std::max(below, found.layers[decals[k].primitive] % DecalLayers::most);
    }
    found.layers[decals[i].primitive] = static_cast<std::uint8_t>(below + 1);
    found.magnitude = std::max(found.magnitude, geometry.flat.primitives[decals[i].primitive].magnitude);
  }
  return found;
}

}  // namespace raydial::inline materials
