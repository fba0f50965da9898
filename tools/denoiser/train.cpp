// denoiser_train EXAMPLES STEPS OUT [START]: fits the built-in denoiser's networks to a folder of examples with Adam,
// and writes their weights. It starts from those in START, if given.
#include <fmt/format.h>
#include <fmt/os.h>

#include <algorithm>
#include <random>

#include "base/parallel.hpp"
#include "lesson-inl.h"

#ifdef __SSE2__
#include <pmmintrin.h>
#endif

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE::denoising {
namespace {

using render::denoising::weights_in_network;

/// They are a hundred times slower on x86.
void flush_tiny_numbers() {
#ifdef __SSE2__
  _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
#endif
}

/// The last layer starts near 0, so its biases make the filter a fair one from the first step.
Weights first_weights(std::mt19937& engine) {
  constexpr std::array<float, choice::count> plain_choices{4,  8,  3,  -1, -4, -2, 4, 8, 3,
                                                           -1, -4, -2, -3, 3,  -1, 2, 0, 0};
  Weights weights{};
  for (std::size_t first = 0; first < weights.size(); first += weights_in_network) {
    for (int layer = 0; layer < 3; ++layer) {
      std::normal_distribution<float> normal(
          0, (layer < 2 ? 1.3F : 0.1F) / std::sqrt(static_cast<float>(layer_widths[layer])));
      std::generate_n(&weights[first + first_weight_of_layer(layer)], layer_widths[layer] * layer_widths[layer + 1],
                      [&] { return normal(engine); });
    }
    std::ranges::copy(plain_choices, &weights[first + weights_in_network - choice::count]);
  }
  return weights;
}

Weights read_weights(const char* file) {
  Weights weights{};
  std::ifstream in(file);
  in.exceptions(std::ios::failbit);
  in.ignore(1000, '\n');
  for (float& weight : weights) (in >> weight).ignore(2);
  return weights;
}

void write_weights(const Weights& weights, const char* file) {
  auto out = fmt::output_file(file);
  out.print("// Written by tools/denoiser/train.sh. network.hpp has the layout.");
  for (std::size_t i = 0; i < weights.size(); ++i) out.print("{}{:.4f}F,", i % 12 == 0 ? "\n" : " ", weights[i]);
  out.print("\n");
}

class Adam {
 public:
  /// A batch whose slopes are far steeper than usual counts only as much as a steep one.
  void step(std::span<WeightSlopes> batch, float rate, Weights& weights) {
    constexpr float keep_mean = 0.9F;
    constexpr float keep_square = 0.99F;
    Weights slopes;
    float length = 0;
    for (std::size_t i = 0; i < slopes.size(); ++i) {
      Float sum = 0.0F;
      for (WeightSlopes& crop : batch) sum = sum + std::exchange(crop[i], 0.0F);
      slopes[i] = hn::GetLane(hn::SumOfLanes(FloatTag(), sum.raw));
      length += slopes[i] * slopes[i];
    }
    length = std::sqrt(length);
    if (!(length > 0 && std::isfinite(length))) return;
    const float scale = steps_ == 0 ? 1 : std::min(1.5F * usual_length_ / length, 1.0F);
    usual_length_ = steps_ == 0 ? length : std::lerp(usual_length_, length * scale, 0.05F);
    const auto steps = static_cast<float>(++steps_);
    rate *= std::sqrt(1 - std::pow(keep_square, steps)) / (1 - std::pow(keep_mean, steps));
    for (std::size_t i = 0; i < slopes.size(); ++i) {
      const float slope = slopes[i] * scale;
      means_[i] = std::lerp(slope, means_[i], keep_mean);
      squares_[i] = std::lerp(slope * slope, squares_[i], keep_square);
      weights[i] -= rate * means_[i] / (std::sqrt(squares_[i]) + 1e-12F);
    }
  }

 private:
  Weights means_{}, squares_{};
  float usual_length_ = 0;
  int steps_ = 0;
};

std::vector<training::Example> read_examples(const char* folder) {
  std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(folder), {});
  std::ranges::sort(files);
  std::vector<training::Example> examples(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) examples[i].load(files[i]);
  return examples;
}

/// The geometric mean of the error, over a fixed choice of the examples.
float typical_error(Lesson& lesson, const std::vector<training::Example>& examples, const Weights& weights) {
  constexpr std::size_t stride = 13;
  float stops = 0;
  int count = 0;
  for (std::size_t i = 0; i < examples.size(); i += stride, ++count) {
    stops += std::log2(lesson.run(examples[i], {1, 1}, weights, nullptr) + 0.1F);
  }
  return std::exp2(stops / static_cast<float>(count));
}

}  // namespace

void train(const char* folder, int steps, const char* out, const char* start) {
  constexpr int crops_in_batch = 3;
  constexpr int reports = 5;
  constexpr float highest_rate = 0.008F;
  constexpr float warming_steps = 50;
  const std::vector<training::Example> examples = read_examples(folder);
  std::mt19937 engine(1);
  Weights weights = start != nullptr ? read_weights(start) : first_weights(engine);
  std::vector<WeightSlopes> slopes(crops_in_batch, WeightSlopes(weights.size(), 0.0F));
  std::vector<Lesson> lessons(crops_in_batch);
  const auto adam = std::make_unique<Adam>();
  const auto below = [&](std::size_t count) { return static_cast<int>(engine() % count); };
  for (int step = 0;; ++step) {
    if (step % std::max(steps / reports, 1) == 0 || step == steps) {
      fmt::print(stderr, "step {}: {:.3f} levels\n", step, typical_error(lessons.front(), examples, weights));
      write_weights(weights, out);
    }
    if (step == steps) return;
    std::array<std::pair<const training::Example*, Crop>, crops_in_batch> batch;
    for (auto& [example, crop] : batch) {
      constexpr int places = training::Example::tiles_across - Crop::tiles_across + 1;
      example = &examples[below(examples.size())];
      const Layer layer = example->has_alpha && below(2) == 0 ? Layer::alpha : Layer::color;
      crop = {below(places), below(places), layer, below(12) == 0};
    }
    parallel_for(batch.size(), [&](std::size_t i) {
      flush_tiny_numbers();
      lessons[i].run(*batch[i].first, batch[i].second, weights, &slopes[i]);
    });
    const auto done = static_cast<float>(step);
    adam->step(slopes, highest_rate * std::min((done + 1) / warming_steps, 1 - done / static_cast<float>(steps)),
               weights);
  }
}

}  // namespace raydial::HWY_NAMESPACE::denoising
HWY_AFTER_NAMESPACE();

int main(int count, char** words) {
  if (count < 4) return 2;
  raydial::HWY_NAMESPACE::denoising::train(words[1], std::stoi(words[2]), words[3], count > 4 ? words[4] : nullptr);
}
