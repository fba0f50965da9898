// Euler angles as a gimbal, and three ways to blend two orientations.
#include "lessons/chalk.hpp"
#include "lessons/lesson.hpp"
#include "lessons/maths/questions.hpp"
#include "lessons/maths/turning.hpp"
#include "lessons/maths/wording.hpp"
#include "lessons/props.hpp"
#include "lessons/syllabus.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui::lessons {
namespace {

class RotationsLesson final : public Lesson {
 public:
  [[nodiscard]] std::span<const Page> pages() const override {
    static constexpr std::array all{
        Page{"Gimbal lock",
             "Euler angles are three rings, each hung in the one before. At a pitch of 90°, the roll's axis falls on "
             "the yaw's. Two sliders then do the same, and one way to turn is lost.",
             "Pitch to 90°, and then try yaw and roll."},
        Page{"Lerp and slerp",
             "All three planes go between the same two poses. A lerp of the angles wanders. A lerp of the quaternions "
             "takes the shortest arc, but hurries in the middle. Slerp takes it at an even speed.",
             "Scrub t, and watch the dots."}};
    return all;
  }

  [[nodiscard]] Viewpoint viewpoint() const override {
    return page == gimbal ? looking({7.5, 4.2, 8.5}, {0, -0.1, 0}) : looking({0, 8, -16}, {0, 0.5, 0}, 30);
  }

  [[nodiscard]] std::shared_ptr<const Scene> scene() const override {
    Scene scene = empty_set(page == gimbal ? -3 : -1.9);
    if (page == gimbal) {
      add_gimbal(scene);
    } else {
      for (const Flyer& flyer : flyers) {
        add_aeroplane(scene, flyer.center, blended(flyer.blend, from_, to_, t_), flyer_size, paint_of(flyer.color));
      }
    }
    return std::make_shared<Scene>(std::move(scene));
  }

  void draw(Stage& stage) override {
    if (page == gimbal) return draw_gimbal(stage.canvas());
    for (const Flyer& flyer : flyers) draw_trail(stage.canvas(), flyer);
    draw_speeds(stage);
  }

  void draw_board() override { page == gimbal ? edit_gimbal() : edit_blend(); }

  Quiz ask(Dice& dice) override {
    if (page == gimbal) return gimbal_question(dice, [this](const EulerAngles& angles) { angles_ = angles; });
    return slerp_question(dice, [this](const EulerAngles& from, const EulerAngles& to, double t) {
      from_ = from;
      to_ = to;
      t_ = t;
    });
  }

 private:
  enum : int { gimbal, blends };

  struct Ring {
    const char* name;
    ImU32 color;
    double radius;
    int normal;  ///< The axis of its frame that it goes round.
  };

  struct Flyer {
    const char* name;
    Blend blend;
    ImU32 color;
    Vec3 center;
  };

  static constexpr std::array rings{Ring{"yaw", colors::axes[1], 2.3, 2}, Ring{"pitch", colors::axes[0], 1.95, 1},
                                    Ring{"roll", colors::axes[2], 1.6, 0}};
  static constexpr std::array flyers{Flyer{"Lerp of angles", Blend::angles, inks::orange, {3.9, 0, 0}},
                                     Flyer{"Lerp of quaternions", Blend::lerp, inks::violet, {0, 0, 0}},
                                     Flyer{"Slerp", Blend::slerp, inks::cyan, {-3.9, 0, 0}}};
  static constexpr double flyer_size = 1.4;
  static constexpr double locked_within = 0.5;  // Degrees.

  void add_gimbal(Scene& scene) const {
    const Gimbal hung(angles_);
    for (std::size_t i = 0; i < rings.size(); ++i) {
      const Ring& ring = rings.at(i);
      const Color paint = paint_of(ring.color);
      add_ring(scene, hung.frames.at(i)[ring.normal], ring.radius, paint);
      const double bearing = i == 0 ? 3 : rings.at(i - 1).radius;
      for (const Vec3& axis : {hung.axes.at(i), -hung.axes.at(i)}) {
        add_rod(scene, axis * ring.radius, axis * bearing, 0.06, paint);
        add_ball(scene, axis * ring.radius, 0.12, paint);
      }
    }
    add_rod(scene, hung.axes[2] * rings[2].radius, hung.axes[2] * -rings[2].radius, 0.025, paint_of(rings[2].color));
    add_aeroplane(scene, Vec3(0), hung.frames[2], 1.3, paint_of(inks::orange));
  }

  void draw_gimbal(const Canvas& canvas) const {
    const Gimbal hung(angles_);
    const bool is_locked = hung.freedom() < locked_within;
    for (std::size_t i = 0; i < rings.size(); ++i) {
      if (is_locked && i == 2) continue;
      const Vec3 end = hung.axes.at(i) * 3.0;
      const bool is_shared = is_locked && i == 0;
      const ImU32 color = is_shared ? colors::warning : rings.at(i).color;
      if (i > 0) canvas.dashed(hung.axes.at(i) * rings.at(i - 1).radius, end, color);
      draw_label(canvas, Vec3(0), end * 0.96, is_shared ? "yaw and roll" : rings.at(i).name, color);
    }
  }

  void edit_gimbal() {
    slider_row("Yaw", rings[0].color, angles_.yaw, -180, 180, 1);
    slider_row("Pitch", rings[1].color, angles_.pitch, -90, 90, 1);
    slider_row("Roll", rings[2].color, angles_.roll, -180, 180, 1);
    ImGui::Spacing();
    const float width = share_of_row(2);
    if (button("Pitch to 90°", width)) angles_.pitch = 90;
    ImGui::SameLine();
    if (button("Level out", width)) angles_ = {};
    ImGui::Spacing();
    const double freedom = Gimbal(angles_).freedom();
    if (freedom >= locked_within) {
      return paragraph(fmt::format("The axes of yaw and roll are {}° apart.", figure(freedom, 0)), colors::label);
    }
    paragraph(
        "Locked. Yaw and roll spin the plane about one line, so its nose can now tip only about the pitch's axis.",
        colors::warning);
  }

  /// The way that the nose goes, with a dot at each tenth of t.
  void draw_trail(const Canvas& canvas, const Flyer& flyer) const {
    constexpr int steps = 60;
    const auto nose = [&](double t) {
      return flyer.center + blended(flyer.blend, from_, to_, t) * forward_axis(Up::y) * (1.15 * flyer_size);
    };
    for (int i = 0; i <= steps; ++i) {
      const double t = 1.0 * i / steps;
      const ImU32 color = with_alpha(flyer.color, t <= t_ ? 255 : 110);
      if (i > 0) canvas.stroke(nose(t - 1.0 / steps), nose(t), color, 0.8);
      if (const auto at = canvas.place(nose(t)); at && i % (steps / 10) == 0) canvas.dot(*at, 0.16, flyer.color);
    }
    if (const auto at = canvas.place(nose(t_))) canvas.dot(*at, 0.26, colors::text);
    if (const auto at = canvas.place(flyer.center - Vec3(0, 1.9, 2.2))) canvas.tag(*at, flyer.name, flyer.color);
  }

  void draw_speeds(Stage& stage) {
    constexpr int steps = 40;
    const Canvas& canvas = stage.canvas();
    const Area plot = stage.inset({0.5, 0}, {23, 7});
    stage.plate(plot, "How fast each turns. Drag here to scrub t");
    if (const auto share = stage.pressed_in("speeds", plot)) t_ = std::round(share->x * 100) / 100;
    std::array<std::array<double, steps + 1>, flyers.size()> speeds{};
    double top = 1;
    for (std::size_t k = 0; k < flyers.size(); ++k) {
      for (int i = 0; i <= steps; ++i) {
        speeds.at(k).at(i) = turning_speed(flyers.at(k).blend, from_, to_, 1.0 * i / steps);
      }
      top = std::max(top, 1.1 * std::ranges::max(speeds.at(k)));
    }
    canvas.box({plot.corner + Vec2(0, plot.size.y - 1), {plot.size.x, 1}}, colors::raised);
    for (std::size_t k = 0; k < flyers.size(); ++k) {
      const auto at = [&](int i) {
        return plot.corner + plot.size * Vec2(1.0 * i / steps, 1 - speeds.at(k).at(i) / top);
      };
      for (int i = 0; i < steps; ++i) canvas.segment(at(i), at(i + 1), flyers.at(k).color, 1.3);
    }
    canvas.box({plot.corner + Vec2(std::floor(t_ * (plot.size.x - 2)), 0), {2, plot.size.y}}, colors::text);
  }

  static void edit_pose(const char* label, EulerAngles& pose) {
    Vec3 angles(pose.yaw, pose.pitch, pose.roll);
    const IdScope scope(label);
    row(label, "Yaw, pitch and roll, in degrees.", {}, name_lines);
    if (number_fields({&angles.x, 3}, 1) && std::isfinite(angles.x + angles.y + angles.z)) {
      angles = glm::clamp(glm::round(angles), -360.0, 360.0);
      pose = {angles.x, angles.y, angles.z};
    }
    landmarks().enter(Landmarks::Level::row, "");
  }

  void edit_blend() {
    slider_row("t", colors::text, t_, 0, 1, 0.01);
    edit_pose("From", from_);
    edit_pose("To", to_);
    ImGui::Spacing();
    for (const Flyer& flyer : flyers) {
      text(flyer.name, flyer.color);
      ImGui::SameLine(em(9.5F));
      const double turned = degrees_apart(rotation_matrix(from_, Up::y), blended(flyer.blend, from_, to_, t_));
      text(figure(turned, 0) + "° from the start", colors::label);
    }
  }

  EulerAngles angles_{0, 20, 25};
  EulerAngles from_{-90, 10, 0};
  EulerAngles to_{90, 10, 180};
  double t_ = 0.25;
};

}  // namespace

std::unique_ptr<Lesson> rotations_lesson(const Session& /*session*/) { return std::make_unique<RotationsLesson>(); }

}  // namespace raydial::ui::lessons
