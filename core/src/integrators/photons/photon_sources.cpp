#include "integrators/photons/photon_sources.hpp"

#include <numbers>

#include "shapes/convert.hpp"
#include "simd/sequence.hpp"

namespace raydial::inline integrators {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr std::size_t most_targets = 12;

/// The directions from a point to a ball.
struct Cone {
  Float3 axis{0, 1, 0};
  float opening = 2;  ///< One less the cosine of its half-angle: 2 is all directions.
};

Cone cone_towards(Float3 from, Float3 center, float radius) {
  const float distance = length(center - from);
  if (distance <= radius) return {};
  const float sine = radius / distance;
  return {(center - from) * (1 / distance), std::max(sine * sine / (1 + std::sqrt(1 - sine * sine)), 1e-5F)};
}

/// An area lamp's photons start all over it. Each leaves as from a point lamp, whose cone is the cosine.
Lamp as_point(Lamp lamp, std::array<float, 2> place) {
  if (lamp.type != LightType::area) return lamp;
  const float radius = std::sqrt(place[0]);
  const float x = lamp.is_disk ? radius * std::cos(2 * pi * place[1]) : 2 * place[0] - 1;
  const float y = lamp.is_disk ? radius * std::sin(2 * pi * place[1]) : 2 * place[1] - 1;
  const float clearance = 0x1p-18F * (largest(abs(lamp.position)) + length(lamp.across) + length(lamp.along));
  lamp.position += lamp.across * x + lamp.along * y + lamp.direction * clearance;
  lamp.color = lamp.color * (lamp.area / pi);
  return lamp;
}

}  // namespace

PhotonSources::PhotonSources(const PreparedScene& prepared, int batches)
    : prepared_(prepared),
      region_(prepared.region()),
      emissive_(*prepared.scene, *prepared.geometry, *prepared.materials, region_, true) {
  find_targets();
  // Each source gets photons by the root of the light it brings to the subject, so that a dim one is not left grainy.
  const Lights& lights = prepared.flat.lights;
  const float core_area = 4 * pi * region_.core * region_.core;
  std::map<PhotonSource, float> brightness{{{Kind::sky}, largest(lights.sky.middle)},
                                           {{Kind::emissive}, static_cast<float>(emissive_.power() / core_area)}};
  for (const Environment& own : lights.environments) {
    brightness[{Kind::environment}] += own.map->mean * largest(own.color);
  }
  for (int i = 0; i < std::ssize(lights.lamps); ++i) {
    const Lamp& lamp = lights.lamps[i];
    brightness[{Kind::lamp, i}] =
        largest(as_point(lamp, {}).color) / (lamp.falls_off ? region_.core * region_.core : 1);
  }
  float total = 0;
  for (auto& entry : brightness) total += entry.second = std::sqrt(entry.second);
  for (const auto& [source, share] : brightness) {
    const int count = share > 0 ? static_cast<int>(std::ceil(static_cast<float>(batches) * share / total)) : 0;
    for (int index = 0; index < count; ++index) batches_.push_back({source, index, count});
  }
}

void PhotonSources::find_targets() {
  const Geometry& geometry = *prepared_.geometry;
  const auto ball = [&](const Bounds& bounds, float share) {
    return Target{to_float3(bounds.center() - geometry.origin), static_cast<float>(bounds.radius()), share};
  };
  std::map<int, Bounds> shiny;
  Bounds all_shiny;
  for (std::size_t i = 0; i < geometry.sources.size(); ++i) {
    const Bounds& bounds = geometry.placements[geometry.sources[i].object].bounds;
    if (!is_shiny(prepared_.materials->of(static_cast<std::int32_t>(i))) || bounds.empty() ||
        bounds.radius() > region_.core) {
      continue;
    }
    shiny[geometry.sources[i].object] = bounds;
    all_shiny.add(bounds);
  }
  if (shiny.size() > most_targets) shiny = {{0, all_shiny}};
  const float rest = shiny.empty() ? 1 : 0.4F;
  core_target_ = {region_.center, 2 * region_.core, 0.3F * rest};
  // An endless floor still sends light from well beyond the region.
  const float beyond = geometry.flat.planes.empty() ? 1 : 4;
  targets_ = {{region_.center, 2.5F * beyond * beyond * region_.radius, 0.05F * rest},
              {region_.center, 2.5F * beyond * region_.radius, 0.07F * rest},
              {region_.center, 2.5F * region_.radius, 0.11F * rest},
              {region_.center, region_.radius, 0.17F * rest},
              core_target_,
              ball(geometry.subject, 0.3F * rest)};
  for (const auto& entry : shiny) targets_.push_back(ball(entry.second, (1 - rest) / static_cast<float>(shiny.size())));
}

const PhotonSources::Target& PhotonSources::pick_target(float number) const {
  for (const Target& target : targets_) {
    if ((number -= target.share) < 0) return target;
  }
  return targets_.back();
}

LooseRay PhotonSources::from_point(const Lamp& light, float choice, Numbers aim) const {
  const auto cone_of = [&](const Target& target) {
    const Cone whole = Cone{light.direction, std::max(1 - light.cos_outer, 1e-5F)};
    const Cone own = cone_towards(light.position, target.center, target.radius);
    return &target == targets_.data() || own.opening > whole.opening ? whole : own;
  };
  const Target& picked = pick_target(choice);
  const Float3 direction = direction_around(cone_of(picked).axis, 1 - aim[0] * cone_of(picked).opening, aim[1]);
  float pdf = 0;
  for (const Target& target : targets_) {
    const Cone cone = cone_of(target);
    if (&target == &picked || 1 - dot(direction, cone.axis) <= cone.opening) {
      pdf += target.share / (2 * pi * cone.opening);
    }
  }
  return {light.position, direction, light.color * (1 / pdf)};
}

PhotonSources::EmittedPhoton PhotonSources::from_afar(Float3 direction, Float3 light, float choice, Numbers aim) const {
  const Target& picked = pick_target(choice);
  const Float3 through = picked.center + direction_around(direction, 0, aim[1]) * (picked.radius * std::sqrt(aim[0]));
  float pdf = 0;
  for (const Target& target : targets_) {
    const Float3 offset = through - target.center;
    if (&target == &picked || length(offset - direction * dot(offset, direction)) <= target.radius) {
      pdf += target.share / (pi * target.radius * target.radius);
    }
  }
  // Far enough back to be above the floor under a sun that is 4 degrees high. Any farther would cost precision.
  const Float3 nearest = through - direction * dot(through - region_.center, direction);
  const float back = std::max(5 * region_.radius, 16 * length(nearest - region_.center));
  const float usual_pdf = core_target_.share / (pi * core_target_.radius * core_target_.radius);
  return {{nearest - direction * back, direction, light * (1 / pdf)}, std::max(usual_pdf / pdf, 1.0F)};
}

/// Photons from afar start a long way off, and may already be behind a wall there. Looking back also tells what the
/// environment sends.
void PhotonSources::look_back(Tracer& tracer, std::span<LooseRay> rays, Kind kind) const {
  std::array<LooseRay, tile_pixels> back;
  std::array<ShadedHit, tile_pixels> found;
  for (std::size_t i = 0; i < rays.size(); ++i) back[i] = {rays[i].origin, rays[i].direction * -1};
  tracer.survey(prepared_.flat, Survey::surfaces, back, 0, found);
  for (std::size_t i = 0; i < rays.size(); ++i) {
    if (found[i].primitive != no_primitive) rays[i].far = 0;
    if (kind == Kind::environment) rays[i].throughput = rays[i].throughput * found[i].environment;
  }
}

/// A short ray back along each photon reads the emission in its direction, maps, coat and all.
void PhotonSources::from_surfaces(Tracer& tracer, std::span<LooseRay> rays, std::uint32_t first, std::uint32_t count,
                                  std::uint32_t seed) const {
  std::array<EmissivePoint, tile_pixels> points;
  std::array<float, tile_pixels> front_share;
  std::array<LooseRay, tile_pixels> probes;
  std::array<ShadedHit, tile_pixels> found;
  for (std::uint32_t i = 0; i < rays.size(); ++i) {
    points[i] = emissive_.draw((first + i + static_cast<double>(sobol_fractions(first + i, seed)[0])) / count);
  }
  // Few photons are spent on a side that faces a wall close by, or the emitter's own inside.
  front_share.fill(0.5F);
  for (const float side : {1.0F, -1.0F}) {
    for (std::size_t i = 0; i < rays.size(); ++i) {
      const Float3 normal = points[i].normal * side;
      probes[i] = {points[i].point + normal * (2 * points[i].clearance), normal};
    }
    tracer.survey(prepared_.flat, Survey::surfaces, probes, seed, found);
    for (std::size_t i = 0; i < rays.size(); ++i) {
      const bool is_covered = found[i].primitive == points[i].primitive ||
                              (found[i].primitive != no_primitive && found[i].distance < 0.01F * region_.core);
      front_share[i] -= is_covered ? 0.4F * side : 0;
    }
  }
  for (std::uint32_t i = 0; i < rays.size(); ++i) {
    if (points[i].is_one_sided) front_share[i] = 1;
    const bool front = sobol_fractions(first + i, seed)[1] < front_share[i];
    const Float3 normal = points[i].normal * (front ? 1.0F : -1.0F);
    const Float3 origin = points[i].point + normal * (2 * points[i].clearance);
    const Float3 direction = cosine_direction(normal, sobol_fractions(first + i, seed + 1));
    const float slant = 1 / std::max(dot(direction, normal), 1e-3F);
    probes[i] = {.origin = origin, .direction = direction * -1, .far = 4 * points[i].clearance * slant};
    rays[i] = {origin, direction, splat3(points[i].area / (front ? front_share[i] : 1 - front_share[i]))};
  }
  tracer.survey(prepared_.flat, Survey::surfaces, probes, seed, found);
  for (std::size_t i = 0; i < rays.size(); ++i) rays[i].throughput = rays[i].throughput * found[i].emission;
}

void PhotonSources::shoot(Tracer& tracer, int batch, int sample, std::vector<Photon>& landed) const {
  const auto [source, index, count] = batches_[batch];
  const FlatScene& flat = prepared_.flat;
  const Lamp* light = source.kind == Kind::lamp ? &flat.lights.lamps[source.lamp] : nullptr;
  const int number = source.lamp + static_cast<int>(source.kind) - static_cast<int>(Kind::lamp);
  const std::uint32_t seed = hash(hash(static_cast<std::uint32_t>(sample)) + static_cast<std::uint32_t>(number));
  const auto first = static_cast<std::uint32_t>(index * tile_pixels);
  const auto total = static_cast<std::uint32_t>(count * tile_pixels);
  std::array<LooseRay, tile_pixels> rays;
  std::array<float, tile_pixels> excess;
  excess.fill(1);
  const auto depart = [&](std::uint32_t i, const EmittedPhoton& photon) {
    rays[i] = photon.ray;
    excess[i] = photon.excess;
  };
  if (source.kind == Kind::emissive) from_surfaces(tracer, rays, first, total, seed);
  for (std::uint32_t i = 0; i < tile_pixels && source.kind != Kind::emissive; ++i) {
    const float choice = (static_cast<float>(first + i) + 0.5F) / static_cast<float>(total);
    const Numbers aim = sobol_fractions(first + i, seed);
    if (light != nullptr) {
      depart(i, light->distant()
                    ? from_afar(light->direction, light->color, choice, aim)
                    : EmittedPhoton{from_point(as_point(*light, sobol_fractions(first + i, seed + 1)), choice, aim)});
    } else {
      const Numbers turn = sobol_fractions(first + i, seed + 1);
      const Float3 towards = direction_around(flat.lights.up, 1 - 2 * turn[0], turn[1]);
      depart(i, from_afar(towards * -1, (source.kind == Kind::sky ? flat.lights.sky_from(towards) : splat3(1)) * 4,
                          choice, aim));
    }
  }
  if (light != nullptr ? light->distant() : source.kind != Kind::emissive) look_back(tracer, rays, source.kind);

  std::optional<float> unit_gain_distance;
  if (light != nullptr && !light->distant() && !light->falls_off) unit_gain_distance = 0.5F * region_.core;
  // The kernels play roulette with throughputs near 1, so each photon's power is kept aside.
  std::array<float, tile_pixels> powers{};
  for (int i = 0; i < tile_pixels; ++i) {
    const float peak = largest(rays[i].throughput) / excess[i];
    rays[i].throughput = peak > 0 ? rays[i].throughput * (1 / peak) : Float3();
    powers[i] = peak / static_cast<float>(total) * (unit_gain_distance ? *unit_gain_distance * *unit_gain_distance : 1);
  }
  tracer.trace_photons(flat, {rays, powers, seed + first, light, source.kind == Kind::sky, region_, unit_gain_distance},
                       landed);
}

}  // namespace raydial::inline integrators
