// Moves pixels between the film's tiles, the pyramid's levels and a sheet.
#pragma once

#include "render/denoising/pyramid.hpp"
#include "simd/packets-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE::denoising {

// By name, since the other kernels' names would hide those of a using-directive.
namespace plane = render::denoising::plane;
using render::denoising::band_height, render::denoising::Block, render::denoising::block_side, render::denoising::Layer,
    render::denoising::Level, render::denoising::level_count, render::denoising::NoisyPicture,
    render::denoising::Pyramid, render::denoising::Sheet;

/// Light is divided by the albedo, which therefore has this added to it.
constexpr float least_albedo = 0.02F;

HWY_INLINE Float load_sums(const TileGuides::Sums& sums, int packet) {
  return load(&sums[static_cast<std::size_t>(packet) * lanes]);
}

/// One NaN or infinity would otherwise spread over the whole picture.
HWY_INLINE Float tamed(Float value, float most) { return only(value > 0.0F, min(value, most)); }

HWY_INLINE Float variance_of_mean(Float mean, Float squares, int count) {
  const auto number = static_cast<float>(count);
  return tamed(squares * (1 / number) - mean * mean, 1e30F) * (1 / std::max(number - 1, 1.0F));
}

struct NoisyLight {
  Vector light;
  Float variance;  ///< 0 if it is not known.
};

HWY_INLINE NoisyLight read_light(const NoisyPicture& picture, int tile, int packet) {
  constexpr float brightest = 1e12F;
  const TileGuides& guides = picture.guides[tile];
  const bool is_alpha = picture.layer == Layer::alpha;
  Vector light = is_alpha ? grey(load_alpha(picture.film[tile], packet)) : load_colors(picture.film[tile], packet);
  light = light * (1 / static_cast<float>(picture.samples));
  Float variance = 0.0F;
  if (picture.knows_variance(tile)) {
    Float squares = load_sums(is_alpha ? guides.alpha_squares : guides.light_squares, packet);
    variance = variance_of_mean(mean(light), squares, guides.squared_samples);
  }
  if (is_alpha) light = grey(1.0F) - light;
  return {{tamed(light.x, brightest), tamed(light.y, brightest), tamed(light.z, brightest)}, variance};
}

/// By plane and slot.
using TileInputs = std::array<TileGuides::Sums, plane::inputs>;

HWY_NOINLINE void read_tile(const NoisyPicture& picture, int tile, TileInputs& inputs) {
  const TileGuides& guides = picture.guides[tile];
  const float each = 1 / static_cast<float>(guides.samples);
  for (int i = 0; i < max_packets; ++i) {
    const auto put = [&](int plane, Float value)
                         HWY_ATTR { store(value, &inputs[plane][static_cast<std::size_t>(i) * lanes]); };
    const auto put3 = [&](int plane, const Vector& value) HWY_ATTR {
      put(plane, value.x);
      put(plane + 1, value.y);
      put(plane + 2, value.z);
    };
    NoisyLight noisy = read_light(picture, tile, i);
    Vector albedo = load_colors(guides.albedo, i) * each;
    Float albedo_variance = variance_of_mean(mean(albedo), load_sums(guides.albedo_squares, i), guides.samples);
    if (picture.layer == Layer::alpha) {
      Float hits = load_alpha(guides.albedo, i);
      albedo = grey(1.0F - hits * each);
      albedo_variance = variance_of_mean(hits * each, hits, guides.samples);
    }
    Vector normal = load_colors(guides.normal, i) * each;
    put3(plane::albedo, Vector(tamed(albedo.x, 4), tamed(albedo.y, 4), tamed(albedo.z, 4)) + grey(least_albedo));
    put3(plane::normal, only(squared_length(normal) < 4.0F, normal));
    put(plane::nearness, load_alpha(guides.normal, i) * each);
    put(plane::gloss, tamed(load_sums(guides.gloss, i) * each, 1));
    put3(plane::light, noisy.light);
    put(plane::variance, noisy.variance);
    put(plane::albedo_variance, albedo_variance);
  }
}

/// The part of a block and its apron that lies in the picture.
struct Inside {
  Inside(const Pyramid& pyramid, const Block& block)
      : left(-std::min(block.x, Sheet::apron)),
        top(-std::min(block.y, Sheet::apron)),
        right(std::min(block.width + Sheet::apron, pyramid.levels[block.level].width - block.x)),
        bottom(std::min(block.height + Sheet::apron, pyramid.levels[block.level].height - block.y)) {}

  int left, top, right, bottom;
};

/// Calls `visit(tile, x, y)` for the tiles within `margin` tiles of a block of the full size.
template <class Visit>
HWY_INLINE void for_each_tile(const NoisyPicture& picture, const Block& block, int margin, const Visit& visit) {
  const int end_row = std::min((block.y + block.height) / tile_side + margin, picture.rows);
  const int end_column = std::min((block.x + block.width) / tile_side + margin, picture.columns);
  for (int row = std::max(block.y / tile_side - margin, 0); row < end_row; ++row) {
    for (int column = std::max(block.x / tile_side - margin, 0); column < end_column; ++column) {
      visit(row * picture.columns + column, column * tile_side - block.x, row * tile_side - block.y);
    }
  }
}

constexpr int run_of_slots = 4;  ///< So many lie side by side in a row.

HWY_NOINLINE void load_film(const NoisyPicture& picture, const Block& block, const Inside& inside, Sheet& sheet) {
  alignas(64) TileInputs inputs;
  for_each_tile(picture, block, 1, [&](int tile, int left, int top) HWY_ATTR {
    read_tile(picture, tile, inputs);
    for (int y = std::max(top, inside.top); y < std::min(top + tile_side, inside.bottom); ++y) {
      for (int p = 0; p < plane::inputs; ++p) {
        float* to = sheet.at(left, y) + p * Sheet::plane_step;
        const float* from = &inputs[p][tile_slot(0, y - top)];
        HWY_UNROLL(4)
        for (int x = 0; x < tile_side; x += run_of_slots) {
          std::memcpy(to + x, from + tile_slot(x, 0), run_of_slots * sizeof(float));
        }
      }
    }
  });
}

HWY_NOINLINE void load_coarse(const Level& coarse, const Block& block, Sheet& sheet) {
  constexpr int apron = Sheet::coarse_apron;
  const std::ptrdiff_t first = block.x / 2 - apron;
  const std::ptrdiff_t end = (block.x + block.width + 1) / 2 + apron;
  const std::ptrdiff_t left = std::max<std::ptrdiff_t>(first, 0);
  const std::ptrdiff_t right = std::min<std::ptrdiff_t>(end, coarse.width);
  for (int y = -apron; y < (block.height + 1) / 2 + apron; ++y) {
    for (int p = 0; p < plane::in_level; ++p) {
      const float* from = coarse.row(p, std::clamp(block.y / 2 + y, 0, coarse.height - 1));
      float* to = sheet.coarse_at(-2 * apron, y) + p * Sheet::plane_step;
      std::fill(to, to + 2 * (left - first), from[left]);
#pragma omp simd
      for (std::ptrdiff_t x = left; x < right; ++x) to[2 * (x - first)] = to[2 * (x - first) + 1] = from[x];
      std::fill(to + 2 * (right - first), to + 2 * (end - first), from[right - 1]);
    }
  }
}

/// Beyond the picture, its last pixels are repeated.
HWY_NOINLINE void load_block(const Pyramid& pyramid, const Block& block, Sheet& sheet) {
  const Inside inside(pyramid, block);
  if (block.level == 0) load_film(pyramid.picture, block, inside, sheet);
  for (int y = inside.top; y < inside.bottom; ++y) {
    for (int p = 0; p < plane::inputs; ++p) {
      float* row = sheet.at(0, y) + p * Sheet::plane_step;
      if (block.level > 0) {
        const float* from = pyramid.levels[block.level].row(p, block.y + y) + block.x;
        std::copy(from + inside.left, from + inside.right, row + inside.left);
      }
      std::fill(row - Sheet::apron, row + inside.left, row[inside.left]);
      std::fill(row + inside.right, row + block.width + Sheet::apron, row[inside.right - 1]);
    }
  }
  for (int y = -Sheet::apron; y < block.height + Sheet::apron; ++y) {
    const int nearest = std::clamp(y, inside.top, inside.bottom - 1);
    if (nearest == y) continue;
    std::copy_n(sheet.at(-Sheet::left, nearest), plane::inputs * Sheet::plane_step, sheet.at(-Sheet::left, y));
  }
  load_coarse(pyramid.levels[block.level + 1], block, sheet);
}

HWY_NOINLINE void store_in_level(Sheet& sheet, const Block& block, const Level& level) {
  for (int y = 0; y < block.height; ++y) {
    for (int p = plane::result; p < plane::result + 3; ++p) {
      std::copy_n(sheet.at(0, y) + p * Sheet::plane_step, block.width, level.row(p, block.y + y) + block.x);
    }
  }
}

HWY_NOINLINE void store_in_tiles(Sheet& sheet, const Block& block, const NoisyPicture& picture,
                                 std::span<TileColors> smooth) {
  for_each_tile(picture, block, 0, [&](int tile, int left, int top) HWY_ATTR {
    for (int slot = 0; slot < tile_pixels; slot += run_of_slots) {
      const float* from = sheet.at(left + tile_x(slot), top + tile_y(slot)) + plane::result * Sheet::plane_step;
      if (picture.layer == Layer::alpha) {
        for (int i = 0; i < run_of_slots; ++i) smooth[tile].alpha[slot + i] = 1 - from[i];
        continue;
      }
      for (int c = 0; c < 3; ++c) {
        std::memcpy(&smooth[tile].channels[c][slot], from + c * Sheet::plane_step, run_of_slots * sizeof(float));
      }
    }
  });
}

/// A packet of pixels in a sheet.
struct Pixels {
  float* first;

  [[nodiscard]] HWY_INLINE Float operator[](int plane) const { return load(first + plane * Sheet::plane_step); }
  [[nodiscard]] HWY_INLINE Vector three(int plane) const {
    return {(*this)[plane], (*this)[plane + 1], (*this)[plane + 2]};
  }
  HWY_INLINE void set(int plane, Float value) const { store(value, first + plane * Sheet::plane_step); }
  HWY_INLINE void set(int plane, const Vector& value) const {
    set(plane, value.x);
    set(plane + 1, value.y);
    set(plane + 2, value.z);
  }
  [[nodiscard]] HWY_INLINE Pixels beside(int x, int y) const { return {first + y * Sheet::row_step + x}; }
  /// In the coarse half of a sheet, by its own pixels.
  [[nodiscard]] HWY_INLINE Pixels coarse_beside(int x, int y) const {
    return {first + y * Sheet::coarse_row_step + std::ptrdiff_t{2} * x};
  }
};

}  // namespace raydial::HWY_NAMESPACE::denoising
HWY_AFTER_NAMESPACE();
