#include "compare/camera/camera_guess.hpp"

#include "compare/camera/framing.hpp"
#include "compare/pixels/edges.hpp"

namespace raydial::compare {
namespace {

// How far the view's middle may lie off the picture's with no cause named, in pixels: along an axis, and in all.
constexpr double free_shift = 1.5, longest_free_shift = 2.2;
constexpr double narrowest_fov = 10, widest_fov = 175, most_stretch = 4;
constexpr double penalty_per_shift = 0.25;  ///< Of a cut, for a shift by a whole side: few cuts are lopsided.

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

std::optional<Cause> nth_cause(auto value, std::initializer_list<Cause> causes) {
  const auto index = static_cast<std::size_t>(value);
  return index == 0 ? std::nullopt : std::optional(std::data(causes)[index - 1]);
}

}  // namespace

std::optional<Cause> cause_of(Aspect aspect) {
  return nth_cause(aspect, {Cause::aspect_missing, Cause::aspect_inverted, Cause::aspect_differs});
}

std::optional<Cause> cause_of(Aim aim) {
  using enum Cause;
  return nth_cause(
      aim, {looks_backwards, looks_along_z, looks_against_z, pitch_reversed, yaw_reversed, rolled, turned, skewed});
}

std::optional<Cause> cause_of(HitRule hit_rule) {
  return nth_cause(hit_rule, {Cause::far_root, Cause::near_root, Cause::one_sided_planes, Cause::one_sided_planes});
}

bool is_centred(const Viewpoint& viewpoint) {
  return glm::length(viewpoint.shift) <= longest_free_shift * pixel_scale(viewpoint.crop.size);
}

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
  if (!is_shifted && !is_centred(viewpoint)) viewpoint.shift = Vec2(0);
}

std::vector<Unknown> CameraGuess::unknowns(double depth) {
  // Each step moves what is seen by about a thousandth of the picture.
  constexpr double share = 0.001;
  Camera& camera = viewpoint.camera;
  const Size size = viewpoint.crop.size;
  const double slack = is_shifted ? std::max(size.width, size.height) / 2.0 : free_shift * pixel_scale(size);
  std::vector<Unknown> all{{&viewpoint.shift.x, share * size.width, -slack, slack},
                           {&viewpoint.shift.y, share * size.width, -slack, slack}};
  if (fov == nullptr) {
    all.push_back({&camera.fov, glm::degrees(3 * share * std::sin(glm::radians(camera.fov))),
                   std::min(narrowest_fov, view->camera.fov), widest_fov});
  }
  if (aspect == Aspect::fitted) {
    all.push_back({&viewpoint.stretch, 3 * share * viewpoint.stretch, 1 / most_stretch, most_stretch});
  }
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

double CameraGuess::penalty(const SearchContext& context) const {
  using enum Cause;
  const io::RtSettings& own = context.readings()[0].rt;
  const io::RtSettings& rt = reading->rt;
  const auto of = [](std::optional<Cause> cause, bool holds = true) {
    return cause && holds ? hypothesis(*cause).penalty : 0;
  };
  const Cause fitted_fov = lacks_fov(*this) ? fov_not_given : fov_differs;
  const double of_cut = of(part_of_view) + penalty_per_shift * glm::length(viewpoint.shift / sides_of(viewpoint.crop));
  const double of_frame =
      is_cut(*this) ? of_cut : of(fov != nullptr ? fov->cause : fitted_fov) + of(off_centre, is_shifted);
  return of_frame + of(cause_of(aspect)) + of(cause_of(aim)) + of(camera_moved, is_moved) +
         of(other_camera, view != context.views().data()) + of(mirrored, own_flips().x) +
         of(upside_down, own_flips().y) + of(fov_axis, viewpoint.camera.fov_axis != view->camera.fov_axis) +
         of(rt.size == io::SizeMeaning::radius ? sizes_are_radii : sizes_are_diameters, rt.size != own.size) +
         of(cylinder_anchor, rt.cylinder_anchor != own.cylinder_anchor) +
         of(cone_anchor, rt.cone_anchor != own.cone_anchor) + of(caps, rt.caps != own.caps) + of(cause_of(hit_rule));
}

double CameraGuess::freedom(const SearchContext& context) const {
  constexpr double of_a_cut = 0.08;
  return penalty(context) + (is_shifted && is_cut(*this) ? of_a_cut : 0);
}

CameraGuess plain_guess(const SearchContext& context, const Region& crop) {
  return {{context.readings().data(), {crop, context.views()[0].camera}}, context.views().data()};
}

}  // namespace raydial::compare
