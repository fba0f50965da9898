// Runs the whole filter on a part of one example, and finds how its error depends on the weights.
#pragma once

#include "example.hpp"
#include "gradients-inl.h"
#include "render/denoising/shrink-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE::denoising {

struct Crop {
  static constexpr int tiles_across = 6;
  int column = 0;
  int row = 0;
  Layer layer = Layer::color;
  bool hides_variance = false;
};

class Lesson {
 public:
  Lesson() {
    // Packets run over the ends of the rows, where a NaN would spoil the sums of the slopes.
    for (auto& sheets : sheets_) {
      for (Sheet& sheet : sheets) fill(sheet, {.width = block_side, .height = block_side}, 0, 0.5F);
    }
  }

  /// Returns the RMS error, roughly in 8-bit levels. With `slopes`, it adds those of the loss to them.
  float run(const training::Example& example, const Crop& crop, const Weights& weights, WeightSlopes* slopes) {
    Pyramid pyramid(cut(example, crop, example.film, film_));
    Pyramid truth(cut(example, crop, example.truth, truth_));
    truth.picture.samples = 1;
    for (int level = 1; level < level_count; ++level) {
      for (int band = 0; band * band_height < pyramid.levels[level].height; ++band) {
        shrink(pyramid, level, band);
        shrink(truth, level, band);
      }
    }
    pyramid.find_key();
    exposure_ = crop.layer == Layer::alpha ? 1 : std::max(example.exposure, 0.03F / pyramid.key);
    for (int level = filtered_levels - 1; level >= 0; --level) {
      const Block block = blocks_of(pyramid, level).front();
      auto& [first, second] = sheets_[level];
      load_block(pyramid, block, first);
      Stage(pyramid, block, first, 0, weights).run();
      copy(first, second, block);
      Stage(pyramid, block, second, 1, weights).run();
      if (level > 0) store_in_level(second, block, pyramid.levels[level]);
    }
    float error = 0;
    for (int level = 0; level < (slopes != nullptr ? filtered_levels : 1); ++level) {
      const Block block = blocks_of(pyramid, level).front();
      Sheet& own = slopes_[level % 2];
      fill(own, block, plane::result, 0);
      load_block(truth, block, true_sheet_);
      if (level == 0) error = compare(block, plane::result, 0, own);
      if (slopes == nullptr) break;
      // Each picture counts nearly alike, however noisy it is.
      const float weight = std::pow(error * error + 1e-5F, -0.8F);
      compare(block, plane::result, level == 0 ? weight : weight * coarse_share, own);
      compare(block, plane::draft, weight * draft_share * (level == 0 ? 1 : coarse_share), own);
      if (level == 0) compare_patches(block, weight * patch_share, own);
      if (level > 0) inherit(slopes_[(level - 1) % 2], block, own);
      for (int index = stage_count - 1; index >= 0; --index) {
        const Stage stage(pyramid, block, sheets_[level][index], index, weights);
        StageGradient(stage, block, own).run(&(*slopes)[first_weight_of(level, index)]);
        for_each_row(block, plane::choices,
                     [&](int y, int p) HWY_ATTR { std::fill_n(row(own, y, p), span(block), 0.0F); });
      }
    }
    return 255 * error;
  }

 private:
  static constexpr int filtered_levels = level_count - 1;
  // What the loss counts besides the result's own error. The guides that these give have no slopes of their own.
  static constexpr float coarse_share = 0.05F;
  static constexpr float draft_share = 0.1F;
  /// The error of the mean light in a patch shows as blotches, as boiling in a video, and as lost light.
  static constexpr float patch_share = 1;
  static constexpr int patch_side = 8;

  using Tiles = std::array<TileColors, std::size_t{Crop::tiles_across} * Crop::tiles_across>;

  NoisyPicture cut(const training::Example& example, const Crop& crop, const auto& whole, Tiles& part) {
    constexpr int across = Crop::tiles_across;
    for (int i = 0; i < across * across; ++i) {
      const int from = (crop.row + i / across) * training::Example::tiles_across + crop.column + i % across;
      part[i] = whole[from];
      guides_[i] = example.guides[from];
      if (crop.hides_variance) guides_[i].squared_samples = 0;
    }
    return {part, guides_, across, across, example.samples, crop.layer, example.has_alpha};
  }

  static int span(const Block& block) { return std::min<int>(block.width + 4 * Sheet::left, Sheet::plane_step); }
  static float* row(Sheet& sheet, int y, int p) { return sheet.at(-Sheet::left, y) + p * Sheet::plane_step; }
  static float* coarse_row(Sheet& sheet, int y, int p) {
    return sheet.coarse_at(-Sheet::left, y) + p * Sheet::plane_step;
  }

  static void for_each_row(const Block& block, int first_plane, const auto& visit) {
    for (int y = -Sheet::apron; y < block.height + Sheet::apron; ++y) {
      for (int p = first_plane; p < plane::in_sheet; ++p) visit(y, p);
    }
  }

  static void for_each_coarse_row(const Block& block, int first_plane, const auto& visit) {
    for (int y = -Sheet::coarse_apron; y < (block.height + 1) / 2 + Sheet::coarse_apron; ++y) {
      for (int p = first_plane; p < plane::in_coarse_sheet; ++p) visit(y, p);
    }
  }

  static void fill(Sheet& sheet, const Block& block, int first_plane, float value) {
    for_each_row(block, first_plane, [&](int y, int p) { std::fill_n(row(sheet, y, p), span(block), value); });
    for_each_coarse_row(block, first_plane,
                        [&](int y, int p) { std::fill_n(coarse_row(sheet, y, p), span(block), value); });
  }

  static void copy(Sheet& from, Sheet& to, const Block& block) {
    for_each_row(block, 0, [&](int y, int p) {
      if (p < plane::choices) std::copy_n(row(from, y, p), span(block), row(to, y, p));
    });
    for_each_coarse_row(block, 0,
                        [&](int y, int p) { std::copy_n(coarse_row(from, y, p), span(block), coarse_row(to, y, p)); });
  }

  /// Adds the slopes that the larger level has found for this one's result.
  static void inherit(Sheet& larger, const Block& block, Sheet& own) {
    for (int p = plane::result; p < plane::result + 3; ++p) {
      for (int y = -Sheet::coarse_apron; y < block.height + Sheet::coarse_apron; ++y) {
        float* to = row(own, std::clamp(y, 0, block.height - 1), p) + Sheet::left;
        const float* from = coarse_row(larger, y, p) + Sheet::left;
        for (int x = -Sheet::apron; x < 2 * block.width + Sheet::apron; ++x) {
          to[std::clamp(x >> 1, 0, block.width - 1)] += from[x];
        }
      }
    }
  }

  struct Miss {
    Float error, slope;  ///< The slope is that of half the squared error.
  };

  /// After a curve much like that of a screen, which lets bright light count for less and less.
  [[nodiscard]] HWY_INLINE Miss miss(Float light, Float truth) const {
    constexpr float toe = 0.002F;
    constexpr float shoulder = 0.3F;
    Float root = sqrt(mul_add(light, exposure_, toe)), true_root = sqrt(mul_add(truth, exposure_, toe));
    Float bend = 1.0F / mul_add(root, shoulder, 1.0F);
    Float error = (1 + shoulder) * (root * bend - true_root / mul_add(true_root, shoulder, 1.0F));
    return {error, error * bend * bend * (0.5F * (1 + shoulder) * exposure_) / root};
  }

  /// Adds the slopes of the mean squared error, times `weight`, and returns its root.
  float compare(const Block& block, int first_plane, float weight, Sheet& slopes) {
    const float each = 1 / static_cast<float>(3 * block.width * block.height);
    Float total = 0.0F;
    for (int y = 0; y < block.height; ++y) {
      for (int x = 0; x < block.width; x += lanes) {
        Pixels got{sheets_[block.level][1].at(x, y)}, wanted{true_sheet_.at(x, y)}, slope{slopes.at(x, y)};
        Mask counts = first_lanes(block.width - x);
        for (int c = 0; c < 3; ++c) {
          Miss own = miss(got[first_plane + c], wanted[plane::light + c]);
          total = total + only(counts, squared(own.error));
          slope.set(first_plane + c, slope[first_plane + c] + only(counts, own.slope * (weight * each)));
        }
      }
    }
    return std::sqrt(hn::GetLane(hn::SumOfLanes(FloatTag(), total.raw)) * each);
  }

  void compare_patches(const Block& block, float weight, Sheet& slopes) {
    const float each = 1 / static_cast<float>(3 * block.width * block.height);
    for (int c = 0; c < 3; ++c) {
      for (int top = 0; top < block.height; top += patch_side) {
        for (int left = Sheet::left; left < Sheet::left + block.width; left += patch_side) {
          float got = 0;
          float wanted = 0;
          for (int i = 0; i < patch_side * patch_side; ++i) {
            got += row(sheets_[0][1], top + i / patch_side, plane::result + c)[left + i % patch_side];
            wanted += row(true_sheet_, top + i / patch_side, plane::light + c)[left + i % patch_side];
          }
          constexpr float to_mean = 1.0F / (patch_side * patch_side);
          const float slope = lane_of(miss(got * to_mean, wanted * to_mean).slope, 0) * weight * each;
          for (int i = 0; i < patch_side * patch_side; ++i) {
            row(slopes, top + i / patch_side, plane::result + c)[left + i % patch_side] += slope;
          }
        }
      }
    }
  }

  Tiles film_{}, truth_{};
  std::array<TileGuides, std::tuple_size_v<Tiles>> guides_{};
  std::array<std::array<Sheet, stage_count>, filtered_levels> sheets_;
  std::array<Sheet, 2> slopes_;
  Sheet true_sheet_;
  float exposure_ = 1;
};

}  // namespace raydial::HWY_NAMESPACE::denoising
HWY_AFTER_NAMESPACE();
