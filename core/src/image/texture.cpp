#include "image/texture.hpp"

#include <algorithm>
#include <span>

#include "base/parallel.hpp"
#include "image/mipmaps.hpp"
#include "platform/pages.hpp"

namespace raydial::image {
namespace {

bool are_all_opaque(std::span<const Pixel> texels) {
  std::uint8_t common_bits = 255;
#pragma omp simd reduction(& : common_bits)
  for (std::size_t i = 0; i < texels.size(); ++i) common_bits &= texels[i].a;
  return common_bits == 255;
}

}  // namespace

Texture::Texture(Image top, TextureUse use)
    : size(top.size),
      has_alpha(use == TextureUse::cutout && !are_all_opaque(top.pixels)),
      texels_(std::move(top.pixels)) {
  std::int32_t end = size.width * size.height;
  for (Size level = size; level != Size{1, 1}; ++levels) {
    level = half_of(level);
    level_start[levels] = end;
    end += level.width * level.height;
  }
  texels_.reserve(end);
  texels_.resize(end);
  Size above = size;
  for (int level = 1; level < levels; ++level, above = half_of(above)) {
    const Size half = half_of(above);
    parallel_for(half.height, [&](std::size_t y) {
      halve_row(&texels_[level_start[level - 1]], above, use, static_cast<int>(y),
                std::span(texels_).subspan(level_start[level] + y * half.width, half.width));
    });
  }
}

// The allocator would keep a freed block of up to 32 MB for the thread that made it.
Texture::~Texture() { platform::give_back_pages(texels_.data(), sizeof(Pixel) * texels_.capacity()); }

void Texture::put_off_top_level(Source source) {
  if (levels == 1) return;
  source_ = std::move(source);
  has_top_level_ = false;
  platform::give_back_pages(texels_.data(), sizeof(Pixel) * level_start[1]);
}

void Texture::fetch_top_level() const {
  const std::scoped_lock lock(fetching_);
  if (has_top_level()) return;
  if (const std::optional<Image> top = source_(); top && top->size == size) {
    std::ranges::copy(top->pixels, texels_.begin());
  } else {  // The next level is the nearest that is left of it.
    const Size half = half_of(size);
    for (int y = 0, i = 0; y < size.height; ++y) {
      const Pixel* row = &texels_[level_start[1] + y * half.height / size.height * half.width];
      for (int x = 0; x < size.width; ++x) texels_[i++] = row[x * half.width / size.width];
    }
  }
  has_top_level_.store(true, std::memory_order_release);
}

}  // namespace raydial::image
