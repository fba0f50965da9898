#include "textures/perlin_tables.hpp"

#include <numeric>
#include <random>
#include <vector>

namespace raydial::inline textures {
namespace {

/// The numbers of glibc's `rand` with no seed: a lagged Fibonacci generator that starts from Lehmer's.
class UnseededRand {
 public:
  UnseededRand() {
    constexpr std::size_t dropped = 310;
    std::minstd_rand0 lehmer(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the sequence must be this very one.
    while (words_.size() < long_lag) words_.push_back(static_cast<std::uint32_t>(lehmer()));
    for (std::size_t i = 0; i < short_lag; ++i) words_.push_back(words_[i]);
    for (std::size_t i = 0; i < dropped; ++i) fraction();
  }

  /// From 0 up to 1.
  double fraction() {
    words_.push_back(words_[words_.size() - long_lag] + words_[words_.size() - short_lag]);
    return (words_.back() >> 1) * 0x1p-31;
  }

 private:
  static constexpr std::size_t long_lag = 31;
  static constexpr std::size_t short_lag = 3;

  std::vector<std::uint32_t> words_{1};
};

PerlinTables make_perlin_tables() {
  UnseededRand random;
  PerlinTables tables{};
  for (Float3& gradient : tables.gradients) {
    // GCC works out a call's arguments from the last to the first.
    for (float* part : {&gradient.z, &gradient.y, &gradient.x}) *part = static_cast<float>(2 * random.fraction() - 1);
    gradient = gradient * (1 / length(gradient));
  }
  for (auto& permutation : tables.permutations) {
    std::iota(permutation.begin(), permutation.end(), 0);
    for (int i = PerlinTables::size - 1; i > 0; --i) {
      std::swap(permutation[i], permutation[static_cast<int>(random.fraction() * (i + 1))]);
    }
  }
  return tables;
}

}  // namespace

const PerlinTables& perlin_tables() {
  static const PerlinTables tables = make_perlin_tables();
  return tables;
}

}  // namespace raydial::inline textures
