// The real BVH of a small scene, or of the user's own.
#include <numbers>

#include "facade/teaching.hpp"
#include "lessons/chalk.hpp"
#include "lessons/lesson.hpp"
#include "lessons/maths/questions.hpp"
#include "lessons/maths/wording.hpp"
#include "lessons/props.hpp"
#include "lessons/syllabus.hpp"
#include "lessons/topics/heat_map.hpp"
#include "session/session.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui::lessons {
namespace {

Scene knot_among_balls() {
  constexpr int balls = 12;
  Scene scene = empty_set();
  scene.objects.push_back(
      {.shape = Shape::mesh, .position = {0, 2, 0}, .scale = Vec3(0.55), .color = Color(0.42), .mesh = knot_mesh(64)});
  for (int i = 0; i < balls; ++i) {
    const double angle = 2 * std::numbers::pi * i / balls;
    const double radius = 0.25 + 0.07 * (i % 3);
    add_ball(scene, {3.3 * std::cos(angle), radius, 2.4 * std::sin(angle)}, radius, Color(0.3));
  }
  return scene;
}

/// The same geometry in a plain, dim light, which is quick to draw and lets lines stand out.
Scene plainly_lit(Scene scene) {
  const World set = empty_set().world;
  scene.world = {.up = scene.world.up, .handedness = scene.world.handedness, .sky = set.sky, .ground = set.ground};
  scene.render = {.samples = 4, .shadows = false, .bounces = 3, .time = scene.render.time};
  const Vec3 ahead = Projector(scene.camera, scene.world, {1, 1}).forward;
  scene.lights = {{.type = LightType::directional, .intensity = 0.2, .direction = ahead, .with_camera = true},
                  {.type = LightType::hemisphere, .intensity = 0.15, .ground_color = Color(0.3)}};
  return scene;
}

class BvhLesson final : public Lesson {
 public:
  explicit BvhLesson(const Session& session)
      : session_(session), inspector_({1, session.hardware.simd}), heat_(session.hardware.simd, session.wake) {
    use_knot();
  }

  [[nodiscard]] std::span<const Page> pages() const override {
    static constexpr std::array all{
        Page{"Levels",
             "A bounding volume hierarchy is a tree of boxes. The root holds everything, each box holds up to 8 "
             "smaller ones, and the leaves hold the shapes. These are the very boxes that Raydial uses.",
             "Go down level by level."},
        Page{"One ray",
             "A ray that misses a box misses all that is in it. So it opens only the boxes that it enters, the nearest "
             "first, and stops at its hit.",
             "Click to aim the ray, and then slide through its steps."},
        Page{"Cost",
             "Each pixel shows how many boxes and shapes its ray was tested against. The costliest rays graze a "
             "surface: "
             "they open many boxes, and hit nothing in them.",
             "Orbit, and point at the hot places."}};
    return all;
  }

  [[nodiscard]] Viewpoint viewpoint() const override { return home_; }
  [[nodiscard]] std::shared_ptr<const Scene> scene() const override { return scene_; }

  void draw(Stage& stage) override {
    const Canvas& canvas = stage.canvas();
    // The stage has not been given the new scene yet.
    if (source_ && source_ != session_.document.snapshot()) return use_own_scene();
    const auto traced = stage.monitor().traceable();
    if (!traced) return canvas.tag(canvas.area().corner + canvas.area().size / 2.0, "Building the tree…", colors::text);
    if (!census_) {
      census_ = inspect::bvh_census(*traced);
      level_ = std::min(level_, deepest());
      if (source_) aim_at(*traced, canvas.view.ray(canvas.view.center));
    }
    if (const auto place = page == cost ? std::nullopt : stage.clicked()) aim_at(*traced, canvas.ray_at(*place));
    if (page == levels) draw_level(canvas, *traced);
    if (page == ray) draw_walk(stage, *traced);
    if (page == cost) heat_.draw(stage, *traced);
  }

  void draw_board() override {
    const float width = share_of_row(2);
    if (segment("The knot", !source_, width) && source_) use_knot();
    ImGui::SameLine();
    {
      const Disabled disabled(session_.document.scene().objects.empty());
      if (segment("My scene", source_ != nullptr, width)) use_own_scene();
      tooltip("The scene or the model that you have open.");
    }
    ImGui::Spacing();
    if (!census_) return;
    if (census_->boxes.empty()) {
      return paragraph("This scene has no boxes, since a plane fits in none.", colors::warning);
    }
    if (page == levels) count_level();
    if (page == ray) count_walk();
    if (page == cost) heat_.draw_board(census_->shapes);
  }

  Quiz ask(Dice& dice) override {
    return page == levels ? levels_question(dice) : page == ray ? slab_question(dice) : cost_question(dice);
  }

 private:
  enum : int { levels, ray, cost };

  static constexpr std::size_t most_drawn = 500;
  static constexpr int all_steps = std::numeric_limits<int>::max();

  static ImU32 ink_of(const inspect::BvhBox& box) { return box.shapes > 0 ? inks::orange : inks::cyan; }
  [[nodiscard]] int deepest() const { return census_ ? std::max(static_cast<int>(census_->boxes.size()) - 1, 0) : 0; }

  /// The ray comes from the upper left, so that it is seen from its side.
  void use(Scene scene, const Viewpoint& home, const Vec3& target) {
    scene_ = std::make_shared<Scene>(std::move(scene));
    home_ = home;
    const Projector eye(home.camera, scene_->world, {1, 1});
    const Ray corner = eye.ray({0.05, 0.2});
    start_ = corner.origin + corner.direction * (0.75 * eye.depth(target) / glm::dot(corner.direction, eye.forward));
    through_ = target;
    census_.reset();
    boxes_.reset();
    walk_.reset();
  }

  void use_knot() {
    source_ = nullptr;
    use(knot_among_balls(), looking({3.2, 5.2, 12}, {0, 1.2, 0}), {0.6, 1.8, 0.3});
  }

  void use_own_scene() {
    source_ = session_.document.snapshot();
    Camera camera = session_.view.camera;
    camera.aperture = 0;
    const Projector eye(camera, source_->world, {1, 1});
    const Bounds& subject = session_.document.layout().subject;
    const Vec3 pivot = eye.position + eye.sight() * std::max(eye.depth(subject.center()), subject.radius() / 2);
    use(plainly_lit(*source_), {camera, pivot}, pivot);
  }

  /// With the leaves of the levels above, as far as there is room, so that no shape seems to have lost its box.
  [[nodiscard]] std::vector<inspect::BvhBox> boxes_to_draw(const Traceable& traced) const {
    std::vector<inspect::BvhBox> boxes = inspect::bvh_level(traced, level_, most_drawn, through_);
    for (int level = 0; level < level_ && boxes.size() < most_drawn; ++level) {
      for (const inspect::BvhBox& box : inspect::bvh_level(traced, level, most_drawn, through_)) {
        if (box.shapes > 0 && boxes.size() < most_drawn) boxes.push_back(box);
      }
    }
    std::ranges::reverse(boxes);
    return boxes;
  }

  void draw_level(const Canvas& canvas, const Traceable& traced) {
    if (!boxes_) boxes_ = boxes_to_draw(traced);
    const bool are_many = boxes_->size() > 100;
    for (const inspect::BvhBox& box : *boxes_) {
      const ImU32 ink =
          box.level < level_ ? with_alpha(colors::label, 80) : with_alpha(ink_of(box), are_many ? 150 : 220);
      draw_box(canvas, box.corners, ink, are_many ? 0.5 : 0.75);
    }
  }

  void count_level() {
    if (slider_row("Level", level_, 0, deepest())) boxes_.reset();
    const std::size_t count = census_->boxes.at(level_);
    worked("Here", colors::label, {count == 1 ? "1 box" : fmt::format("{} boxes", count)});
    worked("In all", colors::label,
           {fmt::format("{}, {}", counted(census_->boxes.size(), "level"), counted(census_->shapes, "shape"))});
    draw_key();
    text("Grey ones are leaves of the levels above.", colors::label);
    if (count > most_drawn) {
      paragraph(fmt::format("Only {} are drawn. Click to choose where.", most_drawn), colors::warning);
    }
  }

  static void draw_key() {
    ImGui::Spacing();
    text("Blue boxes hold boxes.", inks::cyan);
    text("Orange ones are leaves, and hold shapes.", inks::orange);
  }

  void aim(const Vec3& start, const Vec3& through) {
    if (start == through) return;
    start_ = start;
    through_ = through;
    boxes_.reset();
    walk_.reset();
  }

  void aim_at(const Traceable& traced, const Ray& sight) {
    if (const auto seen = inspector_.pick(traced, sight.origin, sight.direction)) aim(start_, seen->point);
  }

  void draw_walk(Stage& stage, const Traceable& traced) {
    const Canvas& canvas = stage.canvas();
    const Ray line{start_, unit_vector(through_ - start_)};
    if (!walk_) {
      walk_ = inspect::walk_bvh(inspector_, traced, line);
      opened_ = all_steps;
    }
    const auto steps = std::span(walk_->steps).first(std::min<std::size_t>(opened_, walk_->steps.size()));
    const bool is_whole = steps.size() == walk_->steps.size();
    for (const auto& step : steps.last(std::min(steps.size(), most_drawn))) {
      const bool is_bold = is_whole ? step.box.shapes > 0 : &step == &steps.back();
      draw_box(canvas, step.box.corners, with_alpha(ink_of(step.box), is_bold ? 255 : 150), is_bold ? 1.1 : 0.7);
    }
    const Vec3 end = start_ + line.direction * walk_->hit.value_or(4 * glm::distance(start_, through_));
    const Vec3 reached = is_whole ? end : start_ + line.direction * (steps.empty() ? 0 : steps.back().distance);
    canvas.dashed(reached, glm::distance(start_, end) > glm::distance(start_, through_) ? end : through_,
                  colors::faint);
    canvas.line(start_, reached, inks::yellow, 1.3);
    if (const auto at = canvas.place(reached)) canvas.dot(*at, 0.22, inks::yellow);
    draw_label(canvas, through_, start_, "ray", inks::yellow);
    if (const auto to = stage.handle("start", start_, inks::yellow)) aim(*to, through_);
    if (const auto to = stage.handle("aim", through_, inks::yellow)) aim(start_, *to);
  }

  void count_walk() {
    if (!walk_) return;
    const auto count = static_cast<int>(walk_->steps.size());
    if (count > 0) slider_row("Step", opened_, 1, count);
    const inspect::BvhCost so_far = opened_ < count ? walk_->steps.at(opened_ - 1).cost : walk_->cost;
    worked("Tests", colors::label,
           {fmt::format("{} of boxes + {} of shapes = {}", so_far.box_tests, so_far.shape_tests, so_far.tests())});
    worked("No tree", colors::label, {counted(census_->shapes, "test")});
    draw_key();
  }

  const Session& session_;
  Inspector inspector_;
  std::shared_ptr<const Scene> source_;  ///< The user's scene, while that is the subject.
  std::shared_ptr<const Scene> scene_;
  Viewpoint home_;
  std::optional<inspect::BvhCensus> census_;
  int level_ = 2;
  std::optional<std::vector<inspect::BvhBox>> boxes_;
  Vec3 start_{0};
  Vec3 through_{0};
  std::optional<inspect::BvhWalk> walk_;
  int opened_ = all_steps;
  HeatMap heat_;
};

}  // namespace

std::unique_ptr<Lesson> bvh_lesson(const Session& session) { return std::make_unique<BvhLesson>(session); }

}  // namespace raydial::ui::lessons
