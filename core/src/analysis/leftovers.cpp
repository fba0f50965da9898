#include "analysis/leftovers.hpp"

#include "analysis/measures.hpp"
#include "scene/names.hpp"

namespace raydial {
namespace {

constexpr int lattice_points = 60'000;
constexpr std::size_t most_leftovers = 6;
constexpr double least_share = 0.0005;

bool other_hue(Pixel a, Pixel b) {
  const Vec3 u(a.r, a.g, a.b);
  const Vec3 v(b.r, b.g, b.b);
  return std::min(glm::length(u), glm::length(v)) > 12 && glm::dot(glm::normalize(u), glm::normalize(v)) < 0.97;
}

/// The member nearest to the group's middle, of those whose neighbours differ too.
glm::ivec2 typical(const std::vector<glm::ivec2>& pixels, const Likeness& likeness, int reach) {
  Vec2 middle(0);
  for (const glm::ivec2 pixel : pixels) middle += Vec2(pixel) / static_cast<double>(pixels.size());
  const glm::ivec2 last(likeness.differs.size.width - 1, likeness.differs.size.height - 1);
  return std::ranges::min(pixels, {}, [&](glm::ivec2 pixel) {
    int matching = 0;
    for (const glm::ivec2 step : {glm::ivec2(1, 0), glm::ivec2(-1, 0), glm::ivec2(0, 1), glm::ivec2(0, -1)}) {
      const glm::ivec2 near = glm::clamp(pixel + step * reach, glm::ivec2(0), last);
      matching += 1 - likeness.differs.at(near.x, near.y);
    }
    return std::pair(matching, glm::distance(Vec2(pixel), middle));
  });
}

}  // namespace

std::vector<Leftover> find_leftovers(Engine& engine, Studio& studio, const Hypothesis& hypothesis, const Image& ours,
                                     const Image& theirs, const Likeness& likeness) {
  const Lattice lattice(ours.size, lattice_points);
  Image unlit;
  const Shot shot = studio.draw(hypothesis, lattice, RenderView::ambient, &unlit, nullptr);
  const Raster<int> objects = object_map(engine, shot);
  const Image other_shadows = studio.draw(hypothesis.toggled(Cause::shadows), lattice);
  const auto first_miss = std::ranges::find(objects.pixels, -1) - objects.pixels.begin();
  const Pixel background = first_miss < std::ssize(objects.pixels) ? unlit.pixels[first_miss] : Pixel();

  std::map<std::pair<int, std::string_view>, std::vector<glm::ivec2>> groups;
  std::map<int, std::size_t> sizes;
  for (int j = 0; j < lattice.size.height; ++j) {
    for (int i = 0; i < lattice.size.width; ++i) {
      const glm::ivec2 pixel = glm::ivec2(i, j) * lattice.step + lattice.step / 2;
      const int object = objects.at(i, j);
      ++sizes[object];
      if (likeness.differs.at(pixel.x, pixel.y) == 0) continue;
      const Pixel seen = theirs.at(pixel.x, pixel.y);
      const auto looks_like = [&](Pixel other) { return level_difference(seen, other) <= level_tolerance; };
      const bool is_shadow = object >= 0 && (looks_like(other_shadows.at(i, j)) || looks_like(unlit.at(i, j)));
      const bool is_outline = object < 0 || looks_like(background) || other_hue(seen, ours.at(pixel.x, pixel.y));
      groups[{object, is_shadow ? "shadow" : is_outline ? "outline" : "shading"}].push_back(pixel);
    }
  }

  const Scene& scene = *shot.prepared->scene;
  const std::vector<std::string> names = object_names(scene);
  std::vector<Leftover> leftovers;
  for (const auto& [key, pixels] : groups) {
    const auto [object, kind] = key;
    const double share = static_cast<double>(pixels.size()) / static_cast<double>(objects.pixels.size());
    if (share < least_share) continue;
    const glm::ivec2 pixel = typical(pixels, likeness, 2);
    // An object that is there all over, but in another colour, has the right outline.
    const bool recolored = kind == "outline" && pixels.size() * 10 > sizes[object] * 9 &&
                           level_difference(theirs.at(pixel.x, pixel.y), background) > level_tolerance;
    leftovers.push_back({object < 0 ? "" : names[object], object < 0 ? 0 : scene.objects[object].line.number,
                         recolored ? "shading" : kind, share, pixel});
  }
  std::ranges::stable_sort(leftovers, std::greater(), &Leftover::share);
  leftovers.resize(std::min(leftovers.size(), most_leftovers));
  return leftovers;
}

}  // namespace raydial
