// miniRT's .rt format, as docs/minirt.md describes it.
#pragma once

#include <functional>

#include "io/report.hpp"
#include "scene/schema/property.hpp"

namespace raydial::io {

enum class CylinderAnchor { center, base };
enum class ConeAnchor { apex, base, center };
enum class SizeMeaning { diameter, radius };

/// The `rt.*` settings: the points on which miniRT's authors disagree.
struct RtSettings {
  CylinderAnchor cylinder_anchor = CylinderAnchor::center;
  std::optional<bool> caps;  ///< Empty: true unless the file has an R line.
  SizeMeaning size = SizeMeaning::diameter;
  ConeAnchor cone_anchor = ConeAnchor::apex;
  std::optional<Handedness> handedness;  ///< Set by `world.handedness`. Empty: by the first camera.
  std::string extras;                    ///< What the bare numbers after a colour mean, as in "specular,shininess".
  bool operator==(const RtSettings&) const = default;
};

/// An R line that asks for more is scaled down.
constexpr Size rt_largest_screen{7680, 4320};

/// What every .rt scene starts from.
Scene rt_defaults();

/// The format does not say, and each student's program keeps to one: most often the one that puts +x on the right in
/// its author's scenes. Either fixed choice would mirror half of all files.
Handedness rt_handedness(const Vec3& camera_direction);

/// Says which handedness was guessed, if the first camera looks so far from the z axis that the guess is a toss-up.
std::optional<Diagnostic> rt_handedness_note(const Scene& scene);

/// A direction that points straight up or down does not say which side of the picture is its top. Such a camera gets
/// the yaw that puts +x on its right, so the other handedness turns its picture over, and does not mirror it.
inline bool is_vertical(const Camera& camera) { return std::abs(camera.pitch) == 90; }
constexpr double rt_vertical_yaw(Handedness handedness) { return handedness == Handedness::left ? 180 : 0; }

/// The rotation that carries Y onto `axis` and keeps X level.
EulerAngles rt_rotation(const Vec3& axis);

/// Makes the objects of a scene that was read with one choice of settings what they would be with another.
/// `extras` counts only while the file is read.
void reinterpret_rt(Scene& scene, const RtSettings& from, const RtSettings& to);

/// Errors go to the report, and the scene then lacks those lines. Pictures are looked for from the report's file.
Scene read_rt(std::string_view text, const RtSettings& settings, Report& report,
              const std::function<void(double)>& progress = {});

/// Warns of each thing that the format cannot hold.
std::string write_rt(const Scene& scene, Report& report);

}  // namespace raydial::io
