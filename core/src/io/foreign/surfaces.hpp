// The kinds of material that pbrt and Mitsuba share, as PBR materials with the textbook's formulas.
#pragma once

#include "io/foreign/paints.hpp"
#include "io/foreign/spectra.hpp"

namespace raydial::io::foreign {

/// A material whose colour, glow and holes are still paints, since what holds it may change them.
struct Surface {
  Material material;
  Paint base;
  Paint glow = even(0);
  Paint opacity;
  std::string name;
  bool is_void = false;  ///< It only bounds a medium.
};

Surface matte_surface(const Paint& color);
Surface metal_surface(const Metal& metal, const Paint& tint);
/// It has a highlight by Fresnel's formulas, over this substrate.
Surface glossy_surface(Painter& painter, Substrate substrate, double ior, const Paint& color, const Paint& highlight);

enum class Wall { solid, thin };
Surface glass_surface(Painter& painter, Wall wall, double ior, const Paint& reflected, const Paint& passed);

/// A sheet that scatters light to both sides, as a leaf does.
Surface leaf_surface(Assembly& assembly, const Paint& reflected, const Paint& passed, const Place& place);

/// Burley's principled material. `paint(name, otherwise)` reads those of its values whose names both renderers share.
Surface principled_surface(Assembly& assembly, const Paint& color, double ior, const Place& place,
                           const std::function<Paint(std::string_view, double)>& paint);

/// Exact if the two differ only in colour, or one is a void.
Surface blended_surface(Assembly& assembly, const Surface& a, const Surface& b, const Paint& share_of_b,
                        const Place& place);

/// The microfacets' α along u and along v.
void set_alphas(Assembly& assembly, Material& material, const Paint& along_u, const Paint& along_v);
void set_bumps(Painter& painter, Material& material, const Paint& heights);
void set_normals(Material& material, const Paint& normals);

Material finished_material(const Surface& surface, Assembly& assembly);

}  // namespace raydial::io::foreign
