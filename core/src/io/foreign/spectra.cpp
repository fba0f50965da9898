#include "io/foreign/spectra.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/words.hpp"
#include "io/foreign/assembly.hpp"
#include "platform/disk.hpp"

namespace raydial::io::foreign {
namespace {

constexpr int shortest_wave = 380;
constexpr int wave_step = 10;

/// The CIE's observer of 1931, and its illuminant D65.
// clang-format off
constexpr std::array<std::array<double, 4>, 41> cie_rows{{
  {0.0014, 0, 0.0065, 50}, {0.0042, 0.0001, 0.0201, 54.7}, {0.0143, 0.0004, 0.0679, 82.8}, {0.0435, 0.0012, 0.2074, 91.5},
  {0.1344, 0.004, 0.6456, 93.4}, {0.2839, 0.0116, 1.386, 86.7}, {0.3483, 0.023, 1.747, 104.9}, {0.3362, 0.038, 1.772, 117},
  {0.2908, 0.06, 1.669, 117.8}, {0.1954, 0.091, 1.288, 114.9}, {0.0956, 0.139, 0.813, 115.9}, {0.032, 0.208, 0.4652, 108.8},
  {0.0049, 0.323, 0.272, 109.4}, {0.0093, 0.503, 0.1582, 107.8}, {0.0633, 0.71, 0.0782, 104.8}, {0.1655, 0.862, 0.0422, 107.7},
  {0.2904, 0.954, 0.0203, 104.4}, {0.4334, 0.995, 0.0087, 104}, {0.5945, 0.995, 0.0039, 100}, {0.7621, 0.952, 0.0021, 96.3},
  {0.9163, 0.87, 0.0017, 95.8}, {1.026, 0.757, 0.0011, 88.7}, {1.062, 0.631, 0.0008, 90}, {1.003, 0.503, 0.0003, 89.6},
  {0.8544, 0.381, 0.0002, 87.7}, {0.6424, 0.265, 0, 83.3}, {0.4479, 0.175, 0, 83.7}, {0.2835, 0.107, 0, 80},
  {0.1649, 0.061, 0, 80.2}, {0.0874, 0.032, 0, 82.3}, {0.0468, 0.017, 0, 78.3}, {0.0227, 0.0082, 0, 69.7},
  {0.0114, 0.0041, 0, 71.6}, {0.0058, 0.0021, 0, 74.4}, {0.0029, 0.001, 0, 61.6}, {0.0014, 0.0005, 0, 69.9},
  {0.0007, 0.0002, 0, 75.1}, {0.0003, 0.0001, 0, 63.6}, {0.0002, 0.0001, 0, 46.4}, {0.0001, 0, 0, 66.8},
  {0, 0, 0, 63.4},
}};
// clang-format on

Color seen(const Spectrum& spectrum, bool is_in_daylight) {
  Vec3 sum(0);
  double white = 0;
  for (int step = 0; step < wave_step * (std::ssize(cie_rows) - 1); ++step) {
    const auto column = [&](int i) {
      return glm::mix(cie_rows.at(step / wave_step)[i], cie_rows.at(step / wave_step + 1)[i],
                      (step % wave_step + 0.5) / wave_step);
    };
    const Vec3 weight = Vec3(column(0), column(1), column(2)) * (is_in_daylight ? column(3) : 1);
    sum += weight * spectrum(shortest_wave + step + 0.5);
    white += weight.y;
  }
  return from_xyz(sum / white);
}

}  // namespace

Spectrum sampled_spectrum(std::span<const double> pairs, const Place& place) {
  if (pairs.empty() || pairs.size() % 2 != 0) place.fail("a spectrum must be pairs of a wavelength and a value");
  std::vector<Vec2> samples;
  for (std::size_t i = 0; i < pairs.size(); i += 2) samples.emplace_back(pairs[i], pairs[i + 1]);
  std::ranges::stable_sort(samples, {}, [](const Vec2& sample) { return sample.x; });
  return [samples = std::move(samples)](double wave) {
    if (samples.size() == 1) return samples[0].y;
    const auto after = std::ranges::upper_bound(samples, wave, {}, [](const Vec2& sample) { return sample.x; });
    if (after == samples.begin() || after == samples.end()) return 0.0;
    return glm::mix(after[-1].y, after->y, (wave - after[-1].x) / (after->x - after[-1].x));
  };
}

Spectrum spectrum_in_file(Assembly& assembly, const std::string& name, const Place& place) {
  const std::string file = assembly.need_file(name, "holds a spectrum", place).string();
  std::vector<double> pairs;
  platform::for_each_line(assembly.read_text(file, place), [&](std::string_view line, int number) {
    line = line.substr(0, line.find('#'));
    for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
      const auto value = parse_number(word);
      if (!value) Place{file, number}.fail(in_quotes(word) + " is not a number");
      pairs.push_back(*value);
    }
  });
  return sampled_spectrum(pairs, {file, 0});
}

Spectrum black_body(double kelvin) {
  return [kelvin = std::max(kelvin, 100.0)](double wave) {
    constexpr double first_constant = 1.191042972e20;  // 2hc² and hc/k, for nanometres.
    constexpr double second_constant = 1.438776877e7;
    return first_constant / (std::pow(wave, 5) * std::expm1(second_constant / (wave * kelvin)));
  };
}

Color light_color(const Spectrum& spectrum) { return seen(spectrum, false); }

Color surface_color(const Spectrum& spectrum) { return seen(spectrum, true); }

Color even_light() {
  static const Color color = light_color([](double /*wave*/) { return 1.0; });
  return color;
}

Color from_xyz(const Vec3& xyz) {
  const Mat3 to_srgb(3.240479, -0.969256, 0.055648, -1.537150, 1.875991, -0.204043, -0.498535, 0.041556, 1.057311);
  return glm::max(to_srgb * xyz, 0.0);
}

double luminance(const Color& color) { return glm::dot(color, Color(0.212671, 0.715160, 0.072169)); }

std::optional<Metal> metal_named(std::string_view name) {
  // From the measurements in Palik's Handbook of Optical Constants of Solids and others, as Mitsuba 3 sees them.
  // clang-format off
  static const std::map<std::string_view, Metal> metals{
    {"Ag", {{0.1553, 0.1167, 0.1384}, {4.8284, 3.1222, 2.1469}}},
    {"Al", {{1.6575, 0.8804, 0.5212}, {9.2238, 6.2695, 4.837}}},
    {"AlAs", {{3.6053, 3.2329, 2.2163}, {0.0007, 0, 0.0075}}},
    {"Au", {{0.143, 0.3753, 1.442}, {3.983, 2.3856, 1.6034}}},
    {"Be", {{4.185, 3.185, 2.7841}, {3.8355, 3.0101, 2.869}}},
    {"Cr", {{4.3697, 2.9165, 1.6549}, {5.2065, 4.2313, 3.7547}}},
    {"CsI", {{2.1449, 1.7023, 1.6624}, {0, 0, 0}}},
    {"Cu", {{0.201, 0.9237, 1.1022}, {3.9133, 2.453, 2.1421}}},
    {"Cu2O", {{3.5518, 2.9499, 2.7519}, {0.1142, 0.1939, 0.6061}}},
    {"CuO", {{3.2475, 2.4478, 2.2102}, {0.5211, 0.57, 0.7222}}},
    {"CuZn", {{0.535, 0.5, 0.994}, {4.45, 2.62, 1.66}}},
    {"Hg", {{2.3989, 1.44, 0.9096}, {6.3276, 4.3719, 3.4218}}},
    {"HgTe", {{4.779, 3.2312, 2.6599}, {1.6316, 1.5808, 1.7293}}},
    {"Ir", {{3.0863, 2.0822, 1.6179}, {5.5922, 4.0671, 3.2673}}},
    {"K", {{0.064, 0.0464, 0.0382}, {2.1042, 1.3489, 0.9131}}},
    {"Li", {{0.2658, 0.1956, 0.2209}, {3.5402, 2.3111, 1.6686}}},
    {"MgO", {{2.0896, 1.6507, 1.5949}, {0, 0, 0}}},
    {"Mo", {{4.484, 3.5251, 2.7763}, {4.1114, 3.4208, 3.1506}}},
    {"Na", {{0.0603, 0.0561, 0.062}, {3.1793, 2.1125, 1.579}}},
    {"Nb", {{3.4201, 2.7901, 2.3956}, {3.4414, 2.7377, 2.5797}}},
    {"Ni", {{2.3673, 1.6634, 1.4671}, {4.4988, 3.0502, 2.3454}}},
    {"Rh", {{2.5858, 1.8602, 1.5543}, {6.7823, 4.703, 3.9761}}},
    {"Se", {{4.0583, 2.8429, 2.8209}, {0.754, 0.6384, 0.5218}}},
    {"SiC", {{3.1723, 2.526, 2.4794}, {0, 0, 0}}},
    {"Ta", {{2.0627, 2.3929, 2.6279}, {2.4084, 1.7415, 1.947}}},
    {"Te", {{7.3902, 4.4821, 2.6371}, {3.256, 3.5271, 3.2921}}},
    {"ThF4", {{1.8307, 1.4422, 1.3876}, {0, 0, 0}}},
    {"TiC", {{3.7005, 2.8374, 2.5823}, {3.2656, 2.3516, 2.1728}}},
    {"TiN", {{1.6484, 1.1505, 1.3798}, {3.3683, 1.9435, 1.1021}}},
    {"TiO2", {{3.4566, 2.8017, 2.9052}, {0.0001, 0, 0.0007}}},
    {"V", {{4.2776, 3.5129, 2.7611}, {3.4913, 2.8895, 3.1115}}},
    {"VC", {{3.6576, 2.7527, 2.5327}, {3.0683, 2.1987, 1.9632}}},
    {"VN", {{2.8656, 2.1192, 1.9401}, {3.0322, 2.0561, 1.6163}}},
    {"W", {{4.3708, 3.3002, 2.9984}, {3.5006, 2.6049, 2.2732}}},
    {"a-C", {{2.944, 2.2271, 1.9682}, {0.8875, 0.7993, 0.8153}}},
    {"d-C", {{2.7087, 2.3188, 2.2289}, {0, 0, 0}}},
  };
  // clang-format on
  const auto found = metals.find(name.substr(0, name.find("_palik")));
  return found != metals.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace raydial::io::foreign
