#include "lights/lights.hpp"

#include "lights/computed_environments.hpp"
#include "lights/lamps-inl.h"
#include "scene/camera.hpp"
#include "scene/light_axes.hpp"

namespace raydial::inline lights {
namespace {

/// Nothing if no kind of lamp has the light's type.
std::optional<Lamp> lamp_of(const Light& light, int index, const Turn& turn, const Vec3& origin) {
  Lamp lamp{.type = light.type,
            .color = to_float3(light.intensity * light.color),
            .position = to_float3(turn.rotation * (light.position - turn.pivot) + turn.pivot - origin),
            .radius = static_cast<float>(light.radius),
            .source = index};
  return HWY_NAMESPACE::with_kind(lamp, [&](auto kind) -> std::optional<Lamp> {
    if (kind.type != light.type) return std::nullopt;
    kind.place(light, turn, lamp);
    return lamp;
  });
}

/// Nothing if the picture could not be read.
std::optional<EnvironmentSource> source_of(const Scene& scene, const Light& light) {
  if (light.file.empty()) return SkyColors{scene.world.ground.value_or(scene.world.sky), scene.world.sky};
  if (std::ranges::count(computed_environments, light.file) > 0) return light.file;
  if (!scene.assets || !scene.assets->environments.contains(light.file)) return std::nullopt;
  const auto& picture = scene.assets->environments.at(light.file);
  return picture ? std::optional<EnvironmentSource>(picture) : std::nullopt;
}

std::shared_ptr<const EnvironmentMap> map_of(const EnvironmentSource& source, const Lights* previous) {
  for (const Environment& known : previous != nullptr ? previous->environments : std::span<const Environment>()) {
    if (known.map->source == source) return known.map;
  }
  return std::make_shared<EnvironmentMap>(source, *environment_picture(source));
}

/// The sky is an environment, and the sun a lamp of its own: so it casts sharp shadows under every method, and the
/// sky's picture can be small.
void add_daylight(const Light& light, int index, const Turn& turn, const Lights* previous, Lights& lights) {
  const SunPlace place = sun_place(light);
  const ClearSky sky{place.elevation, light.haze};
  constexpr double bearing_in_picture = -90;
  const Mat3 axes =
      turn.rotation * rotation_matrix(EulerAngles{place.bearing - bearing_in_picture}, turn.up) * from_y_up(turn.up);
  lights.environments.push_back(
      {map_of(sky, previous), to_float3(light.intensity * light.color), columns_of(axes), index});
  if (sky.sun() == Color(0)) return;
  const Light sun{.type = LightType::directional,
                  .color = light.color * sky.sun(),
                  .intensity = light.intensity,
                  .direction = -place.direction(turn.up),
                  .radius = ClearSky::sun_radius};
  lights.lamps.push_back(lights.suns.emplace_back(*lamp_of(sun, index, turn, Vec3(0))));
}

void scale_to_one(std::vector<LightPart>& parts) {
  Color sum(1e-30);
  for (const LightPart& part : parts) sum += to_vec3(part.share);
  for (LightPart& part : parts) part.share = to_float3(to_vec3(part.share) / sum);
}

}  // namespace

Lights place_lights(const Scene& scene, const Geometry& geometry, const Camera& camera, const Lights* previous) {
  const Up up = scene.world.up;
  Lights lights{.source_count = static_cast<int>(scene.lights.size()), .up = to_float3(up_axis(up))};
  const auto turn_with_camera = [&] {
    lights.camera_yaw = with_angles(camera, up).yaw;
    return Turn{up, rotation_matrix(EulerAngles{*lights.camera_yaw}, up), geometry.subject.center()};
  };
  if (scene.world.floor == Floor::backdrop) lights.ahead = to_float3(turn_with_camera().rotation * forward_axis(up));
  Color below(0);
  Color above(0);
  for (int index = 0; index < std::ssize(scene.lights); ++index) {
    const Light& light = scene.lights[index];
    const Turn turn = light.with_camera ? turn_with_camera() : Turn{up};
    if (const auto lamp = lamp_of(light, index, turn, geometry.origin)) {
      lights.lamps.push_back(*lamp);
    } else if (light.type == LightType::daylight) {
      add_daylight(light, index, turn, previous, lights);
    } else if (light.type == LightType::ambient || light.type == LightType::hemisphere) {
      const Color& ground = light.type == LightType::ambient ? light.color : light.ground_color;
      above += light.intensity * light.color;
      below += light.intensity * ground;
      lights.sky_parts.push_back({index, to_float3(light.intensity * (light.color + ground))});
    } else if (const auto source = source_of(scene, light); source && light.type == LightType::environment) {
      const Mat3 axes = turn.rotation * rotation_matrix(AxisAngle{up_axis(up), light.rotation}, up) * from_y_up(up);
      lights.environments.push_back(
          {map_of(*source, previous), to_float3(light.intensity * light.color), columns_of(axes), index});
    }
  }
  const auto areas = std::stable_partition(lights.lamps.begin(), lights.lamps.end(),
                                           [](const Lamp& lamp) { return lamp.type != LightType::area; });
  lights.first_area = static_cast<int>(areas - lights.lamps.begin());
  lights.sky = Gradient::between(below, above);
  for (const Environment& own : lights.environments) {
    lights.environment_parts.push_back({own.source, own.color * own.map->mean});
  }
  scale_to_one(lights.sky_parts);
  scale_to_one(lights.environment_parts);
  return lights;
}

LitRegion lit_region(const Geometry& geometry, const Lights& lights) {
  constexpr double furthest_wall = 30;  // In radii of the subject.
  const Bounds subject{geometry.subject.low - geometry.origin, geometry.subject.high - geometry.origin};
  Bounds bounds = subject;
  const auto add = [&](const Vec3& point) {
    if (glm::distance(point, subject.center()) < furthest_wall * subject.radius()) bounds.add(point);
  };
  for (const Lamp& lamp : lights.lamps) {
    if (!lamp.distant()) add(to_vec3(lamp.position));
  }
  for (const std::int32_t plane : geometry.flat.planes) {
    add(nearest_on_plane(geometry.flat.primitives[plane], subject.center()));
  }
  const auto core = static_cast<float>(bounds.radius());
  return {to_float3(bounds.center()), core, 4 * core};
}

}  // namespace raydial::inline lights
