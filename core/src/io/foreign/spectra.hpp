// Spectra as colours. Raydial traces red, green and blue, as pbrt 3 and Mitsuba usually do.
#pragma once

#include <functional>

#include "io/foreign/parameters.hpp"

namespace raydial::io::foreign {

class Assembly;

/// Of a wavelength in nanometres.
using Spectrum = std::function<double(double)>;

/// From pairs of a wavelength and a value. It is 0 beyond them.
Spectrum sampled_spectrum(std::span<const double> pairs, const Place& place);
Spectrum spectrum_in_file(Assembly& assembly, const std::string& name, const Place& place);

/// Planck's radiance, in watts for each square metre, steradian and nanometre.
Spectrum black_body(double kelvin);

/// An even spectrum of 1 has a luminance of 1, and is a little pink.
Color light_color(const Spectrum& spectrum);
Color even_light();

/// In daylight, so that an even spectrum is grey.
Color surface_color(const Spectrum& spectrum);

Color from_xyz(const Vec3& xyz);
double luminance(const Color& color);

/// The two parts of its index of refraction, each by `light_color`.
struct Metal {
  Color ior;
  Color extinction;
};

/// By a chemical formula, such as "Au".
std::optional<Metal> metal_named(std::string_view name);

}  // namespace raydial::io::foreign
