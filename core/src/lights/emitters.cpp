#include "lights/emitters.hpp"

#include <bit>

#include "base/parallel.hpp"
#include "lights/glow.hpp"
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
  return material.alpha == Alpha::opaque && (material.maps == nullptr || !material.maps->has(&Material::emission_map));
}

/// An emitter knows of one coat for all its points, and an unlit surface shows its colour in place of its emission.
bool suits_light_sampling(const FlatMaterial& material, bool is_faint) {
  if (material.model == MaterialModel::pbr && material.source->unlit) return false;
  if (coat_of(material) > 0 && material.maps != nullptr && material.maps->has(&Material::clearcoat_map)) return false;
  return !is_faint || glows_evenly(material);
}

float emitter_pdf(const EmissiveSurfaces& emissive, const Appearance& appearance) {
  return static_cast<float>(largest(appearance.emission) / emissive.power());
}

float signed_clearance(const EmissivePoint& point) { return point.is_one_sided ? -point.clearance : point.clearance; }

/// Leaves out the points that are cut away.
std::vector<Emitter> draw_evenly(const EmissiveSurfaces& emissive, const Materials& materials, std::size_t count) {
  std::vector<Emitter> emitters(count);
  parallel_for(count, [&](std::size_t i) {
    const double stratum = static_cast<double>(i) + hash(static_cast<std::uint32_t>(i) + 1) * 0x1p-32;
    const EmissivePoint drawn = emissive.draw(stratum / static_cast<double>(count));
    const Appearance& appearance = materials.appearances[drawn.primitive];
    emitters[i] = {.point = drawn.point,
                   .clearance = signed_clearance(drawn),
                   .normal = drawn.normal,
                   .pdf = emitter_pdf(emissive, appearance),
                   .weight = appearance.emission * drawn.area,
                   .coat = coat_of(materials.of(drawn.primitive))};
  });
  std::erase_if(emitters, [](const Emitter& emitter) { return !(largest(emitter.weight) > 0); });
  return emitters;
}

/// Draws points by the light that maps and holes leave. Surfaces are cut into spots, and the bright ones are cut again
/// until none has much of the light. Mipmaps tell a spot's light, so that no speck in it is overlooked.
class GlowingSpots {
 public:
  GlowingSpots(const EmissiveSurfaces& emissive, const FlatGeometry& geometry, const Materials& materials,
               std::size_t count)
      : emissive_(emissive), geometry_(geometry), materials_(materials), count_(count) {
    const std::size_t least = std::max<std::size_t>(count / 4 / emissive.instances().size(), 1);
    for (const EmissiveSurfaces::Instance& instance : emissive.instances()) {
      const auto parts =
          least + static_cast<std::size_t>(instance.power / emissive.power() * static_cast<double>(count));
      split({&instance, 0, 1}, std::bit_ceil(parts), spots_);
    }
    constexpr int most_rounds = 8;
    for (int round = 0; round < most_rounds && spots_.size() < 8 * count; ++round) {
      if (!split_the_bright()) break;
    }
  }

  /// All are equally bright. `pdfs` gets each primitive's `emitter_pdf`.
  std::vector<Emitter> draw(std::vector<float>& pdfs) const {
    std::vector<Emitter> found(spots_.size());
    std::vector<float> radiances(spots_.size());
    parallel_for(spots_.size(), [&](std::size_t i) {
      const Spot& spot = spots_[i];
      const EmissivePoint at = point_in(spot, hash(static_cast<std::uint32_t>(i) + 1) * 0x1p-32);
      const Float3 radiance = radiance_at(at, 0);
      radiances[i] = largest(radiance);
      found[i] = {at.point, signed_clearance(at), at.normal,
                  0,        radiance * at.area,   coat_of(materials_.of(at.primitive))};
    });
    double total = 0;
    std::vector<double> powers(pdfs.size());
    std::vector<double> logarithms(pdfs.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
      const double power = largest(found[i].weight);
      if (!(power > 0)) continue;
      total += power;
      powers[spots_[i].instance->primitive] += power;
      logarithms[spots_[i].instance->primitive] += power * std::log(radiances[i]);
    }
    // MIS weights sum to one for any pdf that both ways agree on. A ray sees a blurred map, so the two could not agree
    // on a texel's. They take that of the primitive's typical radiance.
    for (std::size_t i = 0; i < pdfs.size(); ++i) {
      if (powers[i] > 0) pdfs[i] = static_cast<float>(std::exp(logarithms[i] / powers[i]) / total);
    }
    std::vector<Emitter> emitters;
    double so_far = 0;
    for (std::size_t i = 0; i < found.size(); ++i) {
      Emitter& own = found[i];
      const double share = largest(own.weight) / total;
      if (!(share > 0)) continue;
      own.pdf = pdfs[spots_[i].instance->primitive];
      own.weight = to_float3(to_vec3(own.weight) / share);
      so_far += share * static_cast<double>(count_);
      while (static_cast<double>(emitters.size()) + 0.5 < so_far) emitters.push_back(own);
    }
    return emitters;
  }

 private:
  /// A run of the numbers that `draw_on` takes.
  struct Spot {
    const EmissiveSurfaces::Instance* instance;
    double start;
    double length;
    float power = -1;  ///< Negative until it is measured.
  };

  static void split(const Spot& spot, std::size_t parts, std::vector<Spot>& into) {
    const double length = spot.length / static_cast<double>(parts);
    for (std::size_t i = 0; i < parts; ++i) {
      into.push_back({spot.instance, spot.start + static_cast<double>(i) * length, length});
    }
  }

  /// Its `area` is the spot's.
  [[nodiscard]] EmissivePoint point_in(const Spot& spot, double share) const {
    EmissivePoint point = emissive_.draw_on(*spot.instance, spot.start + share * spot.length);
    point.area *= static_cast<float>(spot.length);
    return point;
  }

  [[nodiscard]] Float3 radiance_at(const EmissivePoint& point, float area) const {
    return materials_.appearances[point.primitive].emission *
           glow_at(geometry_.primitives[point.primitive], materials_.of(point.primitive), point, area);
  }

  /// Returns whether there were any.
  bool split_the_bright() {
    parallel_for(spots_.size(), [&](std::size_t i) {
      if (spots_[i].power >= 0) return;
      const EmissivePoint middle = point_in(spots_[i], 0.75);
      // The wider look reaches the ends of a spot that is long and thin.
      const Float3 radiance = (radiance_at(middle, middle.area) + radiance_at(middle, 16 * middle.area)) * 0.5F;
      spots_[i].power = std::max(0.0F, largest(radiance) * middle.area);
    });
    double total = 0;
    for (const Spot& spot : spots_) total += spot.power;
    std::vector<Spot> finer;
    for (const Spot& spot : spots_) {
      spot.power* static_cast<double>(count_) > total ? split(spot, 4, finer) : finer.push_back(spot);
    }
    std::swap(spots_, finer);
    return spots_.size() > finer.size();
  }

  const EmissiveSurfaces& emissive_;
  const FlatGeometry& geometry_;
  const Materials& materials_;
  std::size_t count_;
  std::vector<Spot> spots_;
};

}  // namespace

EmissiveSurfaces::EmissiveSurfaces(const Scene& scene, const Geometry& geometry, const Materials& materials,
                                   const LitRegion& region, bool everything, float faint)
    : section_(geometry.flat.section) {
  FaceTables tables;
  for (int index = 0; index < std::ssize(materials.appearances); ++index) {
    const Primitive& primitive = geometry.flat.primitives[index];
    const float emission = largest(materials.appearances[index].emission);
    if (emission <= 0) continue;
    if (!everything && (primitive.traits.endless || !suits_light_sampling(materials.of(index), emission <= faint))) {
      continue;
    }
    const PrimitiveSurface surface = surface_of(scene, geometry, region, index);
    const auto [faces, area] = tables.find(surface, primitive.mesh);
    const bool is_one_sided = materials.of(index).source->emission_sides == Sides::front;
    if (area > 0) {
      instances_.push_back({index, surface, faces, area * emission, power() + area * emission, is_one_sided});
    }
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
  return {instance.primitive,
          at.point,
          instance.is_one_sided ? instance.surface.front(at) : at.normal,
          is_there ? static_cast<float>(at.area * table.back() / listed) : 0,
          instance.surface.clearance(at.point),
          static_cast<int>(face),
          {u, v},
          instance.is_one_sided};
}

float faint_glow(const Lights& lights) {
  float mean = 0;
  for (const Environment& environment : lights.environments) mean += environment.map->mean * largest(environment.color);
  return 4 * mean;
}

std::vector<Emitter> draw_emitters(const EmissiveSurfaces& emissive, const FlatGeometry& geometry,
                                   Materials& materials) {
  if (emissive.instances().empty()) return {};
  // A fixed pool lets the kernels gather their samples. It is dense enough that no picture shows its points: close to
  // an emitter, where they might, scattered rays take over.
  constexpr std::size_t most_draws = 1 << 20;
  const std::size_t instances = emissive.instances().size();
  // Among very many instances each gives little of the light, and needs fewer points.
  std::size_t wanted =
      std::max(std::clamp<std::size_t>(256 * instances, 4096, most_draws / 4), std::min(16 * instances, most_draws));
  // Faces that get no point, or one more than their due, leave an error that more samples do not remove.
  std::size_t faces = 0;
  for (const auto& instance : emissive.instances()) faces += instance.faces->size();
  wanted = std::max(wanted, std::min(4 * faces, most_draws / 16));
  const auto is_even = [&](const auto& instance) { return glows_evenly(materials.of(instance.primitive)); };
  if (!std::ranges::all_of(emissive.instances(), is_even)) {
    std::vector<float> pdfs(materials.appearances.size());
    const std::size_t count = std::clamp(wanted, most_draws / 128, most_draws / 16);
    std::vector<Emitter> emitters = GlowingSpots(emissive, geometry, materials, std::max(count, instances)).draw(pdfs);
    for (std::size_t i = 0; i < pdfs.size(); ++i) materials.appearances[i].emitter_pdf = pdfs[i];
    return emitters;
  }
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
