// A picture with its mipmaps, as the kernels read it.
#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <mutex>
#include <optional>

#include "image/decoded.hpp"
#include "image/srgb.hpp"
#include "scene/assets.hpp"

namespace raydial::image {

/// Each level is half the last, rounded down, to 1 by 1. They lie one after another, each with its top row first.
class Texture {
 public:
  static constexpr int max_levels = 16;

  /// Gives the top level again, or nothing if it is no longer to be had. It must start no parallel work.
  using Source = std::function<std::optional<Image>()>;

  Texture(Image top, TextureUse use);
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture();

  /// Gives back three quarters of the memory until the top level is first read. Call it before the texture is shared.
  void put_off_top_level(Source source);

  [[nodiscard]] bool has_top_level() const { return has_top_level_.load(std::memory_order_acquire); }

  /// Any thread may call this, and must before it reads a top level that is not there.
  void fetch_top_level() const;

  [[nodiscard]] const std::vector<Pixel>& texels() const { return texels_; }

  Size size;
  int levels = 1;
  std::array<std::int32_t, max_levels> level_start{};
  bool has_alpha = false;  ///< Only for a cut-out, and if some texel is less than opaque.

 private:
  mutable std::vector<Pixel> texels_;
  Source source_;
  mutable std::mutex fetching_;
  mutable std::atomic<bool> has_top_level_ = true;
};

}  // namespace raydial::image
