#include <nlohmann/json.hpp>

#include "inspect/working/worksheet.hpp"
#include "scene/schema/property.hpp"

namespace raydial::inspect {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(const Vec3& v) { return {v.x, v.y, v.z}; }

Json json_of_quantity(const Quantity& value) {
  if (const double* number = std::get_if<double>(&value)) return *number;
  if (const Vec3* vector = std::get_if<Vec3>(&value)) return json_of(*vector);
  const Mat3 rows = glm::transpose(std::get<Mat3>(value));
  return {json_of(rows[0]), json_of(rows[1]), json_of(rows[2])};
}

Json json_of(const Working& working) {
  constexpr int digits = 9;
  Json json = Json::array();
  for (const Equation& line : working) {
    json.push_back({{"name", line.name},
                    {"formula", formula_with_names(line)},
                    {"with_values", formula_with_values(line, digits)},
                    {"value", json_of_quantity(line.value)},
                    {"note", line.note}});
  }
  return json;
}

Json json_of(const std::vector<NamedColor>& values) {
  Json json = Json::object();
  for (const NamedColor& own : values) json[own.name] = json_of(own.value);
  return json;
}

Json json_of(const std::vector<TermExplanation>& terms) {
  Json json = Json::array();
  for (const TermExplanation& term : terms) {
    json.push_back({{"name", term.name}, {"factors", json_of(term.factors)}, {"value", json_of(term.value)}});
  }
  return json;
}

Json json_of(const std::vector<TexelExplanation>& texels) {
  Json json = Json::array();
  for (const TexelExplanation& texel : texels) {
    json.push_back({{"map", texel.map},
                    {"uv", {texel.uv.x, texel.uv.y}},
                    {"color", json_of(texel.color)},
                    {"alpha", texel.alpha}});
  }
  return json;
}

Json json_of(const std::vector<EnvironmentExplanation>& lookups) {
  Json json = Json::array();
  for (const EnvironmentExplanation& lookup : lookups) {
    json.push_back({{"direction", json_of(lookup.direction)},
                    {"light", json_of(lookup.light)},
                    {"sampled", lookup.sampled},
                    {"terms", json_of(lookup.terms)}});
  }
  return json;
}

Json json_of(const LightExplanation& light) {
  return {{"name", light.name},
          {"n_dot_l", light.n_dot_l},
          {"blocked_by", light.blocked_by ? Json(*light.blocked_by) : Json()},
          {"diffuse", json_of(light.diffuse)},
          {"specular", json_of(light.specular)},
          {"direction", json_of(light.direction)},
          {"highlight_cosine", light.highlight_cosine},
          {"falloff", light.falloff},
          {"cone", light.cone},
          {"terms", json_of(light.terms)}};
}

Json json_of(const RayExplanation& ray) {
  Json json{{"origin", json_of(ray.ray.origin)},
            {"direction", json_of(ray.ray.direction)},
            {"color", json_of(ray.color)},
            {"hit", nullptr},
            {"lights_met", json_of(ray.lights_met)}};
  if (!ray.hit) return json;
  const HitExplanation& hit = *ray.hit;
  Json lights = Json::array();
  for (const LightExplanation& light : hit.lights) lights.push_back(json_of(light));
  json["hit"] = {{"object", hit.name},
                 {"line", hit.line},
                 {"distance", hit.distance},
                 {"point", json_of(hit.point)},
                 {"normal", json_of(hit.normal)},
                 {"base", json_of(hit.base)},
                 {"emission", json_of(hit.emission)},
                 {"ambient", json_of(hit.ambient)},
                 {"indirect", json_of(hit.indirect)},
                 {"cache", hit.cache ? Json{{"object", hit.cache->object},
                                            {"point", json_of(hit.cache->point)},
                                            {"light", json_of(hit.cache->light)},
                                            {"value", json_of(hit.cache->value)}}
                                     : Json()},
                 {"environment", json_of(hit.environment)},
                 {"model", schema::find_property<Material>("model")->choices.at(static_cast<std::size_t>(hit.model))},
                 {"values", json_of(hit.values)},
                 {"texels", json_of(hit.texels)},
                 {"lookups", json_of(hit.lookups)},
                 {"bounce", json_of(hit.bounce)},
                 {"lights", lights},
                 {"lights_found", json_of(hit.lights_found)},
                 {"steps", json_of(hit.intersection)},
                 {"scattering_steps", json_of(hit.scattering)},
                 {"reflected", hit.reflected ? json_of(*hit.reflected) : Json()},
                 {"refracted", hit.refracted ? json_of(*hit.refracted) : Json()}};
  return json;
}

}  // namespace

nlohmann::ordered_json explanation_json(const Explanation& explanation) {
  Json json = json_of(explanation.first);
  json["camera_steps"] = json_of(explanation.camera);
  const auto& miss = explanation.miss;
  json["missed"] =
      miss ? Json{{"object", miss->name}, {"line", miss->line}, {"steps", json_of(miss->working)}} : Json();
  json["levels"] = {explanation.shown.r, explanation.shown.g, explanation.shown.b};
  const RenderSettings& render = explanation.render;
  json["finishing"] = {{"bloom", json_of(explanation.bloom)}, {"auto_exposure", explanation.metered},
                       {"exposure", render.exposure},         {"white_balance", render.white_balance},
                       {"contrast", render.contrast},         {"dither", render.dither}};
  return json;
}

}  // namespace raydial::inspect
