#include "compare/shading/formula.hpp"

#include <numbers>

#include "image/srgb.hpp"

namespace raydial::compare {
namespace {

Float3 each_channel(Float3 color, const auto& change) { return {change(color.x), change(color.y), change(color.z)}; }

float srgb_level(float light) { return light > 0 ? static_cast<float>(image::linear_to_srgb(light)) : light; }

/// From sRGB towards Display P3, as a Mac's screenshots are.
Float3 in_wider_gamut(Float3 levels, float share) {
  constexpr Float3x3 to_p3{{{0.8225F, 0.1775F, 0}, {0.0332F, 0.9668F, 0}, {0.0171F, 0.0724F, 0.9105F}}};
  const Float3 light = each_channel(
      levels, [](float level) { return static_cast<float>(image::srgb_to_linear(std::clamp(level, 0.0F, 1.0F))); });
  const Float3 wide{dot(to_p3[0], light), dot(to_p3[1], light), dot(to_p3[2], light)};
  return each_channel(light + (wide - light) * share, srgb_level);
}

}  // namespace

Formula::Formula() {
  for (int i = 0; i < parameter_count; ++i) terms_.at(i) = range_of(static_cast<Parameter>(i)).neutral;
}

bool Formula::allows(Cause cause) const { return !hypothesis(cause).needs || has(*hypothesis(cause).needs); }

Formula Formula::with(Cause cause, bool present) const {
  Formula changed = *this;
  if (has(cause) == present) return changed;
  for (const std::vector<Cause>& list : rivals()) {
    if (!present || std::ranges::count(list, cause) == 0) continue;
    for (const Cause rival : list) changed = changed.with(rival, false);
  }
  for (const Hypothesis& other : shading_hypotheses()) {
    if (!present && other.needs == cause) changed = changed.with(other.cause, false);
  }
  changed.causes_[static_cast<std::size_t>(cause)] = present;
  for (int i = 0; i < parameter_count; ++i) {
    const ParameterRange& term = range_of(static_cast<Parameter>(i));
    if (term.cause != cause) continue;
    changed.terms_.at(i) = present ? term.start : term.neutral;
    changed.pinned[i] = false;
  }
  return changed;
}

Formula Formula::without(const CauseSet& causes) const {
  Formula changed = *this;
  for (const Hypothesis& row : shading_hypotheses()) {
    if (causes[static_cast<std::size_t>(row.cause)]) changed = changed.with(row.cause, false);
  }
  return changed;
}

Transfer Formula::transfer(Transfer own) const {
  if (has(Cause::srgb)) return Transfer::srgb;
  return has(Cause::no_gamma) || has(Cause::gamma) || has(Cause::reinhard) ? Transfer::linear : own;
}

bool follows_formula(const PreparedScene& prepared) {
  const Scene& scene = *prepared.scene;
  const auto is_plain = [](const Light& light) {
    return light.type == LightType::ambient ||
           ((light.type == LightType::point || light.type == LightType::directional) && light.radius == 0 &&
            !light.range);
  };
  const bool is_graded = scene.render.auto_exposure || scene.render.bloom > 0 || scene.render.contrast != 1 ||
                         scene.render.white_balance != RenderSettings().white_balance;
  return scene.render.indirect == Indirect::none && scene.render.view == RenderView::shaded &&
         scene.render.transfer != Transfer::filmic && scene.render.transfer != Transfer::aces &&
         scene.render.transfer != Transfer::agx && !is_graded && scene.world.floor == Floor::none &&
         scene.camera.aperture == 0 && !prepared.materials->has_pbr &&
         prepared.flat.lights.lamps.size() <= most_fitted_lamps && std::ranges::all_of(scene.lights, is_plain);
}

/// Before the surface's colour multiplies any of it.
struct FormulaShader::Sums {
  Float3 diffuse, specular;
  std::size_t shadowed = 0;
};

FormulaShader::FormulaShader(const Formula& formula, const PreparedScene& prepared)
    : formula_(formula),
      scene_(prepared.flat),
      exposure_(static_cast<float>(std::exp2(prepared.scene->render.exposure))),
      transfer_(formula.transfer(prepared.scene->render.transfer)) {
  for (int i = 0; i < parameter_count; ++i) terms_.at(i) = static_cast<float>(formula[static_cast<Parameter>(i)]);
  for (const Light& light : prepared.scene->lights) {
    if (light.type != LightType::ambient) continue;
    const Float3 color = has(Cause::ambient_color_ignored) ? splat3(1) : decoded(to_float3(light.color));
    ambient_ += color * static_cast<float>(light.intensity);
  }
  Float3 all_lamps;
  for (std::size_t i = 0; i < std::min(scene_.lights.lamps.size(), most_fitted_lamps); ++i) {
    const Lamp& lamp = scene_.lights.lamps[i];
    const Light& light = prepared.scene->lights[lamp.source];
    LampValues& values = lamps_.at(i) = {has(Cause::light_color_ignored) ? splat3(1) : decoded(to_float3(light.color)),
                                         has(Cause::light_ratio_ignored) ? 1 : static_cast<float>(light.intensity),
                                         lamp.falls_off, lamp.distant()};
    all_lamps += values.color * values.ratio;
    if (i < most_lamp_gains) values.ratio *= terms_.at(static_cast<std::size_t>(Parameter::first_lamp) + i);
  }
  if (has(Cause::ambient_times_lights)) ambient_ = ambient_ * all_lamps;
}

Float3 FormulaShader::decoded(Float3 color) const {
  if (!has(Cause::colors_decoded)) return color;
  return each_channel(color, [&](float level) {
    return has(Cause::gamma) ? std::pow(level, term(Parameter::gamma))
                             : static_cast<float>(image::srgb_to_linear(level));
  });
}

/// 1 if their normal points towards the camera, and -1 if away.
float FormulaShader::facing(const PixelHit& hit, const Incidence& in) const {
  if (hit.is_flat && has(Cause::flats_face_light)) return in.cosine < 0 ? -1 : 1;
  const bool is_away = !hit.is_front && has(hit.is_flat ? Cause::one_sided_flats : Cause::outward_curves);
  return is_away != has(Cause::normals_reversed) ? -1 : 1;
}

float FormulaShader::lambert(float cosine) const {
  if (has(Cause::cosine_unclamped)) return cosine;
  if (has(Cause::cosine_absolute)) return std::abs(cosine);
  if (has(Cause::half_lambert)) return (1 + cosine) / 2;
  if (has(Cause::cosine_ignored)) return cosine > 0 || !has(Cause::backs_count_as_shadowed) ? 1 : 0;
  if (has(Cause::cosine_floor)) return std::max(cosine, term(Parameter::least_cosine));
  if (cosine <= 0) return 0;
  if (has(Cause::cosine_by_angle)) return std::asin(std::min(cosine, 1.0F)) * 2 * std::numbers::inv_pi_v<float>;
  return has(Cause::cosine_power) ? std::pow(cosine, term(Parameter::cosine_exponent)) : cosine;
}

bool FormulaShader::is_shadowed(const Incidence& in) const {
  const bool is_back = in.cosine <= 0;
  if (scene_.method.shadows == has(Cause::other_shadows) || (is_back && has(Cause::backs_untested))) return false;
  const bool by_itself =
      in.blockers.itself && (is_back ? has(Cause::backs_count_as_shadowed) : !has(Cause::no_self_shadows));
  return by_itself || in.blockers.other || (in.blockers.beyond && has(Cause::shadows_beyond_light));
}

float FormulaShader::attenuation(const LampValues& lamp, const Incidence& in) const {
  const float d = in.distance;
  if (lamp.distant) return 1;
  if (has(Cause::soft_falloff)) {
    return 1 / (1 + d * (term(Parameter::linear_falloff) + d * term(Parameter::square_falloff)));
  }
  if (has(Cause::linear_fade)) return std::max(1 - d / term(Parameter::reach), 0.0F);
  if (has(Cause::long_light_vector)) return d;
  if (!has(Cause::falloff)) return lamp.falls_off || has(Cause::inverse_square) ? 1 / (d * d) : 1;
  const float factor = term(Parameter::strength) * std::exp(-term(Parameter::falloff_exponent) * in.log_distance);
  return has(Cause::falloff_capped) ? std::min(factor, 1.0F) : factor;
}

float FormulaShader::gloss(const PixelHit& hit, const Incidence& in) const {
  constexpr float faintest = 10;  // Beyond e to minus this, no power is worth taking.
  const bool is_own = !has(Cause::highlight);
  const float shininess = is_own ? hit.material->shininess : term(Parameter::shininess);
  const bool is_blinn = is_own ? (hit.material->blinn > 0) != has(Cause::other_highlight) : has(Cause::blinn);
  float cosine = is_blinn ? std::abs(in.n_dot_h) : in.r_dot_v;
  if (has(Cause::highlight_unclamped)) cosine = std::abs(cosine);
  return cosine > 0 && (1 - cosine) * shininess < faintest ? std::pow(cosine, shininess) : 0;
}

float FormulaShader::highlight(const PixelHit& hit, const Incidence& in) const {
  const float specular = (has(Cause::highlight) ? term(Parameter::specular) : hit.material->specular) *
                         (hit.is_flat ? term(Parameter::flat_specular) : 1);
  return specular > 0 ? specular * gloss(hit, in) : 0;
}

void FormulaShader::add_lamp(const LampValues& lamp, const PixelHit& hit, const Incidence& in, Sums& sums) const {
  const bool shadowed = is_shadowed(in);
  sums.shadowed += shadowed ? 1 : 0;
  const float cosine = facing(hit, in) * in.cosine;
  const float open = shadowed ? term(Parameter::shadow_light) : 1;
  const float matte =
      open * (lambert(cosine) + term(Parameter::lamp_ambient)) * (has(Cause::normal_not_normalised) ? hit.radius : 1);
  const float glossy = has(Cause::highlight_in_shadow) ? 1 : cosine > 0 ? open : 0;
  if (matte == 0 && glossy == 0) return;
  const float power = lamp.ratio * attenuation(lamp, in);
  const float strength = power * matte * term(Parameter::diffuse) * hit.material->diffuse *
                         (hit.is_flat ? term(Parameter::flat_diffuse) : 1);
  const Float3 light = lamp.color * (has(Cause::lamp_capped) ? std::min(strength, 1.0F) : strength);
  sums.diffuse = has(Cause::brightest_wins) ? max(sums.diffuse, light) : sums.diffuse + light;
  sums.specular += (has(Cause::highlight_white) ? splat3(1) : lamp.color) *
                   (glossy * highlight(hit, in) * (has(Cause::highlight_bare) ? 1 : power) *
                    (has(Cause::highlight_times_cosine) ? cosine : 1));
}

Float3 FormulaShader::encode(Float3 light) const {
  light = light * exposure_;
  if (has(Cause::scaled_to_fit)) light = light * (1 / std::max(largest(light), 1.0F));
  if (has(Cause::reinhard)) light = each_channel(light, [](float value) { return value / (1 + std::abs(value)); });
  if (transfer_ == Transfer::srgb) light = each_channel(light, srgb_level);
  if (has(Cause::gamma) || transfer_ == Transfer::gamma2) {
    const float exponent = has(Cause::gamma) ? 1 / term(Parameter::gamma) : 0.5F;
    light = each_channel(light, [&](float value) { return value > 0 ? std::pow(value, exponent) : value; });
  }
  if (has(Cause::wide_gamut)) light = in_wider_gamut(light, term(Parameter::gamut));
  if (has(Cause::swapped_channels)) std::swap(light.x, light.z);
  return each_channel(light * 255,
                      [&](float level) { return level - std::clamp(level, 0.0F, term(Parameter::rounding)); });
}

Float3 FormulaShader::levels(const PixelHit& hit, std::span<const Incidence> lamps) const {
  if (!hit.found()) {
    const Gradient& sky = formula_.sky ? *formula_.sky : scene_.backdrop.gradient;
    const Float3 color = sky.middle + sky.slope * dot(hit.direction, scene_.lights.up);
    return formula_.sky ? color : encode(color);
  }
  Sums sums;
  for (std::size_t i = 0; i < lamps.size(); ++i) add_lamp(lamps_[i], hit, lamps[i], sums);
  const bool is_dropped = has(Cause::ambient_dropped) && sums.shadowed == lamps.size();
  const Float3 around = ambient_ * (is_dropped ? 0 : hit.material->ambient);
  Float3 ambient = around * term(Parameter::ambient);
  if (has(Cause::sum_capped)) {
    sums.diffuse = min(sums.diffuse, splat3(1) - ambient);
    if (has(Cause::highlight_tinted)) sums.specular = min(sums.specular, splat3(1) - ambient - sums.diffuse);
  }
  const Float3 base = decoded(hit.base);
  ambient = (has(Cause::ambient_flat) ? ambient : ambient * base) + around * term(Parameter::flat_ambient);
  const Float3 diffuse =
      has(Cause::diffuse_flat) ? sums.diffuse : sums.diffuse * (base + splat3(term(Parameter::unmixed_light)));
  Float3 light = (has(Cause::brightest_wins) ? max(ambient, diffuse) : ambient + diffuse) + hit.emission +
                 (has(Cause::highlight_tinted) ? sums.specular * base : sums.specular);
  for (std::size_t i = 0; i < sums.shadowed; ++i) light = light * term(Parameter::shadow_dimming);
  return encode(light);
}

Pixel FormulaShader::pixel(const PixelHit& hit, std::span<const Incidence> lamps) const {
  const auto byte = [&](float level) {
    const float limit = has(Cause::wraps) ? 1e6F : 255;
    return static_cast<std::uint8_t>(std::lround(level > 255 - limit ? std::min(level, limit) : 255 - limit));
  };
  const Float3 color = levels(hit, lamps);
  return {byte(color.z), byte(color.y), byte(color.x)};
}

}  // namespace raydial::compare
