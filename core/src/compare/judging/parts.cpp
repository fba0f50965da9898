#include "compare/judging/parts.hpp"

#include "compare/pixels/flood.hpp"

namespace raydial::compare {
namespace {

/// What makes a point belong to one part and not to another.
struct PointLabel {
  /// What the picture has a hard edge at.
  struct Thing {
    int object = no_object, caster = no_object, mirrored = no_object;
    std::uint16_t shadowed = 0;  ///< A bit for each lamp.
    bool operator==(const Thing&) const = default;
  };

  /// What divides a thing further.
  struct Zone {
    std::uint16_t facing = 0;  ///< A bit for each lamp.
    bool has_something_beyond = false, is_glossy = false;
    bool operator==(const Zone&) const = default;
  };

  [[nodiscard]] bool joins(const PointLabel& other) const {
    return thing == other.thing && zone == other.zone &&
           (thing.object == no_object || dot(normal, other.normal) >= crease_cosine);
  }

  Thing thing;
  Zone zone;
  Float3 normal;
  bool is_mirror = false, asks_for_highlight = false;
};

static_assert(most_fitted_lamps <= std::numeric_limits<std::uint16_t>::digits);

Raster<PointLabel> label_points(const SearchContext& context, const Setup& setup, const Imitation& imitation) {
  constexpr float highlight_core = 0.5F;  // Of its peak.
  const FormulaShader shader(imitation.formula, setup.prepared());
  const auto object_of = [&](std::int32_t primitive) {
    return primitive == no_primitive ? no_object : setup.prepared().geometry->sources[primitive].object;
  };
  Raster<PointLabel> labels(imitation.lattice.size);
  context.for_each(labels.size.height, [&](Tracer& tracer, int j) {
    const PixelHits row = trace_pixels(tracer, setup, imitation.lattice.row(j), ShadowDetail::full);
    const std::vector<std::int32_t> mirrored = mirrored_primitives(tracer, setup, row.all);
    for (int i = 0; i < labels.size.width; ++i) {
      const PixelHit& hit = row.all[i];
      if (!hit.found()) continue;
      PointLabel& label =
          labels.at(i, j) = {.thing = {.object = object_of(hit.primitive), .mirrored = object_of(mirrored[i])},
                             .normal = hit.normal,
                             .is_mirror = hit.material->mirror > 0,
                             .asks_for_highlight = hit.material->specular > 0};
      for (std::size_t lamp = 0; lamp < row.lamps; ++lamp) {
        const Incidence& in = row.lamps_at(i)[lamp];
        if (in.cosine <= 0) continue;
        label.zone.facing |= 1U << lamp;
        if (in.blockers.other || in.blockers.itself) {
          label.thing.shadowed |= 1U << lamp;
          label.thing.caster = in.blockers.other ? object_of(in.caster) : label.thing.object;
        } else {
          label.zone.has_something_beyond |= in.blockers.beyond;
          label.zone.is_glossy |= shader.gloss(hit, in) > highlight_core;
        }
      }
    }
  });
  return labels;
}

Part empty_part(const PointLabel& label) {
  const PointLabel::Thing& thing = label.thing;
  if (label.zone.is_glossy) return {Part::Kind::highlight, thing.object, no_object, !label.asks_for_highlight};
  if (label.is_mirror && thing.mirrored != no_object) return {Part::Kind::reflection, thing.object, thing.mirrored};
  return {thing.shadowed != 0 ? Part::Kind::shadow : Part::Kind::surface, thing.object, thing.caster};
}

/// The picture's own edge counts too, since a crop may be a pixel off.
bool is_on_rim(const Raster<PointLabel>& labels, glm::ivec2 point) {
  return std::ranges::any_of(four_neighbours(point), [&](glm::ivec2 near) {
    return !is_inside(near, labels.size) || labels.at(near.x, near.y).thing != labels.at(point.x, point.y).thing;
  });
}

}  // namespace

std::vector<Part> find_parts(const SearchContext& context, const Setup& setup, const Imitation& imitation) {
  const Raster<PointLabel> labels = label_points(context, setup, imitation);
  Raster<std::uint8_t> taken(labels.size);
  std::vector<Part> parts;
  for (int y = 0; y < labels.size.height; ++y) {
    for (int x = 0; x < labels.size.width; ++x) {
      if (taken.at(x, y) != 0) continue;
      Part part = empty_part(labels.at(x, y));
      part.points = flood({{x, y}}, taken, [&](glm::ivec2 from, glm::ivec2 to) {
        return labels.at(from.x, from.y).joins(labels.at(to.x, to.y));
      });
      std::erase_if(part.points, [&](glm::ivec2 point) { return is_on_rim(labels, point); });
      if (!part.points.empty()) parts.push_back(std::move(part));
    }
  }
  return parts;
}

}  // namespace raydial::compare
