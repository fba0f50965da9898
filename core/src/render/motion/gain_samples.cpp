#include "render/motion/gain_samples.hpp"

#include <mutex>
#include <queue>

namespace raydial::render {
namespace {

/// A wave takes every fourth pixel of a block, and so a quarter of its nodes.
constexpr int block_stride = 2 * node_spacing;
constexpr int block_side = block_stride * tile_side;
constexpr int block_nodes = block_side / node_spacing;

struct GainSample {
  Float3 gain;
  float weight = 0;
};

/// The gain that would make a pixel of the sketch so bright.
GainSample gain_sample(const GainPicture& picture, const SketchPixel& pixel, const TileColors& sums, int slot,
                       float each) {
  constexpr float dim_channel = 0.05F;
  const float dark_guide = (picture.style.is_open ? 0.5F : 0.05F) * picture.style.ambient;  // It counts half.
  const float guide = mean(pixel.guide);
  Float3 light = sums.at(slot) * each - pixel.known;
  if (picture.shot->flat.transparent()) light += splat3(1 - sums.alpha[slot] * each);
  if (!(guide > 1e-4F * dark_guide) || !std::isfinite(mean(light))) return {};
  // A channel that the surface does not reflect tells nothing, and takes after the others.
  light += splat3(dim_channel * mean(light));
  const Float3 whole = pixel.guide + splat3(dim_channel * guide);
  const Float3 gain{light.x / whole.x, light.y / whole.y, light.z / whole.z};
  // A rare, very bright path would show as a blot for as long as it is remembered.
  const float brightest = std::min((picture.style.is_open ? 12.0F : 64.0F) * picture.usual_gain, 1e15F);
  return {gain * std::min(brightest / std::max(std::abs(mean(gain)), 1e-30F), 1.0F), guide / (guide + dark_guide)};
}

void add_sample(GainNode& node, const GainSample& sample) {
  if (sample.weight == 0) return;
  node.samples += sample.weight;
  const float share = sample.weight / node.samples;
  node.gain += (sample.gain - node.gain) * share;
  node.square += (mean(sample.gain) * mean(sample.gain) - node.square) * share;
}

/// Hands out the waves of a frame, each to the block that gains most by it.
class BlockQueue {
 public:
  struct Wave {
    int block;
    int round;  ///< The block's waves before this one.
    float worth;
    bool operator<(const Wave& other) const { return worth < other.worth; }
  };

  BlockQueue(Engine& engine, GainPicture& picture)
      : columns((picture.own.size.width + block_nodes - 1) / block_nodes),
        blocks_(static_cast<std::size_t>(columns) * ((picture.own.size.height + block_nodes - 1) / block_nodes)) {
    engine.for_each(static_cast<int>(blocks_.size()), {}, [&](Tracer& /*tracer*/, int i) { survey(picture, i); });
    for (int block = 0; block < std::ssize(blocks_); ++block) {
      nodes += blocks_[block].nodes;
      offer(block, 0);
    }
  }

  std::optional<Wave> take(const Stop& enough) {
    const std::scoped_lock lock(mutex_);
    if (waves_.empty()) return std::nullopt;
    const Wave wave = waves_.top();
    if (wave.worth < worth_at(fewest_samples) && enough()) return std::nullopt;
    waves_.pop();
    offer(wave.block, wave.round + 1);
    return wave;
  }

  const int columns;
  int nodes = 0;  ///< That show something.

 private:
  static constexpr float fewest_samples = 0.1F;
  static constexpr float plenty_of_samples = 48;
  static constexpr int tiles_across = block_nodes / tile_nodes;

  struct Part {
    int nodes = 0;
    float samples = 0;  ///< For each of them.
    float noise = 1;    ///< Less where they nearly agree.
  };
  struct Block {
    std::array<Part, std::size_t{tiles_across} * tiles_across> tiles;
    int nodes = 0;
  };

  /// The filter trades noise for blur, and what is left of both falls as the root of the samples.
  static float worth_at(float samples) {
    const float more = samples + 0.5F;
    return 1 / (more * std::sqrt(more));
  }

  void survey(GainPicture& picture, int index) {
    Block& block = blocks_[index];
    std::array<Float3, std::size_t{tiles_across} * tiles_across> sums;  // Of the gains, their squares, and 1.
    const int left = index % columns * block_nodes;
    const int top = index / columns * block_nodes;
    for (int y = top; y < std::min(top + block_nodes, picture.own.size.height); ++y) {
      for (int x = left; x < std::min(left + block_nodes, picture.own.size.width); ++x) {
        const GainNode& own = picture.own.at(x, y);
        const GainNode& shown = picture.shown.at(x, y);
        if (own.depth == 0) continue;
        Part& part = block.tiles[(y - top) / tile_nodes * tiles_across + (x - left) / tile_nodes];
        // The harmonic mean, in which a strip that has just come into sight counts for much.
        part.samples += 1 / (own.samples + shown.samples + 2);
        ++part.nodes;
        sums[&part - block.tiles.data()] += Float3{mean(own.gain), own.square, 1} * own.samples;
      }
    }
    for (Part& part : block.tiles) {
      // Most of the floor around a model has no shadow, and no noise.
      const auto [gain, square, samples] = sums[&part - block.tiles.data()];
      if (samples > 0.5F * tile_nodes * tile_nodes && gain != 0) {
        part.noise = std::sqrt(std::clamp(4 * (square / gain * samples / gain - 1), 0.002F, 1.0F));
      }
      if (part.nodes > 0) part.samples = std::max(static_cast<float>(part.nodes) / part.samples - 2, 0.0F);
      block.nodes += part.nodes;
    }
  }

  void offer(int index, int round) {
    constexpr int nodes_as_costly_as_a_wave = 32;
    const Block& block = blocks_[index];
    float worth = 0;
    for (const Part& part : block.tiles) {
      worth += static_cast<float>(part.nodes) * part.noise * worth_at(part.samples + 0.25F * static_cast<float>(round));
    }
    worth /= static_cast<float>(block.nodes + nodes_as_costly_as_a_wave);
    if (worth > worth_at(plenty_of_samples)) waves_.push({index, round, worth});
  }

  std::vector<Block> blocks_;
  std::priority_queue<Wave> waves_;
  std::mutex mutex_;
};

bool is_same_surface(const SketchPixel& a, const SketchPixel& b) {
  constexpr float nearly_parallel = 0.85F;
  constexpr float nearly_as_far = 0.04F;
  return std::abs(a.depth - b.depth) < nearly_as_far * a.depth && dot(a.normal, b.normal) > nearly_parallel;
}

/// Whether the film's pixels at a node show just what the sketch's do, wherever in them their samples lie.
bool is_within_surface(const GainPicture& picture, const SketchPixel& own, int x, int y) {
  const float slack = 0.5F * (mean(own.known) + mean(own.guide) * picture.usual_gain);
  for (const int other_y : {y - 1, y + node_spacing}) {
    for (const int other_x : {x - 1, x + node_spacing}) {
      const SketchPixel other = picture.pixel(std::clamp(other_x, 0, picture.shot->columns * tile_side - 1),
                                              std::clamp(other_y, 0, picture.shot->rows * tile_side - 1));
      if (!is_same_surface(own, other) || std::abs(mean(other.known - own.known)) > slack) return false;
    }
  }
  return true;
}

bool is_in_focus(const FlatCamera& camera, float depth) {
  const float pixel = camera.step_y * (camera.perspective ? depth : 1);
  return camera.aperture == 0 || camera.aperture * std::abs(1 - depth / camera.focus) < pixel;
}

}  // namespace

float GainSampler::sample(Engine& engine, GainPicture& picture, const RadianceCache* radiance, const Stop& enough) {
  constexpr int samples_before_repeating = 1 << 20;
  BlockQueue queue(engine, picture);
  std::mutex adding;
  double gains = 0;
  double weights = 0;
  int rounds = 0;
  engine.on_each_thread([&](Tracer& tracer) {
    while (const auto wave = queue.take(enough)) {
      const int sample = next_sample_ + wave->round;
      TileJob job = picture.shot->job(0);
      // The four quarters in turn, across and then along.
      job.x = wave->block % queue.columns * block_side + (sample & 1) * node_spacing;
      job.y = wave->block / queue.columns * block_side + ((sample ^ sample >> 1) & 1) * node_spacing;
      job.first_sample = sample;
      job.stride = block_stride;
      job.radiance = radiance;
      const TileColors& colors = tracer.trace(job).front();
      std::array<GainSample, tile_pixels> samples;
      const auto for_each_node = [&](const auto& visit) {
        for (int slot = 0; slot < tile_pixels; ++slot) {
          const int x = (job.x + block_stride * tile_x(slot)) / node_spacing;
          const int y = (job.y + block_stride * tile_y(slot)) / node_spacing;
          if (x < picture.own.size.width && y < picture.own.size.height) visit(slot, x, y);
        }
      };
      float gain = 0;
      float weight = 0;
      for_each_node([&](int slot, int x, int y) {
        samples[slot] = gain_sample(picture, picture.pixel(x * node_spacing, y * node_spacing), colors, slot, 1);
        gain += std::abs(mean(samples[slot].gain)) * samples[slot].weight;
        weight += samples[slot].weight;
      });
      const std::scoped_lock lock(adding);
      for_each_node([&](int slot, int x, int y) { add_sample(picture.own.at(x, y), samples[slot]); });
      gains += gain;
      weights += weight;
      rounds = std::max(rounds, wave->round + 1);
    }
  });
  next_sample_ = (next_sample_ + (rounds | 1)) % samples_before_repeating;
  if (gains > 0 && !picture.style.is_open) {
    constexpr float following = 0.2F;
    const auto lately = static_cast<float>(gains / weights);
    picture.usual_gain = picture.usual_gain < infinity ? std::lerp(picture.usual_gain, lately, following) : lately;
  }
  if (picture.usual_gain == infinity) picture.usual_gain = 1;
  return static_cast<float>(weights) / static_cast<float>(std::max(queue.nodes, 1));
}

void take_film(Engine& engine, GainPicture& picture, const FlatCamera& camera, const Film& film, int samples) {
  const auto count = static_cast<float>(samples);
  engine.for_each(picture.shot->tile_count(), {}, [&](Tracer& /*tracer*/, int tile) {
    const TileSketch& sketch = picture.tiles[tile];
    const TileJob job = picture.shot->job(tile);
    for (int index = 0; index < tile_nodes * tile_nodes && sketch.has_surfaces; ++index) {
      const int x = index % tile_nodes * node_spacing;
      const int y = index / tile_nodes * node_spacing;
      const SketchPixel own = sketch.at(tile_slot(x, y));
      if (own.depth == 0 || !is_in_focus(camera, own.depth)) continue;
      // The first sample lies in the middle of its pixel, as the sketch's does. So it serves at edges too.
      if (samples > 1 && !is_within_surface(picture, own, job.x + x, job.y + y)) continue;
      GainNode& node = picture.own.at((job.x + x) / node_spacing, (job.y + y) / node_spacing);
      node.samples = 0;
      for (const int slot : {tile_slot(x, y), tile_slot(x + 1, y), tile_slot(x, y + 1), tile_slot(x + 1, y + 1)}) {
        const SketchPixel pixel = sketch.at(slot);
        if (is_same_surface(own, pixel)) add_sample(node, gain_sample(picture, pixel, film[tile], slot, 1 / count));
      }
      const float level = mean(node.gain) * mean(node.gain);
      node.square = level + std::max(node.square - level, 0.0F) * count;
      node.samples *= count;
      if (own.gloss == SketchPixel::on_floor) {
        // Neighbouring pixels share the floor's rays, which are each open or blocked.
        node.square = std::max(node.square, mean(node.gain));
        node.samples *= 0.25F;
      }
    }
  });
}

}  // namespace raydial::render
