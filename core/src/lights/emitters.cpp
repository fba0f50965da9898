#include "lights/emitters.hpp"

#include "base/parallel.hpp"
#include "simd/sequence.hpp"

namespace raydial::inline lights {
namespace {

using FaceTable = EmissiveSurfaces::FaceTable;

double area_before(const FaceTable& table, std::size_t face) { return face == 0 ? 0 : table[face - 1]; }

/// Any table gives unbiased draws, since a point's weight comes from its true area. One that was measured on a copy
/// with another stretch only gives more noise. So such copies get tables of their own, until a budget is spent.
class FaceTables {
 public:
  struct Found {
    std::shared_ptr<const FaceTable> table;
    double area;
  };

  /// `mesh` is null for any other shape.
  Found find(const PrimitiveSurface& surface, const FlatMesh* mesh) {
    const int faces = surface.face_count();
    if (mesh == nullptr || faces <= probes) return measure(surface);
    std::shared_ptr<const FaceTable>& shared = by_mesh_[mesh->source];
    if (!shared || !(shared->back() > 0)) {
      const Found first = measure(surface);
      shared = first.table;
      return first;
    }
    const Growth growth = growth_of(surface, *shared);
    if (growth.is_even || faces > spare_faces_) return {shared, shared->back() * growth.factor};
    spare_faces_ -= faces;
    return measure(surface);
  }

 private:
  static constexpr int probes = 16;

  /// Of a copy's areas over those in the table.
  struct Growth {
    double factor = 1;
    bool is_even = false;
  };

  static Found measure(const PrimitiveSurface& surface) {
    auto table = std::make_shared<FaceTable>(surface.face_count());
    double sum = 0;
    for (int face = 0; face < surface.face_count(); ++face) {
      if (const float area = surface.area(face); area > 0) sum += area;
      (*table)[face] = sum;
    }
    return {table, sum};
  }

  /// Judged by a few of the faces.
  static Growth growth_of(const PrimitiveSurface& surface, const FaceTable& table) {
    constexpr double most_unevenness = 1.25;
    double own_sum = 0;
    double listed_sum = 0;
    double least = infinity;
    double most = 0;
    for (std::uint32_t i = 0; i < probes; ++i) {
      const std::size_t face = hash(i + 1) % table.size();
      const double own = surface.area(static_cast<int>(face));
      const double listed = table[face] - area_before(table, face);
      if (!(own > 0 && listed > 0)) continue;
      own_sum += own;
      listed_sum += listed;
      least = std::min(least, own / listed);
      most = std::max(most, own / listed);
    }
    return own_sum > 0 ? Growth{own_sum / listed_sum, most < most_unevenness * least} : Growth();
  }

  std::map<const Mesh*, std::shared_ptr<const FaceTable>> by_mesh_;
  int spare_faces_ = 1 << 18;
};

/// The point that lies this share of the way along the Z curve through the unit square.
std::array<float, 2> z_curve(double share) {
  const auto bits = static_cast<std::uint32_t>(std::clamp(share, 0.0, 1 - 1e-10) * 0x1p32);
  std::array<std::uint32_t, 2> cell{};
  for (unsigned bit = 0; bit < 32; ++bit) cell[bit % 2] |= ((bits >> bit) & 1U) << (bit / 2);
  return {(static_cast<float>(cell[0]) + 0.5F) * 0x1p-16F, (static_cast<float>(cell[1]) + 0.5F) * 0x1p-16F};
}

float coat_of(const FlatMaterial& material) {
  const bool has_layers = material.model == MaterialModel::pbr && !material.source->unlit;
  return has_layers ? static_cast<float>(material.source->clearcoat) : 0;
}

/// Whether it glows alike all over, so that light sampling need read no map.
bool glows_evenly(const FlatMaterial& material) {
  if (material.alpha != Alpha::opaque) return false;
  if (material.maps == nullptr) return true;
  return !material.maps->has(&Material::emission_map) &&
         (coat_of(material) == 0 || !material.maps->has(&Material::clearcoat_map));
}

float emitter_pdf(const EmissiveSurfaces& emissive, const Appearance& appearance) {
  return static_cast<float>(largest(appearance.emission) / emissive.power());
}

/// Leaves out the points that are cut away.
std::vector<Emitter> draw_evenly(const EmissiveSurfaces& emissive, const Materials& materials, std::size_t count) {
  std::vector<Emitter> emitters(count);
  parallel_for(count, [&](std::size_t i) {
    const double stratum = static_cast<double>(i) + hash(static_cast<std::uint32_t>(i) + 1) * 0x1p-32;
    const EmissivePoint drawn = emissive.draw(stratum / static_cast<double>(count));
    const Appearance& appearance = materials.appearances[drawn.primitive];
    emitters[i] = {.point = drawn.point,
                   .clearance = drawn.clearance,
                   .normal = drawn.normal,
                   .pdf = emitter_pdf(emissive, appearance),
                   .weight = appearance.emission * drawn.area,
                   .coat = coat_of(materials.of(drawn.primitive))};
  });
  std::erase_if(emitters, [](const Emitter& emitter) { return !(largest(emitter.weight) > 0); });
  return emitters;
}

}  // namespace

EmissiveSurfaces::EmissiveSurfaces(const Scene& scene, const Geometry& geometry, const Materials& materials,
                                   const LitRegion& region, bool everything)
    : section_(geometry.flat.section) {
  FaceTables tables;
  for (int index = 0; index < std::ssize(materials.appearances); ++index) {
    const Primitive& primitive = geometry.flat.primitives[index];
    const float emission = largest(materials.appearances[index].emission);
    if (emission <= 0 || (!everything && (primitive.traits.endless || !glows_evenly(materials.of(index))))) continue;
    const PrimitiveSurface surface = surface_of(scene, geometry, region, index);
    const auto [faces, area] = tables.find(surface, primitive.mesh);
    if (area > 0) instances_.push_back({index, surface, faces, area * emission, power() + area * emission});
  }
}

EmissivePoint EmissiveSurfaces::draw(double share) const {
  const double wanted = share * power();
  const Instance& instance =
      *std::min(std::ranges::upper_bound(instances_, wanted, {}, &Instance::power_so_far), instances_.end() - 1);
  EmissivePoint drawn = draw_on(instance, 1 - (instance.power_so_far - wanted) / instance.power);
  drawn.area *= static_cast<float>(power() / instance.power);
  return drawn;
}

EmissivePoint EmissiveSurfaces::draw_on(const Instance& instance, double share) const {
  const FaceTable& table = *instance.faces;
  // Short of the end, so that it never falls on a face with no area.
  const double wanted = std::clamp(share, 0.0, 1 - 1e-15) * table.back();
  const auto face = std::ranges::upper_bound(table, wanted) - table.begin();
  const double listed = table[face] - area_before(table, face);
  const auto [u, v] = z_curve((wanted - area_before(table, face)) / listed);
  const SurfacePoint at = instance.surface.at(static_cast<int>(face), u, v);
  const bool is_there = !(section_ && section_->cuts_away(at.point)) && instance.surface.is_exposed(at.point);
  return {instance.primitive, at.point, at.normal, is_there ? static_cast<float>(at.area * table.back() / listed) : 0,
          instance.surface.clearance(at.point)};
}

std::vector<Emitter> draw_emitters(const EmissiveSurfaces& emissive, Materials& materials) {
  if (emissive.instances().empty()) return {};
  // A fixed pool lets the kernels gather their samples. It is dense enough that no picture shows its points: close to
  // an emitter, where they might, scattered rays take over.
  constexpr std::size_t most_draws = 1 << 20;
  const std::size_t instances = emissive.instances().size();
  // Among very many instances each gives little of the light, and needs fewer points.
  const std::size_t wanted =
      std::max(std::clamp<std::size_t>(256 * instances, 4096, most_draws / 4), std::min(16 * instances, most_draws));
  std::vector<Emitter> emitters = draw_evenly(emissive, materials, wanted);
  // Where a solid or the section leaves little of the surfaces, that part is drawn more densely.
  constexpr std::size_t most_density = 16;
  const std::size_t density =
      std::min({wanted / std::max<std::size_t>(emitters.size(), 1), most_draws / wanted, most_density});
  if (density > 1) emitters = draw_evenly(emissive, materials, density * wanted);
  if (emitters.empty()) return {};
  const float share_left = static_cast<float>(emitters.size()) / static_cast<float>(density * wanted);
  for (Emitter& emitter : emitters) {
    emitter.pdf *= static_cast<float>(density);
    emitter.weight = emitter.weight * share_left;
  }
  for (const EmissiveSurfaces::Instance& instance : emissive.instances()) {
    Appearance& appearance = materials.appearances[instance.primitive];
    appearance.emitter_pdf = emitter_pdf(emissive, appearance) * static_cast<float>(density);
  }
  return emitters;
}

}  // namespace raydial::inline lights
