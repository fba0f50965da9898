// Temporal upscaling. An old colour is kept only within the bounds of the new ones around it, so it leaves no trail.
#pragma once

#include "integrators/sketch-inl.h"
#include "render/motion/upscaling.hpp"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

HWY_NOINLINE void note_nearness(const TileSketch& sketch, float* first, int stride) {
  alignas(64) std::array<float, tile_pixels> nearness{};
  for (int slot = 0; slot < tile_pixels && sketch.has_surfaces; slot += lanes) {
    Float depth = load(&sketch.depth[slot]);
    Int gloss = to_int(clamp(second_half(load(&sketch.words[4][slot])), 0.0F, 1.0F) * 255.0F);
    store(only(depth > 0.0F, from_bits((bits_of(1.0F / depth) & ~255) | gloss)), &nearness[slot]);
  }
  for (int y = 0; y < tile_side; ++y, first += stride) {
    HWY_UNROLL(4)
    for (int x = 0; x < tile_side; x += 4) std::memcpy(first + x, &nearness[tile_slot(x, y)], 4 * sizeof(float));
  }
}

/// Picks among each of `count` numbers in the middle row and its eight neighbours, which lie `step` apart.
template <class Number, class Pick>
HWY_INLINE void pick_among_nine(const std::array<const Number*, 3>& rows, int count, int step, Number* column,
                                Number* picked, const Pick& pick) {
  const Number *above = rows[0], *own = rows[1], *below = rows[2];
#pragma omp simd
  for (int i = 0; i < count; ++i) column[i + step] = pick(pick(above[i], own[i]), below[i]);
  std::copy_n(column + step, step, column);
  std::copy_n(column + count, step, column + count + step);
#pragma omp simd
  for (int i = 0; i < count; ++i) picked[i] = pick(pick(column[i], column[i + step]), column[i + 2 * step]);
}

/// From where a pixel would be in the last frame if nothing had moved.
HWY_INLINE Int motion_of(const render::Upscaling& how, Float x, float y, Float nearness) {
  constexpr float middle = 1 << 15;
  const FlatCamera& now = how.camera;
  const FlatCamera& last = how.last_camera;
  Vector across =
      mul_add(now.right, (x + (0.5F - now.center_x)) * now.step_x, now.up * ((y + 0.5F - now.center_y) * -now.step_y));
  // In perspective it is the offset over the depth, which holds for the backdrop too.
  Vector offset = now.perspective ? mul_add(now.position - last.position, nearness, across + now.forward)
                                  : mul_add(now.forward, only(nearness > 0.0F, 1.0F / nearness),
                                            across + (now.position - last.position));
  Float scale = now.perspective ? 1.0F / max(dot(offset, last.forward), 1e-6F) : 1.0F;
  const auto steps = [](Float pixels) HWY_ATTR {
    return nearest_int(clamp(pixels * render::SmallPixel::steps_in_pixel, 1 - middle, middle - 1) + middle);
  };
  return steps(mul_add(dot(offset, last.right) * scale, 1 / last.step_x, last.center_x) -
               (x + (0.5F + how.offset[0])) * (static_cast<float>(how.last->size.width) / how.small->size.width)) |
         steps(mul_add(dot(offset, last.up) * scale, -1 / last.step_y, last.center_y) -
               (y + 0.5F + how.offset[1]) * (static_cast<float>(how.last->size.height) / how.small->size.height))
             << 16;
}

HWY_NOINLINE void survey_row(const render::Upscaling& how, int y) {
  constexpr int bytes = sizeof(Pixel);
  const auto [width, height] = how.small->size;
  const std::array<int, 3> ys{std::max(y - 1, 0), y, std::min(y + 1, height - 1)};
  std::array<const std::uint8_t*, 3> levels{};
  std::array<const float*, 3> nearnesses{};
  for (int i = 0; i < 3; ++i) {
    levels[i] = reinterpret_cast<const std::uint8_t*>(&how.small->at(0, ys[i]));
    nearnesses[i] = how.nearness + static_cast<std::ptrdiff_t>(ys[i]) * how.stride;
  }
  const std::size_t room = width + lanes + 2;
  std::vector<std::int32_t> words(3 * room);
  std::vector<float> numbers(2 * room);
  std::int32_t* const low = &words[room];
  std::int32_t* const high = &words[2 * room];
  const auto as_bytes = [](std::int32_t* first) { return reinterpret_cast<std::uint8_t*>(first); };
  const auto larger = [](auto a, auto b) HWY_ATTR { return a > b ? a : b; };
  pick_among_nine(levels, width * bytes, bytes, as_bytes(words.data()), as_bytes(low),
                  [](std::uint8_t a, std::uint8_t b) HWY_ATTR { return a < b ? a : b; });
  pick_among_nine(levels, width * bytes, bytes, as_bytes(words.data()), as_bytes(high), larger);
  // An outline moves with the nearer of the two things that meet in it.
  pick_among_nine(nearnesses, width, 1, numbers.data(), &numbers[room], larger);
  for (int x = 0; x < width && how.last != nullptr; x += lanes) {
    store(motion_of(how, to_float(count_from(x)), static_cast<float>(y), load(&numbers[room + x])), &words[x]);
  }
  render::SmallPixel* const pixels = how.pixels + static_cast<std::ptrdiff_t>(y) * width;
  std::memcpy(numbers.data(), levels[1], sizeof(Pixel) * width);  // Where the last packet can run over.
  for (int x = 0; x < width; x += lanes) {
    Int gloss = bits_of(load(&numbers[room + x])) << 24;
    store_quads({load(&numbers[x]), from_bits((load(low + x) & 0xFFFFFF) | gloss), from_bits(load(high + x)),
                 from_bits(load(&words[x]))},
                width - x, pixels + x);
  }
}

HWY_INLINE Vector levels_of(Float word) {
  Int bits = bits_of(word);
  return {to_float(bits & 255), to_float((bits >> 8) & 255), to_float((bits >> 16) & 255)};
}

HWY_INLINE Quad catmull_rom(Float t) {
  Float both = t * (t - 1.0F) * 0.5F;
  Float first = both * (1.0F - t);
  Float last = both * t;
  return {first, 1.0F - t - 2.0F * first + last, t + first - 2.0F * last, last};
}

/// The place must lie at least a pixel within the picture. A bilinear blend would blur it more with each frame.
HWY_INLINE Vector bicubic(const Image& image, Float x, Float y) {
  const int width = image.size.width;
  Int first = (to_int(y) - 1) * width + (to_int(x) - 1);
  Quad across = catmull_rom(x - floor(x));
  Quad down = catmull_rom(y - floor(y));
  const auto row = [&](int index) HWY_ATTR { return load_quads(image.pixels.data(), first + index * width); };
  const auto whole = [&](const Quad& words) HWY_ATTR {
    return mul_add(
        levels_of(words.x), across.x,
        mul_add(levels_of(words.y), across.y, mul_add(levels_of(words.z), across.z, levels_of(words.w) * across.w)));
  };
  // The corners count for next to nothing.
  const auto middle = [&](const Quad& words)
                          HWY_ATTR { return mix(levels_of(words.y), levels_of(words.z), x - floor(x)); };
  return mul_add(middle(row(0)), down.x,
                 mul_add(whole(row(1)), down.y, mul_add(whole(row(2)), down.z, middle(row(3)) * down.w)));
}

HWY_NOINLINE HWY_FLATTEN void enlarge_row(const render::Upscaling& how, int y) {
  constexpr float even_levels = 3;
  constexpr float least_share = 0.04F;
  constexpr float reach = 1.1F;  // Of a sample, in large pixels.
  const Size small = how.small->size;
  const Size large = how.large->size;
  const float shrink_x = static_cast<float>(small.width) / static_cast<float>(large.width);
  const float shrink_y = static_cast<float>(small.height) / static_cast<float>(large.height);
  const float own_y = static_cast<float>(y) + 0.5F;
  const float small_y = own_y * shrink_y - how.offset[1];
  const int row = std::clamp(static_cast<int>(small_y), 0, small.height - 1);
  const float off_y = (small_y - static_cast<float>(row) - 0.5F) / shrink_y;
  for (int x = 0; x < large.width; x += lanes) {
    Float own_x = to_float(count_from(x)) + 0.5F;
    Float small_x = mul_add(own_x, shrink_x, -how.offset[0]);
    Int column = min(to_int(small_x), small.width - 1);
    Quad nearest = load_quads(how.pixels, column + row * small.width);
    Int result = bits_of(nearest.x);
    Vector low = levels_of(nearest.y);
    Vector high = levels_of(nearest.z);
    if (how.last != nullptr && any(largest(high - low) > even_levels)) {
      const auto place = [&](Float own, int side, int last_side, Int steps) HWY_ATTR {
        return mul_add(own, static_cast<float>(last_side) / static_cast<float>(side),
                       mul_add(to_float(steps - (1 << 15)), 1 / render::SmallPixel::steps_in_pixel, -0.5F));
      };
      const Size last = how.last->size;
      Float last_x = place(own_x, large.width, last.width, bits_of(nearest.w) & 0xFFFF);
      Float last_y = place(own_y, large.height, last.height, bits_of(nearest.w) >> 16);
      Mask seen = (last_x >= 1.0F) & (last_y >= 1.0F) & (last_x < static_cast<float>(last.width - 2)) &
                  (last_y < static_cast<float>(last.height - 2));
      Vector old = min(max(bicubic(*how.last, select(seen, last_x, 1.0F), select(seen, last_y, 1.0F)), low), high);
      Float off_x = (small_x - to_float(column) - 0.5F) * (1 / shrink_x);
      Float closeness = max(1.0F - mul_add(off_x, off_x, off_y * off_y) * (1 / (reach * reach)), 0.0F);
      Vector color = mix(old, levels_of(nearest.x), mul_add(squared(closeness), how.new_share, least_share));
      // A reflection does not move with its surface, so there the new frame counts for more, blurred as it is.
      Float anew = select(seen, to_float(bits_of(nearest.y) >> 24) * (how.gloss_share / 255), 1.0F);
      if (any(anew > 0.1F) && std::min(small.width, small.height) >= 4) {
        Vector fresh = bicubic(*how.small, clamp(small_x - 0.5F, 1.0F, static_cast<float>(small.width) - 2.01F),
                               std::clamp(small_y - 0.5F, 1.0F, static_cast<float>(small.height) - 2.01F));
        color = mix(color, min(max(fresh, low), high), anew);
      }
      result = (result & 0xFF000000U) | nearest_int(color.x) | nearest_int(color.y) << 8 | nearest_int(color.z) << 16;
    }
    if (x + lanes <= large.width) {
      std::memcpy(static_cast<void*>(&how.large->at(x, y)), &result, sizeof(result));
    } else {
      std::memcpy(static_cast<void*>(&how.large->at(x, y)), &result, sizeof(Pixel) * (large.width - x));
    }
  }
}

constexpr render::UpscaleKernels upscale_kernels{note_nearness, survey_row, enlarge_row};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
