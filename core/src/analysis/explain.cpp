#include "analysis/explain.hpp"

#include <fmt/format.h>

#include "render/indirect_light.hpp"
#include "scene/assets.hpp"
#include "scene/names.hpp"
#include "trace/convert.hpp"

namespace raydial {
namespace {

/// Turns the probe's flat list of rays into a tree, and its numbers into names.
class Interpreter {
 public:
  Interpreter(const PreparedScene& prepared, const Probe& probe)
      : prepared_(prepared), light_names_(light_names(*prepared.scene)) {
    for (const RayRecord& record : probe.rays) records_.emplace(record.path, &record);
  }

  RayExplanation ray(std::uint32_t path) {
    const RayRecord& record = *records_.extract(path).mapped();
    const Vec3 origin = to_vec3(record.origin) + prepared_.geometry->origin;
    RayExplanation ray{{origin, to_vec3(record.direction)}, to_vec3(record.weight), to_vec3(record.color)};
    if (record.primitive < 0) return ray;
    HitExplanation& hit = ray.hit.emplace(surface(record, ray.ray));
    for (std::size_t i = 0; i < record.lights.size(); ++i) hit.lights.push_back(light(record.lights[i], i, hit.point));
    for (const auto& [lobe, child] :
         {std::pair(Lobe::mirror, &hit.reflected), std::pair(Lobe::glass, &hit.refracted)}) {
      if (!records_.contains(child_path(path, lobe))) continue;
      *child = std::make_shared<RayExplanation>(this->ray(child_path(path, lobe)));
      ray.color += (*child)->color;
    }
    if (records_.contains(child_path(path, Lobe::diffuse))) {
      const Color scattered = this->ray(child_path(path, Lobe::diffuse)).color;
      hit.indirect += scattered;
      ray.color += scattered;
    }
    return ray;
  }

 private:
  [[nodiscard]] std::pair<std::string, int> name_and_line(int primitive, int face) const {
    const int index = prepared_.geometry->sources[primitive].object;
    const Object& object = prepared_.scene->objects[index];
    const bool has_lines = object.shape == Shape::mesh && face < std::ssize(object.mesh->lines);
    return {object_name(*prepared_.scene, index, face), (has_lines ? object.mesh->lines[face] : object.line).number};
  }

  [[nodiscard]] const Material& material(int primitive) const {
    const Scene& scene = *prepared_.scene;
    const Source source = prepared_.geometry->sources[primitive];
    const Object& object = scene.objects[source.object];
    const Model* model = model_of(scene, object);
    return model != nullptr ? material_of(scene, object, material_name(object, model->parts[source.part]))
                            : material_of(scene, object);
  }

  [[nodiscard]] HitExplanation surface(const RayRecord& record, const Ray& ray) const {
    const auto [name, line] = name_and_line(record.primitive, record.face);
    return {.object = prepared_.geometry->sources[record.primitive].object,
            .part = prepared_.geometry->sources[record.primitive].part,
            .name = name,
            .line = line,
            .distance = record.distance,
            .point = ray.origin + ray.direction * static_cast<double>(record.distance),
            .normal = to_vec3(record.normal),
            .base = to_vec3(record.base),
            .material = material(record.primitive),
            .sky = to_vec3(record.sky),
            .emission = to_vec3(record.emission),
            .ambient = to_vec3(record.ambient),
            .indirect = to_vec3(record.indirect)};
  }

  [[nodiscard]] LightExplanation light(const LightRecord& record, std::size_t index, const Vec3& point) const {
    const int source = prepared_.light_sources[index];
    LightExplanation light{.name = light_names_[source],
                           .index = source,
                           .color = to_vec3(prepared_.flat.lights[index].color),
                           .direction = to_vec3(record.direction),
                           .distance = record.distance,
                           .n_dot_l = record.n_dot_l,
                           .highlight_cosine = record.highlight_cosine,
                           .falloff = record.falloff,
                           .cone = record.cone,
                           .arriving = to_vec3(record.arriving),
                           .diffuse = to_vec3(record.diffuse),
                           .specular = to_vec3(record.specular)};
    if (record.blocker >= 0) {
      std::tie(light.blocked_by, light.blocker_line) = name_and_line(record.blocker, record.blocker_face);
      light.shadow_end = point + to_vec3(record.shadow_direction * record.blocker_distance);
    }
    return light;
  }

  const PreparedScene& prepared_;
  std::vector<std::string> light_names_;
  std::map<std::uint32_t, const RayRecord*> records_;  ///< Those not yet in the tree.
};

}  // namespace

std::shared_ptr<const PreparedScene> explained_view(const std::shared_ptr<const PreparedScene>& prepared) {
  return prepared->flat.pass == Pass::light ? prepared : fully_shaded(prepared);
}

Explanation explain(Engine& engine, std::shared_ptr<const PreparedScene> prepared, const Framing& framing,
                    glm::ivec2 pixel, const LightCache* cache) {
  if (pixel.x < 0 || pixel.y < 0 || pixel.x >= framing.size.width || pixel.y >= framing.size.height) {
    throw UsageError(fmt::format("the pixel {},{} is outside the picture, which is {} by {}", pixel.x, pixel.y,
                                 framing.size.width, framing.size.height),
                     {}, 0, "pixels count from 0,0 at the top left; --size sets the picture's size");
  }
  prepared = explained_view(prepared);
  const Shot shot(engine, prepared, {framing.camera, framing.size, Region{pixel.x, pixel.y, {1, 1}}});
  const glm::ivec2 within = pixel % tile_side;
  Probe probe{.slot = tile_slot(within.x, within.y)};
  Image tile({tile_side, tile_side});
  engine.for_each(1, {}, [&](Tracer& tracer, int index) {
    TileJob job = shot.job(index);
    job.cache = cache;
    job.probe = &probe;
    tracer.develop(tracer.trace(job), shot.development, tile.pixels.data(), tile_side);
  });
  return {pixel, Interpreter(*prepared, probe).ray(0), tile.at(within.x, within.y), prepared->scene->render};
}

std::optional<Pick> pick(Engine& engine, const PreparedScene& prepared, const Ray& ray) {
  const LooseRay loose{to_float3(ray.origin - prepared.geometry->origin), to_float3(ray.direction)};
  Sighting found;
  engine.for_each(1, {}, [&](Tracer& tracer, int /*only*/) {
    tracer.survey(prepared.flat, Survey::surfaces, {&loose, 1}, 0, {&found, 1});
  });
  if (found.primitive < 0) return std::nullopt;
  const Source source = prepared.geometry->sources[found.primitive];
  return Pick{source.object, source.part, ray.origin + ray.direction * static_cast<double>(found.distance)};
}

}  // namespace raydial
