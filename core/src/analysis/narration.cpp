#include "analysis/narration.hpp"

#include <fmt/format.h>

#include "scene/texture.hpp"

namespace raydial {
namespace {

class Narrator {
 public:
  explicit Narrator(int digits) : digits_(digits) {}

  [[nodiscard]] std::string number(double value) const {
    if (std::abs(value) >= 1e7 || (std::abs(value) < std::pow(10.0, 1 - digits_) && std::abs(value) > 1e-6)) {
      return fmt::format("{:.2g}", value);
    }
    std::string text = fmt::format("{:.{}f}", value, digits_);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return text == "-0" ? "0" : text;
  }

  [[nodiscard]] std::string triple(const Vec3& v) const {
    return fmt::format("({}, {}, {})", number(v.x), number(v.y), number(v.z));
  }

  [[nodiscard]] std::vector<Step> ray(const RayExplanation& ray) const {
    std::vector<Step> steps{
        {"Ray", "", {}, {{"origin", triple(ray.ray.origin)}, {"direction", triple(ray.ray.direction)}}}};
    if (ray.weight != Color(1)) steps[0].steps.push_back({"weight", triple(ray.weight)});
    if (!ray.hit) {
      steps.push_back({"Background", "nothing is hit: " + triple(ray.color), ray.color});
      return steps;
    }
    const HitExplanation& hit = *ray.hit;
    steps.push_back({"Hit",
                     at_line(hit.name, hit.line),
                     {},
                     {{"distance", number(hit.distance)},
                      {"point", triple(hit.point)},
                      {"normal N", triple(hit.normal)},
                      {"base", triple(hit.base)}}});
    if (hit.emission != Color(0)) steps.push_back({"Emission", triple(hit.emission), hit.emission});
    steps.push_back(term("Ambient", ray,
                         fmt::format("ambient {} × base × light {}", number(hit.material.ambient), factor(hit.sky)),
                         hit.ambient));
    for (const LightExplanation& light : hit.lights) steps.push_back(this->light(ray, light));
    if (hit.indirect != Color(0)) {
      steps.push_back({"Indirect", "from other surfaces: " + triple(hit.indirect), hit.indirect});
    }
    for (const auto& [label, child] : {std::pair("Reflected", hit.reflected), std::pair("Refracted", hit.refracted)}) {
      if (!child) continue;
      const std::string target = child->hit ? child->hit->name : "the background";
      steps.push_back(
          {label, fmt::format("{} from {}", triple(child->color), target), child->color, this->ray(*child), true});
    }
    return steps;
  }

 private:
  static std::string at_line(const std::string& name, int line) {
    return line > 0 ? fmt::format("{}, line {}", name, line) : name;
  }

  [[nodiscard]] std::string factor(const Color& color) const {
    return color == Color(color.r) ? number(color.r) : triple(color);
  }

  [[nodiscard]] Step term(std::string label, const RayExplanation& ray, const std::string& product,
                          const Color& result) const {
    return {std::move(label),
            fmt::format("{}{} = {}", ray.weight == Color(1) ? "" : "weight × ", product, triple(result)), result};
  }

  [[nodiscard]] Step light(const RayExplanation& ray, const LightExplanation& light) const {
    const Material& material = ray.hit->material;
    Step step{"Light", light.name};
    if (light.direction == Vec3(0)) return step;
    step.steps.push_back({"L", triple(light.direction) +
                                   (std::isfinite(light.distance) ? ", " + number(light.distance) + " away" : "")});
    step.steps.push_back({"N·L", number(light.n_dot_l)});
    if (light.n_dot_l <= 0 || light.cone <= 0 || light.blocked_by) {
      step.text += light.blocked_by     ? " is blocked by " + at_line(*light.blocked_by, light.blocker_line)
                   : light.n_dot_l <= 0 ? " is behind the surface"
                                        : " points elsewhere: this is outside its cone";
      step.swatch = Color(0);
      return step;
    }
    std::string strength = "light " + factor(light.color);
    if (light.falloff != 1) strength += " × falloff " + number(light.falloff);
    if (light.cone != 1) strength += " × cone " + number(light.cone);
    if (light.arriving != Color(1)) strength += " × through glass " + factor(light.arriving);
    step.steps.push_back(term("diffuse", ray,
                              fmt::format("{} × diffuse {} × base × N·L", strength, number(material.diffuse)),
                              light.diffuse));
    if (material.specular == 0) return step;
    const char* cosine = material.highlight == Highlight::blinn ? "N·H" : "R·V";
    step.steps.push_back({cosine, number(light.highlight_cosine)});
    step.steps.push_back(term("specular", ray,
                              fmt::format("{} × specular {} × max({}, 0)^{}", strength, number(material.specular),
                                          cosine, number(material.shininess)),
                              light.specular));
    return step;
  }

  int digits_;
};

}  // namespace

Color swatch_of(const Color& term, const RenderSettings& render) {
  const Color light = glm::clamp(term * std::exp2(render.exposure), 0.0, 1.0);
  return render.transfer == Transfer::linear
             ? light
             : Color(linear_to_srgb(light.r), linear_to_srgb(light.g), linear_to_srgb(light.b));
}

std::vector<Step> narrate(const Explanation& explanation, int digits) {
  const Narrator narrator(digits);
  std::vector<Step> steps = narrator.ray(explanation.first);
  const RenderSettings& render = explanation.render;
  std::string how = render.exposure != 0 ? fmt::format("exposure {:+.3g}, ", render.exposure) : "";
  how += render.transfer == Transfer::linear ? "no gamma"
         : render.transfer == Transfer::srgb ? "the sRGB curve"
                                             : "the filmic curve";
  const Pixel shown = explanation.shown;
  steps.push_back({"Sum", narrator.triple(explanation.first.color), explanation.first.color});
  steps.push_back({"Levels", fmt::format("{}, {}, {} with {}", shown.r, shown.g, shown.b, how)});
  return steps;
}

}  // namespace raydial
