#include "base/rounding.hpp"
#include "compare/findings.hpp"
#include "scene/schema/settings.hpp"

namespace raydial {
namespace {

double to_tenths(double value) { return std::round(10 * value) / 10 + 0.0; }

class CameraNamer {
 public:
  CameraNamer(const Studio& studio, const CameraGuess& guess)
      : studio_(studio), guess_(guess), own_(studio.views()[0].camera), camera_(guess.viewpoint.camera) {}

  std::vector<Finding> name() {
    const bool is_turned =
        guess_.view != studio_.views().data() || (guess_.aim != Aim::given && guess_.aim != Aim::rolled);
    name_flips(studio_.is_rt() && is_vertical(own_) && !is_turned);
    name_pose();
    if (guess_.aim != Aim::skewed) name_screen();
    name_conventions();
    name_hits();
    return std::move(all_);
  }

 private:
  static constexpr auto bug = Finding::Kind::bug;
  static constexpr auto choice = Finding::Kind::choice;

  void name_screen() {
    if (guess_.is_shifted && guess_.fov == nullptr) {
      add(choice, "part_of_view", "your picture shows another part of the view, as if it were cut out or had margins",
          "If it is whole, check that u = 2 * (x + 0.5) / width - 1, and v likewise");
    } else {
      name_fov();
      name_shift();
    }
    name_aspect();
  }

  void add(Finding::Kind kind, std::string_view name, std::string words, std::string_view hint,
           std::vector<std::string> settings = {}) {
    all_.push_back({kind, std::string(name), std::move(words), std::string(hint), std::move(settings)});
  }

  /// The other handedness `turns_over` the picture of a vertical .rt camera, and mirrors any other.
  void name_flips(bool turns_over) {
    glm::bvec2 flips = guess_.own_flips();
    if (turns_over) {
      half_turn_ = flips.x;
      flips = {flips.x != flips.y, false};
    }
    if (flips.x) {
      const bool is_right = studio_.scene().world.handedness == Handedness::right;
      add(choice, "mirrored", "your picture is mirrored", "The order in cross(up, forward) decides which way is right.",
          {is_right ? "world.handedness=left" : "world.handedness=right"});
    }
    if (flips.y) {
      add(bug, "upside_down", "your picture is upside down",
          "Rows run from the top down on a screen, but from the bottom up in a BMP file: v = 1 - 2 * (y + 0.5) / "
          "height");
    }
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
    constexpr std::string_view basis =
        "ray = forward + u * right + v * up, where forward is the camera's direction in the file";
    const Camera& given = guess_.view->camera;
    if (guess_.view != studio_.views().data()) {
      std::vector<std::string> settings =
          guess_.aim == Aim::given || guess_.aim == Aim::rolled ? angle_settings() : std::vector<std::string>();
      if (!guess_.is_moved) settings.push_back("camera.position=" + exact_text(given.position, ","));
      if (guess_.fov == fov_rules().data() && given.fov != own_.fov) {
        settings.push_back(fmt::format("camera.fov={:g}", given.fov));
      }
      add(choice, "other_camera", "your picture is taken from camera " + guess_.view->name, "", settings);
    }
    if (guess_.is_moved) {
      const Vec3 place =
          rounded_like(camera_.position,
                       glm::length(camera_.position) + glm::distance(camera_.position, given.position) + 1e-6, 4) +
          0.0;
      add(choice, "camera_moved", fmt::format("your camera stands at {}", exact_text(place, ",")),
          "Perhaps it was moved before the picture was taken, or the file has changed since.",
          {"camera.position=" + exact_text(place, ",")});
    }
    const auto add_aim = [&](std::string_view name, std::string words) {
      add(bug, name, std::move(words), basis, angle_settings());
    };
    switch (guess_.aim) {
      case Aim::given:
      case Aim::rolled: break;
      case Aim::reversed: add_aim("direction_reversed", "your camera looks backwards"); break;
      case Aim::along_z: add_aim("direction_ignored", "your camera looks along +z, whatever its direction"); break;
      case Aim::against_z: add_aim("direction_ignored", "your camera looks along -z, whatever its direction"); break;
      case Aim::pitch_reversed: add_aim("pitch_reversed", "your camera tilts the wrong way"); break;
      case Aim::yaw_reversed: add_aim("yaw_reversed", "your camera turns the wrong way"); break;
      case Aim::fitted: name_turn(given, basis); break;
      case Aim::skewed:
        add(bug, "camera_skewed", "your camera's axes are not at right angles, so the view is skewed",
            "Build right and up with cross products, and turn a ray into a new vector: done in place, y and z use the "
            "new x.");
    }
    if (guess_.aim == Aim::rolled || half_turn_) {
      const double roll = shown_roll(half_turn_);
      const bool is_free = is_vertical(camera_);
      add(is_free ? choice : bug, "rolled",
          fmt::format("your picture is rolled by {:g}°", std::abs(to_tenths(roll - given.roll))),
          is_free ? "A camera that looks straight up or down may have any side at the top."
                  : "Keep the camera level: right = normalize(cross(world_up, forward)); up = cross(forward, right)",
          {fmt::format("camera.roll={:g}", roll)});
    }
  }

  void name_turn(const Camera& given, std::string_view basis) {
    const World& world = studio_.scene().world;
    const double cosine = glm::dot(Projector(given, world, {1, 1}).forward, Projector(camera_, world, {1, 1}).forward);
    const double angle = to_tenths(glm::degrees(std::acos(std::clamp(cosine, -1.0, 1.0))));
    const double roll = std::abs(to_tenths(camera_.roll - given.roll));
    add(guess_.is_moved ? choice : bug, "camera_turned",
        fmt::format("your camera looks {:g}° away from its direction{}", angle,
                    roll >= 1 ? fmt::format(" and is rolled by {:g}°", roll) : ""),
        guess_.is_moved ? "" : fmt::format("Unless it was turned before the picture was taken, check that {}", basis),
        angle_settings());
  }

  void name_fov() {
    const std::string_view axis = camera_.fov_axis == FovAxis::horizontal ? "horizontal" : "vertical";
    if (camera_.fov_axis != guess_.view->camera.fov_axis) {
      add(choice, "fov_axis", fmt::format("your field of view is the {} one", axis),
          studio_.is_rt()
              ? "The subject says horizontal: half_width = tan(fov / 2); half_height = half_width * height / width"
              : "",
          {fmt::format("camera.fov_axis={}", axis)});
    }
    std::vector settings{fmt::format("camera.fov={:g}", std::max(std::round(100 * camera_.fov) / 100, 0.01))};
    // A negative tangent flips the picture both ways.
    const bool turns_over = guess_.own_flips() != guess_.viewpoint.flips;
    if (turns_over) settings.push_back(fmt::format("camera.roll={:g}", shown_roll(!half_turn_)));
    if (guess_.fov == nullptr) {
      add(bug, "fov_differs",
          fmt::format("your {} field of view is {:g}° where the scene asks for {:g}°", axis, to_tenths(camera_.fov),
                      guess_.view->camera.fov),
          "With the screen at a distance of 1 along a unit direction, half_width = tan(fov / 2 * M_PI / 180)",
          settings);
    } else if (!guess_.fov->name.empty()) {
      add(bug, guess_.fov->name,
          fmt::format("{} (it comes to {:g}°{})", guess_.fov->words, to_tenths(camera_.fov),
                      turns_over ? ", and the picture is turned over" : ""),
          guess_.fov->hint, settings);
    }
  }

  void name_aspect() {
    constexpr std::string_view hint =
        "half_height = half_width * height / width, in floating point: as integers, 800 / 600 is 1";
    const Viewpoint& viewpoint = guess_.viewpoint;
    const double wider = camera_.fov_axis == FovAxis::horizontal ? viewpoint.stretch : 1 / viewpoint.stretch;
    const std::string effect =
        fmt::format("things are {:.0f}% too {}", 100 * (std::max(wider, 1 / wider) - 1), wider > 1 ? "wide" : "tall");
    switch (guess_.aspect) {
      case Aspect::right: break;
      case Aspect::missing:
        add(bug, "aspect_ratio_missing", "you leave out the aspect ratio, so " + effect, hint);
        break;
      case Aspect::inverted:
        add(bug, "aspect_ratio_inverted", "your aspect ratio is upside down, so " + effect, hint);
        break;
      case Aspect::fitted: add(bug, "aspect_ratio_differs", "your aspect ratio is off, so " + effect, hint);
    }
  }

  void name_shift() {
    if (!guess_.is_shifted) return;
    const glm::ivec2 shift = glm::round(guess_.viewpoint.shift);
    add(bug, "off_centre", fmt::format("your view's middle is off the picture's by {},{} pixels", shift.x, shift.y),
        "Unless the picture was cut from a larger one, check that u = 2 * (x + 0.5) / width - 1, and v likewise");
  }

  void name_conventions() {
    const RtSettings& own = studio_.readings()[0].rt;
    const RtSettings& rt = guess_.reading->rt;
    const auto add_rule = [&](Finding::Kind kind, std::string_view key, std::string words, std::string_view hint = "") {
      add(kind, key, std::move(words), hint, {setting_for("rt", key, rt)});
    };
    if (rt.size == SizeMeaning::radius && own.size != rt.size) {
      add_rule(bug, "size", "you take diameters for radii", "radius = diameter / 2");
    }
    if (rt.size == SizeMeaning::diameter && own.size != rt.size) {
      add_rule(choice, "size", "you take sizes as diameters");
    }
    if (rt.cylinder_anchor != own.cylinder_anchor) {
      add_rule(choice, "cylinder_anchor",
               rt.cylinder_anchor == CylinderAnchor::base ? "your cylinders start at their base"
                                                          : "your cylinders are centred on their position");
    }
    if (rt.cone_anchor != own.cone_anchor) {
      add_rule(choice, "cone_anchor",
               rt.cone_anchor == ConeAnchor::center ? "your cones are centred on their position"
               : rt.cone_anchor == ConeAnchor::base ? "your cones start at their base"
                                                    : "your cones start at their apex");
    }
    if (rt.caps != own.caps) {
      add_rule(choice, "caps",
               fmt::format("your {} have {}", studio_.has_shape({Shape::cylinder}) ? "cylinders" : "cones",
                           rt.caps == true ? "caps" : "no caps"));
    }
  }

  void name_hits() {
    constexpr std::string_view roots =
        "Take the smaller root, t = (-b - sqrt(discriminant)) / (2 * a), and the larger only if that is negative";
    switch (guess_.hits) {
      case Hits::nearest: break;
      case Hits::far_root: add(bug, "far_root", "you draw the far side of your spheres", roots); break;
      case Hits::near_root: add(bug, "near_root_only", "your spheres cannot be seen from inside", roots); break;
      case Hits::plane_fronts:
      case Hits::plane_backs:
        add(bug, "plane_seen_from_one_side", "your planes can be seen from one side only",
            "if (fabs(dot(normal, ray)) > EPSILON), with the fabs");
    }
  }

  const Studio& studio_;
  const CameraGuess& guess_;
  const Camera& own_;
  const Camera& camera_;
  bool half_turn_ = false;
  std::vector<Finding> all_;
};

}  // namespace

std::vector<Finding> camera_findings(const Studio& studio, const CameraGuess& guess) {
  return CameraNamer(studio, guess).name();
}

}  // namespace raydial
