// The dot product, the cross product, and the camera's basis from look-at.
#include "lessons/chalk.hpp"
#include "lessons/lesson.hpp"
#include "lessons/maths/questions.hpp"
#include "lessons/maths/vectors.hpp"
#include "lessons/maths/wording.hpp"
#include "lessons/props.hpp"
#include "lessons/syllabus.hpp"
#include "session/session.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui::lessons {
namespace {

class VectorsLesson final : public Lesson {
 public:
  explicit VectorsLesson(const Session& session) : seen_(session.hardware, session.wake) {}

  [[nodiscard]] std::span<const Page> pages() const override {
    static constexpr std::array all{
        Page{"Dot product",
             "The dot product tells how far two vectors agree. It is the length of a, times the violet part of b "
             "that lies along a. Matte shading is one: N\u00A0·\u00A0L.",
             "Drag a ring. Where does the sign change?"},
        Page{"Cross product",
             "The cross product stands square on both vectors, and is as long as their parallelogram is large. Curl "
             "your right hand from a to b, and the thumb points along it.",
             "Drag a ring, or swap the two."},
        Page{"Look-at",
             "A camera needs three axes, and is given only two points. Forward runs from one to the other, and two "
             "cross products make the rest.",
             "Drag the eye or the target."}};
    return all;
  }

  [[nodiscard]] Viewpoint viewpoint() const override {
    return page == look_at ? looking({2.5, 7, 14}, {-0.6, 1.9, 0.6}) : looking({4.2, 3.8, 8.4}, {0.1, 0.8, 0});
  }

  [[nodiscard]] std::shared_ptr<const Scene> scene() const override {
    // The floor gives way to an arrow that points down.
    const double lowest = std::min({a_.y, b_.y, page == cross ? glm::cross(a_, b_).y : 0});
    Scene scene = page == look_at ? village() : empty_set(std::min(lowest - 0.2, -1.0));
    if (page != look_at) {
      add_ball(scene, Vec3(0), 0.09, Color(0.8));
      add_arrow(scene, Vec3(0), a_, paint_of(inks::orange));
      add_arrow(scene, Vec3(0), b_, paint_of(inks::cyan));
      if (page == cross) add_arrow(scene, Vec3(0), glm::cross(a_, b_), paint_of(inks::violet));
    } else {
      add_ball(scene, eye_, 0.14, Color(0.8));
      for (const Axis& axis : axes()) add_arrow(scene, eye_, eye_ + axis.direction * axis_length, paint_of(axis.color));
    }
    return std::make_shared<Scene>(std::move(scene));
  }

  void draw(Stage& stage) override {
    if (page == look_at) return draw_camera(stage);
    const Canvas& canvas = stage.canvas();
    draw_axes(canvas, Mat4(1), 2.8);
    page == dot ? draw_dot(canvas) : draw_cross(canvas);
    draw_label(canvas, Vec3(0), a_, "a", inks::orange);
    draw_label(canvas, Vec3(0), b_, "b", inks::cyan);
    if (const auto to = stage.handle("a", a_, inks::orange)) a_ = tidied(*to, longest);
    if (const auto to = stage.handle("b", b_, inks::cyan)) b_ = tidied(*to, longest);
  }

  void draw_board() override {
    if (page == look_at) return work_out_basis();
    vector_row("a", inks::orange, a_, longest);
    vector_row("b", inks::cyan, b_, longest);
    ImGui::Spacing();
    page == dot ? work_out_dot() : work_out_cross();
  }

  Quiz ask(Dice& dice) override {
    const auto setter = [](Vec3& one, Vec3& other) {
      return [&](const Vec3& first, const Vec3& second) { std::tie(one, other) = std::pair(first, second); };
    };
    if (page == look_at) return look_at_question(dice, setter(eye_, target_));
    return page == dot ? dot_question(dice, setter(a_, b_)) : cross_question(dice, setter(a_, b_));
  }

 private:
  enum : int { dot, cross, look_at };

  struct Axis {
    const char* name;
    Vec3 direction;
    ImU32 color;
  };

  static constexpr double longest = 4;
  static constexpr double farthest = 8;
  static constexpr double axis_length = 1.7;

  static Scene village() {
    Scene scene = empty_set();
    add_house(scene, {.position = {1.4, 0, -1}, .scale = Vec3(1.2)});
    add_ball(scene, {3.2, 0.45, 0.2}, 0.45, {0.12, 0.35, 0.14});
    add_ball(scene, {-0.3, 0.3, -1.8}, 0.3, {0.12, 0.35, 0.14});
    return scene;
  }

  [[nodiscard]] std::vector<Axis> axes() const {
    const auto basis = look_at_basis(eye_, target_);
    if (!basis) return {};
    return {{"forward", basis->forward, colors::axes[2]},
            {"right", basis->right, colors::axes[0]},
            {"up", basis->up, colors::axes[1]}};
  }

  void draw_dot(const Canvas& canvas) const {
    const auto angle = angle_between(a_, b_);
    if (!angle) return;
    const Vec3 foot = part_along(b_, a_);
    canvas.dashed(b_, foot, colors::label);
    canvas.line(Vec3(0), foot, inks::violet, 3.4);
    draw_right_angle(canvas, foot, glm::length(foot) > 1 ? -foot : a_, b_ - foot);
    if (glm::length(b_ - foot) < 1e-6) return;
    constexpr int steps = 24;
    constexpr double radius = 0.55;
    const auto on_arc = [&](double share) {
      const double turn = glm::radians(*angle) * share;
      return (glm::normalize(a_) * std::cos(turn) + glm::normalize(b_ - foot) * std::sin(turn)) * radius;
    };
    for (int i = 0; i < steps; ++i) {
      canvas.stroke(on_arc(1.0 * i / steps), on_arc((i + 1.0) / steps), colors::text, 0.8);
    }
    if (const auto at = canvas.place(on_arc(0.5) * 1.5)) canvas.tag(*at, figure(*angle, 0) + "°", colors::text);
  }

  void draw_cross(const Canvas& canvas) const {
    const Vec3 product = glm::cross(a_, b_);
    canvas.quad({Vec3(0), a_, a_ + b_, b_}, with_alpha(inks::violet, 60));
    canvas.dashed(a_, a_ + b_, inks::cyan);
    canvas.dashed(b_, a_ + b_, inks::orange);
    draw_right_angle(canvas, Vec3(0), product, a_);
    draw_right_angle(canvas, Vec3(0), product, b_);
    if (const auto at = canvas.place((a_ + b_) * 0.55)) {
      canvas.tag(*at, "area " + figure(glm::length(product)), inks::violet);
    }
    // A long one leaves the picture, and its name should not.
    draw_label(canvas, Vec3(0), product / std::max(glm::length(product) / 3.5, 1.0), "a × b", inks::violet);
  }

  void draw_camera(Stage& stage) {
    const Canvas& canvas = stage.canvas();
    const Area inset = stage.inset({1, 0}, {16, 10});
    const Size size{static_cast<int>(inset.size.x), static_cast<int>(inset.size.y)};
    const Camera camera{.position = eye_, .look_at = target_, .fov = 35};
    const bool has_basis = !axes().empty();
    canvas.dashed(eye_, target_, colors::label);
    canvas.dashed(eye_, eye_ + Vec3(0, 1.5 * axis_length, 0), colors::faint);
    draw_label(canvas, eye_, eye_ + Vec3(0, 1.35 * axis_length, 0), "(0, 1, 0)", colors::faint);
    if (has_basis) draw_pyramid(canvas, {camera, {}, size}, 1.6 * axis_length);
    for (const Axis& axis : axes()) {
      draw_label(canvas, eye_, eye_ + axis.direction * axis_length, axis.name, axis.color);
    }
    draw_label(canvas, target_, eye_, "eye", colors::text);
    draw_label(canvas, eye_, target_, "target", inks::orange);
    if (const auto to = stage.handle("eye", eye_, colors::text)) eye_ = tidied(*to, farthest);
    if (const auto to = stage.handle("target", target_, inks::orange)) target_ = tidied(*to, farthest);

    stage.plate(inset, has_basis ? "What the camera sees" : "There is no right, and so no picture");
    if (!has_basis) return;
    seen_.show(std::make_shared<Scene>(village()), camera, size);
    if (const auto image = seen_.image()) draw_picture(*ImGui::GetWindowDrawList(), image, inset);
    canvas.dot(inset.corner + inset.size / 2.0, 0.2, inks::orange);
  }

  void work_out_dot() const {
    const double product = glm::dot(a_, b_);
    worked("a · b", inks::violet, {products(a_, b_), "= " + figure(product)});
    const auto angle = angle_between(a_, b_);
    if (!angle) return paragraph("A vector with no length has no direction, so there is no angle.", colors::warning);
    worked("It is also", colors::label,
           {"|a| |b| cos θ", fmt::format("{} × {} × cos {}° = {}", figure(glm::length(a_)), figure(glm::length(b_)),
                                         figure(*angle, 1), figure(product))});
    ImGui::Spacing();
    if (figure(product) == "0") return paragraph("It is 0, so the two are at a right angle.", colors::good);
    paragraph(product > 0 ? "It is positive, so they are less than 90° apart."
                          : "It is negative, so they are more than 90° apart.",
              colors::label);
  }

  void work_out_cross() {
    const Vec3 product = glm::cross(a_, b_);
    const auto line = [&](char name, int next, int last) {
      return fmt::format("{}:  {}×{} − {}×{}", name, figure(a_[next]), operand(b_[last]), operand(a_[last]),
                         operand(b_[next]));
    };
    worked("a × b", inks::violet, {line('x', 1, 2), line('y', 2, 0), line('z', 0, 1), "= " + figures(product)});
    ImGui::Spacing();
    if (button("Swap a and b")) std::swap(a_, b_);
    if (glm::length(product) < 1e-9) paragraph("They lie on one line, so there is no area.", colors::warning);
  }

  void work_out_basis() {
    vector_row("eye", colors::text, eye_, farthest);
    vector_row("target", inks::orange, target_, farthest);
    ImGui::Spacing();
    const auto basis = look_at_basis(eye_, target_);
    if (!basis) {
      return paragraph(eye_ == target_ ? "The eye is at the target, so there is no forward."
                                       : "Forward lies along (0, 1, 0), so their cross product has no length to divide "
                                         "by. This is why many programs draw black when they look straight down.",
                       colors::warning);
    }
    worked("forward", colors::axes[2], {"normalise(target − eye)", "= " + figures(basis->forward)});
    worked("right", colors::axes[0], {"normalise(forward × (0, 1, 0))", "= " + figures(basis->right)});
    worked("up", colors::axes[1], {"right × forward", "= " + figures(basis->up)});
    if (button("What if it looks straight down?")) eye_ = target_ + Vec3(0, 3, 0);
  }

  Vec3 a_{2.2, 0, 0.5};
  Vec3 b_{1.3, 1, -0.9};
  Vec3 eye_{-3, 2.5, 3};
  Vec3 target_{1, 1, -0.2};
  Monitor seen_;
};

}  // namespace

std::unique_ptr<Lesson> vectors_lesson(const Session& session) { return std::make_unique<VectorsLesson>(session); }

}  // namespace raydial::ui::lessons
