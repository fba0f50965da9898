#include "compare/marking/marks.hpp"

#include "image/pictures.hpp"

namespace raydial::compare {
namespace {

constexpr int longest_thumbnail_side = 400;

/// Each of its pixels is the mean of those that it covers.
Image shrunk(const Image& picture) {
  const auto [width, height] = picture.size;
  const int longest = std::max(width, height);
  if (longest <= longest_thumbnail_side) return picture;
  Image small(
      {std::max(width * longest_thumbnail_side / longest, 1), std::max(height * longest_thumbnail_side / longest, 1)});
  Raster<glm::uvec4> sums(small.size);  // The last of the four counts them.
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const Pixel pixel = picture.at(x, y);
      sums.at(x * small.size.width / width, y * small.size.height / height) += glm::uvec4(pixel.b, pixel.g, pixel.r, 1);
    }
  }
  std::ranges::transform(sums.pixels, small.pixels.begin(), [](const glm::uvec4& sum) {
    const glm::u8vec4 mean = (sum + sum.w / 2) / sum.w;
    return Pixel{mean.x, mean.y, mean.z};
  });
  return small;
}

std::string thumbnail_of(const Image& picture) {
  return image::encode_image(shrunk(picture), image::PictureFormat::jpeg);
}

}  // namespace

Thumbnails thumbnails_of(const Comparison& comparison) {
  Thumbnails small{.theirs = thumbnail_of(comparison.theirs), .ours = thumbnail_of(comparison.ours)};
  if (comparison.verdict == Verdict::unrelated) return small;
  small.fitted = thumbnail_of(comparison.fitted);
  small.difference = thumbnail_of(comparison.difference);
  return small;
}

}  // namespace raydial::compare
