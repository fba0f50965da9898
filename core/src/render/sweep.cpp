#include "render/sweep.hpp"

#include <mutex>

#include "base/prefetch.hpp"
#include "platform/pages.hpp"
#include "render/tile_pixels.hpp"

namespace raydial::render {
namespace {

/// A tile's rows lie far apart, where the CPU does not look ahead. They arrive while the tile is traced.
void prefetch_pixels(const Shot& shot, const TileJob& job, const Image& image) {
  const int left = job.x - shot.region.x;
  const int top = job.y - shot.region.y;
  const int right = std::min(left + tile_side, image.size.width) - 1;
  for (int y = std::max(top, 0); y < std::min(top + tile_side, image.size.height); ++y) {
    prefetch(&image.at(right, y));
  }
}

/// Tells the share of tiles done, from one thread at a time and without making any wait.
class Progress {
 public:
  Progress(const std::function<void(double)>& tell, int total) : tell_(tell), total_(total) {}

  void step() {
    const int done = ++done_;
    if (const std::unique_lock lock(mutex_, std::try_to_lock); lock && done > told_) {
      tell_(static_cast<double>(told_ = done) / total_);
    }
  }

  /// Tells the same share again, which is the listener's chance to give up.
  void repeat() {
    if (const std::unique_lock lock(mutex_, std::try_to_lock); lock) tell_(static_cast<double>(told_) / total_);
  }

 private:
  const std::function<void(double)>& tell_;
  int total_;
  int told_ = 0;
  std::atomic<int> done_ = 0;
  std::mutex mutex_;
};

}  // namespace

void resize(Image& image, Size size) {
  image.size = size;
  image.pixels.resize(image.index(0, size.height));
}

void write_tile(const Engine& engine, const Shot& shot, const TileJob& job, const TileColors& sum, int samples,
                Image& image) {
  const int left = job.x - shot.region.x;
  const int top = job.y - shot.region.y;
  if (left >= 0 && top >= 0 && left + tile_side <= image.size.width && top + tile_side <= image.size.height) {
    return engine.kernels().tone_map(sum, samples, shot.tone_map, &image.at(left, top), image.size.width);
  }
  std::array<Pixel, tile_pixels> whole;
  engine.kernels().tone_map(sum, samples, shot.tone_map, whole.data(), tile_side);
  for_each_pixel(shot, job,
                 [&](int x, int y, int /*slot*/) { image.at(x, y) = whole[(y - top) * tile_side + x - left]; });
}

void write_tile(const Shot& shot, const TileJob& job, const TileColors& sum, int samples, LinearRgbaImage& image) {
  const auto count = static_cast<float>(samples);
  for_each_pixel(shot, job, [&](int x, int y, int slot) {
    const Float3 color = sum.at(slot);
    image.at(x, y) = glm::vec4(color.x, color.y, color.z, shot.flat.transparent() ? sum.alpha[slot] : count) / count;
  });
}

bool sweep(Engine& engine, const Shot& shot, const Sweep& plan) {
  engine.execute([&] {
    if (plan.film != nullptr) platform::resize_together(*plan.film, shot.tile_count());
    if (plan.guides != nullptr) platform::resize_together(*plan.guides, shot.tile_count());
  });
  if (plan.image != nullptr) resize(*plan.image, shot.region.size);
  const int end = plan.first_sample + plan.samples;
  const bool remembers = plan.memory != nullptr && plan.first_sample == 0;
  Progress progress(plan.progress, shot.tile_count());
  const bool done = engine.for_each(shot.tile_count(), plan.stop, [&](Tracer& tracer, int tile) {
    const int first = plan.taken.empty() ? plan.first_sample : plan.taken[tile];
    if (!plan.taken.empty() && first >= end) return;  // Otherwise a sweep of no samples shows the film anew.
    TileJob job = shot.job(tile);
    job.cache = plan.cache;
    job.radiance = plan.radiance;
    if (plan.guides != nullptr) job.guides = &(*plan.guides)[tile];
    LightShares shares;
    if (!plan.shares.empty()) {
      shares = {plan.shares[tile].lights, &plan.shares[tile].floor_shadow};
      plan.shares[tile].samples = end;
      job.shares = &shares;
    }
    if (plan.image != nullptr) prefetch_pixels(shot, job, *plan.image);
    const TileMemory memory = remembers ? plan.memory->tile(tile) : TileMemory();
    job.memory = remembers ? &memory : nullptr;
    TileColors own_sum;
    TileColors& sum = plan.film != nullptr ? (*plan.film)[tile] : own_sum;
    const TileColors* result = &sum;
    // A tile with very many samples can take minutes.
    constexpr int samples_between_reports = 256;
    int next_report = first + samples_between_reports;
    for (job.first_sample = first; job.first_sample < end;) {
      if (plan.progress && job.first_sample >= next_report) {
        progress.repeat();
        next_report += samples_between_reports;
      }
      job.samples = end - job.first_sample;
      for (const TileColors& sample : tracer.trace(job)) {
        if (job.first_sample++ > 0) {
          engine.kernels().accumulate(sample, shot.flat.transparent(), sum);
        } else if (end > 1 || plan.film != nullptr) {
          sum = sample;
        } else {
          result = &sample;
        }
      }
    }
    if (plan.image != nullptr) write_tile(engine, shot, job, *result, end, *plan.image);
    if (!plan.taken.empty()) plan.taken[tile] = end;
    if (plan.progress) progress.step();
  });
  if (done && remembers) plan.memory->mark_filled();
  return done;
}

LinearRgbaImage mean_of(const Shot& shot, const Film& film, int samples) {
  LinearRgbaImage image(shot.region.size);
  for (int tile = 0; tile < shot.tile_count(); ++tile) write_tile(shot, shot.job(tile), film[tile], samples, image);
  return image;
}

LinearImage without_alpha(const LinearRgbaImage& image) {
  LinearImage colors(image.size);
  std::ranges::transform(image.pixels, colors.pixels.begin(), [](const glm::vec4& pixel) { return glm::vec3(pixel); });
  return colors;
}

}  // namespace raydial::render
