#include "render/denoise.hpp"

namespace raydial {

std::optional<Guides> trace_guides(Engine& engine, const Shot& shot, const Stop& stop) {
  const int samples = std::min(shot.prepared->scene->render.samples, 8);
  FlatScene flat = *shot.flat;
  Shot guide = shot;
  guide.flat = &flat;
  Film film;
  Guides guides;
  for (const auto& [pass, image, background] :
       {std::tuple(Pass::albedo, &guides.albedo, 1.0F), std::tuple(Pass::normals, &guides.normal, 0.5F),
        std::tuple(Pass::depth, &guides.depth, 0.0F)}) {
    flat.pass = pass;
    flat.background = {splat3(background), {}};
    if (!sweep(engine, guide, {.samples = samples, .film = &film, .stop = stop})) return std::nullopt;
    *image = mean_of(guide, film, samples);
  }
  for (glm::vec3& normal : guides.normal.pixels) normal = 2.0F * normal - 1.0F;
  return guides;
}

}  // namespace raydial
