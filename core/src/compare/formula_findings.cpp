#include "compare/findings.hpp"
#include "compare/noise.hpp"
#include "scene/schema/settings.hpp"

namespace raydial {
namespace {

/// A trait that has no number and no setting.
struct PlainTrait {
  Trait trait;
  Finding::Kind kind;
  std::string_view name, words, hint;
};

constexpr std::string_view face_the_ray = "if (dot(normal, ray) > 0) normal = -normal";
constexpr std::string_view clamp_cosine = "diffuse = fmax(dot(N, L), 0)";

// clang-format off
constexpr auto plain_traits = [] {
  using enum Trait;
  using enum Finding::Kind;
  return std::to_array<PlainTrait>({
    {swapped_channels, bug, "swapped_channels", "your red and blue are swapped", "A BMP file holds each pixel as blue, green, red, and an int as r << 16 | g << 8 | b"},
    {shadows_beyond_light, bug, "shadow_beyond_light", "objects behind your lights cast shadows", "A shadow ray must stop at the light: if (t > 0 && t < length(light - point))"},
    {no_self_shadows, bug, "no_self_shadows", "your objects cast no shadows on themselves", "Test the shadow ray against its own object too, from point + normal * EPSILON"},
    {ambient_dropped, bug, "ambient_dropped_in_shadows", "your shadows lose the ambient light too", "color = ambient; if (!in_shadow) color += diffuse"},
    {normal_not_normalised, bug, "normal_not_normalised", "your normals are not normalised, so round things are brighter by their radius", "normal = (point - center) / radius"},
    {long_light_vector, bug, "light_vector_not_normalised", "your L is not normalised, so things grow brighter with distance", "L = normalize(light - point)"},
    {one_sided_flats, bug, "plane_lit_from_one_side", "your planes are lit only on the side that their normal points to", face_the_ray},
    {flats_face_light, bug, "plane_lit_from_behind", "your planes are lit even if the light is behind them", face_the_ray},
    {outward_curves, bug, "normal_not_turned_inside", "your normals point outwards even when seen from inside", face_the_ray},
    {normals_reversed, bug, "light_reversed", "your surfaces are lit from the wrong side", "L = normalize(light - point); normal = normalize(point - center)"},
    {cosine_unclamped, bug, "cosine_not_clamped", "your N·L is not clamped, so sides that face away lose light", clamp_cosine},
    {cosine_absolute, bug, "cosine_absolute", "you take the size of N·L, so sides that face away are lit too", clamp_cosine},
    {cosine_ignored, bug, "cosine_ignored", "your light does not depend on N·L", clamp_cosine},
    {cosine_by_angle, choice, "cosine_by_angle", "your light falls with the angle itself, not with its cosine", clamp_cosine},
    {half_lambert, choice, "half_lambert", "your light wraps round objects, as (1 + N·L) / 2", clamp_cosine},
    {ambient_flat, bug, "ambient_not_multiplied", "your ambient light is added without being multiplied by the object's colour", "ambient = object_color * ambient_color * ambient_ratio"},
    {ambient_times_lights, choice, "ambient_times_lights", "your ambient light is multiplied by the lights", "Add it once, outside the loop over the lights."},
    {diffuse_flat, bug, "diffuse_not_multiplied", "your lights are added without being multiplied by the object's colour", "diffuse = object_color * light_color * ratio * dot(N, L)"},
    {highlight_tinted, choice, "highlight_tinted", "your highlight takes the object's colour", "Raydial's has the light's colour alone."},
    {highlight_bare, choice, "highlight_ignores_ratio", "your highlight does not depend on the light's brightness", ""},
    {highlight_times_cosine, choice, "highlight_times_cosine", "your highlight is multiplied by N·L", ""},
    {highlight_in_shadow, bug, "highlight_in_shadow", "your highlight shows where the light does not reach", "Skip it if (in_shadow || dot(N, L) <= 0)"},
    {highlight_unclamped, bug, "highlight_not_clamped", "a second highlight shows where R·V is negative", "pow(fmax(dot(R, V), 0), shininess)"},
    {brightest_wins, bug, "lights_not_added", "you keep the brightest light in place of their sum", "color += light, not fmax(color, light)"},
    {falloff_capped, choice, "falloff_capped", "your lights grow no brighter close up", ""},
    {lamp_capped, choice, "light_capped", "each light is capped at 1", "Raydial clamps only the final colour."},
    {sum_capped, choice, "light_capped", "your light is capped at 1 before it multiplies the object's colour", "Raydial clamps only the final colour."},
    {wraps, bug, "channels_wrap", "your channels wrap round past 255", "level = fmin(fmax(level, 0), 255), before packing the colour"},
    {scaled_to_fit, choice, "scaled_to_fit", "colours that are too bright are scaled down, not clamped", ""},
    {reinhard, choice, "tone_mapped", "your colours are compressed as c / (1 + c)", ""},
    {wide_gamut, choice, "color_profile", "your screenshot has the colours of a wide-gamut screen", "Have your program write the picture, or save it as a PNG with its colour profile."},
  });
}();
// clang-format on

class FormulaNamer {
 public:
  FormulaNamer(const Scene& scene, const Formula& formula) : scene_(scene), formula_(formula) {}

  std::vector<Finding> name() {
    for (int i = 0; i < trait_count; ++i) {
      if (formula_.has(static_cast<Trait>(i))) name(static_cast<Trait>(i));
    }
    if (formula_.sky) name_sky(*formula_.sky);
    return std::move(all_);
  }

 private:
  static constexpr auto bug = Finding::Kind::bug;
  static constexpr auto choice = Finding::Kind::choice;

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

  /// The lamps' intensities, with all the traits that change them.
  [[nodiscard]] std::vector<std::string> intensities() const {
    int lamp = 0;
    return for_lights("intensity", [&](const Light& light) {
      if (!is_lamp(light)) return std::string();
      const auto gain = static_cast<Term>(static_cast<int>(Term::first_lamp) + std::min(lamp++, most_lamp_gains - 1));
      const double strength = light.type == LightType::point && has_falloff_setting() ? formula_[Term::strength] : 1;
      const double intensity =
          (formula_.has(Trait::light_ratio_ignored) ? 1 : light.intensity) * formula_[gain] * strength;
      return intensity == light.intensity ? "" : fmt::format("{:g}", intensity);
    });
  }

  [[nodiscard]] bool has_falloff_setting() const {
    return formula_[Term::falloff_exponent] == 0 || formula_[Term::falloff_exponent] == 2;
  }

  [[nodiscard]] std::vector<std::string> scaled(std::string_view key, double Material::*coefficient,
                                                double gain) const {
    std::vector<std::string> settings;
    for (const auto& [name, material] : scene_.materials) {
      settings.push_back(fmt::format("materials.{}.{}={:g}", name, key, material.*coefficient * gain));
    }
    return settings;
  }

  void name(Trait trait) {
    const auto* plain = std::ranges::find(plain_traits, trait, &PlainTrait::trait);
    if (plain == plain_traits.end()) return name_with_numbers(trait);
    all_.push_back({plain->kind, std::string(plain->name), std::string(plain->words), std::string(plain->hint)});
  }

  void name_with_numbers(Trait trait) {
    const Formula& f = formula_;
    switch (trait) {
      case Trait::other_shadows: return all_.push_back(shadows_finding(!scene_.render.shadows));
      case Trait::partial_shadows:
        return all_.push_back({choice, "partial_shadows",
                               fmt::format("your shadows keep {:g}% of the light", 100 * f[Term::shadow_light])});
      case Trait::shadows_dim_all:
        if (f[Term::shadow_dimming] == 0) return name(Trait::ambient_dropped);
        return all_.push_back({bug, "shadows_dim_everything",
                               fmt::format("each shadow multiplies the whole colour by {:g}", f[Term::shadow_dimming]),
                               "A shadow takes away only its own light: if (!in_shadow) color += diffuse"});
      case Trait::cosine_power:
        return all_.push_back({bug, "cosine_power",
                               fmt::format("your N·L is raised to the power {:g}", f[Term::cosine_exponent]),
                               std::string(clamp_cosine)});
      case Trait::ambient_also_flat:
        return all_.push_back(
            {bug, "ambient_not_multiplied",
             fmt::format("{:g} times the ambient light is added without the object's colour", f[Term::flat_ambient]),
             "ambient = object_color * ambient_color * ambient_ratio"});
      case Trait::ambient_color_ignored:
        return all_.push_back({bug, "ambient_color_ignored", "you ignore the ambient light's colour",
                               "ambient = object_color * ambient_color * ambient_ratio", whitened(false)});
      case Trait::light_color_ignored:
        return all_.push_back(
            {bug, "light_color_ignored", "you ignore the lights' colours",
             "Only miniRT's mandatory part may. Otherwise: diffuse = object_color * light_color * ratio * dot(N, L)",
             whitened(true)});
      case Trait::light_ratio_ignored:
        return all_.push_back({bug, "light_ratio_ignored", "you ignore the lights' brightness",
                               "diffuse = object_color * light_color * ratio * dot(N, L)", intensities()});
      case Trait::ambient_gain: return name_gain("ambient", &Material::ambient, f[Term::ambient]);
      case Trait::diffuse_gain: return name_gain("diffuse", &Material::diffuse, f[Term::diffuse]);
      case Trait::lamps_differ: return name_lamps();
      case Trait::flats_differ: return name_flats();
      case Trait::inverse_square: return name_falloff(2, 1);
      case Trait::falloff: return name_falloff(f[Term::falloff_exponent], f[Term::strength]);
      case Trait::soft_falloff: return name_soft_falloff();
      case Trait::highlight: return name_highlight();
      case Trait::no_gamma: return all_.push_back(transfer_finding(Transfer::linear));
      case Trait::srgb: return all_.push_back(transfer_finding(Transfer::srgb));
      case Trait::gamma: return name_gamma();
      default: return;  // The rest only qualify another trait, or stay within the tolerance.
    }
  }

  void name_gain(std::string_view key, double Material::*coefficient, double gain) {
    if (gain == 1) return;
    if (gain == 0) {
      return all_.push_back({bug, fmt::format("no_{}", key), fmt::format("your picture has no {} light", key),
                             key == "ambient" ? ""
                                              : "Perhaps you take the far root, or every shadow ray hits its own "
                                                "surface: start it at point + normal * EPSILON",
                             scaled(key, coefficient, 0)});
    }
    all_.push_back({choice, fmt::format("{}_coefficient", key),
                    fmt::format("your {} light is {:g} times as strong", key, gain), "",
                    scaled(key, coefficient, gain)});
  }

  void name_lamps() {
    std::vector<double> gains(std::ranges::count_if(scene_.lights, is_lamp));
    for (std::size_t i = 0; i < gains.size(); ++i) {
      gains[i] = formula_[static_cast<Term>(static_cast<std::size_t>(Term::first_lamp) + i)];
    }
    const bool some_are_off = std::ranges::count(gains, 0) > 0;
    all_.push_back({bug, some_are_off ? "lights_left_out" : "lights_differ",
                    fmt::format("your lights, in the file's order, are {:g} times as strong", fmt::join(gains, ", ")),
                    "Every light adds its own share: color += diffuse, inside the loop", intensities()});
  }

  void name_flats() {
    std::string words =
        fmt::format("your flat shapes take {:g} times the diffuse light of the others", formula_[Term::flat_diffuse]);
    const std::string gloss = fmt::format("{:g} times the highlight", formula_[Term::flat_specular]);
    if (formula_[Term::flat_diffuse] == 1) {
      words =
          formula_[Term::flat_specular] == 0 ? "your flat shapes have no highlight" : "your flat shapes have " + gloss;
    } else if (formula_.has(Trait::highlight) && formula_[Term::flat_specular] != 1) {
      words += " and " + gloss;
    }
    all_.push_back(
        {choice, "flat_shapes_differ", words, "If that is not meant, check that their normals are normalised."});
  }

  void name_falloff(double exponent, double strength) {
    Finding finding{choice, "falloff",
                    exponent == 0   ? "your lights do not fade with distance"
                    : exponent == 1 ? fmt::format("your lights fade with distance, as {:g} / d", strength)
                    : exponent == 2
                        ? "your lights fade with the square of the distance"
                        : fmt::format("your lights change with distance as {:g} / d^{:g}", strength, exponent)};
    if (has_falloff_setting()) {
      if (strength != 1) finding.words += fmt::format(" from {:g} times their brightness", strength);
      finding.settings = for_lights("falloff", [&](const Light& light) {
        return light.type != LightType::point ? "" : exponent == 2 ? "square" : "none";
      });
      std::ranges::copy(intensities(), std::back_inserter(finding.settings));
    }
    all_.push_back(finding);
  }

  void name_soft_falloff() {
    constexpr double nothing = 2;  // Times the lowest value.
    std::string sum = "1";
    for (const auto& [term, power] : {std::pair(Term::linear_falloff, "d"), std::pair(Term::square_falloff, "d²")}) {
      if (formula_[term] > nothing * info(term).low) sum += fmt::format(" + {:g} {}", formula_[term], power);
    }
    all_.push_back({choice, "falloff", fmt::format("your lights fade with distance, as 1 / ({})", sum)});
  }

  void name_highlight() {
    const Material theirs{.specular = formula_[Term::specular],
                          .shininess = formula_[Term::shininess],
                          .highlight = formula_.has(Trait::blinn) ? Highlight::blinn : Highlight::phong};
    Finding finding{
        choice, "highlight",
        theirs.specular == 0
            ? "your surfaces have no highlight"
            : fmt::format("your surfaces have a {} highlight of strength {:g} and shininess {:g}",
                          formula_.has(Trait::blinn) ? "Blinn" : "Phong", theirs.specular, theirs.shininess)};
    for (const auto& [name, own] : scene_.materials) {
      const std::string section = "materials." + name;
      finding.settings.push_back(fmt::format("{}.specular={:g}", section, theirs.specular));
      if (theirs.specular == 0) continue;
      if (theirs.shininess != own.shininess) {
        finding.settings.push_back(fmt::format("{}.shininess={:g}", section, theirs.shininess));
      }
      if (theirs.highlight != own.highlight) finding.settings.push_back(setting_for(section, "highlight", theirs));
    }
    all_.push_back(finding);
  }

  void name_gamma() {
    const double gamma = formula_[Term::gamma];
    Finding finding = transfer_finding(gamma == 2 ? Transfer::gamma2 : Transfer::srgb);
    finding.words = fmt::format("your colours are gamma-corrected, by a gamma of {:g}", gamma);
    // No other gamma is near to a transfer that Raydial has.
    if (gamma < 2 || gamma > 2.4) finding.settings.clear();
    all_.push_back(finding);
  }

  void name_sky(const SkyLevels& sky) {
    const auto levels = [](Float3 color) { return glm::round(glm::clamp(to_vec3(color), 0.0, 255.0)); };
    const Response response(formula_.transfer(scene_.render.transfer));
    const auto setting = [&](std::string_view key, Float3 color) {
      const glm::u8vec3 level = levels(color);
      const Vec3 light = glm::pow(response.light({level.b, level.g, level.r}), Vec3(formula_[Term::gamma]));
      return fmt::format("world.{}={:.3g},{:.3g},{:.3g}", key, light.r, light.g, light.b);
    };
    const bool is_even = sky.slope == Float3();
    Finding finding{
        choice,
        "background",
        is_even ? "your background is " + exact_text(levels(sky.middle), ",") : "your background is a gradient",
        "",
        {setting("sky", sky.middle + sky.slope)}};
    if (!is_even || scene_.world.ground) finding.settings.push_back(setting("ground", sky.middle - sky.slope));
    all_.push_back(finding);
  }

  const Scene& scene_;
  const Formula& formula_;
  std::vector<Finding> all_;
};

}  // namespace

Finding transfer_finding(Transfer theirs) {
  return {theirs == Transfer::linear ? Finding::Kind::bug : Finding::Kind::choice,
          theirs == Transfer::linear ? "no_gamma" : "gamma",
          theirs == Transfer::linear   ? "your colours are not gamma-corrected"
          : theirs == Transfer::gamma2 ? "your colours are gamma-corrected, by a gamma of 2"
                                       : "your colours are gamma-corrected",
          theirs == Transfer::linear ? "For a gamma of 2: level = 255 * sqrt(color)" : "",
          {setting_for("render", "transfer", RenderSettings{.transfer = theirs})}};
}

Finding shadows_finding(bool has_shadows) {
  return {has_shadows ? Finding::Kind::choice : Finding::Kind::bug,
          has_shadows ? "shadows" : "no_shadows",
          has_shadows ? "your picture has shadows" : "your picture has no shadows",
          has_shadows ? "" : "Send a ray from the point to each light, and skip the light if it hits something first.",
          {fmt::format("render.shadows={}", has_shadows)}};
}

std::vector<Finding> formula_findings(const Scene& scene, const Formula& formula) {
  return FormulaNamer(scene, formula).name();
}

}  // namespace raydial
