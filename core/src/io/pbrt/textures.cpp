#include "io/pbrt/textures.hpp"

#include "base/text.hpp"

namespace raydial::io::pbrt {

std::optional<Color> Textures::named_spectrum(const std::string& name, const Place& place) {
  static const std::map<std::string_view, double> glasses{{"BK7", 1.5168}, {"BAF10", 1.67}, {"FK51A", 1.4866},
                                                          {"LASF9", 1.85}, {"F5", 1.6727},  {"F10", 1.7283},
                                                          {"F11", 1.7847}};
  const std::vector<std::string_view> words = split(name, '-');
  if (words.size() == 3 && words[0] == "metal") {
    if (const auto metal = metal_named(words[1])) {
      return (words[2] == "k" ? metal->extinction : metal->ior) / even_light();
    }
  }
  if (words.size() == 2 && words[0] == "glass" && glasses.contains(words[1])) {
    assembly_.drop(place, "the dispersion of its glass");
    return Color(glasses.at(words[1]));
  }
  if (name == "stdillum-D65") return Color(1);
  if (!name.starts_with("stdillum-") && !name.starts_with("illum-")) return std::nullopt;
  if (name != "stdillum-A") assembly_.approximate(place, "the spectrum " + in_quotes(name));
  const Color color = light_color(black_body(name == "stdillum-A" ? 2856 : 5000));
  return color / luminance(color);
}

Color Textures::spectrum_color(const Parameter& parameter, Role role) {
  const bool is_old = description_.is_version_3;
  Spectrum spectrum;
  if (parameter.type == "blackbody") {
    if (parameter.numbers.empty()) parameter.place.fail("a blackbody needs its temperature");
    spectrum = black_body(parameter.numbers[0]);
    if (parameter.numbers.size() > 1) {
      // In pbrt 3 the second number is the value at the peak, which lies where Wien's law says.
      return light_color(spectrum) *
             (parameter.numbers[1] / spectrum(2.8977721e6 / std::max(parameter.numbers[0], 100.0)));
    }
  } else if (parameter.words.empty()) {
    spectrum = sampled_spectrum(parameter.numbers, parameter.place);
  } else if (const auto named = named_spectrum(parameter.word(), parameter.place)) {
    return *named;
  } else {
    spectrum = spectrum_in_file(assembly_, parameter.word(), parameter.place);
  }
  if (role != Role::light && !is_old) return surface_color(spectrum);
  // pbrt 4 gives every light's spectrum a luminance of 1.
  const Color color = light_color(spectrum);
  return !is_old && luminance(color) > 0 ? color / luminance(color) : color;
}

Color Textures::color(const Entity& owner, std::string_view name, const Color& otherwise, Role role) {
  const Parameter* found = owner.parameters.find(name);
  if (found == nullptr) return otherwise;
  if (found->type == "spectrum" || found->type == "blackbody") return spectrum_color(*found, role);
  if (found->type == "xyz") return from_xyz(found->vector());
  if (found->type != "texture") return found->vector();
  const Paint own = color_paint(owner, name, 0);
  if (!own.is_even()) assembly_.drop(found->place, "the texture of " + in_quotes(name));
  return own.is_even() ? own.color : otherwise;
}

Paint Textures::color_paint(const Entity& owner, std::string_view name, double otherwise) {
  return paint(owner, name, otherwise, false);
}

Paint Textures::float_paint(const Entity& owner, std::string_view name, double otherwise) {
  return paint(owner, name, otherwise, true);
}

Paint Textures::paint(const Entity& owner, std::string_view name, double otherwise, bool is_float) {
  const Parameter* found = owner.parameters.find(name);
  if (found == nullptr || found->type != "texture") return even(color(owner, name, Color(otherwise), Role::surface));
  for (const bool as_float : {is_float, !is_float}) {
    const Definitions& textures = as_float ? description_.float_textures : description_.color_textures;
    const Entity* texture = textures.find(found->word(), owner.order);
    if (texture == nullptr) continue;
    if (!known_.contains(texture)) {
      const Nesting nesting(depth_, texture->place);
      Paint made = read(*texture, as_float);
      if (made.place.line == 0) made.place = texture->place;
      known_[texture] = std::move(made);
    }
    return known_.at(texture);
  }
  assembly_.warn(found->place, "there is no texture called " + in_quotes(found->word()));
  return even(otherwise);
}

Mat3 Textures::read_mapping(const Entity& texture) {
  const Parameters& own = texture.parameters;
  if (const std::string kind = own.text("mapping", "uv"); kind != "uv") {
    assembly_.drop(texture.place, "the mapping " + in_quotes(kind));
    own.ignore("v1 v2");
  }
  return uv_transform({own.number("uscale", 1), own.number("vscale", 1)},
                      {own.number("udelta", 0), own.number("vdelta", 0)});
}

Paint Textures::read_picture(const Entity& texture, bool is_float) {
  const Parameters& own = texture.parameters;
  own.ignore("maxanisotropy trilinear");
  const Parameter* gamma = own.find("gamma");
  const bool is_linear =
      own.text("encoding") == "linear" || own.text("encoding") == "gamma 1" ||
      (gamma != nullptr && (gamma->type == "bool" ? !own.flag("gamma", true) : gamma->number() == 1));
  Paint paint = assembly_.painter.bitmap(own.text("filename"), is_linear, texture.place);
  paint.to_picture = read_mapping(texture);
  paint.color *= own.number("scale", 1);
  paint.is_alpha = is_float;
  const std::string wrap = own.text("wrap", "repeat");
  if (wrap != "repeat") paint.wrap = Wrap::clamp;
  if (wrap == "black") assembly_.approximate(texture.place, "the black around a picture");
  if (own.text("filter") == "point") paint.filter = Filter::nearest;
  if (!own.flag("invert", false)) return paint;
  return assembly_.painter.baked("inverse", {paint}, [](auto in) { return glm::max(1.0 - in[0], 0.0); });
}

Paint Textures::read(const Entity& texture, bool is_float) {
  Painter& painter = assembly_.painter;
  const auto own = [&](std::string_view name, double otherwise) { return paint(texture, name, otherwise, is_float); };
  const std::string& type = texture.type;
  Paint made;
  if (type == "constant") {
    made = own("value", 1);
  } else if (type == "imagemap") {
    made = read_picture(texture, is_float);
  } else if (type == "scale") {
    const bool is_old = texture.parameters.find("tex1") != nullptr || texture.parameters.find("tex2") != nullptr;
    const Paint first = own(is_old ? "tex1" : "tex", 1);
    made = painter.product(first, is_old ? own("tex2", 1) : float_paint(texture, "scale", 1));
  } else if (type == "mix") {
    const std::array<Paint, 3> given{own("tex1", 0), own("tex2", 1), float_paint(texture, "amount", 0.5)};
    made = painter.mix(given[0], given[1], given[2]);
  } else if (type == "checkerboard" && texture.parameters.number("dimension", 2) == 2) {
    texture.parameters.ignore("aamode");
    const std::array<Paint, 2> given{own("tex1", 1), own("tex2", 0)};
    made = painter.checker(given[0], given[1], uv_transform(Vec2(0.5), Vec2(0)) * read_mapping(texture));
  } else {
    assembly_.drop(texture.place, "the texture " + in_quotes(type));
    return even(0.5);
  }
  assembly_.drop_unused(texture.parameters, "the texture " + in_quotes(type));
  return made;
}

}  // namespace raydial::io::pbrt
