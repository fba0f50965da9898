// pbrt's colours, spectra and textures.
#pragma once

#include "io/pbrt/description.hpp"

namespace raydial::io::pbrt {

/// What a spectrum is wanted for, which decides the colour that it is.
enum class Role { surface, light, index };

class Textures {
 public:
  Textures(const Description& description, Assembly& assembly) : description_(description), assembly_(assembly) {}

  /// Each reads a parameter of `owner`.
  Color color(const Entity& owner, std::string_view name, const Color& otherwise, Role role);
  Paint color_paint(const Entity& owner, std::string_view name, double otherwise);
  Paint float_paint(const Entity& owner, std::string_view name, double otherwise);

 private:
  Paint paint(const Entity& owner, std::string_view name, double otherwise, bool is_float);
  Paint read(const Entity& texture, bool is_float);
  Paint read_picture(const Entity& texture, bool is_float);
  Mat3 read_mapping(const Entity& texture);
  Color spectrum_color(const Parameter& parameter, Role role);
  std::optional<Color> named_spectrum(const std::string& name, const Place& place);

  const Description& description_;
  Assembly& assembly_;
  std::map<const Entity*, Paint> known_;
  std::size_t depth_ = 0;
};

}  // namespace raydial::io::pbrt
