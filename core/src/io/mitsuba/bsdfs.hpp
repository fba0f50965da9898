// Mitsuba's spectra, textures and BSDFs.
#pragma once

#include "io/mitsuba/document.hpp"

namespace raydial::io::mitsuba {

/// What a spectrum is wanted for, which decides the colour that it is.
enum class Role { surface, light, index };

class Bsdfs {
 public:
  Bsdfs(const Document& document, Assembly& assembly) : document_(document), assembly_(assembly) {}

  /// A value of `owner`, which may be a number, a colour, a spectrum or a texture.
  Paint paint(const Element& owner, std::string_view name, double otherwise, Role role = Role::surface);
  /// The same where no texture can be used.
  Color color(const Element& owner, std::string_view name, const Color& otherwise, Role role);

  const Surface& surface(const Element& bsdf);

 private:
  Color parameter_color(const Parameter& parameter, Role role);
  Paint texture(const Element& element, Role role);
  std::optional<Paint> read_spectrum(const Element& element, Role role);
  std::optional<Paint> read_texture(const Element& element, Role role);
  Paint read_bitmap(const Element& element);
  double read_index(const Element& bsdf, std::string_view name, std::string_view otherwise);
  double read_ior(const Element& bsdf, std::string_view usual_inside);
  void read_roughness(const Element& bsdf, Surface& surface);
  std::optional<Surface> read_plain(const Element& bsdf);
  std::optional<Surface> read_wrapper(const Element& bsdf);
  Surface read_conductor(const Element& bsdf);

  const Document& document_;
  Assembly& assembly_;
  std::map<std::pair<const Element*, Role>, Paint> paints_;
  std::map<const Element*, Surface> surfaces_;
  std::size_t depth_ = 0;
};

}  // namespace raydial::io::mitsuba
