#include "materials/glass_layout.hpp"

#include <numeric>

#include "accel/primitive_box.hpp"
#include "materials/materials.hpp"

namespace raydial::inline materials {
namespace {

/// Rougher glass blurs what passes it by more than the width of the sun.
constexpr double roughest_pane = 0.1;
/// A slab's thickness as a share of its width. A ray that passes it is moved aside by less than that.
constexpr double thickest_slab = 0.1;
/// The same for a shade's wall and its radius.
constexpr double thickest_shade = 0.2;

bool is_solid_glass(const Primitive& primitive, const FlatMaterial& flat) {
  return primitive.traits.solid &&
         (primitive.mesh == nullptr || flat.model != MaterialModel::pbr || flat.source->thickness > 0);
}

/// Measures the wall of a solid mesh at a few places that are spread over its area.
class WallGauge {
 public:
  explicit WallGauge(const FlatMesh& mesh) : mesh_(*mesh.source) {
    const Mat3 matrix(to_vec3(mesh.columns[0]), to_vec3(mesh.columns[1]), to_vec3(mesh.columns[2]));
    double area = 0;
    for (const glm::uvec3& face : mesh_.faces) {
      const auto corner = [&](int i) { return matrix * Vec3(mesh_.points[face[i]]); };
      const Vec3 doubled = glm::cross(corner(1) - corner(0), corner(2) - corner(0)) * (mesh.mirrored ? -1.0 : 1.0);
      const double own = glm::length(doubled) / 2;
      faces_.push_back({{corner(0), corner(1), corner(2)}, own > 0 ? doubled / (2 * own) : Vec3(0), own, area += own});
    }
  }

  /// Most places must agree. The others are edges and bevels.
  [[nodiscard]] std::int32_t kind(bool holds_lamp, double radius) const {
    constexpr int places = 16;
    constexpr int most_misfits = 4;
    int not_flat = 0;
    std::vector<double> depths;
    for (int i = 0; i < places && (holds_lamp || not_flat <= most_misfits); ++i) {
      const double share = (i + 0.5) / places * faces_.back().area_so_far;
      const auto face = std::ranges::lower_bound(faces_, share, {}, &Face::area_so_far);
      const auto [depth, cosine] = other_side(*face);
      not_flat +=
          cosine > 0.99999 && is_shaded_flat(face - faces_.begin()) && depth < thickest_slab * width_of(*face) ? 0 : 1;
      if (cosine > 0.98 && depth < thickest_shade * radius) depths.push_back(depth);
    }
    if (not_flat <= most_misfits) return pane::slab;
    if (!holds_lamp || depths.empty()) return pane::none;
    std::ranges::sort(depths);
    const double usual = depths[depths.size() / 2];
    const auto even = std::ranges::count_if(depths, [&](double depth) { return std::abs(depth / usual - 1) < 0.25; });
    return places - even <= most_misfits ? pane::shade : pane::none;
  }

 private:
  struct Face {
    std::array<Vec3, 3> corners;
    Vec3 normal;
    double area;
    double area_so_far;
  };

  /// How far behind a face the solid ends, and the cosine between the two sides.
  [[nodiscard]] std::pair<double, double> other_side(const Face& from) const {
    const Vec3 start = 0.31 * from.corners[0] + 0.33 * from.corners[1] + 0.36 * from.corners[2];
    std::pair<double, double> nearest{infinity, 0};
    for (const Face& face : faces_) {
      const double cosine = -glm::dot(face.normal, from.normal);
      if (cosine <= 0) continue;
      const auto& [a, b, c] = face.corners;
      const double depth = glm::dot(a - start, face.normal) / cosine;
      if (depth <= 0 || depth >= nearest.first) continue;
      const Vec3 point = start - depth * from.normal;
      const auto is_left_of = [&](const Vec3& p, const Vec3& q) {
        return glm::dot(glm::cross(q - p, point - p), face.normal) >= -1e-9 * face.area;
      };
      if (is_left_of(a, b) && is_left_of(b, c) && is_left_of(c, a)) nearest = {depth, cosine};
    }
    return nearest;
  }

  /// Across the narrow way of the flat part that a face belongs to.
  [[nodiscard]] double width_of(const Face& from) const {
    Bounds bounds;
    double area = 0;
    for (const Face& face : faces_) {
      if (glm::dot(face.normal, from.normal) < 0.99999) continue;
      if (std::abs(glm::dot(face.corners[0] - from.corners[0], from.normal)) > 1e-3 * std::sqrt(from.area)) continue;
      for (const Vec3& corner : face.corners) bounds.add(corner);
      area += face.area;
    }
    return area / (2 * bounds.radius());
  }

  /// Normals that lean make a lens of a flat face.
  [[nodiscard]] bool is_shaded_flat(std::ptrdiff_t face) const {
    if (mesh_.normals.empty()) return true;
    const auto normal = [&](int corner) { return glm::normalize(mesh_.normals[mesh_.faces[face][corner]]); };
    return std::min(glm::dot(normal(0), normal(1)), glm::dot(normal(0), normal(2))) > 0.9999F;
  }

  const Mesh& mesh_;
  std::vector<Face> faces_;
};

class PaneFinder {
 public:
  PaneFinder(const Scene& scene, const Geometry& geometry, const Materials& materials)
      : scene_(scene), geometry_(geometry), materials_(materials) {
    for (std::size_t index = 0; index < geometry.sources.size(); ++index) {
      if (largest(materials.appearances[index].emission) > 0) lamps_.push_back(box_of_primitive(geometry, index));
    }
  }

  std::int32_t kind_of(std::int32_t index) {
    const FlatMaterial& flat = materials_.of(index);
    const Material& material = *flat.source;
    const bool is_clear = flat.model == MaterialModel::pbr
                              ? passes_shadow_rays(material) && material.roughness <= roughest_pane && !material.unlit
                              : materials_.phong[materials_.appearances[index].material].glass > 0;
    if (!is_clear) return pane::none;
    const Primitive& primitive = geometry_.flat.primitives[index];
    if (!is_solid_glass(primitive, flat)) return pane::sheet;
    if (material.ior < 1 || (flat.maps != nullptr && flat.maps->bends_normals())) return pane::none;
    if (primitive.mesh != nullptr) return kind_of_mesh(*primitive.mesh);
    if (primitive.operand != nullptr) return is_shade(primitive.operand->root()) ? pane::shade : pane::none;
    const auto [x, y, z] = primitive.half;
    const auto is_thin = [](float along, float one, float other) {
      return along < thickest_slab * std::min(one, other);
    };
    const Shape shape = scene_.objects[geometry_.sources[index].object].shape;
    const bool is_slab = shape == Shape::box ? is_thin(x, y, z) || is_thin(y, x, z) || is_thin(z, x, y)
                                             : shape == Shape::cylinder && is_thin(y, x, z);
    return is_slab ? pane::slab : pane::none;
  }

 private:
  [[nodiscard]] bool holds_lamp(const Box& box) const {
    return std::ranges::any_of(lamps_, [&](const Box& lamp) {
      return !lamp.empty() && largest(lamp.half()) < largest(box.half()) && box.overlaps(Box::around(lamp.center(), 0));
    });
  }

  std::int32_t kind_of_mesh(const FlatMesh& mesh) {
    const std::ptrdiff_t faces = std::ssize(mesh.source->faces);
    const bool is_around_lamp = holds_lamp(mesh.bounds);
    if (faces == 0 || faces > (is_around_lamp ? most_faces : most_faces / 16) || faces > spare_faces_) {
      return pane::none;
    }
    spare_faces_ -= faces;
    return WallGauge(mesh).kind(is_around_lamp, largest(mesh.bounds.half()));
  }

  /// A shape, less a slightly smaller one of its kind, and less any openings.
  [[nodiscard]] bool is_shade(const SolidNode& node) const {
    if (node.first == nullptr || node.shape == Shape::union_) return false;
    if (node.first->first != nullptr) return is_shade(*node.first);
    return node.shape == Shape::difference && hollows_out(*node.second, *node.first) && holds_lamp(node.first->box);
  }

  [[nodiscard]] bool hollows_out(const SolidNode& inner, const SolidNode& leaf) const {
    if (inner.first != nullptr) return hollows_out(*inner.first, leaf) || hollows_out(*inner.second, leaf);
    const Primitive& outer = leaf.whole;
    const float wall = outer.half.x - inner.whole.half.x;
    const Float3 step = inner.whole.center - outer.center;
    const Float3 aside =
        Float3{dot(outer.rows[0], step), dot(outer.rows[1], step), dot(outer.rows[2], step)} * outer.half;
    // Any hollow but a ball's may slide along its axis, to make an opening, and leave the wall even.
    const float off_center = length({aside.x, leaf.shape == Shape::sphere ? aside.y : 0, aside.z});
    return inner.shape == leaf.shape && wall > 0 && wall < thickest_shade * outer.half.x && off_center < 0.25F * wall;
  }

  /// Every edit measures the meshes again, so the work has a bound.
  static constexpr std::ptrdiff_t most_faces = 1 << 16;

  const Scene& scene_;
  const Geometry& geometry_;
  const Materials& materials_;
  std::vector<Box> lamps_;
  std::ptrdiff_t spare_faces_ = 4 * most_faces;
};

/// An index below 1 can only be meant against the glass around it, so such a solid is no medium.
bool is_medium(const Primitive& primitive, const FlatMaterial& flat) {
  const Material& material = *flat.source;
  const bool is_absolute = flat.model == MaterialModel::schlick_glass ||
                           (flat.model == MaterialModel::pbr && passes_shadow_rays(material) && !material.unlit);
  return is_absolute && material.ior >= 1 && is_solid_glass(primitive, flat) &&
         (primitive.mesh == nullptr || primitive.mesh->bvh->face_sums.winding() == Winding::outward);
}

std::vector<Medium> find_media(const Geometry& geometry, const Materials& materials) {
  std::vector<Medium> media;
  std::map<const SolidNode*, std::size_t> by_root;
  for (std::int32_t index = 0; index < std::ssize(geometry.sources); ++index) {
    const Primitive& primitive = geometry.flat.primitives[index];
    const SolidNode* root = primitive.operand != nullptr ? &primitive.operand->root() : nullptr;
    if (const auto known = by_root.find(root); known != by_root.end()) {
      media[known->second].primitives.push_back(index);
    } else if (is_medium(primitive, materials.of(index))) {
      if (root != nullptr) by_root[root] = media.size();
      media.push_back({{index},
                       box_of_primitive(geometry, index),
                       materials.of(index).source,
                       materials.appearances[index].color,
                       materials.of(index).density});
    }
  }
  std::erase_if(media, [](const Medium& medium) { return medium.box.empty(); });
  std::ranges::stable_sort(media, std::greater(), [](const Medium& medium) {
    const Vec3 half = to_vec3(medium.box.half());
    return half.x * half.y * half.z;
  });
  return media;
}

void find_neighbours(std::vector<Medium>& media) {
  std::vector<std::int32_t> from_left(media.size());
  std::iota(from_left.begin(), from_left.end(), 0);
  std::ranges::sort(from_left, {}, [&](std::int32_t index) { return media[index].box.low.x; });
  for (auto one = from_left.begin(); one != from_left.end(); ++one) {
    Medium& medium = media[*one];
    for (auto other = one + 1; other != from_left.end() && media[*other].box.low.x <= medium.box.high.x; ++other) {
      if (!medium.box.overlaps(media[*other].box)) continue;
      medium.neighbours.push_back(*other);
      media[*other].neighbours.push_back(*one);
    }
    std::ranges::sort(medium.neighbours);
  }
}

}  // namespace

GlassLayout::GlassLayout(const Scene& scene, const Geometry& geometry, const Materials& materials) {
  const auto transmits = [](const FlatMaterial& flat) { return flat.source->transmission > 0; };
  if (!materials.has_schlick_glass && std::ranges::none_of(materials.all, transmits)) return;
  const std::size_t primitives = geometry.sources.size();
  PaneFinder finder(scene, geometry, materials);
  for (std::size_t index = 0; index < primitives; ++index) {
    const std::int32_t kind = finder.kind_of(static_cast<std::int32_t>(index));
    if (kind == pane::none) continue;
    panes.resize(primitives, pane::none);
    panes[index] = kind;
  }

  media = find_media(geometry, materials);
  find_neighbours(media);
  std::vector<const Medium*> substances;
  for (std::int32_t index = 0; index < std::ssize(media); ++index) {
    Medium& medium = media[index];
    if (medium.neighbours.empty()) continue;
    const auto same = std::ranges::find_if(substances, [&](const Medium* other) {
      return other->color == medium.color &&
             (other->material == medium.material || *other->material == *medium.material);
    });
    medium.substance = static_cast<std::int32_t>(same - substances.begin());
    if (same == substances.end()) substances.push_back(&medium);
    medium_of.resize(primitives, no_medium);
    for (const std::int32_t primitive : medium.primitives) medium_of[primitive] = index;
  }
}

}  // namespace raydial::inline materials
