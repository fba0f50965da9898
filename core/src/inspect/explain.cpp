#include "inspect/explain.hpp"

#include <fmt/format.h>

#include "inspect/lit_view.hpp"
#include "inspect/working/working.hpp"
#include "integrators/cache/learner.hpp"
#include "render/finishing.hpp"
#include "render/indirect_light.hpp"
#include "scene/names.hpp"
#include "shapes/convert.hpp"

namespace raydial::inspect {
namespace {

std::vector<NamedColor> named(std::span<const NamedValue> values) {
  std::vector<NamedColor> colors;
  for (const NamedValue& own : values) colors.push_back({std::string(own.name), to_vec3(own.value)});
  return colors;
}

std::vector<TermExplanation> explained(std::span<const BsdfTerm> terms) {
  std::vector<TermExplanation> all;
  for (const BsdfTerm& term : terms) {
    all.push_back({std::string(term.name), std::string(term.formula), {}, named(term.factors), to_vec3(term.value)});
    for (const Float3 argument : term.arguments) all.back().arguments.push_back(to_vec3(argument));
  }
  return all;
}

/// Turns the probe's flat list of rays into a tree, and its numbers into names.
class Interpreter {
 public:
  Interpreter(const PreparedScene& prepared, const Probe& probe)
      : prepared_(prepared), light_names_(light_names(*prepared.scene)) {
    for (const RayRecord& record : probe.rays) records_.emplace(record.path, &record);
  }

  /// `to_work_out` is how many hits in a row get their steps, from this ray's on.
  RayExplanation ray(std::uint32_t path, int to_work_out = 0) {
    const RayRecord& record = *records_.extract(path).mapped();
    const Vec3 origin = to_vec3(record.origin) + prepared_.geometry->origin;
    RayExplanation ray{{origin, to_vec3(record.direction)}, to_vec3(record.throughput), to_vec3(record.color)};
    for (const LampMet& met : record.lamps_met) {
      ray.lights_met.push_back({light_names_[prepared_.flat.lights.lamps[met.lamp].source], to_vec3(met.light)});
    }
    if (record.ends_at_lamp) {
      ray.color = ray.lights_met.front().value;
      return ray;
    }
    if (record.primitive == no_primitive) {
      ray.on_backdrop = record.on_cove;
      for (const Bounce bounce : {Bounce::reflected, Bounce::scattered}) {
        if (records_.contains(child_path(path, bounce))) ray.color += this->ray(child_path(path, bounce)).color;
      }
      return ray;
    }
    HitExplanation& hit = ray.hit.emplace(surface(record, ray.ray));
    if (to_work_out > 0) hit.intersection = work_out_hit(prepared_, {record.primitive, record.face}, ray.ray, hit);
    if (record.in_cache) {
      hit.cache = {hit.name, hit.point, to_vec3(*record.in_cache), to_vec3(record.cached)};
      hit.indirect += hit.cache->value;
      return ray;
    }
    for (std::size_t i = 0; i < record.lamps.size(); ++i) hit.lights.push_back(light(record.lamps[i], i, hit.point));
    for (const auto& [bounce, child] :
         {std::pair(Bounce::reflected, &hit.reflected), std::pair(Bounce::refracted, &hit.refracted)}) {
      if (!records_.contains(child_path(path, bounce))) continue;
      *child = std::make_shared<RayExplanation>(this->ray(child_path(path, bounce), to_work_out - 1));
      ray.color += (*child)->color;
    }
    if (to_work_out > 0) {
      hit.scattering = work_out_scattering(prepared_.geometry->flat.primitives[record.primitive], record, hit);
    }
    if (records_.contains(child_path(path, Bounce::scattered))) {
      ray.color += add_scattered(child_path(path, Bounce::scattered), hit);
    }
    return ray;
  }

  [[nodiscard]] std::optional<MissExplanation> miss(const Ray& ray, const RayRecord& record) const {
    std::optional<Miss> nearest = find_nearest_miss(prepared_, ray, {record.primitive, record.face});
    if (!nearest) return std::nullopt;
    const auto [name, line] = name_and_line(nearest->target.primitive, nearest->target.face);
    return MissExplanation{name, line, std::move(nearest->working)};
  }

 private:
  static std::optional<CacheExplanation> ending_of(const HitExplanation& hit) {
    const auto& onwards = hit.reflected ? hit.reflected : hit.refracted;
    return !hit.cache && onwards && onwards->hit ? ending_of(*onwards->hit) : hit.cache;
  }

  /// What a scattered ray finds by escaping at once is direct light. Returns all that it brings.
  Color add_scattered(std::uint32_t path, HitExplanation& hit) {
    const RayRecord& record = *records_.at(path);
    const RayExplanation scattered = ray(path);
    const Color brought = scattered.color;
    hit.lights_found = scattered.lights_met;
    if (scattered.hit || scattered.on_backdrop) {
      if (scattered.hit) hit.cache = ending_of(*scattered.hit);
      hit.indirect += brought;
      for (const NamedColor& found : hit.lights_found) hit.indirect -= found.value;
    } else {
      hit.sky += to_vec3(record.sky);
      hit.ambient += to_vec3(record.ambient);
      hit.environment += to_vec3(record.environment);
    }
    return brought;
  }

  [[nodiscard]] std::pair<std::string, int> name_and_line(int primitive, int face) const {
    const int index = prepared_.geometry->sources[primitive].object;
    const Object& object = prepared_.scene->objects[index];
    const bool has_lines = object.shape == Shape::mesh && face < std::ssize(object.mesh->lines);
    return {object_name(*prepared_.scene, index, face), (has_lines ? object.mesh->lines[face] : object.line).number};
  }

  [[nodiscard]] HitExplanation surface(const RayRecord& record, const Ray& ray) const {
    const auto [name, line] = name_and_line(record.primitive, record.face);
    const FlatMaterial& material = prepared_.materials->of(record.primitive);
    HitExplanation hit{.object = prepared_.geometry->sources[record.primitive].object,
                       .part = prepared_.geometry->sources[record.primitive].part,
                       .name = name,
                       .line = line,
                       .distance = record.distance,
                       .point = ray.origin + ray.direction * static_cast<double>(record.distance),
                       .normal = to_vec3(record.normal),
                       .base = to_vec3(record.base),
                       .material = *material.source,
                       .sky = to_vec3(record.sky),
                       .emission = to_vec3(record.emission),
                       .ambient = to_vec3(record.ambient),
                       .indirect = to_vec3(record.indirect),
                       .environment = to_vec3(record.environment),
                       .model = material.model,
                       .values = named(record.surface.values)};
    hit.bounce = explained(record.bounce);
    for (const TexelRead& texel : record.surface.texels) {
      hit.texels.push_back({std::string(texel.map), {texel.u, texel.v}, to_vec3(texel.color), texel.alpha});
    }
    for (const EnvironmentRecord& lookup : record.lookups) {
      hit.lookups.push_back(
          {to_vec3(lookup.direction), to_vec3(lookup.light), lookup.sampled, explained(lookup.terms)});
    }
    return hit;
  }

  [[nodiscard]] LightExplanation light(const LampRecord& record, std::size_t index, const Vec3& point) const {
    const Lamp& lamp = prepared_.flat.lights.lamps[index];
    LightExplanation light{.name = light_names_[lamp.source],
                           .index = lamp.source,
                           .color = to_vec3(lamp.color),
                           .direction = to_vec3(record.direction),
                           .distance = record.distance,
                           .n_dot_l = record.n_dot_l,
                           .highlight_cosine = record.bsdf.highlight_cosine,
                           .falloff = record.falloff,
                           .cone = record.cone,
                           .arriving = to_vec3(record.arriving),
                           .diffuse = to_vec3(record.diffuse),
                           .specular = to_vec3(record.specular),
                           .chosen = record.chosen,
                           .terms = explained(record.bsdf.terms),
                           .has_area = lamp.type == LightType::area};
    if (record.blocker != no_primitive) {
      std::tie(light.blocked_by, light.blocker_line) = name_and_line(record.blocker, record.blocker_face);
      light.shadow_end = point + to_vec3(record.shadow_direction * record.blocker_distance);
    }
    return light;
  }

  const PreparedScene& prepared_;
  std::vector<std::string> light_names_;
  std::map<std::uint32_t, const RayRecord*> records_;  ///< Those not yet in the tree.
};

/// Adds what the rest of the picture's first sample does to the pixel.
void explain_whole_film(Engine& engine, const render::Shot& whole, const render::Sweep& light,
                        Explanation& explanation) {
  render::Film film;
  render::sweep(engine, whole, {.film = &film, .cache = light.cache, .radiance = light.radiance});
  const render::Developer developer(engine, whole, film, 1);
  const glm::ivec2 place = explanation.pixel / tile_side;
  const glm::ivec2 within = explanation.pixel % tile_side;
  const int tile = place.y * whole.columns + place.x;
  const int slot = tile_slot(within.x, within.y);
  TileColors room;
  const TileColors& sums = developer.sums(tile, room);
  explanation.bloom = to_vec3(sums.at(slot) - film[tile].at(slot));
  explanation.metered = std::log2(developer.tone_map().exposure / whole.tone_map.exposure);
  Image levels({tile_side, tile_side});
  engine.kernels().tone_map(sums, 1, developer.tone_map(), levels.pixels.data(), tile_side);
  explanation.shown = levels.at(within.x, within.y);
}

}  // namespace

Traceable with_indirect_light(Inspector& inspector, Traceable scene) {
  scene.light = render::IndirectLight().for_sample(inspector.engine(), lit_view(scene.prepared), 0);
  return scene;
}

Explanation explain(Inspector& inspector, const Traceable& scene, const CameraView& view, glm::ivec2 pixel) {
  if (pixel.x < 0 || pixel.y < 0 || pixel.x >= view.size.width || pixel.y >= view.size.height) {
    throw UsageError(fmt::format("the pixel {},{} is outside the picture, which is {} by {}", pixel.x, pixel.y,
                                 view.size.width, view.size.height),
                     {}, 0, "pixels count from 0,0 at the top left; --size sets the picture's size");
  }
  Engine& engine = inspector.engine();
  const auto prepared = lit_view(scene.prepared);
  const render::Shot shot(engine, prepared, {view.camera, view.size, Region{pixel.x, pixel.y, {1, 1}}});
  const glm::ivec2 within = pixel % tile_side;
  Probe probe{.slot = tile_slot(within.x, within.y)};
  Image tile({tile_side, tile_side});
  double bare_paper = 0;
  const auto learned = RadianceLearner(shot.flat, shot.camera).stage_for(engine, 0, {})->cache;
  engine.for_each(1, {}, [&](Tracer& tracer, int index) {
    TileJob job = shot.job(index);
    job.cache = scene.light.get();
    job.probe = &probe;
    job.radiance = learned.get();
    const TileColors& sample = tracer.trace(job)[0];
    if (shot.tone_map.paper) bare_paper = 1 - sample.alpha[probe.slot];
    engine.kernels().tone_map(sample, 1, shot.tone_map, tile.pixels.data(), tile_side);
  });
  Interpreter interpreter(*prepared, probe);
  Explanation explanation{pixel, interpreter.ray(0, most_worked_bounces + 1), tile.at(within.x, within.y),
                          prepared->scene->render};
  explanation.camera = work_out_camera(view, prepared->scene->world, pixel, explanation.first.ray);
  explanation.miss = interpreter.miss(explanation.first.ray, probe.rays.front());
  explanation.first.color += bare_paper;
  explanation.is_on_white = bare_paper > 0;
  if (render::needs_whole_film(shot)) {
    explain_whole_film(engine, render::Shot(engine, prepared, {view.camera, view.size}),
                       {.cache = scene.light.get(), .radiance = learned.get()}, explanation);
  }
  return explanation;
}

}  // namespace raydial::inspect
