#include "render/sweep.hpp"

#include <mutex>

namespace raydial {
namespace {

/// Calls `visit(x, y, slot)` for the pixels of a tile that lie in the region, which x and y are counted from.
void for_each_pixel(const Shot& shot, const TileJob& job, const auto& visit) {
  const int left = job.x - shot.region.x;
  const int top = job.y - shot.region.y;
  for (int y = std::max(top, 0); y < std::min(top + tile_side, shot.region.size.height); ++y) {
    for (int x = std::max(left, 0); x < std::min(left + tile_side, shot.region.size.width); ++x) {
      visit(x, y, tile_slot(x - left, y - top));
    }
  }
}

void develop_tile(const Tracer& tracer, const Shot& shot, const TileJob& job, const TileColors& sum,
                  Development development, Image& image) {
  const int left = job.x - shot.region.x;
  const int top = job.y - shot.region.y;
  if (left >= 0 && top >= 0 && left + tile_side <= image.size.width && top + tile_side <= image.size.height) {
    return tracer.develop(sum, development, &image.at(left, top), image.size.width);
  }
  std::array<Pixel, tile_pixels> whole;
  tracer.develop(sum, development, whole.data(), tile_side);
  for_each_pixel(shot, job,
                 [&](int x, int y, int /*slot*/) { image.at(x, y) = whole[(y - top) * tile_side + x - left]; });
}

void fit(Image& image, Size size) {
  image.size = size;
  image.pixels.resize(image.index(0, size.height));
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

 private:
  const std::function<void(double)>& tell_;
  int total_;
  int told_ = 0;
  std::atomic<int> done_ = 0;
  std::mutex mutex_;
};

}  // namespace

bool sweep(Engine& engine, const Shot& shot, const Sweep& plan) {
  if (plan.film != nullptr) plan.film->resize(shot.tile_count());
  if (plan.image != nullptr) fit(*plan.image, shot.region.size);
  const int end = plan.first_sample + plan.samples;
  const Development development{shot.development.scale / static_cast<float>(end), shot.development.curve};
  const bool remembers = plan.memory != nullptr && plan.first_sample == 0;
  Progress progress(plan.progress, shot.tile_count());
  const bool done = engine.for_each(shot.tile_count(), plan.stop, [&](Tracer& tracer, int tile) {
    TileJob job = shot.job(tile);
    job.cache = plan.cache;
    const TileMemory memory = remembers ? plan.memory->tile(tile) : TileMemory();
    TileColors own_sum;
    TileColors& sum = plan.film != nullptr ? (*plan.film)[tile] : own_sum;
    const TileColors* result = &sum;
    for (job.sample = plan.first_sample; job.sample < end; ++job.sample) {
      job.memory = remembers && job.sample == 0 ? &memory : nullptr;
      const TileColors& sample = tracer.trace(job);
      if (job.sample > 0) {
        tracer.accumulate(sample, sum);
      } else if (end > 1 || plan.film != nullptr) {
        sum = sample;
      } else {
        result = &sample;
      }
    }
    if (plan.image != nullptr) develop_tile(tracer, shot, job, *result, development, *plan.image);
    if (plan.progress) progress.step();
  });
  if (done && remembers) plan.memory->mark_filled();
  return done;
}

LinearImage mean_of(const Shot& shot, const Film& film, int samples) {
  LinearImage image(shot.region.size);
  for (int tile = 0; tile < shot.tile_count(); ++tile) {
    for_each_pixel(shot, shot.job(tile), [&](int x, int y, int slot) {
      const Float3 sum = film[tile].at(slot);
      image.at(x, y) = glm::vec3(sum.x, sum.y, sum.z) / static_cast<float>(samples);
    });
  }
  return image;
}

void develop(Engine& engine, const Shot& shot, const LinearImage& linear, Image& image) {
  fit(image, shot.region.size);
  engine.for_each(shot.tile_count(), {}, [&](Tracer& tracer, int tile) {
    const TileJob job = shot.job(tile);
    TileColors colors{};
    for_each_pixel(shot, job, [&](int x, int y, int slot) {
      colors.set(slot, {linear.at(x, y).r, linear.at(x, y).g, linear.at(x, y).b});
    });
    develop_tile(tracer, shot, job, colors, shot.development, image);
  });
}

}  // namespace raydial
