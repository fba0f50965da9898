#include "fixtures.hpp"

#include "mesh/mesh_tools.hpp"
#include "scene/transform.hpp"

namespace raydial::io::assimp {

Fixtures::Fixtures(const aiScene& scene, const Source& source) : source_(source) {
  for (const aiCamera* camera : std::span(scene.mCameras, scene.mNumCameras)) {
    cameras_.emplace(camera->mName.C_Str(), camera);
  }
  for (const aiLight* light : std::span(scene.mLights, scene.mNumLights)) lights_.emplace(light->mName.C_Str(), light);
}

void Fixtures::add_those_of(const aiNode& node, const NodeNotes& notes, const Mat4& transform) {
  const auto take = [&](auto& left, std::size_t most, auto add) {
    const std::string_view name = node.mName.C_Str();
    for (auto at = left.lower_bound(name); most > 0 && at != left.end() && at->first == name; --most) {
      if (!notes.is_hidden) (this->*add)(*at->second, notes, transform);
      at = left.erase(at);
    }
  };
  take(cameras_, notes.cameras, &Fixtures::add_camera);
  take(lights_, notes.lights, &Fixtures::add_light);
}

void Fixtures::add_camera(const aiCamera& from, const NodeNotes& notes, const Mat4& transform) {
  Camera camera{.fov = glm::degrees(from.mHorizontalFOV * (source_.conventions.has_whole_fov ? 1.0 : 2.0)),
                .fov_axis = FovAxis::horizontal};
  if (from.mOrthographicWidth > 0) {
    camera.projection = Projection::orthographic;
    camera.extent = 2 * from.mOrthographicWidth;
  }
  camera = notes.lens.value_or(camera);
  if (camera.projection == Projection::orthographic) camera.extent *= glm::length(transform[0]);
  camera.position = transform_point(transform, vec(from.mPosition));
  auto viewpoint = make_viewpoint({.name = notes.name.value_or(from.mName.C_Str()), .camera = camera},
                                  Mat3(transform) * vec(from.mLookAt), Mat3(transform) * vec(from.mUp));
  if (viewpoint) source_.builder.model.viewpoints.push_back(std::move(*viewpoint));
}

void Fixtures::add_light(const aiLight& from, const NodeNotes& notes, const Mat4& transform) {
  if (from.mType == aiLightSource_AMBIENT) {
    if (!from.mColorAmbient.IsBlack() || !from.mColorDiffuse.IsBlack()) source_.builder.drop("its ambient lights");
    return;
  }
  const Color color(from.mColorDiffuse.r, from.mColorDiffuse.g, from.mColorDiffuse.b);
  const double intensity = strongest_channel(color);
  if (!(intensity > 0)) return;
  if (from.mType == aiLightSource_AREA || from.mType == aiLightSource_UNDEFINED) {
    source_.builder.drop("the shapes of its area lights");
  }
  Light light{.name = notes.name.value_or(from.mName.C_Str()), .color = color / intensity, .intensity = intensity};
  if (from.mType == aiLightSource_DIRECTIONAL || from.mType == aiLightSource_SPOT) {
    light.direction = mesh::unit_or_zero(Mat3(transform) * vec(from.mDirection));
  }
  if (from.mType == aiLightSource_DIRECTIONAL) {
    light.type = LightType::directional;
  } else {
    light.position = transform_point(transform, vec(from.mPosition));
    light.falloff = from.mAttenuationQuadratic > 0 ? Falloff::square : Falloff::none;
  }
  if (from.mType == aiLightSource_SPOT) {
    const double share = source_.conventions.has_whole_cones ? 0.5 : 1;
    light.type = LightType::spot;
    light.inner_angle = share * glm::degrees(from.mAngleInnerCone);
    light.outer_angle = share * glm::degrees(from.mAngleOuterCone);
  }
  source_.builder.model.lights.push_back(light);
}

}  // namespace raydial::io::assimp
