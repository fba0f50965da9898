#include "compare/formula.hpp"

#include <numbers>

#include "image/texture.hpp"

namespace raydial {
namespace {

/// Of each list, a formula has one at most.
const std::vector<std::vector<Trait>>& rivals() {
  using enum Trait;
  static const std::vector<std::vector<Trait>> lists{
      {other_shadows, shadows_beyond_light},
      {other_shadows, partial_shadows},
      {other_shadows, ambient_dropped, shadows_dim_all},
      {backs_count_as_shadowed, backs_untested},
      {one_sided_flats, flats_face_light},
      {cosine_unclamped, cosine_absolute, cosine_ignored, cosine_power, cosine_by_angle, half_lambert},
      {ambient_flat, ambient_also_flat},
      {diffuse_gain, lamps_differ},
      {diffuse_gain, falloff},
      {inverse_square, long_light_vector, falloff, soft_falloff},
      {lamp_capped, sum_capped},
      {wraps, scaled_to_fit},
      {no_gamma, srgb, gamma, reinhard}};
  return lists;
}

std::optional<Trait> needed_by(Trait trait) {
  if (trait >= Trait::blinn && trait <= Trait::highlight_unclamped) return Trait::highlight;
  return trait == Trait::falloff_capped ? std::optional(Trait::falloff) : std::nullopt;
}

Float3 each_channel(Float3 color, const auto& change) { return {change(color.x), change(color.y), change(color.z)}; }

float srgb_level(float light) { return light > 0 ? static_cast<float>(linear_to_srgb(light)) : light; }

/// From sRGB towards Display P3, as a Mac's screenshots are.
Float3 in_wider_gamut(Float3 levels, float share) {
  constexpr Float3x3 to_p3{{{0.8225F, 0.1775F, 0}, {0.0332F, 0.9668F, 0}, {0.0171F, 0.0724F, 0.9105F}}};
  const Float3 light = each_channel(
      levels, [](float level) { return static_cast<float>(srgb_to_linear(std::clamp(level, 0.0F, 1.0F))); });
  const Float3 wide{dot(to_p3[0], light), dot(to_p3[1], light), dot(to_p3[2], light)};
  return each_channel(light + (wide - light) * share, srgb_level);
}

}  // namespace

const TermInfo& info(Term term) {
  using enum Trait;
  static constexpr std::array<TermInfo, static_cast<std::size_t>(Term::first_lamp) + 1> table{{
      {partial_shadows, 0, 0.5, 0, 1},
      {shadows_dim_all, 1, 0.5, 0, 1},
      {cosine_power, 1, 2, 0.2, 6, true},
      {ambient_also_flat, 0, 0.5, 0, 4},
      {ambient_gain, 1, 1, 0, 100},
      {diffuse_gain, 1, 1, 0, 1000},
      {flats_differ, 1, 1, 0, 10},
      {flats_differ, 1, 1, 0, 10},
      {falloff, 1, 1, 1e-6, 1e12, true},
      {falloff, 0, 2, -1.5, 4},
      {soft_falloff, 0, 0.01, 1e-7, 10, true},
      {soft_falloff, 0, 0.001, 1e-10, 10, true},
      {highlight, 0, 0.3, 0, 4},
      {highlight, 32, 32, 4, 4000, true},
      {gamma, 1, 2, 1.6, 2.8, true},
      {wide_gamut, 0, 1, 0.3, 1.5},
      {rounded_down, 0, 0.5, 0, 2},
      {lamps_differ, 1, 1, 0, 100},
  }};
  return table.at(static_cast<std::size_t>(std::min(term, Term::first_lamp)));
}

Formula::Formula() {
  for (int i = 0; i < term_count; ++i) terms_.at(i) = info(static_cast<Term>(i)).neutral;
}

bool Formula::allows(Trait trait) const { return !needed_by(trait) || has(*needed_by(trait)); }

Formula Formula::with(Trait trait, bool present) const {
  Formula changed = *this;
  if (has(trait) == present) return changed;
  for (const std::vector<Trait>& list : rivals()) {
    if (!present || std::ranges::count(list, trait) == 0) continue;
    for (const Trait rival : list) changed = changed.with(rival, false);
  }
  for (int other = 0; other < trait_count && !present; ++other) {
    if (needed_by(static_cast<Trait>(other)) == trait) changed = changed.with(static_cast<Trait>(other), false);
  }
  changed.traits_[static_cast<std::size_t>(trait)] = present;
  for (int i = 0; i < term_count; ++i) {
    const TermInfo& term = info(static_cast<Term>(i));
    if (term.trait != trait) continue;
    changed.terms_.at(i) = present ? term.start : term.neutral;
    changed.pinned[i] = false;
  }
  return changed;
}

Transfer Formula::transfer(Transfer own) const {
  if (has(Trait::srgb)) return Transfer::srgb;
  return has(Trait::no_gamma) || has(Trait::gamma) || has(Trait::reinhard) ? Transfer::linear : own;
}

bool follows_formula(const PreparedScene& prepared) {
  const Scene& scene = *prepared.scene;
  const auto is_plain = [](const Light& light) {
    return light.type == LightType::ambient ||
           ((light.type == LightType::point || light.type == LightType::directional) && light.radius == 0 &&
            !light.range);
  };
  return scene.render.indirect == Indirect::none && scene.render.view == RenderView::shaded &&
         scene.render.transfer != Transfer::filmic && scene.render.transfer != Transfer::aces &&
         scene.world.floor == Floor::none && scene.camera.aperture == 0 && !prepared.materials->has_pbr &&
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
  for (int i = 0; i < term_count; ++i) terms_.at(i) = static_cast<float>(formula[static_cast<Term>(i)]);
  for (const Light& light : prepared.scene->lights) {
    if (light.type != LightType::ambient) continue;
    ambient_ += to_float3(light.intensity * (has(Trait::ambient_color_ignored) ? Color(1) : light.color));
  }
  Float3 all_lamps;
  for (std::size_t i = 0; i < std::min(scene_.lights.lamps.size(), most_fitted_lamps); ++i) {
    const Lamp& lamp = scene_.lights.lamps[i];
    const Light& light = prepared.scene->lights[lamp.source];
    LampValues& values = lamps_.at(i) = {has(Trait::light_color_ignored) ? splat3(1) : to_float3(light.color),
                                         has(Trait::light_ratio_ignored) ? 1 : static_cast<float>(light.intensity),
                                         lamp.falls_off, lamp.distant()};
    all_lamps += values.color * values.ratio;
    if (i < most_lamp_gains) values.ratio *= terms_.at(static_cast<std::size_t>(Term::first_lamp) + i);
  }
  if (has(Trait::ambient_times_lights)) ambient_ = ambient_ * all_lamps;
}

/// 1 if their normal points towards the camera, and -1 if away.
float FormulaShader::facing(const Spot& spot, const Incidence& in) const {
  if (spot.is_flat && has(Trait::flats_face_light)) return in.cosine < 0 ? -1 : 1;
  const bool is_away = !spot.is_front && has(spot.is_flat ? Trait::one_sided_flats : Trait::outward_curves);
  return is_away != has(Trait::normals_reversed) ? -1 : 1;
}

float FormulaShader::lambert(float cosine) const {
  if (has(Trait::cosine_unclamped)) return cosine;
  if (has(Trait::cosine_absolute)) return std::abs(cosine);
  if (has(Trait::half_lambert)) return (1 + cosine) / 2;
  if (has(Trait::cosine_ignored)) return cosine > 0 || !has(Trait::backs_count_as_shadowed) ? 1 : 0;
  if (cosine <= 0) return 0;
  if (has(Trait::cosine_by_angle)) return std::asin(std::min(cosine, 1.0F)) * 2 * std::numbers::inv_pi_v<float>;
  return has(Trait::cosine_power) ? std::pow(cosine, term(Term::cosine_exponent)) : cosine;
}

bool FormulaShader::is_shadowed(const Incidence& in) const {
  const bool is_back = in.cosine <= 0;
  if (scene_.method.shadows == has(Trait::other_shadows) || (is_back && has(Trait::backs_untested))) return false;
  const bool by_itself =
      in.blockers.itself && (is_back ? has(Trait::backs_count_as_shadowed) : !has(Trait::no_self_shadows));
  return by_itself || in.blockers.other || (in.blockers.beyond && has(Trait::shadows_beyond_light));
}

float FormulaShader::attenuation(const LampValues& lamp, const Incidence& in) const {
  const float d = in.distance;
  if (lamp.distant) return 1;
  if (has(Trait::soft_falloff)) return 1 / (1 + d * (term(Term::linear_falloff) + d * term(Term::square_falloff)));
  if (has(Trait::long_light_vector)) return d;
  if (!has(Trait::falloff)) return lamp.falls_off || has(Trait::inverse_square) ? 1 / (d * d) : 1;
  const float factor = term(Term::strength) * std::exp(-term(Term::falloff_exponent) * in.log_distance);
  return has(Trait::falloff_capped) ? std::min(factor, 1.0F) : factor;
}

float FormulaShader::highlight(const Spot& spot, const Incidence& in) const {
  const bool is_own = !has(Trait::highlight);
  const float specular =
      (is_own ? spot.material->specular : term(Term::specular)) * (spot.is_flat ? term(Term::flat_specular) : 1);
  const float shininess = is_own ? spot.material->shininess : term(Term::shininess);
  float cosine = (is_own ? spot.material->blinn > 0 : has(Trait::blinn)) ? std::abs(in.n_dot_h) : in.r_dot_v;
  if (has(Trait::highlight_unclamped)) cosine = std::abs(cosine);
  return specular > 0 && cosine > 0 && (1 - cosine) * shininess < 10 ? specular * std::pow(cosine, shininess) : 0;
}

void FormulaShader::add_lamp(const LampValues& lamp, const Spot& spot, const Incidence& in, Sums& sums) const {
  const bool shadowed = is_shadowed(in);
  sums.shadowed += shadowed ? 1 : 0;
  const float cosine = facing(spot, in) * in.cosine;
  const float open = shadowed ? term(Term::shadow_light) : 1;
  const float matte = open * lambert(cosine) * (has(Trait::normal_not_normalised) ? spot.radius : 1);
  const float glossy = has(Trait::highlight_in_shadow) ? 1 : cosine > 0 ? open : 0;
  if (matte == 0 && glossy == 0) return;
  const float power = lamp.ratio * attenuation(lamp, in);
  const float strength =
      power * matte * term(Term::diffuse) * spot.material->diffuse * (spot.is_flat ? term(Term::flat_diffuse) : 1);
  const Float3 light = lamp.color * (has(Trait::lamp_capped) ? std::min(strength, 1.0F) : strength);
  sums.diffuse = has(Trait::brightest_wins) ? max(sums.diffuse, light) : sums.diffuse + light;
  sums.specular += lamp.color * (glossy * highlight(spot, in) * (has(Trait::highlight_bare) ? 1 : power) *
                                 (has(Trait::highlight_times_cosine) ? cosine : 1));
}

Float3 FormulaShader::encode(Float3 light) const {
  light = light * exposure_;
  if (has(Trait::scaled_to_fit)) light = light * (1 / std::max(largest(light), 1.0F));
  if (has(Trait::reinhard)) light = each_channel(light, [](float value) { return value / (1 + std::abs(value)); });
  if (transfer_ == Transfer::srgb) light = each_channel(light, srgb_level);
  if (has(Trait::gamma) || transfer_ == Transfer::gamma2) {
    const float exponent = has(Trait::gamma) ? 1 / term(Term::gamma) : 0.5F;
    light = each_channel(light, [&](float value) { return value > 0 ? std::pow(value, exponent) : value; });
  }
  if (has(Trait::wide_gamut)) light = in_wider_gamut(light, term(Term::gamut));
  if (has(Trait::swapped_channels)) std::swap(light.x, light.z);
  return each_channel(light * 255, [&](float level) { return level - std::clamp(level, 0.0F, term(Term::rounding)); });
}

Float3 FormulaShader::levels(const Spot& spot, std::span<const Incidence> lamps) const {
  if (!spot.hit()) {
    const Gradient& sky = formula_.sky ? *formula_.sky : scene_.backdrop.gradient;
    const Float3 color = sky.middle + sky.slope * dot(spot.direction, scene_.lights.up);
    return formula_.sky ? color : encode(color);
  }
  Sums sums;
  for (std::size_t i = 0; i < lamps.size(); ++i) add_lamp(lamps_[i], spot, lamps[i], sums);
  const bool is_dropped = has(Trait::ambient_dropped) && sums.shadowed == lamps.size();
  const Float3 around = ambient_ * (is_dropped ? 0 : spot.material->ambient);
  Float3 ambient = around * term(Term::ambient);
  if (has(Trait::sum_capped)) sums.diffuse = min(sums.diffuse, splat3(1) - ambient);
  ambient = (has(Trait::ambient_flat) ? ambient : ambient * spot.base) + around * term(Term::flat_ambient);
  const Float3 diffuse = has(Trait::diffuse_flat) ? sums.diffuse : sums.diffuse * spot.base;
  Float3 light = (has(Trait::brightest_wins) ? max(ambient, diffuse) : ambient + diffuse) + spot.emission +
                 (has(Trait::highlight_tinted) ? sums.specular * spot.base : sums.specular);
  for (std::size_t i = 0; i < sums.shadowed; ++i) light = light * term(Term::shadow_dimming);
  return encode(light);
}

Pixel FormulaShader::pixel(const Spot& spot, std::span<const Incidence> lamps) const {
  const auto byte = [&](float level) {
    const float limit = has(Trait::wraps) ? 1e6F : 255;
    return static_cast<std::uint8_t>(std::lround(level > 255 - limit ? std::min(level, limit) : 255 - limit));
  };
  const Float3 color = levels(spot, lamps);
  return {byte(color.z), byte(color.y), byte(color.x)};
}

}  // namespace raydial
