#include "animation/tracks.hpp"

#include <algorithm>

#include "scene/transform.hpp"

namespace raydial::animation {

void sample_track(const Track& track, double time, std::span<double> value) {
  const std::vector<float>& times = *track.times;
  const bool is_cubic = track.interpolation == Track::Interpolation::cubic;
  const auto key = [&](std::size_t index) {
    return &(*track.values)[(is_cubic ? 3 * index + 1 : index) * value.size()];
  };
  // As a float, so that 0.1 is not just short of the key at 0.1.
  const std::size_t next = std::ranges::upper_bound(times, static_cast<float>(time)) - times.begin();
  const std::size_t last = std::max<std::size_t>(next, 1) - 1;
  const float* from = key(last);
  if (next == 0 || next == times.size() || track.interpolation == Track::Interpolation::step) {
    std::copy_n(from, value.size(), value.begin());
    return;
  }
  const float* to = key(next);
  const double span = static_cast<double>(times[next]) - times[last];
  const double t = std::clamp((time - times[last]) / span, 0.0, 1.0);
  if (is_cubic) {
    const float* slope_out = from + value.size();
    const float* slope_in = to - value.size();
    for (std::size_t i = 0; i < value.size(); ++i) {
      value[i] = glm::mix<double>(from[i], to[i], t * t * (3 - 2 * t)) +
                 span * t * (1 - t) * ((1 - t) * slope_out[i] - t * slope_in[i]);
    }
  } else if (track.target == Track::Target::rotation) {
    const auto turn = [](const float* q) { return glm::normalize(Quat(q[3], q[0], q[1], q[2])); };
    const Quat q = glm::slerp(turn(from), turn(to), t);  // The short way round.
    std::ranges::copy(std::array{q.x, q.y, q.z, q.w}, value.begin());
  } else {
    for (std::size_t i = 0; i < value.size(); ++i) value[i] = glm::mix<double>(from[i], to[i], t);
  }
}

}  // namespace raydial::animation
