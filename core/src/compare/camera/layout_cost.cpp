#include "compare/camera/layout_cost.hpp"

#include "compare/pixels/crops.hpp"

namespace raydial::compare {
namespace {

/// Objects go by their colour, so that a thousand small ones cannot each explain a pixel. The first is the background.
constexpr int color_groups = 48;
constexpr float brightest_tone = 1.5F;
constexpr double least_spread = 2e-4, least_variance = 1e-3;  // For each point.
constexpr double worst_hues = 1.5, swapped_channels_penalty = 0.05;

int color_group(Float3 color) {
  const glm::ivec3 levels(glm::min(glm::vec3(color.x, color.y, color.z), 1.0F) * 15.0F + 0.5F);
  return 1 + (levels.x * 271 + levels.y * 17 + levels.z) % (color_groups - 1);  // A hash of 16 levels each.
}

/// Quick, with no noise, and with something to see even if only emitters light it.
FlatScene for_thumbnails(FlatScene scene) {
  constexpr std::size_t most_lamps = 8;
  constexpr float fill_light = 0.3F;
  scene.method = {.bounces = std::min(scene.method.bounces, 2), .shadows = scene.method.shadows};
  scene.floor = nullptr;
  scene.lights.lamps.resize(std::min(scene.lights.lamps.size(), most_lamps));
  if (scene.lights.lamps.empty() && scene.lights.environments.empty()) scene.lights.sky.middle += splat3(fill_light);
  return scene;
}

}  // namespace

/// The sums for fitting y = a + b x, for each channel.
struct LineFit {
  /// The sum of squares that the line accounts for. Unless it `may_fall`, a falling line is taken as level.
  [[nodiscard]] double explained(int channel, bool may_fall) const {
    const double mean_x = x[channel] / count;
    const double spread = xx[channel] - x[channel] * mean_x;
    const double together = xy[channel] - y[channel] * mean_x;
    const bool slopes = spread > least_spread * count && (may_fall || together > 0);
    return static_cast<double>(y[channel]) * y[channel] / count + (slopes ? together * together / spread : 0);
  }

  float count = 0;
  glm::vec4 x{0}, xx{0}, y{0}, xy{0};
};

/// A thumbnail of a setup.
struct LayoutMetric::Thumbnail {
  Thumbnail(Tracer& tracer, const Setup& setup, Size size, const Vec2& cell) : tones(size), groups(size) {
    FlatCamera camera = camera_of(setup, cell);
    camera.aperture = 0;
    const FlatScene shaded = for_thumbnails(setup.prepared().flat);
    FlatScene numbered = shaded;
    numbered.pass = Pass::primitives;
    numbered.backdrop = {};
    for (int top = 0; top < size.height; top += tile_side) {
      for (int left = 0; left < size.width; left += tile_side) {
        const TileColors numbers = tracer.trace({&numbered, &camera, left, top})[0];
        add_tile(*shaded.materials, numbers, tracer.trace({&shaded, &camera, left, top})[0], left, top);
      }
    }
  }

  void add_tile(const Materials& materials, const TileColors& numbers, const TileColors& colors, int left, int top) {
    float known = 0;
    int group = 0;
    for (int slot = 0; slot < tile_pixels; ++slot) {
      if (const float number = numbers.channels[0][slot]; number != known) {
        known = number;
        group = number > 0 ? color_group(materials.appearances[static_cast<std::size_t>(number) - 1].color) : 0;
      }
      const int y = top + tile_y(slot);
      const Float3 color = colors.at(slot);
      // The background may be any gradient.
      const glm::vec4 tone = group == 0
                                 ? glm::vec4(static_cast<float>(y) / static_cast<float>(tones.size.height))
                                 : glm::sqrt(glm::clamp(glm::vec4(color.x, color.y, color.z, 0), 0.0F, brightest_tone));
      tones.at(left + tile_x(slot), y) = tone;
      groups.at(left + tile_x(slot), y) = static_cast<std::uint8_t>(group);
      LineFit& fit = fits[group];
      ++fit.count;
      fit.x += tone;
      fit.xx += tone * tone;
    }
  }

  Raster<glm::vec4> tones;
  Raster<std::uint8_t> groups;
  std::array<LineFit, color_groups> fits{};
};

LayoutMetric::LayoutMetric(const Image& picture, const Region& crop, int detail) {
  Size size{3 * detail * tile_side, 2 * detail * tile_side};
  if (crop.size.height > crop.size.width) std::swap(size.width, size.height);
  cell_ = Vec2(crop.size.width, crop.size.height) / Vec2(size.width, size.height);
  tones_ = Raster<glm::vec4>(size);
  Vec3 sum(0);
  for (int j = 0; j < size.height; ++j) {
    for (int i = 0; i < size.width; ++i) {
      glm::vec4 levels(0);
      for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)}) {
        const glm::ivec2 at = Vec2(crop.x, crop.y) + (Vec2(i, j) + 0.5 + corner / 8.0) * cell_;
        const Pixel pixel = picture.at(at.x, at.y);
        levels += glm::vec4(pixel.r, pixel.g, pixel.b, 0);
      }
      const Vec3 tone = tones_.at(i, j) = glm::sqrt(levels / (4 * 255.0F));
      sum += tone;
      squares_ += glm::dot(tone, tone);
    }
  }
  variance_ = squares_ - glm::dot(sum, sum) / area_of(size);
}

LayoutCost LayoutMetric::cost(const Thumbnail& thumbnail, glm::bvec2 flips) const {
  const auto [width, height] = tones_.size;
  auto fits = thumbnail.fits;
  float swapped = 0;
  for (int j = 0; j < height; ++j) {
    for (int i = 0; i < width;) {
      // Sums over a run of one group stay in registers.
      const int group = thumbnail.groups.at(i, j);
      LineFit run;
      float crossed = 0;
      for (; i < width && thumbnail.groups.at(i, j) == group; ++i) {
        const glm::vec4& theirs = tones_.at(flips.x ? width - 1 - i : i, flips.y ? height - 1 - j : j);
        const glm::vec4& ours = thumbnail.tones.at(i, j);
        run.y += theirs;
        run.xy += ours * theirs;
        crossed += ours.r * theirs.b + ours.b * theirs.r;
      }
      fits[group].y += run.y;
      fits[group].xy += run.xy;
      if (group > 0) swapped += crossed + run.xy.g;
    }
  }
  // Each number that is fitted explains about one point's variance by chance.
  const double chance = 2 * variance_ / (3 * area_of(tones_.size));
  double by_shapes = 0;
  double by_background = 0;
  LineFit pooled;
  for (int group = 0; group < color_groups; ++group) {
    const LineFit& fit = fits[group];
    for (int c = 0; c < 3 && fit.count > 0; ++c) {
      (group == 0 ? by_background : by_shapes) += fit.explained(c, group == 0) - chance;
      if (group == 0) continue;
      pooled.count += fit.count;
      for (glm::vec4 LineFit::*sum : {&LineFit::x, &LineFit::xx, &LineFit::y, &LineFit::xy}) {
        (pooled.*sum)[0] += (fit.*sum)[c];
      }
    }
  }
  const auto left_by = [&](double explained) {
    return (squares_ - by_background - explained) / (variance_ + least_variance * area_of(tones_.size));
  };
  const auto hues = [&] { return std::min(left_by(pooled.count > 0 ? pooled.explained(0, false) : 0), worst_hues); };
  const double as_they_are = hues();
  pooled.xy[0] = swapped;
  return {left_by(by_shapes), std::min(as_they_are, hues() + swapped_channels_penalty)};
}

LayoutCost LayoutMetric::cost(Tracer& tracer, const Setup& setup) const {
  return cost(Thumbnail(tracer, setup, tones_.size, cell_), glm::bvec2(false));
}

std::array<LayoutCost, 4> LayoutMetric::costs_of_flips(Tracer& tracer, const Setup& setup) const {
  const Thumbnail thumbnail(tracer, setup, tones_.size, cell_);
  return {cost(thumbnail, {false, false}), cost(thumbnail, {true, false}), cost(thumbnail, {false, true}),
          cost(thumbnail, {true, true})};
}

}  // namespace raydial::compare
