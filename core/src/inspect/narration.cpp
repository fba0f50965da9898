#include <fmt/format.h>

#include "image/srgb.hpp"
#include "inspect/working/worksheet.hpp"

namespace raydial::inspect {
namespace {

std::string_view name_of(Transfer transfer) {
  switch (transfer) {
    case Transfer::linear: return "no gamma";
    case Transfer::srgb: return "the sRGB curve";
    case Transfer::filmic: return "the filmic curve";
    case Transfer::aces: return "the ACES curve";
    case Transfer::agx: return "the AgX curve";
    case Transfer::gamma2: break;
  }
  return "a gamma of 2";
}

std::string_view name_of(MaterialModel model) {
  switch (model) {
    case MaterialModel::pbr: return "PBR";
    case MaterialModel::fuzzed_mirror: return "a fuzzed mirror";
    case MaterialModel::schlick_glass: return "Schlick's glass";
    case MaterialModel::phong: break;
  }
  return "Phong";
}

/// In the order in which they apply.
std::string finishing_text(const Explanation& explanation) {
  const RenderSettings& render = explanation.render;
  std::string text;
  if (render.auto_exposure) text += fmt::format("automatic exposure {:+.3g}, ", explanation.metered);
  if (render.exposure != 0) text += fmt::format("exposure {:+.3g}, ", render.exposure);
  if (render.white_balance != RenderSettings().white_balance) {
    text += fmt::format("white at {:.0f} K, ", render.white_balance);
  }
  if (render.contrast != 1) text += fmt::format("contrast {:.3g}, ", render.contrast);
  text += name_of(render.transfer);
  if (explanation.is_on_white) text += ", laid over white";
  return render.dither ? text + ", dithered" : text;
}

class Narrator {
 public:
  explicit Narrator(int digits) : digits_(digits) {}

  [[nodiscard]] std::string number(double value) const { return number_text(value, digits_); }
  [[nodiscard]] std::string triple(const Vec3& v) const { return quantity_text(v, digits_); }

  /// The camera's ray, with the steps that made it, and with those of what it misses.
  [[nodiscard]] std::vector<Step> first_ray(const Explanation& explanation) const {
    std::vector<Step> steps = ray(explanation.first);
    steps.front().working = narrate_working(explanation.camera, digits_);
    const auto end = std::ranges::find_if(steps, [](const Step& step) {
      return step.label == "Hit" || step.label == "Background" || step.label == "Backdrop";
    });
    if (const auto& miss = explanation.miss; miss && end != steps.end()) {
      end->working.push_back({.label = "Misses",
                              .text = at_line(miss->name, miss->line),
                              .working = narrate_working(miss->working, digits_)});
    }
    return steps;
  }

  [[nodiscard]] std::vector<Step> ray(const RayExplanation& ray) const {
    std::vector<Step> steps{
        {"Ray", "", {}, {{"origin", triple(ray.ray.origin)}, {"direction", triple(ray.ray.direction)}}}};
    if (ray.weight != Color(1)) steps[0].steps.push_back({"weight", triple(ray.weight)});
    Color rest = ray.color;
    for (const NamedColor& met : ray.lights_met) {
      steps.push_back({"Light", fmt::format("the ray meets {}: {}", met.name, triple(met.value)), met.value});
      rest -= met.value;
    }
    if (!ray.hit) {
      if (ray.on_backdrop) {
        steps.push_back({"Backdrop", "its matte surface reflects " + triple(rest), rest});
      } else if (ray.lights_met.empty() || rest != Color(0)) {
        steps.push_back({"Background", "nothing is hit: " + triple(rest), rest});
      }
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
    steps.back().working = narrate_working(hit.intersection, digits_);
    if (!hit.texels.empty() || !hit.values.empty()) steps.push_back(material(hit));
    if (hit.emission != Color(0)) steps.push_back({"Emission", triple(hit.emission), hit.emission});
    const Material& own = hit.material;
    if (hit.model == MaterialModel::phong) {
      const double ambient = own.ambient * (1 - own.reflection) * (1 - own.transmission);
      steps.push_back(term("Ambient", ray,
                           fmt::format("ambient {} × base × light {}", number(ambient), factor(hit.sky)), hit.ambient));
    } else if (hit.ambient != Color(0)) {
      steps.push_back(term("Ambient", ray, "albedo × light " + factor(hit.sky), hit.ambient));
    }
    if (hit.environment != Color(0) || !hit.lookups.empty()) steps.push_back(environment(ray));
    // Lamps do not light the books' metal and glass.
    if (hit.model == MaterialModel::phong || hit.model == MaterialModel::pbr) {
      for (const LightExplanation& light : hit.lights) steps.push_back(this->light(ray, light));
    }
    for (const NamedColor& found : hit.lights_found) {
      steps.push_back(
          {"Light", fmt::format("the path's next ray meets {}: {}", found.name, triple(found.value)), found.value});
    }
    if (hit.model == MaterialModel::pbr && !hit.bounce.empty()) steps.push_back(bounce(ray));
    if (hit.indirect != Color(0) || hit.cache) {
      steps.push_back({"Indirect", "from other surfaces: " + triple(hit.indirect), hit.indirect});
    }
    if (hit.cache) {
      steps.back().steps.push_back(
          {"Cache",
           fmt::format("the path ended on {} at {}, where the cache has the light {}. That gives {}", hit.cache->object,
                       triple(hit.cache->point), triple(hit.cache->light), triple(hit.cache->value))});
    }
    if (!hit.scattering.empty()) steps.push_back(scattering(hit));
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
    Step step{"Light", light.name};
    if (light.direction == Vec3(0)) return step;
    step.steps.push_back({"L", triple(light.direction) +
                                   (std::isfinite(light.distance) ? ", " + number(light.distance) + " away" : "")});
    step.steps.push_back({"N·L", number(light.n_dot_l)});
    if (light.n_dot_l <= 0 || light.cone <= 0 || light.falloff <= 0 || light.blocked_by) {
      step.text += light.blocked_by     ? " is blocked by " + at_line(*light.blocked_by, light.blocker_line)
                   : light.n_dot_l <= 0 ? " is behind the surface"
                   : light.falloff <= 0 ? " is too far away: this is beyond its range"
                   : light.has_area     ? " faces away"
                                        : " points elsewhere: this is outside its cone";
      step.swatch = Color(0);
      return step;
    }
    std::string strength = "light " + factor(light.color);
    if (light.falloff != 1) {
      strength += (light.has_area ? " × share of the view " : " × falloff ") + number(light.falloff);
    }
    if (light.cone != 1) strength += " × cone " + number(light.cone);
    if (light.arriving != Color(1)) strength += " × through glass " + factor(light.arriving);
    if (light.chosen != 1) strength += " / chance of this lamp " + number(light.chosen);
    add_terms(ray, strength, light.terms, step.steps);
    return step;
  }

  /// A Phong term's factor comes before it. A PBR lobe has several, which come under it.
  void add_terms(const RayExplanation& ray, const std::string& light, const std::vector<TermExplanation>& terms,
                 std::vector<Step>& steps) const {
    for (const TermExplanation& own : terms) {
      std::string formula = own.formula;
      for (const Color& argument : own.arguments) formula.replace(formula.find("{}"), 2, factor(argument));
      Step step = term(own.name, ray, light + " × " + formula, own.value);
      for (const NamedColor& part : own.factors) {
        (own.factors.size() > 1 ? step.steps : steps).push_back({part.name, factor(part.value)});
      }
      steps.push_back(step);
    }
  }

  [[nodiscard]] Step scattering(const HitExplanation& hit) const {
    const Equation* reflectance = find_line(hit.scattering, "reflectance");
    Step step{.label = reflectance != nullptr ? "Glass" : "Mirror",
              .working = narrate_working(hit.scattering, digits_)};
    step.text = reflectance != nullptr ? "reflectance " + quantity_text(reflectance->value, digits_)
                : hit.reflected        ? "reflects the ray"
                                       : "no ray goes on";
    return step;
  }

  [[nodiscard]] Step material(const HitExplanation& hit) const {
    Step step{"Material", std::string(name_of(hit.model))};
    for (const TexelExplanation& texel : hit.texels) {
      step.steps.push_back({"texel",
                            fmt::format("{} at ({}, {}): {}{}", texel.map, number(texel.uv.x), number(texel.uv.y),
                                        triple(texel.color), texel.alpha < 1 ? ", alpha " + number(texel.alpha) : ""),
                            texel.color});
    }
    for (const NamedColor& value : hit.values) step.steps.push_back({"value", value.name + " " + factor(value.value)});
    return step;
  }

  /// Its terms are weights, not light.
  [[nodiscard]] Step bounce(const RayExplanation& ray) const {
    RayExplanation unweighted = ray;
    unweighted.weight = Color(1);
    Color sum(0);
    for (const TermExplanation& own : ray.hit->bounce) sum += own.value;
    Step step{"Bounce", "the path's next ray has the weight " + triple(sum)};
    add_terms(unweighted, "1 / (π × pdf)", ray.hit->bounce, step.steps);
    return step;
  }

  [[nodiscard]] Step environment(const RayExplanation& ray) const {
    Step step{"Surround", "from the environment: " + triple(ray.hit->environment), ray.hit->environment};
    Color rest = ray.hit->environment;
    for (const EnvironmentExplanation& lookup : ray.hit->lookups) {
      if (lookup.sampled && lookup.light == Color(0)) continue;
      if (lookup.sampled) step.steps.push_back({"L", triple(lookup.direction) + ", drawn towards its bright parts"});
      add_terms(ray, (lookup.sampled ? "light × MIS weight / (π × pdf) " : "blurred light ") + factor(lookup.light),
                lookup.terms, step.steps);
      for (const TermExplanation& own : lookup.terms) rest -= own.value;
    }
    if (glm::length(rest) > 1e-4 * glm::length(ray.hit->environment)) {
      step.steps.push_back({"bounce", "by the path's next ray, which escapes: " + triple(rest), rest});
    }
    return step;
  }

  int digits_;
};

}  // namespace

Color swatch_of(const Color& term, const RenderSettings& render) {
  const Color light = glm::clamp(term * std::exp2(render.exposure), 0.0, 1.0);
  if (render.transfer == Transfer::gamma2) return glm::sqrt(light);
  return render.transfer == Transfer::linear
             ? light
             : Color(image::linear_to_srgb(light.r), image::linear_to_srgb(light.g), image::linear_to_srgb(light.b));
}

std::vector<Step> narrate(const Explanation& explanation, int digits) {
  const Narrator narrator(digits);
  std::vector<Step> steps = narrator.first_ray(explanation);
  const Pixel shown = explanation.shown;
  steps.push_back({"Sum", narrator.triple(explanation.first.color), explanation.first.color});
  if (explanation.render.bloom > 0) steps.push_back({"Bloom", "adds " + narrator.triple(explanation.bloom)});
  steps.push_back(
      {"Levels", fmt::format("{}, {}, {} with {}", shown.r, shown.g, shown.b, finishing_text(explanation))});
  return steps;
}

}  // namespace raydial::inspect
