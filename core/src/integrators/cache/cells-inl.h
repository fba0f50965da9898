// Finds the cells of the radiance cache that surfaces lie in.
#pragma once

#include "integrators/cache/radiance_cache.hpp"
#include "materials/surface-inl.h"
#include "simd/random-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

HWY_INLINE Float cell_size(const CacheGrid& grid, const Vector& point) {
  Float distance = max(sqrt(squared_length(point - grid.eye)) * (1 / grid.near), 1.0F);
  Float power_of_two = from_bits(bits_of(distance) & 0x7F800000);
  return power_of_two * (grid.near / CacheGrid::cells_in_near);
}

/// Surfaces that face different ways have different keys, so light does not cross a thin wall.
HWY_INLINE Int cell_key(const Surface& surface, Float size) {
  constexpr float off_round_numbers = 0.37F;  // Walls tend to lie on those.
  const Vector& normal = surface.normal;
  Vector lengths = abs(normal);
  Mask along_x = lengths.x >= max(lengths.y, lengths.z);
  Mask along_y = lengths.y >= lengths.z;
  Int side = select(along_x, Int(0), select(along_y, Int(2), Int(4))) +
             (bits_of(select(along_x, normal.x, select(along_y, normal.y, normal.z))) >> 31);
  Float scale = 1.0F / size;
  const auto index = [&](Float at) HWY_ATTR { return to_int(floor(mul_add(at, scale, off_round_numbers))); };
  Int key = hash_lanes(bits_of(size) + side + index(surface.origin.x) * 0x9E3779B1U);
  key = hash_lanes(key + index(surface.origin.y) * 0x85EBCA6BU + index(surface.origin.z) * 0xC2B2AE35U);
  return key | 0x40000000;
}

/// Glossy surfaces have cells of their own.
HWY_INLINE Int light_key(const Surface& surface, Float size, const Reflection& reflection) {
  return cell_key(surface, size) ^ select(reflection.is_rough, Int(0), Int(0x15555555));
}

HWY_INLINE Int guide_key(const CacheGrid& grid, const Surface& surface) {
  return cell_key(surface, cell_size(grid, surface.origin) * CacheGrid::cells_in_guide);
}

/// The three numbers after an entry's key.
struct CellValues {
  Mask found;
  Vector values;
};

template <class Entry>
HWY_INLINE CellValues look_up_cell(const CellTable<Entry>& table, Int key, Mask wanted) {
  CellValues cell{mask_of(false), grey(0.0F)};
  for (int probe = 0; probe < table.probes && any(wanted & ~cell.found); ++probe) {
    Quad entry = load_quads(table.entries.data(), (key & table.mask) + probe);
    Mask matches = wanted & equal(bits_of(entry.x), key);
    cell = {cell.found | matches, select(matches, {entry.y, entry.z, entry.w}, cell.values)};
  }
  return cell;
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
