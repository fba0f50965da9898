// Why a pixel has its colour: a record of the kernels tracing its first sample. Colours are shares of the pixel.
#pragma once

#include "render/shot.hpp"
#include "scene/camera.hpp"

namespace raydial {

struct LightExplanation {
  std::string name;
  int index = 0;   ///< In the scene.
  Color color{0};  ///< Times the intensity.
  Vec3 direction{0};
  double distance = 0;
  double n_dot_l = 0;
  double highlight_cosine = 0;  ///< R.V or N.H.
  double falloff = 1;
  double cone = 1;
  Color arriving{0};
  Color diffuse{0};
  Color specular{0};
  std::optional<std::string> blocked_by;
  int blocker_line = 0;
  Vec3 shadow_end{0};  ///< Where the shadow ray stops, if it is blocked.
};

struct RayExplanation;

struct HitExplanation {
  int object = 0;
  int part = -1;  ///< Of a model.
  std::string name;
  int line = 0;
  double distance = 0;
  Vec3 point{0};
  Vec3 normal{0};
  Color base{0};
  FlatMaterial material{};
  Color sky{0};  ///< The ambient and hemisphere light that arrives.
  Color emission{0};
  Color ambient{0};
  Color indirect{0};
  std::vector<LightExplanation> lights;
  std::shared_ptr<const RayExplanation> reflected;
  std::shared_ptr<const RayExplanation> refracted;
};

struct RayExplanation {
  Ray ray;
  Color weight{1};  ///< What the light along it counts for in the pixel.
  Color color{0};
  std::optional<HitExplanation> hit;  ///< Empty for the background.
};

struct Explanation {
  glm::ivec2 pixel{0};
  RayExplanation first;
  Pixel shown;  ///< The first sample after exposure and transfer.
  RenderSettings render;
};

/// A view that shows no light, such as the normals, is explained as the shaded one.
std::shared_ptr<const PreparedScene> explained_view(const std::shared_ptr<const PreparedScene>& prepared);

/// Throws `UsageError` for a pixel outside the picture.
Explanation explain(Engine& engine, std::shared_ptr<const PreparedScene> prepared, const Framing& framing,
                    glm::ivec2 pixel, const LightCache* cache);

struct Pick {
  int object = 0;
  int part = -1;  ///< Of a model.
  Vec3 point{0};
};

/// The first thing along a ray.
std::optional<Pick> pick(Engine& engine, const PreparedScene& prepared, const Ray& ray);

}  // namespace raydial
