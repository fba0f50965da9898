#include "compare/camera_guess.hpp"

#include "compare/edges.hpp"

namespace raydial {
namespace {

constexpr std::string_view right_span = "half_width = tan(fov / 2 * M_PI / 180)";
constexpr std::string_view right_basis = "right = normalize(cross(world_up, forward))";

// clang-format off
constexpr std::array<FovRule, 12> all_fov_rules{{
  {[](double fov, double /*pitch*/) { return std::tan(fov / 2); }, 0},
  {[](double fov, double /*pitch*/) { return std::tan(fov); }, 0.02,
   "fov_not_halved", "your field of view is not halved before the tangent", right_span},
  {[](double fov, double /*pitch*/) { return std::tan(glm::degrees(fov) / 2); }, 0.03,
   "fov_in_degrees", "your field of view goes into tan in degrees, which it takes as radians", right_span},
  {[](double fov, double /*pitch*/) { return std::tan(glm::degrees(fov)); }, 0.04,
   "fov_in_degrees", "your field of view goes into tan in degrees, which it takes as radians, and is not halved", right_span},
  {[](double fov, double /*pitch*/) { return std::tan(fov / 2) / 2; }, 0.03,
   "screen_halved", "your screen is half as wide as the field of view asks", "width = 2 * tan(fov / 2 * M_PI / 180)"},
  {[](double fov, double /*pitch*/) { return std::tan(fov / 2) * 2; }, 0.035,
   "screen_doubled", "your screen is twice as wide as the field of view asks", right_span},
  {[](double fov, double /*pitch*/) { return fov / 2; }, 0.04,
   "fov_without_tangent", "you use half the field of view itself in place of its tangent", right_span},
  {[](double fov, double /*pitch*/) { return std::atan(fov / 2); }, 0.045,
   "fov_without_tangent", "your field of view goes through atan in place of tan", right_span},
  {[](double /*fov*/, double /*pitch*/) { return 1.0; }, 0.04,
   "fov_ignored", "your screen is 2 wide at a distance of 1, whatever the field of view", right_span},
  {[](double /*fov*/, double /*pitch*/) { return 0.5; }, 0.04,
   "fov_ignored", "your screen is 1 wide at a distance of 1, whatever the field of view", right_span},
  {[](double fov, double pitch) { return std::tan(fov / 2) * std::cos(pitch); }, 0.025,
   "camera_axes_not_normalised", "your view narrows as the camera tilts, since its right and up are not normalised", right_basis},
  {[](double fov, double pitch) { return std::tan(fov / 2) / std::cos(pitch); }, 0.025,
   "camera_axes_not_normalised", "your view widens as the camera tilts, since its right and up are not normalised", right_basis},
}};
// clang-format on

double half_span_of(const CameraGuess& guess) {
  return guess.fov->half_span(glm::radians(guess.view->camera.fov), glm::radians(guess.view->camera.pitch));
}

void follow_aim(Aim aim, const Camera& given, Camera& camera) {
  if (aim >= Aim::fitted) return;
  camera.yaw = given.yaw;
  camera.pitch = given.pitch;
  if (aim != Aim::rolled) camera.roll = given.roll;
  if (aim == Aim::reversed) camera.yaw = std::remainder(given.yaw + 180, 360);
  if (aim == Aim::yaw_reversed) camera.yaw = -given.yaw;
  if (aim == Aim::reversed || aim == Aim::pitch_reversed) camera.pitch = -given.pitch;
  if (aim == Aim::along_z || aim == Aim::against_z) {
    camera.yaw = aim == Aim::along_z ? 180 : 0;
    camera.pitch = 0;
  }
}

}  // namespace

std::span<const FovRule> fov_rules() { return all_fov_rules; }

void CameraGuess::follow_rules() {
  Camera& camera = viewpoint.camera;
  follow_aim(aim, view->camera, camera);
  if (aim != Aim::skewed) viewpoint.skew = 0;
  if (!is_moved) camera.position = view->camera.position;
  if (fov != nullptr) camera.fov = fov_with_half_tangent(half_span_of(*this));
  const auto [width, height] = viewpoint.crop.size;
  const double ratio = camera.fov_axis == FovAxis::horizontal ? 1.0 * width / height : 1.0 * height / width;
  if (aspect != Aspect::fitted) {
    viewpoint.stretch = aspect == Aspect::right ? 1 : aspect == Aspect::missing ? ratio : ratio * ratio;
  }
  if (!is_shifted && glm::length(viewpoint.shift) > 2.2 * grain_of(viewpoint.crop.size)) viewpoint.shift = Vec2(0);
}

std::vector<Unknown> CameraGuess::unknowns(double depth) {
  // Each step moves what is seen by about a thousandth of the picture.
  constexpr double share = 0.001;
  Camera& camera = viewpoint.camera;
  const Size size = viewpoint.crop.size;
  const double slack = is_shifted ? std::max(size.width, size.height) / 2.0 : 1.5 * grain_of(size);
  std::vector<Unknown> all{{&viewpoint.shift.x, share * size.width, -slack, slack},
                           {&viewpoint.shift.y, share * size.width, -slack, slack}};
  if (fov == nullptr) {
    all.push_back({&camera.fov, glm::degrees(3 * share * std::sin(glm::radians(camera.fov))),
                   std::min(10.0, view->camera.fov), 175});
  }
  if (aspect == Aspect::fitted) all.push_back({&viewpoint.stretch, 3 * share * viewpoint.stretch, 0.25, 4});
  if (aim >= Aim::rolled) all.push_back({&camera.roll, glm::degrees(3 * share)});
  if (aim == Aim::skewed) all.push_back({&viewpoint.skew, 3 * share, -1, 1});
  if (aim >= Aim::fitted) {
    all.push_back({&camera.yaw, share * camera.fov});
    all.push_back({&camera.pitch, share * camera.fov, -90, 90});
  }
  for (int axis = 0; axis < 3 && is_moved; ++axis) all.push_back({&camera.position[axis], 1.5 * share * depth});
  return all;
}

glm::bvec2 CameraGuess::own_flips() const {
  return glm::notEqual(viewpoint.flips, glm::bvec2(fov != nullptr && half_span_of(*this) < 0));
}

double CameraGuess::price(const Studio& studio) const {
  constexpr std::array aspect_prices{0.0, 0.02, 0.04, 0.07};
  constexpr std::array aim_prices{0.0, 0.05, 0.05, 0.05, 0.05, 0.05, 0.08, 0.16, 0.18};
  const RtSettings& own = studio.readings()[0].rt;
  const RtSettings& rt = reading->rt;
  const auto only_if = [](bool holds, double price) { return holds ? price : 0; };
  return (fov != nullptr ? fov->price : 0.06) + aspect_prices.at(static_cast<std::size_t>(aspect)) +
         aim_prices.at(static_cast<std::size_t>(aim)) + only_if(is_shifted, 0.12) + only_if(is_moved, 0.2) +
         only_if(view != studio.views().data(), 0.02) + only_if(own_flips().x, 0.003) + only_if(own_flips().y, 0.006) +
         only_if(viewpoint.camera.fov_axis != view->camera.fov_axis, 0.008) + only_if(rt.size != own.size, 0.015) +
         only_if(rt.cylinder_anchor != own.cylinder_anchor, 0.008) + only_if(rt.cone_anchor != own.cone_anchor, 0.008) +
         only_if(rt.caps != own.caps, 0.005) + only_if(hits != Hits::nearest, 0.03);
}

CameraGuess plain_guess(const Studio& studio, const Region& crop) {
  return {{studio.readings().data(), {crop, studio.views()[0].camera}}, studio.views().data()};
}

}  // namespace raydial
