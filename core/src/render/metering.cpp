#include "render/metering.hpp"

namespace raydial::render {
namespace {

struct MeterReading {
  double stops;
  double weight;
};

/// The mean of the readings between two shares of their whole weight. Unlike a percentile it never jumps, so the
/// exposure of a moving picture does not flicker.
double stops_between(std::span<const MeterReading> sorted, double whole, double from, double to) {
  double sum = 0;
  double passed = 0;
  for (const MeterReading& reading : sorted) {
    const double start = std::clamp(passed / whole, from, to);
    passed += reading.weight;
    sum += reading.stops * (std::clamp(passed / whole, from, to) - start);
  }
  return sum / (to - from);
}

/// The subject is most likely in the middle. `place` runs from 0 to 1 across the picture and down it.
double attention_at(const Vec2& place) {
  constexpr double at_rim = 0.15;
  constexpr double reach = 0.3;
  return at_rim + std::exp(-glm::dot(place - 0.5, place - 0.5) / (reach * reach));
}

}  // namespace

float metered_gain(const LightPyramid& pyramid) {
  constexpr std::size_t most_cells = 2000;  // So large that a grainy picture reads as a clean one does.
  constexpr double middle_grey = 0.2;
  constexpr double bright_part = 0.7;
  constexpr double high_key_stops = 2;
  constexpr double least_range = 0.5;
  constexpr float darkest_share = 1.0F / 256;  // Of the mean. What is darker is a black background.
  const LightCells& cells =
      *std::ranges::find_if(pyramid, [](const LightCells& level) { return level.pixels.size() <= most_cells; });
  const auto luminance = [](const glm::vec4& cell) {
    return glm::dot(mean_light(cell), glm::vec4(0.2126F, 0.7152F, 0.0722F, 0));
  };
  const float darkest = darkest_share * luminance(pyramid.back().pixels.front());
  std::vector<MeterReading> readings;
  double whole = 0;
  for (int y = 0; y < cells.size.height; ++y) {
    for (int x = 0; x < cells.size.width; ++x) {
      const glm::vec4& cell = cells.at(x, y);
      if (!(luminance(cell) > darkest)) continue;
      const Vec2 place = (Vec2(x, y) + 0.5) / Vec2(cells.size.width, cells.size.height);
      readings.push_back({std::log2(luminance(cell)), cell.w * attention_at(place)});
      whole += readings.back().weight;
    }
  }
  if (readings.empty()) return 1;
  std::ranges::sort(readings, {}, &MeterReading::stops);
  const double low = stops_between(readings, whole, 0, 0.05);
  const double typical = stops_between(readings, whole, 0.3, 0.8);
  const double high = stops_between(readings, whole, 0.95, 1);
  const double key = std::max(0.0, (2 * typical - low - high) / (high - low + least_range));
  const double stops = std::log2(middle_grey) + high_key_stops * key - typical;
  // A large bright part may be a subject before a dark wall, or a window, so it is met half way.
  const double burnt_stops = std::max(0.0, stops + stops_between(readings, whole, 0.85, 0.95) - std::log2(bright_part));
  return static_cast<float>(std::exp2(std::clamp(stops - burnt_stops / 2, -60.0, 60.0)));
}

}  // namespace raydial::render
