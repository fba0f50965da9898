#include "compare/imitation/imitation.hpp"

namespace raydial::compare {
namespace {

/// `mirrors` gives the pixels that no formula does. It is called once at most.
Image draw_formula(const SearchContext& context, const Setup& setup, const Formula& formula, const Lattice& lattice,
                   const std::function<Image()>& mirrors) {
  const FormulaShader shader(formula, setup.prepared());
  Image image(lattice.size);
  context.for_each(lattice.size.height, [&](Tracer& tracer, int j) {
    const PixelHits row = trace_pixels(tracer, setup, lattice.row(j), ShadowDetail::full);
    for (int i = 0; i < lattice.size.width; ++i) {
      image.at(i, j) = shader.pixel(row.all[i], row.lamps_at(i));
      if (!row.all[i].is_plain && mirrors) image.at(i, j).a = 0;
    }
  });
  if (std::ranges::count(image.pixels, 0, &Pixel::a) == 0) return image;
  const Image rendered = mirrors();
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    const Pixel own = rendered.pixels[i];
    if (image.pixels[i].a == 0) {
      image.pixels[i] = formula.has(Cause::swapped_channels) ? Pixel{own.r, own.g, own.b} : own;
    }
  }
  return image;
}

}  // namespace

Imitation imitate_by_formula(const SearchContext& context, const Setup& setup, const Formula& formula,
                             const Image& picture, bool lossy, int most_points) {
  Imitation result{.lattice = {setup.viewpoint.crop, most_points},
                   .formula = formula,
                   .findings = formula_findings(setup.scene(), formula),
                   .lossy = lossy};
  result.ours = draw_formula(context, setup, formula, result.lattice, [&] {
    Image image;
    render::sweep(context.engine(), context.shot(setup, result.lattice, settings_of(result.findings)),
                  {.image = &image});
    return image;
  });
  result.theirs = result.lattice.sample(picture);
  result.measure(context.engine());
  return result;
}

bool shows_shadow_acne(const SearchContext& context, const Setup& setup, const Imitation& imitation) {
  Formula unlit = imitation.formula.with(Cause::diffuse_gain).with(Cause::highlight);
  unlit[Parameter::diffuse] = unlit[Parameter::specular] = 0;
  return has_shadow_acne(imitation.ours, draw_formula(context, setup, unlit, imitation.lattice, {}), imitation.theirs,
                         imitation.likeness);
}

}  // namespace raydial::compare
