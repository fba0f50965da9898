#include "integrators/radiosity/patches.hpp"

#include <numeric>

#include "simd/sequence.hpp"

namespace raydial::inline integrators {
namespace {

constexpr float blend_radius = 1.05F;  // In diameters of the patch.

/// One of the 26 directions through a cube's faces, edges and corners.
int direction_bin(Float3 normal) {
  const auto third = [&](float part) {
    return part > 0.5F * largest(abs(normal)) ? 2 : part < -0.5F * largest(abs(normal)) ? 0 : 1;
  };
  return 9 * third(normal.x) + 3 * third(normal.y) + third(normal.z);
}

Patch make_patch(std::vector<Piece> pieces, float size) {
  Patch patch{.size = size};
  Float3 mean;
  for (const Piece& piece : pieces) patch.area += piece.area;
  for (const Piece& piece : pieces) {
    mean += piece.center * (piece.area / patch.area);
    patch.normal += piece.normal * (piece.area / patch.area);
  }
  patch.normal = patch.normal * (1 / length(patch.normal));
  // The middle piece comes first.
  std::swap(pieces[0],
            *std::ranges::min_element(pieces, {}, [&](const Piece& piece) { return length(piece.center - mean); }));
  patch.center = pieces[0].center;
  for (const Piece& piece : pieces) {
    patch.radius = std::max(patch.radius, blend_radius * (2 * length(piece.center - patch.center) + piece.diameter));
  }
  patch.radius = std::min(patch.radius, std::max(2.2F * size, blend_radius * pieces[0].diameter));
  patch.pieces = std::make_shared<const std::vector<Piece>>(std::move(pieces));
  return patch;
}

Patch back_of(Patch patch) {
  patch.side = -1;
  patch.normal = patch.normal * -1;
  return patch;
}

}  // namespace

PatchCutter::PatchCutter(const PreparedScene& prepared) : prepared_(prepared), region_(prepared.region()) {
  surfaces_.reserve(prepared.geometry->sources.size());
  for (int primitive = 0; primitive < std::ssize(prepared.geometry->sources); ++primitive) {
    surfaces_.push_back(surface_of(*prepared.scene, *prepared.geometry, region_, primitive));
  }
}

float PatchCutter::size_at(Float3 point, float size) const {
  const float distance = length(point - region_.center) / region_.core;
  return distance < 1.1F ? size : distance < 1.6F ? 2 * size : distance < 2.4F ? 4 * size : 8 * size;
}

bool PatchCutter::crosses_edge(const Piece& piece) const {
  const PrimitiveSurface& surface = surfaces_[piece.primitive];
  const bool in_middle = surface.is_exposed(piece.center);
  for (const float u : {0.02F, 0.26F, 0.5F, 0.74F, 0.98F}) {
    for (const float v : {0.02F, 0.26F, 0.5F, 0.74F, 0.98F}) {
      const Float3 point = surface.at(piece.face, piece.u + u * piece.du, piece.v + v * piece.dv).point;
      if (surface.is_exposed(point) != in_middle) return true;
    }
  }
  return false;
}

void PatchCutter::split(Piece piece, float size, bool graded, std::vector<Piece>& pieces) const {
  const PrimitiveSurface& surface = surfaces_[piece.primitive];
  const SurfacePoint at = surface.at(piece.face, piece.u + piece.du / 2, piece.v + piece.dv / 2);
  const float width = at.u_length * piece.du;
  const float height = at.v_length * piece.dv;
  piece.center = at.point;
  piece.normal = at.normal;
  piece.area = at.area * piece.du * piece.dv;
  piece.diameter = std::hypot(width, height);
  const Float3 outwards = at.point - region_.center;
  if (!(piece.area > 0) || length(outwards) - piece.diameter > region_.radius) return;
  const Float3 nearest = at.point - outwards * std::min(0.5F * piece.diameter / (length(outwards) + 1e-30F), 1.0F);
  const float limit = graded ? size_at(nearest, size) : size;
  const Primitive& primitive = prepared_.flat.geometry->primitives[piece.primitive];
  const ShapeTraits& traits = primitive.traits;
  const bool is_ball = traits.curved_both_ways;
  const bool too_curved =
      traits.curved &&
      (is_ball ? std::max(piece.du, piece.dv) > 0.5F && piece.diameter > 0.5F * limit : piece.du > 0.125F);
  const float side = std::max(width, height);
  if ((!too_curved && side <= limit) || std::max(piece.du, piece.dv) < 1e-5F) {
    if (primitive.operand == nullptr) return pieces.push_back(piece);
    // The pieces of an operand grow finer towards the edges that other operands give it.
    const float finest = std::min(limit, largest(primitive.half)) / 8;
    if (side <= finest || std::max(piece.du, piece.dv) < 1e-5F || !crosses_edge(piece)) {
      if (surface.is_exposed(piece.center)) pieces.push_back(piece);
      return;
    }
  }
  const bool along_u = too_curved ? !is_ball || piece.du >= piece.dv : width >= height;
  (along_u ? piece.du : piece.dv) /= 2;
  split(piece, size, graded, pieces);
  (along_u ? piece.u : piece.v) += along_u ? piece.du : piece.dv;
  split(piece, size, graded, pieces);
}

std::vector<Patch> PatchCutter::gather(std::vector<Piece> pieces, float size, bool graded) const {
  std::vector<Patch> patches;
  std::map<std::array<int, 5>, std::vector<Piece>> cells;
  for (const Piece& piece : pieces) {
    const float own_size = graded ? size_at(piece.center, size) : size;
    if (piece.area > 0.12F * own_size * own_size) {
      patches.push_back(make_patch({piece}, own_size));
      continue;
    }
    const Float3 cell = (piece.center - region_.center) * (1 / own_size);
    const auto whole = [](float x) { return static_cast<int>(std::floor(x)); };
    cells[{whole(own_size / size + 0.5F), whole(cell.x), whole(cell.y), whole(cell.z), direction_bin(piece.normal)}]
        .push_back(piece);
  }
  for (auto& [key, members] : cells) {
    patches.push_back(make_patch(std::move(members), size * static_cast<float>(key[0])));
  }
  return patches;
}

bool PatchCutter::is_lit_inside(int primitive) const {
  const Primitive& shape = prepared_.flat.geometry->primitives[primitive];
  if (shape.mesh != nullptr || !shape.traits.solid) return true;
  // An operand's inside is that of its whole solid.
  const Box* whole = shape.operand != nullptr ? &shape.operand->root().box : nullptr;
  const Float3 half = whole != nullptr ? whole->half() : shape.half * shape.thickness;
  if (std::min({half.x, half.y, half.z}) > 0.3F * region_.core) return true;
  return std::ranges::any_of(prepared_.flat.lights.lamps, [&](const Lamp& light) {
    if (light.distant()) return false;
    if (whole != nullptr) return whole->overlaps(Box::around(light.position, 0));
    const auto is_within = [&](Float3 row) { return std::abs(dot(row, light.position - shape.center)) < 1; };
    return std::ranges::all_of(shape.rows, is_within);
  });
}

std::vector<Patch> PatchCutter::cut(std::size_t most) const {
  for (float size = region_.core / 12;; size *= 1.4F) {
    std::vector<Piece> pieces;
    for (int primitive = 0; primitive < std::ssize(surfaces_); ++primitive) {
      for (int face = 0; face < surfaces_[primitive].face_count(); ++face) {
        split({.primitive = primitive, .face = face}, size, true, pieces);
      }
    }
    std::vector<Patch> patches = gather(std::move(pieces), size, true);
    for (std::size_t i = 0, fronts = patches.size(); i < fronts; ++i) {
      if (is_lit_inside(patches[i].pieces->front().primitive)) patches.push_back(back_of(patches[i]));
    }
    if (patches.size() <= most) return patches;
    size *= std::max(std::sqrt(static_cast<float>(patches.size()) / static_cast<float>(most)) / 1.4F, 0.8F);
  }
}

std::vector<Patch> PatchCutter::divide(const Patch& patch) const {
  const float size = std::min(patch.size, patch.radius / (blend_radius * 1.2F)) / 2;
  std::vector<Piece> pieces;
  for (const Piece& piece : *patch.pieces) split(piece, 1.2F * size, false, pieces);
  std::vector<Patch> parts = gather(std::move(pieces), size, false);
  if (patch.side < 0) std::ranges::transform(parts, parts.begin(), back_of);
  return parts;
}

PatchPoint PatchCutter::point_on(const Piece& piece, float side, std::array<float, 2> at) const {
  const PrimitiveSurface& surface = surfaces_[piece.primitive];
  const SurfacePoint found = surface.at(piece.face, piece.u + at[0] * piece.du, piece.v + at[1] * piece.dv);
  const float clearance = 2 * surface.clearance(found.point);
  // The rim of a piece may have been cut away, but never its middle.
  constexpr std::array<float, 2> middle{0.5F, 0.5F};
  if (at != middle && !surface.is_exposed(found.point)) return point_on(piece, side, middle);
  return {found.point + found.normal * (side * clearance), found.normal * side, clearance};
}

PatchPoint PatchCutter::middle(const Patch& patch) const {
  return point_on(patch.pieces->front(), patch.side, {0.5F, 0.5F});
}

void PatchCutter::spread_points(const Patch& patch, std::uint32_t seed, std::span<PatchPoint> points) const {
  auto piece = patch.pieces->begin();
  float area_so_far = piece->area;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    const float wanted = patch.area * (static_cast<float>(i) + 0.5F) / static_cast<float>(points.size());
    while (area_so_far < wanted && piece + 1 != patch.pieces->end()) area_so_far += (++piece)->area;
    points[i] = point_on(*piece, patch.side, sobol_fractions(i, seed));
  }
}

}  // namespace raydial::inline integrators
