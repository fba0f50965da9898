#include "base/rounding.hpp"
#include "compare/camera/framing.hpp"
#include "scene/schema/settings.hpp"

namespace raydial::compare {
namespace {

double to_tenths(double value) { return std::round(10 * value) / 10 + 0.0; }

void put_in_doubt(Finding& finding) {
  if (finding.kind == Finding::Kind::bug) finding.kind = Finding::Kind::doubt;
}

class CameraNamer {
 public:
  CameraNamer(const SearchContext& context, const CameraGuess& guess)
      : context_(context), guess_(guess), own_(context.views()[0].camera), camera_(guess.viewpoint.camera) {}

  std::vector<Finding> name() {
    const bool is_turned =
        guess_.view != context_.views().data() || (guess_.aim != Aim::given && guess_.aim != Aim::rolled);
    name_flips(context_.is_rt() && io::is_vertical(own_) && !is_turned);
    // Shading settles flips and hits too, but the rest hangs on the outlines.
    const std::size_t flips = all_.size();
    name_pose();
    if (guess_.aim != Aim::skewed) name_screen();
    name_conventions();
    if (guess_.is_unsure) std::ranges::for_each(std::span(all_).subspan(flips), put_in_doubt);
    if (const auto cause = cause_of(guess_.hit_rule)) add(*cause);
    return std::move(all_);
  }

 private:
  void name_screen() {
    name_fov_axis();
    if (is_cut(guess_)) {
      add(Cause::part_of_view);
    } else if (guess_.is_shifted && guess_.fov == nullptr) {
      add(Cause::other_frame);
    } else {
      name_fov();
      const glm::ivec2 shift = glm::round(guess_.viewpoint.shift);
      if (guess_.is_shifted) add(Cause::off_centre, {}, shift.x, shift.y);
    }
    name_aspect();
  }

  Finding& add(Cause cause, std::vector<std::string> settings = {}, const auto&... fitted) {
    return all_.emplace_back(finding_of(cause, std::move(settings), fitted...));
  }

  /// The other handedness `turns_over` the picture of a vertical .rt camera, and mirrors any other.
  void name_flips(bool turns_over) {
    glm::bvec2 flips = guess_.own_flips();
    if (turns_over) {
      half_turn_ = flips.x;
      flips = {flips.x != flips.y, false};
    }
    const bool is_right = context_.scene().world.handedness == Handedness::right;
    if (flips.x) add(Cause::mirrored, {is_right ? "world.handedness=left" : "world.handedness=right"});
    if (flips.y) add(Cause::upside_down);
  }

  [[nodiscard]] double shown_roll(bool with_half_turn) const {
    return to_tenths(std::remainder(camera_.roll + (with_half_turn ? 180 : 0), 360));
  }

  [[nodiscard]] std::vector<std::string> angle_settings() const {
    std::vector<std::string> settings{fmt::format("camera.yaw={:g}", std::round(100 * camera_.yaw) / 100 + 0.0),
                                      fmt::format("camera.pitch={:g}", std::round(100 * camera_.pitch) / 100 + 0.0)};
    if (guess_.aim != Aim::rolled && to_tenths(camera_.roll) != own_.roll) {
      settings.push_back(fmt::format("camera.roll={:g}", to_tenths(camera_.roll)));
    }
    return settings;
  }

  void name_pose() {
    const Camera& given = guess_.view->camera;
    if (guess_.view != context_.views().data()) {
      std::vector<std::string> settings =
          guess_.aim == Aim::given || guess_.aim == Aim::rolled ? angle_settings() : std::vector<std::string>();
      if (!guess_.is_moved) settings.push_back("camera.position=" + exact_text(given.position, ","));
      if (guess_.fov == fov_rules().data() && given.fov != own_.fov) {
        settings.push_back(fmt::format("camera.fov={:g}", given.fov));
      }
      add(Cause::other_camera, settings, guess_.view->name);
    }
    if (guess_.is_moved) {
      const Vec3 place =
          rounded_like(camera_.position,
                       glm::length(camera_.position) + glm::distance(camera_.position, given.position) + 1e-6, 4) +
          0.0;
      add(Cause::camera_moved, {"camera.position=" + exact_text(place, ",")}, exact_text(place, ","));
    }
    if (guess_.aim > Aim::given && guess_.aim < Aim::rolled) add(cause_of(guess_.aim).value(), angle_settings());
    if (guess_.aim == Aim::fitted) name_turn(given);
    if (guess_.aim == Aim::skewed) name_skew();
    if (guess_.aim == Aim::rolled || half_turn_) {
      const double roll = shown_roll(half_turn_);
      add(io::is_vertical(camera_) ? Cause::rolled_while_vertical : Cause::rolled,
          {fmt::format("camera.roll={:g}", roll)}, std::abs(to_tenths(roll - given.roll)));
    }
  }

  /// With little skew, its many numbers may stand for a camera that was turned and a picture that was cut.
  void name_skew() {
    constexpr double plain_skew = 0.05;
    Finding& finding = add(Cause::skewed);
    if (std::abs(guess_.viewpoint.skew) < plain_skew) put_in_doubt(finding);
  }

  void name_turn(const Camera& given) {
    const World& world = context_.scene().world;
    const double cosine = glm::dot(Projector(given, world, {1, 1}).forward, Projector(camera_, world, {1, 1}).forward);
    const double angle = to_tenths(glm::degrees(std::acos(std::clamp(cosine, -1.0, 1.0))));
    const double roll = std::abs(to_tenths(camera_.roll - given.roll));
    add(guess_.is_moved ? Cause::turned_and_moved : Cause::turned, angle_settings(), angle,
        roll >= 1 ? fmt::format(" and is rolled by {:g}°", roll) : "");
  }

  [[nodiscard]] std::string_view axis() const {
    return camera_.fov_axis == FovAxis::horizontal ? "horizontal" : "vertical";
  }

  void name_fov_axis() {
    if (camera_.fov_axis == guess_.view->camera.fov_axis) return;
    Finding& finding = add(Cause::fov_axis, {fmt::format("camera.fov_axis={}", axis())}, axis());
    if (!context_.is_rt()) finding.hint.clear();
  }

  void name_fov() {
    std::vector settings{fmt::format("camera.fov={:g}", std::max(std::round(100 * camera_.fov) / 100, 0.01))};
    // A negative tangent flips the picture both ways.
    const bool turns_over = guess_.own_flips() != guess_.viewpoint.flips;
    if (turns_over) settings.push_back(fmt::format("camera.roll={:g}", shown_roll(!half_turn_)));
    if (guess_.fov == nullptr) {
      add(lacks_fov(guess_) ? Cause::fov_not_given : Cause::fov_differs, settings, axis(), to_tenths(camera_.fov),
          guess_.view->camera.fov);
    } else if (!guess_.fov->name.empty()) {
      add(guess_.fov->cause, settings).words += fmt::format(" (it comes to {:g}°{})", to_tenths(camera_.fov),
                                                            turns_over ? ", and the picture is turned over" : "");
      if ((!turns_over && has_nearly_own_fov(guess_)) || has_twin_rule(guess_)) put_in_doubt(all_.back());
    }
  }

  void name_aspect() {
    const Viewpoint& viewpoint = guess_.viewpoint;
    const double wider = camera_.fov_axis == FovAxis::horizontal ? viewpoint.stretch : 1 / viewpoint.stretch;
    if (const auto cause = cause_of(guess_.aspect)) {
      add(*cause, {}, 100 * (std::max(wider, 1 / wider) - 1), wider > 1 ? "wide" : "tall");
    }
  }

  void name_conventions() {
    const io::RtSettings& own = context_.readings()[0].rt;
    const io::RtSettings& rt = guess_.reading->rt;
    const auto add_rule = [&](Cause cause, const auto&... fitted) {
      add(cause, {schema::setting_for("rt", hypothesis(cause).name, rt)}, fitted...);
    };
    constexpr std::string_view centred = "are centred on their position", from_base = "start at their base";
    if (rt.size != own.size) {
      add_rule(rt.size == io::SizeMeaning::radius ? Cause::sizes_are_radii : Cause::sizes_are_diameters);
    }
    if (rt.cylinder_anchor != own.cylinder_anchor) {
      add_rule(Cause::cylinder_anchor, rt.cylinder_anchor == io::CylinderAnchor::base ? from_base : centred);
    }
    if (rt.cone_anchor != own.cone_anchor) {
      add_rule(Cause::cone_anchor, rt.cone_anchor == io::ConeAnchor::center ? centred
                                   : rt.cone_anchor == io::ConeAnchor::base ? from_base
                                                                            : "start at their apex");
    }
    if (rt.caps != own.caps) {
      add_rule(Cause::caps, context_.has_shape({Shape::cylinder}) ? "cylinders" : "cones",
               rt.caps == true ? "caps" : "no caps");
    }
  }

  const SearchContext& context_;
  const CameraGuess& guess_;
  const Camera& own_;
  const Camera& camera_;
  bool half_turn_ = false;
  std::vector<Finding> all_;
};

}  // namespace

std::vector<Finding> camera_findings(const SearchContext& context, const CameraGuess& guess) {
  return CameraNamer(context, guess).name();
}

}  // namespace raydial::compare
