#include "lights/emitters.hpp"

#include "simd/sequence.hpp"

namespace raydial {
namespace {

/// The point that lies this share of the way along the Z curve through the unit square.
std::array<float, 2> z_curve(double share) {
  std::array<float, 2> point{0x1p-17F, 0x1p-17F};
  const auto bits = static_cast<std::uint32_t>(std::clamp(share, 0.0, 1 - 1e-10) * 0x1p32);
  for (unsigned bit = 0; bit < 32; ++bit) {
    point[bit % 2] += std::ldexp(static_cast<float>((bits >> bit) & 1U), static_cast<int>(bit / 2) - 16);
  }
  return point;
}

/// Leaves out the points that are cut away.
std::vector<EmissivePoint> draw_evenly(const EmissiveSurfaces& emissive, std::size_t count) {
  std::vector<EmissivePoint> points;
  for (std::uint32_t i = 0; i < count; ++i) {
    const EmissivePoint drawn = emissive.draw((i + hash(i + 1) * 0x1p-32) / static_cast<double>(count));
    if (drawn.area > 0) points.push_back(drawn);
  }
  return points;
}

}  // namespace

EmissiveSurfaces::EmissiveSurfaces(const Scene& scene, const Geometry& geometry, const Materials& materials,
                                   const LitRegion& region, bool everything)
    : section_(geometry.flat.section) {
  for (int primitive = 0; primitive < std::ssize(materials.looks); ++primitive) {
    const Look& look = materials.looks[primitive];
    const FlatMaterial& material = materials.of(primitive);
    const bool mapped =
        material.maps != nullptr && material.maps->slots[slot_of<&Material::emission_map>].texture != nullptr;
    const bool unknown =
        mapped || material.alpha != Alpha::opaque || geometry.flat.primitives[primitive].traits.endless;
    if (largest(look.emission) <= 0 || (unknown && !everything)) continue;
    const PrimitiveSurface surface = surface_of(scene, geometry, region, primitive);
    if (surface.face_count() > 0) surfaces_.emplace(primitive, surface);
    for (int face = 0; face < surface.face_count(); ++face) {
      const double own = static_cast<double>(surface.area(face)) * largest(look.emission);
      if (own > 0) faces_.push_back({primitive, face, power() + own});
    }
  }
}

EmissivePoint EmissiveSurfaces::draw(double share) const {
  const auto face =
      std::min(std::ranges::upper_bound(faces_, share * power(), {}, &Face::power_so_far), faces_.end() - 1);
  const double before = face == faces_.begin() ? 0 : (face - 1)->power_so_far;
  const double own = face->power_so_far - before;
  const auto [u, v] = z_curve((share * power() - before) / own);
  const PrimitiveSurface& surface = surfaces_.at(face->primitive);
  const SurfacePoint at = surface.at(face->face, u, v);
  const bool is_there = !(section_ && section_->cuts_away(at.point)) && surface.is_exposed(at.point);
  return {face->primitive, at.point, at.normal, is_there ? static_cast<float>(at.area * power() / own) : 0,
          surface.clearance(at.point)};
}

std::vector<Emitter> draw_emitters(const EmissiveSurfaces& emissive, Materials& materials) {
  std::vector<Emitter> emitters;
  if (emissive.empty()) return emitters;
  // A fixed pool lets the kernels gather their samples. It is dense enough that no picture shows its points: close to
  // an emitter, where they might, scattered rays take over.
  constexpr std::size_t most_draws = 1 << 20;
  const std::size_t wanted = std::clamp<std::size_t>(256 * emissive.surfaces().size(), 4096, most_draws);
  std::vector<EmissivePoint> points = draw_evenly(emissive, wanted);
  // Where a solid or the section leaves little of the surfaces, that part is drawn more densely.
  constexpr std::size_t most_density = 16;
  const std::size_t density =
      std::min({wanted / std::max<std::size_t>(points.size(), 1), most_draws / wanted, most_density});
  if (density > 1) points = draw_evenly(emissive, density * wanted);
  if (points.empty()) return emitters;
  const float share_left = static_cast<float>(points.size()) / static_cast<float>(density * wanted);
  for (const auto& entry : emissive.surfaces()) {
    Look& look = materials.looks[entry.first];
    look.emitter_pdf = static_cast<float>(static_cast<double>(density) * largest(look.emission) / emissive.power());
  }
  for (const EmissivePoint& drawn : points) {
    const Look& look = materials.looks[drawn.primitive];
    emitters.push_back(
        {drawn.point, drawn.clearance, drawn.normal, look.emitter_pdf, look.emission * (drawn.area * share_left)});
  }
  return emitters;
}

}  // namespace raydial
