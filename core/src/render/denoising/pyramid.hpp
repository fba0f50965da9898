// What the built-in denoiser works on: a picture at several sizes, and the blocks that are cut from them.
//
// It filters each level from the smallest up. A pixel becomes a weighted mean of its neighbours and of the smaller
// level's result, so flat light is averaged over thousands of pixels and an edge over a few. A neighbour counts for
// less the more its guides differ. How much less is chosen for each pixel by a very small neural network.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "integrators/guides.hpp"

namespace raydial::render::denoising {

/// A transparent picture is denoised twice. Its alpha is taken as a picture of a black subject before a white backdrop.
enum class Layer { color, alpha };

struct NoisyPicture {
  std::span<const TileColors> film;
  std::span<const TileGuides> guides;
  int columns = 0;  ///< Of tiles.
  int rows = 0;
  int samples = 1;
  Layer layer = Layer::color;
  bool has_alpha = false;
  bool has_floor = false;  ///< Pixels that show only the backdrop may have noise too.

  /// One sample tells nothing of its variance, and a film may have been begun without guides.
  [[nodiscard]] bool knows_variance(int tile) const { return samples > 1 && guides[tile].squared_samples >= samples; }
};

/// A plane has one number for each pixel. A colour or a direction takes three in a row.
namespace plane {
// What is read from the film, and averaged for the smaller levels.
constexpr int albedo = 0;
constexpr int normal = 3;
constexpr int nearness = 6;
constexpr int gloss = 7;
constexpr int light = 8;
constexpr int variance = 11;  ///< Of the pixel's mean, like the next.
constexpr int albedo_variance = 12;
constexpr int inputs = 13;

constexpr int result = 13;
constexpr int in_level = 16;

// Of what a stage filters. All are in stops, and all but `brightness` are apart from the albedo.
constexpr int stops = 16;
constexpr int tint = 17;   ///< Two planes: red and blue, over green.
constexpr int guess = 19;  ///< What the network takes `stops` to be without its noise.
constexpr int trust = 20;  ///< Multiplies the pixel's weight wherever it is a neighbour.
constexpr int in_coarse_sheet = 21;
constexpr int brightness = 21;
constexpr int raw_stops = 22;
constexpr int coarse_stops = 23;
constexpr int raw_level = 24;  ///< Linear, and apart from the albedo.

constexpr int draft = 25;  ///< The first stage's result.
constexpr int choices = 28;
constexpr int in_sheet = 46;
}  // namespace plane

/// The picture at one size.
struct Level {
  int width = 0;
  int height = 0;
  std::unique_ptr<float[]> numbers;  ///< Null at full size, which is read from the film.

  [[nodiscard]] float* row(int plane, int y) const {
    return numbers.get() + (static_cast<std::ptrdiff_t>(y) * plane::in_level + plane) * width;
  }
};

constexpr int level_count = 6;  ///< The last is not filtered.
constexpr int band_height = tile_side / 2;

/// In pixels of its level.
struct Block {
  int level = 0;
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] bool holds(int column, int row) const {
    return column >= x && column < x + width && row >= y && row < y + height;
  }
};

struct Pyramid {
  /// The levels have their sizes and their memory, but are not filled.
  explicit Pyramid(const NoisyPicture& noisy);

  /// To be called once the levels are filled.
  void find_key();

  /// The least part of a block that holds its noisy tiles and a margin. Much of a model's picture needs no filter.
  [[nodiscard]] Block noisy_part(const Block& block) const;

  NoisyPicture picture;
  std::vector<std::uint8_t> is_noisy;  ///< By tile. It is filled with the first smaller level.
  std::array<Level, level_count> levels;
  float key = 1;  ///< The typical brightness. All light is measured against it, so the exposure does not count.
};

constexpr int block_side = 144;  ///< With its apron, a row just fills the network's batches.

std::vector<Block> blocks_of(const Pyramid& pyramid, int level);

/// One thread's copy of a block and its surroundings. Its sizes are fixed, so that each plane is at a constant offset.
class Sheet {
 public:
  static constexpr int apron = 8;  ///< As far as the stages reach together.
  static constexpr int left = 16;
  static constexpr std::ptrdiff_t plane_step = 208;  ///< With room for the widest packets to run over.
  static constexpr std::ptrdiff_t row_step = plane::in_sheet * plane_step;
  static constexpr std::ptrdiff_t coarse_row_step = plane::in_coarse_sheet * plane_step;
  static constexpr int coarse_apron = apron / 2 + 1;

  /// Of the first plane, counted from the block's top left pixel.
  [[nodiscard]] float* at(int x, int y) { return fine_.data() + (y + apron) * row_step + left + x; }
  /// The next smaller level. It has half the rows, but each pixel twice in a row, so that its lanes match.
  [[nodiscard]] float* coarse_at(int x, int row) {
    return coarse_.data() + (row + coarse_apron) * coarse_row_step + left + x;
  }

 private:
  std::vector<float> fine_ = std::vector<float>((block_side + 2 * apron) * row_step);
  std::vector<float> coarse_ = std::vector<float>((block_side / 2 + 2 * coarse_apron) * coarse_row_step);
};

/// The SIMD code of one instruction set.
struct FilterKernels {
  /// Fills `band_height` rows of a level from the level before it.
  void (*shrink)(Pyramid& pyramid, int level, int band);
  /// The smaller levels must be done. The full size goes to the picture's layer of `smooth`, which has all its tiles.
  void (*filter)(Pyramid& pyramid, const Block& block, Sheet& sheet, std::span<TileColors> smooth);
  /// Takes any denoiser's tile back towards the film, as far as noise cannot account for their difference.
  void (*fade)(const NoisyPicture& picture, int tile, TileColors& smooth);
};

}  // namespace raydial::render::denoising
