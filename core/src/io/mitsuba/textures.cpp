// The half of `Bsdfs` that reads colours, spectra and textures.
#include "base/text.hpp"
#include "io/mitsuba/bsdfs.hpp"

namespace raydial::io::mitsuba {
namespace {

Mat3 read_uv_transform(const Element& element) {
  const Mat3 v_flip = uv_transform({1, -1}, {0, 1});  // Mitsuba's v runs down.
  const Parameters& own = element.parameters;
  const Mat4 given = element.transform("to_uv");
  // A matrix of 3 by 3 has its offset in the third column.
  const Mat3 to_uv(Vec3(Vec2(given[0]), 0), Vec3(Vec2(given[1]), 0), Vec3(Vec2(given[3]) + Vec2(given[2]), 1));
  const double both = own.number("uvscale", 1);
  return v_flip * to_uv *
         uv_transform({own.number("uscale", both), own.number("vscale", both)},
                      {own.number("uoffset", 0), own.number("voffset", 0)}) *
         v_flip;
}

Color spectrum_color(const Spectrum& spectrum, Role role) {
  return role == Role::surface ? surface_color(spectrum) : light_color(spectrum);
}

}  // namespace

Color Bsdfs::parameter_color(const Parameter& parameter, Role role) {
  const std::vector<double>& numbers = parameter.numbers;
  if (parameter.type == "blackbody") return light_color(black_body(numbers[0])) * numbers[1];
  if (parameter.type != "spectrum") return parameter.vector();
  if (!parameter.words.empty()) {
    return spectrum_color(spectrum_in_file(assembly_, parameter.word(), parameter.place), role);
  }
  if (numbers.size() != 1) return spectrum_color(sampled_spectrum(numbers, parameter.place), role);
  // Version 0.6 takes an even light for daylight.
  return numbers[0] * (role == Role::light && !document_.is_version_0 ? even_light() : Color(1));
}

Paint Bsdfs::paint(const Element& owner, std::string_view name, double otherwise, Role role) {
  if (const Parameter* parameter = owner.parameters.find(name)) return even(parameter_color(*parameter, role));
  const Element* child = owner.child_named(name);
  return child != nullptr ? texture(*child, role) : even(otherwise);
}

Color Bsdfs::color(const Element& owner, std::string_view name, const Color& otherwise, Role role) {
  if (owner.parameters.find(name) == nullptr && owner.child_named(name) == nullptr) return otherwise;
  const Paint own = paint(owner, name, 0, role);
  if (!own.is_even()) assembly_.drop(owner.place, "the texture of " + in_quotes(name));
  return own.is_even() ? own.color : otherwise;
}

Paint Bsdfs::texture(const Element& element, Role role) {
  if (const auto known = paints_.find({&element, role}); known != paints_.end()) return known->second;
  const Nesting nesting(depth_, element.place);
  std::optional<Paint> made = read_spectrum(element, role);
  if (!made) made = read_texture(element, role);
  if (made) {
    assembly_.drop_unused(element.parameters, element.label());
    made->place = element.place;
  } else {
    assembly_.drop(element.place, element.label());
  }
  return paints_[{&element, role}] = made.value_or(even(0.5));
}

std::optional<Paint> Bsdfs::read_spectrum(const Element& element, Role role) {
  const Parameters& own = element.parameters;
  const std::string& type = element.type;
  if (type == "uniform") return even(own.number("value", 1));
  if (type == "srgb") return paint(element, "color", 1, role);
  if (type == "blackbody") return even(light_color(black_body(own.number("temperature", 6500))));
  if (type == "d65") {
    const Element* inner = element.children.empty() ? nullptr : element.children[0].element;
    const Paint tint = inner != nullptr ? texture(*inner, Role::surface) : paint(element, "color", 1);
    return assembly_.painter.product(tint, even(own.number("scale", 1)));
  }
  if (type != "regular" && type != "irregular") return std::nullopt;
  const std::vector<double> values = numbers_in(own.text("values"), element.place);
  std::vector<double> waves = numbers_in(own.text("wavelengths"), element.place);
  const Vec2 range(own.number("wavelength_min", 360), own.number("wavelength_max", 830));
  if (type == "irregular" && waves.size() != values.size()) element.place.fail("it needs a wavelength for each value");
  std::vector<double> pairs;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(std::max<std::size_t>(values.size() - 1, 1));
    pairs.insert(pairs.end(), {type == "regular" ? glm::mix(range.x, range.y, share) : waves[i], values[i]});
  }
  return even(spectrum_color(sampled_spectrum(pairs, element.place), role));
}

Paint Bsdfs::read_bitmap(const Element& element) {
  const Parameters& own = element.parameters;
  own.ignore("accel format cache max_anisotropy");
  const bool is_linear = own.number("gamma", 0) == 1;
  Paint made = assembly_.painter.bitmap(own.text("filename"), own.flag("raw", is_linear), element.place);
  made.to_picture = read_uv_transform(element);
  const std::string wrap = own.text("wrap_mode", own.text("wrap_mode_u", own.text("wrap_mode_v", "repeat")));
  made.wrap = wrap == "repeat" ? Wrap::repeat : wrap == "mirror" ? Wrap::mirror : Wrap::clamp;
  if (wrap == "zero" || wrap == "one") assembly_.approximate(element.place, "the wrap mode " + in_quotes(wrap));
  if (own.text("filter_type") == "nearest") made.filter = Filter::nearest;
  const std::string channel = own.text("channel");
  made.is_alpha = channel == "a";
  const std::size_t index = channel.size() == 1 ? std::string_view("rgb").find(channel) : std::string::npos;
  if (index == std::string::npos) return made;
  return assembly_.painter.baked("channel " + channel, {made},
                                 [&](auto in) { return Color(in[0][static_cast<int>(index)]); });
}

std::optional<Paint> Bsdfs::read_texture(const Element& element, Role role) {
  const std::string& type = element.type;
  if (type == "bitmap") return read_bitmap(element);
  if (type == "checkerboard") {
    const std::array<Paint, 2> given{paint(element, "color1", 0.2, role), paint(element, "color0", 0.4, role)};
    return assembly_.painter.checker(given[0], given[1], read_uv_transform(element));
  }
  if (type == "scale") {
    const Element* inner =
        element.child_named("scale") != element.child("texture") ? element.child("texture") : nullptr;
    const Paint value = inner != nullptr ? texture(*inner, role) : paint(element, "value", 1, role);
    return assembly_.painter.product(value, paint(element, "scale", 1));
  }
  if (type == "vertexcolors" || (type == "mesh_attribute" && element.parameters.text("name").starts_with("vertex_"))) {
    return Paint{.color = Color(element.parameters.number("scale", 1)), .is_vertex_color = true};
  }
  return std::nullopt;
}

}  // namespace raydial::io::mitsuba
