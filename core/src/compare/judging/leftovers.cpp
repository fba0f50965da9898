// Says where the pictures still differ, once the findings are allowed for.
#include <map>
#include <set>

#include "compare/judging/account.hpp"
#include "compare/pixels/crops.hpp"
#include "compare/pixels/flood.hpp"
#include "scene/names.hpp"

namespace raydial::compare {
namespace {

constexpr std::size_t most_leftovers = 6;
constexpr int most_points = 120'000;
constexpr double least_share = 0.0005, all_over_share = 0.75;

/// The member nearest to the group's middle, of those whose neighbours differ too.
glm::ivec2 typical(const std::vector<glm::ivec2>& pixels, const Likeness& likeness) {
  constexpr int reach = 2;
  Vec2 middle(0);
  for (const glm::ivec2 pixel : pixels) middle += Vec2(pixel) / static_cast<double>(pixels.size());
  const glm::ivec2 last(likeness.differs.size.width - 1, likeness.differs.size.height - 1);
  return std::ranges::min(pixels, {}, [&](glm::ivec2 pixel) {
    int matching = 0;
    for (const glm::ivec2 beside : four_neighbours(pixel, reach)) {
      const glm::ivec2 near = glm::clamp(beside, glm::ivec2(0), last);
      matching += 1 - likeness.differs.at(near.x, near.y);
    }
    return std::pair(matching, glm::distance(Vec2(pixel), middle));
  });
}

/// What each of some points of the imitation shows, and how it differs.
struct Difference {
  int object = no_object;
  std::string_view kind;  ///< Empty if it does not.
  bool looks_like_background = false;
};

Raster<Difference> sort_differences(const SearchContext& context, const Setup& setup, const Imitation& imitation,
                                    const Lattice& some) {
  const FormulaShader shader(imitation.formula, setup.prepared());
  Raster<Difference> differences(some.size);
  context.for_each(some.size.height, [&](Tracer& tracer, int j) {
    std::vector<Vec2> pixels(some.size.width);
    for (int i = 0; i < some.size.width; ++i) {
      pixels[i] = Vec2(imitation.lattice.pixel(some.pixel(i, j).x, some.pixel(i, j).y)) + 0.5;
    }
    const PixelHits row = trace_pixels(tracer, setup, pixels, ShadowDetail::full);
    for (int i = 0; i < some.size.width; ++i) {
      const PixelHit& hit = row.all[i];
      const glm::ivec2 at = some.pixel(i, j);
      Difference& difference = differences.at(i, j);
      if (hit.found()) difference.object = setup.prepared().geometry->sources[hit.primitive].object;
      const Pixel seen = imitation.theirs.at(at.x, at.y);
      // Noisy pictures differ by whole cells, in which some pixels may be right.
      if (imitation.likeness.differs.at(at.x, at.y) == 0 ||
          level_difference(seen, imitation.ours.at(at.x, at.y)) <= level_tolerance) {
        continue;
      }
      const auto looks_like = [&](const PixelHit& other, bool blocked) {
        std::vector<Incidence> lamps(row.lamps_at(i).begin(), row.lamps_at(i).end());
        for (Incidence& in : lamps) in.blockers = {.other = blocked};
        return level_difference(seen, shader.pixel(other, lamps)) <= level_tolerance;
      };
      difference.looks_like_background = looks_like({.direction = hit.direction}, false);
      const bool is_shadow = hit.found() && row.lamps > 0 && (looks_like(hit, true) || looks_like(hit, false));
      const bool is_outline =
          !hit.found() || difference.looks_like_background || other_hue(seen, imitation.ours.at(at.x, at.y));
      difference.kind = is_shadow ? "shadow" : is_outline ? "outline" : "shading";
    }
  });
  return differences;
}

bool is_on_outline(const Raster<Difference>& differences, int x, int y) {
  for (int j = std::max(y - 1, 0); j <= std::min(y + 1, differences.size.height - 1); ++j) {
    for (int i = std::max(x - 1, 0); i <= std::min(x + 1, differences.size.width - 1); ++i) {
      if (differences.at(i, j).object != differences.at(x, y).object) return true;
    }
  }
  return false;
}

/// Points of the imitation, by the object and the kind of difference.
using PointGroups = std::map<std::pair<int, std::string_view>, std::vector<glm::ivec2>>;

/// With many samples, a pixel on an outline holds some of its neighbour's difference, and so counts for neither.
PointGroups group_differences(const Raster<Difference>& differences, const Lattice& some, bool skips_outlines) {
  PointGroups groups;
  std::map<int, std::size_t> sizes;
  std::map<int, std::size_t> missing;
  for (int j = 0; j < some.size.height; ++j) {
    for (int i = 0; i < some.size.width; ++i) {
      if (skips_outlines && is_on_outline(differences, i, j)) continue;
      const Difference& difference = differences.at(i, j);
      ++sizes[difference.object];
      if (difference.looks_like_background) ++missing[difference.object];
      if (!difference.kind.empty()) groups[{difference.object, difference.kind}].push_back(some.pixel(i, j));
    }
  }
  // An object that is there all over, but in another colour, has the right outline.
  for (const auto& [object, size] : sizes) {
    const auto outline = groups.find({object, "outline"});
    if (object < 0 || outline == groups.end() ||
        static_cast<double>(outline->second.size()) <= all_over_share * static_cast<double>(size) ||
        2 * missing[object] > size) {
      continue;
    }
    std::ranges::copy(outline->second, std::back_inserter(groups[{object, "shading"}]));
    groups.erase(outline);
  }
  return groups;
}

std::string_view kind_of_leftover(Part::Kind kind) {
  return std::array{"shading", "shadow", "highlight", "reflection"}[static_cast<std::size_t>(kind)];
}

}  // namespace

std::vector<Leftover> find_leftovers(const SearchContext& context, const Account& account, const Projector& drawn) {
  const Setup& setup = account.attempt.camera.guess;
  const Imitation& imitation = account.attempt.imitation;
  const Scene& scene = setup.scene();
  const std::vector<std::string> names = object_names(scene);
  const Lens lens(setup.viewpoint, scene.world);
  const auto leftover_of = [&](int object, std::string_view kind, const std::vector<glm::ivec2>& points, Size among) {
    const glm::ivec2 point = typical(points, imitation.likeness);
    const Ray ray = lens.ray(Vec2(imitation.lattice.pixel(point.x, point.y)) + 0.5);
    const Vec2 pixel =
        drawn.project((drawn.perspective ? drawn.position : ray.origin) + ray.direction).value_or(drawn.center);
    return Leftover{object < 0 ? "" : names[object], object < 0 ? 0 : scene.objects[object].line.number, kind,
                    static_cast<double>(points.size()) / area_of(among),
                    glm::clamp(pixel, Vec2(0), 2.0 * drawn.center - 1.0)};
  };

  const Lattice some({0, 0, imitation.lattice.size}, most_points);
  const Raster<Difference> differences = sort_differences(context, setup, imitation, some);
  std::multimap<int, Leftover> by_object;
  for (const auto& [key, points] : group_differences(differences, some, imitation.noise.has_value())) {
    const Leftover leftover = leftover_of(key.first, key.second, points, some.size);
    if (leftover.share >= least_share) by_object.emplace(key.first, leftover);
  }
  // A part that differs is listed however small it is. If all such parts of an object are of one kind, that says more.
  std::map<int, std::set<Part::Kind>> kinds;
  for (const Part& part : account.flawed_parts()) {
    kinds[part.object].insert(part.kind);
    if (by_object.contains(part.object)) continue;
    std::vector<glm::ivec2> points = part.points;
    std::erase_if(points, [&](glm::ivec2 point) { return imitation.likeness.differs.at(point.x, point.y) == 0; });
    by_object.emplace(part.object, leftover_of(part.object, "shading", points.empty() ? part.points : points,
                                               imitation.lattice.size));
  }
  std::vector<Leftover> leftovers;
  for (auto& [object, leftover] : by_object) {
    if (kinds[object].size() == 1 && by_object.count(object) == 1 && leftover.kind == "shading") {
      leftover.kind = kind_of_leftover(*kinds[object].begin());
    }
    leftovers.push_back(leftover);
  }
  std::ranges::stable_sort(leftovers, std::greater(), &Leftover::share);
  leftovers.resize(std::min(leftovers.size(), most_leftovers));
  return leftovers;
}

}  // namespace raydial::compare
