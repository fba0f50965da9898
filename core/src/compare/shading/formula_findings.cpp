#include "compare/pixels/noise.hpp"
#include "compare/shading/formula.hpp"
#include "scene/schema/settings.hpp"

namespace raydial::compare {
namespace {

class FormulaNamer {
 public:
  FormulaNamer(const Scene& scene, const Formula& formula) : scene_(scene), formula_(formula) {}

  std::vector<Finding> name() {
    for (const Hypothesis& cause : shading_hypotheses()) {
      if (formula_.has(cause.cause) && !cause.name.empty()) name(cause.cause);
    }
    if (formula_.sky) name_sky(*formula_.sky);
    return std::move(all_);
  }

 private:
  void add(Cause cause, std::vector<std::string> settings = {}, const auto&... fitted) {
    all_.push_back(finding_of(cause, std::move(settings), fitted...));
  }

  static bool is_lamp(const Light& light) { return light.type != LightType::ambient; }

  /// `value(light)` is nothing for a light that keeps its own.
  [[nodiscard]] std::vector<std::string> for_lights(std::string_view key, const auto& value) const {
    std::vector<std::string> settings;
    for (std::size_t i = 0; i < scene_.lights.size(); ++i) {
      const std::string text = value(scene_.lights[i]);
      if (!text.empty()) settings.push_back(fmt::format("lights.{}.{}={}", i, key, text));
    }
    return settings;
  }

  [[nodiscard]] std::vector<std::string> whitened(bool lamps) const {
    return for_lights(
        "color", [&](const Light& light) { return is_lamp(light) == lamps && light.color != Color(1) ? "1,1,1" : ""; });
  }

  /// The lamps' intensities, with all the causes that change them.
  [[nodiscard]] std::vector<std::string> intensities() const {
    int lamp = 0;
    return for_lights("intensity", [&](const Light& light) {
      if (!is_lamp(light)) return std::string();
      const auto gain =
          static_cast<Parameter>(static_cast<int>(Parameter::first_lamp) + std::min(lamp++, most_lamp_gains - 1));
      const double strength =
          light.type == LightType::point && has_falloff_setting() ? formula_[Parameter::strength] : 1;
      const double intensity =
          (formula_.has(Cause::light_ratio_ignored) ? 1 : light.intensity) * formula_[gain] * strength;
      return intensity == light.intensity ? "" : fmt::format("{:g}", intensity);
    });
  }

  [[nodiscard]] bool has_falloff_setting() const {
    return formula_[Parameter::falloff_exponent] == 0 || formula_[Parameter::falloff_exponent] == 2;
  }

  void name(Cause cause) {
    const Formula& f = formula_;
    switch (cause) {
      case Cause::other_shadows: return all_.push_back(shadows_finding(!scene_.render.shadows));
      case Cause::partial_shadows: return name_partial_shadows();
      case Cause::shadows_dim_all:
        return add(f[Parameter::shadow_dimming] == 0 ? Cause::ambient_dropped : cause, {},
                   f[Parameter::shadow_dimming]);
      case Cause::cosine_power: return add(cause, {}, f[Parameter::cosine_exponent]);
      case Cause::cosine_floor: return add(cause, {}, f[Parameter::least_cosine]);
      case Cause::lamp_ambient: return add(cause, {}, f[Parameter::lamp_ambient]);
      case Cause::diffuse_also_flat: return add(cause, {}, f[Parameter::unmixed_light]);
      case Cause::linear_fade: return add(cause, {}, f[Parameter::reach]);
      case Cause::ambient_also_flat: return add(cause, {}, f[Parameter::flat_ambient]);
      case Cause::ambient_color_ignored: return add(cause, whitened(false));
      case Cause::light_color_ignored: return add(cause, whitened(true));
      case Cause::light_ratio_ignored: return add(cause, intensities());
      case Cause::ambient_gain: return name_gain(Parameter::ambient, Cause::no_ambient, "ambient", &Material::ambient);
      case Cause::diffuse_gain: return name_gain(Parameter::diffuse, Cause::no_diffuse, "diffuse", &Material::diffuse);
      case Cause::lamps_differ: return name_lamps();
      case Cause::flats_differ: return name_flats();
      case Cause::inverse_square: return name_falloff(2, 1);
      case Cause::falloff: return name_falloff(f[Parameter::falloff_exponent], f[Parameter::strength]);
      case Cause::soft_falloff: return name_soft_falloff();
      case Cause::highlight: return name_highlight();
      case Cause::no_gamma: return all_.push_back(transfer_finding(Transfer::linear));
      case Cause::srgb: return all_.push_back(transfer_finding(Transfer::srgb));
      case Cause::gamma: return name_gamma();
      default: return add(cause);
    }
  }

  /// For a convention at a value that nobody would choose.
  void doubt_last_if(bool is_odd) {
    if (is_odd && all_.back().kind == Finding::Kind::choice) all_.back().kind = Finding::Kind::doubt;
  }

  void name_partial_shadows() {
    constexpr double unseen = 0.9;
    if (formula_[Parameter::shadow_light] > unseen) return all_.push_back(shadows_finding(false));
    add(Cause::partial_shadows, {}, 100 * formula_[Parameter::shadow_light]);
  }

  void name_gain(Parameter term, Cause at_zero, std::string_view key, double Material::*coefficient) {
    constexpr double least_likely_gain = 0.05, most_likely_gain = 20;
    const double gain = formula_[term];
    std::vector<std::string> settings;
    for (const auto& [name, material] : scene_.materials) {
      settings.push_back(fmt::format("materials.{}.{}={:g}", name, key, gain == 0 ? 0 : material.*coefficient * gain));
    }
    if (gain == 1) return;
    add(gain == 0 ? at_zero : range_of(term).cause, settings, gain);
    const bool makes_up_for_falloff = formula_.has(Cause::inverse_square) || formula_.has(Cause::soft_falloff);
    doubt_last_if(gain < least_likely_gain || (gain > most_likely_gain && !makes_up_for_falloff));
  }

  void name_lamps() {
    std::vector<double> gains(std::ranges::count_if(scene_.lights, is_lamp));
    for (std::size_t i = 0; i < gains.size(); ++i) {
      gains[i] = formula_[static_cast<Parameter>(static_cast<std::size_t>(Parameter::first_lamp) + i)];
    }
    add(std::ranges::count(gains, 0) > 0 ? Cause::lamps_left_out : Cause::lamps_differ, intensities(),
        fmt::format("{:g}", fmt::join(gains, ", ")));
  }

  void name_flats() {
    std::string words =
        fmt::format("take {:g} times the diffuse light of the others", formula_[Parameter::flat_diffuse]);
    const std::string gloss = fmt::format("{:g} times the highlight", formula_[Parameter::flat_specular]);
    if (formula_[Parameter::flat_diffuse] == 1) {
      words = formula_[Parameter::flat_specular] == 0 ? "have no highlight" : "have " + gloss;
    } else if (formula_.has(Cause::highlight) && formula_[Parameter::flat_specular] != 1) {
      words += " and " + gloss;
    }
    add(Cause::flats_differ, {}, words);
    doubt_last_if(formula_[Parameter::flat_diffuse] != 1);
  }

  void name_falloff(double exponent, double strength) {
    const Cause cause = exponent == 0   ? Cause::no_falloff
                        : exponent == 1 ? Cause::linear_falloff
                        : exponent == 2 ? Cause::inverse_square
                                        : Cause::falloff;
    Finding finding = finding_of(cause, {}, strength, exponent);
    if (has_falloff_setting()) {
      if (strength != 1) finding.words += fmt::format(" from {:g} times their brightness", strength);
      finding.settings = for_lights("falloff", [&](const Light& light) {
        return light.type != LightType::point ? "" : exponent == 2 ? "square" : "none";
      });
      std::ranges::copy(intensities(), std::back_inserter(finding.settings));
    }
    all_.push_back(finding);
    doubt_last_if(exponent < 0);
  }

  void name_soft_falloff() {
    constexpr double nothing = 2;  // Times the lowest value.
    std::string sum = "1";
    for (const auto& [term, power] :
         {std::pair(Parameter::linear_falloff, "d"), std::pair(Parameter::square_falloff, "d²")}) {
      if (formula_[term] > nothing * range_of(term).low) sum += fmt::format(" + {:g} {}", formula_[term], power);
    }
    add(Cause::soft_falloff, {}, sum);
  }

  void name_highlight() {
    const Material theirs{.specular = formula_[Parameter::specular],
                          .shininess = formula_[Parameter::shininess],
                          .highlight = formula_.has(Cause::blinn) ? Highlight::blinn : Highlight::phong};
    if (theirs.specular == 0) return all_.push_back(no_highlight_finding(scene_));
    Finding finding = finding_of(Cause::highlight, {}, formula_.has(Cause::blinn) ? "Blinn" : "Phong", theirs.specular,
                                 theirs.shininess);
    for (const auto& [name, own] : scene_.materials) {
      const std::string section = "materials." + name;
      finding.settings.push_back(fmt::format("{}.specular={:g}", section, theirs.specular));
      if (theirs.shininess != own.shininess) {
        finding.settings.push_back(fmt::format("{}.shininess={:g}", section, theirs.shininess));
      }
      if (theirs.highlight != own.highlight) {
        finding.settings.push_back(schema::setting_for(section, "highlight", theirs));
      }
    }
    all_.push_back(finding);
  }

  void name_gamma() {
    constexpr double steepest_like_srgb = 2.4;
    const double gamma = formula_[Parameter::gamma];
    add(Cause::gamma, transfer_finding(gamma == 2 ? Transfer::gamma2 : Transfer::srgb).settings, gamma);
    if (gamma < 2 || gamma > steepest_like_srgb) all_.back().settings.clear();
  }

  void name_sky(const SkyLevels& sky) {
    const auto levels = [](Float3 color) { return glm::round(glm::clamp(to_vec3(color), 0.0, 255.0)); };
    const Response response(formula_.transfer(scene_.render.transfer));
    const auto setting = [&](std::string_view key, Float3 color) {
      const glm::u8vec3 level = levels(color);
      const Vec3 light = glm::pow(response.light({level.b, level.g, level.r}), Vec3(formula_[Parameter::gamma]));
      return fmt::format("world.{}={:.3g},{:.3g},{:.3g}", key, light.r, light.g, light.b);
    };
    const bool is_even = sky.slope == Float3();
    std::vector settings{setting("sky", sky.middle + sky.slope)};
    if (!is_even || scene_.world.ground) settings.push_back(setting("ground", sky.middle - sky.slope));
    add(Cause::background, settings, is_even ? exact_text(levels(sky.middle), ",") : "a gradient");
  }

  const Scene& scene_;
  const Formula& formula_;
  std::vector<Finding> all_;
};

}  // namespace

Finding transfer_finding(Transfer theirs) {
  const Cause cause = theirs == Transfer::linear   ? Cause::no_gamma
                      : theirs == Transfer::gamma2 ? Cause::gamma
                                                   : Cause::srgb;
  return finding_of(cause, {schema::setting_for("render", "transfer", RenderSettings{.transfer = theirs})}, 2.0);
}

Finding shadows_finding(bool has_shadows) {
  return finding_of(has_shadows ? Cause::added_shadows : Cause::other_shadows,
                    {fmt::format("render.shadows={}", has_shadows)});
}

Finding no_highlight_finding(const Scene& scene) {
  Finding finding = finding_of(Cause::no_highlight);
  for (const auto& [name, material] : scene.materials) finding.settings.push_back("materials." + name + ".specular=0");
  return finding;
}

std::vector<Finding> formula_findings(const Scene& scene, const Formula& formula) {
  return FormulaNamer(scene, formula).name();
}

}  // namespace raydial::compare
