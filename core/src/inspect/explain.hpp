// Why a pixel has its colour: a record of the kernels tracing its first sample. Colours are shares of the pixel.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <raydial/inspect.hpp>
#include <variant>

#include "scene/camera.hpp"

namespace raydial::inspect {

struct NamedColor {
  std::string name;
  Color value{0};  ///< Grey if it is one number.
};

using Quantity = std::variant<double, Vec3, Mat3>;

struct NamedQuantity {
  std::string name;
  Quantity value;
};

/// One line of a calculation, as a textbook would do it.
struct Equation : NamedQuantity {
  std::string formula;  ///< With a {} for each of `arguments`. Empty if the value is given.
  std::vector<NamedQuantity> arguments;
  std::string note;
};

/// The steps that lead to some of the recorded values, worked out again in doubles.
using Working = std::vector<Equation>;

/// The last line with this name, or null.
const Equation* find_line(const Working& working, std::string_view name);

/// One lobe's share of the light from one direction, in the BSDF's own words.
struct TermExplanation {
  std::string name;
  std::string formula;  ///< With a {} for each of `arguments`. The light is to be multiplied by it.
  std::vector<Color> arguments;
  std::vector<NamedColor> factors;
  Color value{0};
};

struct TexelExplanation {
  std::string map;  ///< Its key.
  Vec2 uv{0};
  Color color{0};  ///< Linear.
  double alpha = 1;
};

/// One look at the environment: along a sampled direction, or else at a copy that is blurred as a lobe would blur it.
struct EnvironmentExplanation {
  Vec3 direction{0};
  Color light{0};
  bool sampled = false;
  std::vector<TermExplanation> terms;
};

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
  double chosen = 1;   ///< The probability with which it was picked from many lamps.
  std::vector<TermExplanation> terms;
  bool has_area = false;  ///< `falloff` is then the share of the surface's view that it fills, by the cosine.
};

struct RayExplanation;

/// Where a path ended in the radiance cache, and what it found there.
struct CacheExplanation {
  std::string object;
  Vec3 point{0};
  Color light{0};  ///< That a white surface reflects there.
  Color value{0};  ///< Its share of the pixel.
};

struct HitExplanation {
  int object = 0;
  int part = -1;  ///< Of a model.
  std::string name;
  int line = 0;
  double distance = 0;
  Vec3 point{0};
  Vec3 normal{0};
  Color base{0};
  Material material;
  Color sky{0};  ///< The ambient and hemisphere light that arrives.
  Color emission{0};
  Color ambient{0};
  Color indirect{0};
  Color environment{0};
  MaterialModel model = MaterialModel::phong;
  std::vector<TexelExplanation> texels;
  std::vector<NamedColor> values;  ///< What a pattern and a PBR material's numbers come to here.
  std::vector<EnvironmentExplanation> lookups;
  std::vector<TermExplanation> bounce;  ///< Under path tracing: what each lobe adds to the weight of the next ray.
  std::vector<LightExplanation> lights;
  std::optional<CacheExplanation> cache;  ///< Here, or further along the path that is scattered here.
  std::vector<NamedColor> lights_found;   ///< The area lights that the path's next ray meets, and what each adds.
  std::shared_ptr<const RayExplanation> reflected;
  std::shared_ptr<const RayExplanation> refracted;
  // These are empty for a ray that has bounced more than `most_worked_bounces` times.
  Working intersection;  ///< From the ray to t, P and N.
  Working scattering;    ///< At a mirror or glass: R, T and the reflectance.
};

constexpr int most_worked_bounces = 4;

/// The shape that the camera's ray passes most closely without meeting it.
struct MissExplanation {
  std::string name;
  int line = 0;
  Working working;
};

struct RayExplanation {
  Ray ray;
  Color weight{1};  ///< What the light along it counts for in the pixel.
  Color color{0};
  std::optional<HitExplanation> hit;  ///< Empty for the background, and for the world's floor.
  bool on_backdrop = false;
  std::vector<NamedColor> lights_met;  ///< The area lights on its way, and what each adds.
};

struct Explanation {
  glm::ivec2 pixel{0};
  RayExplanation first;
  Pixel shown;  ///< The first sample after all of the finishing.
  RenderSettings render;
  Color bloom{0};            ///< What the glow brings, less what it takes.
  double metered = 0;        ///< The stops that automatic exposure adds.
  bool is_on_white = false;  ///< A white background shows here, which the curve leaves alone.
  Working camera;            ///< From the pixel to its ray.
  std::optional<MissExplanation> miss;
};

/// With the radiosity or photons of the first sample, which `explain` needs.
Traceable with_indirect_light(Inspector& inspector, Traceable scene);

/// Throws `UsageError` for a pixel outside the picture.
Explanation explain(Inspector& inspector, const Traceable& scene, const CameraView& view, glm::ivec2 pixel);

/// What `explain --json` prints, and Python returns. Scripts depend on its fields.
nlohmann::ordered_json explanation_json(const Explanation& explanation);

/// A line of the explanation in words, the same for the terminal and the window.
struct Step {
  std::string label;
  std::string text;
  std::optional<Color> swatch;  ///< If it is a term of the sum.
  std::vector<Step> steps;
  bool is_ray = false;  ///< Its steps are those of a further ray, which the window folds away at first.
  /// Shown only when it is asked for. A line of it has a name, and a text that may hold a line break. One that has a
  /// working of its own is a heading.
  std::vector<Step> working;
};

std::vector<Step> narrate(const Explanation& explanation, int digits);

/// About how a term would look on the screen by itself, from 0 to 1.
Color swatch_of(const Color& term, const RenderSettings& render);

}  // namespace raydial::inspect
