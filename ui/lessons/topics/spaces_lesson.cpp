// One point, from its object's own space to its pixel.
#include "lessons/chalk.hpp"
#include "lessons/lesson.hpp"
#include "lessons/maths/pipeline.hpp"
#include "lessons/maths/questions.hpp"
#include "lessons/maths/wording.hpp"
#include "lessons/props.hpp"
#include "lessons/syllabus.hpp"
#include "session/session.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui::lessons {
namespace {

class SpacesLesson final : public Lesson {
 public:
  explicit SpacesLesson(const Session& session) : seen_(session.hardware, session.wake) {}

  [[nodiscard]] std::span<const Page> pages() const override {
    static constexpr std::array all{
        Page{"World",
             "The yellow point belongs to the house, and is given along the house's own axes. The model matrix holds "
             "those axes and the house's position as its columns.",
             "Drag the point, or move the house."},
        Page{"View",
             "The view matrix measures the world from the camera, which looks along its own −z. Its rows are the "
             "camera's right, up and backward.",
             "Drag the point, or the camera."},
        Page{"Clip",
             "The projection copies the depth into w. Dividing by w makes far things small, and squeezes the frustum "
             "into a cube from −1 to 1, called NDC.",
             "Drag the point out of the frustum."},
        Page{"Screen",
             "The viewport stretches the cube's front over the picture, whose rows are counted down. The ray tracer "
             "uses no matrix, and yet its ball is under the cross.",
             "Drag the point in either picture."}};
    return all;
  }

  [[nodiscard]] Viewpoint viewpoint() const override {
    if (page == world) return looking({3.5, 5.5, 9.5}, {1.9, 0.9, -1});
    return page == view ? looking({4.5, 8, 12}, {-0.2, 1.3, 0}) : looking({7.5, 9, 13.5}, {0.9, 1.2, -0.6});
  }

  [[nodiscard]] std::shared_ptr<const Scene> scene() const override {
    Scene scene = empty_set();
    add_house(scene, house());
    add_ball(scene, Vec3(pipeline().follow(local_).world), 0.1, paint_of(inks::yellow));
    return std::make_shared<Scene>(std::move(scene));
  }

  void draw(Stage& stage) override {
    const Canvas& canvas = stage.canvas();
    const Pipeline line = pipeline();
    const Pipeline::Journey journey = line.follow(local_);
    const Vec3 point(journey.world);
    if (page == world) {
      draw_axes(canvas, line.model, 2, "local");
      draw_axes(canvas, Mat4(1), 2.5);
      draw_coordinates(canvas, Mat4(1), point);
    } else {
      page == view ? draw_from_camera(canvas, line, journey) : draw_frustum(canvas, line, journey);
      draw_label(canvas, eye_ + Vec3(0.6, 1, 0), eye_, "camera", colors::text);
    }
    if (const auto to = stage.handle("point", point, inks::yellow)) put_at(*to, true);
    if (const auto to = page == world ? std::nullopt : stage.handle("camera", eye_, inks::violet)) {
      move_camera(tidied(*to, farthest));
    }
    if (page == clip) draw_cube(stage, line, journey);
    if (page == view || page == screen) draw_screen(stage, line, journey);
    draw_journey(canvas, journey);
  }

  void draw_board() override {
    if (page == world) edit_house();
    if (page == view) {
      Vec3 eye = eye_;
      vector_row("Camera", inks::violet, eye, farthest);
      move_camera(eye);
    }
    if (page == clip) slider_row("FOV", colors::label, fov_, 15, 90, 1);
    const Pipeline line = pipeline();
    const Pipeline::Journey at = line.follow(local_);
    const auto axes = page == world ? Bracket::Axes::columns : page == view ? Bracket::Axes::rows : Bracket::Axes::none;
    const auto step = [axes](const char* name, const auto& matrix, const char* from, const auto& before, const char* to,
                             const auto& after) {
      matrix_product(bracket_of(name, matrix, axes), bracket_of(from, before), bracket_of(to, after, inks::yellow));
    };
    if (page == world) return step("model matrix", line.model, "local", at.local, "world", at.world);
    if (page == view) return step("view matrix", line.view, "world", at.world, "view", at.view);
    if (page == clip) step("projection matrix", line.projection, "view", at.view, "clip", at.clip);
    if (!at.ndc || !at.pixel) return paragraph("The point is not in front of the camera.", colors::warning);
    if (page == screen) {
      step("viewport matrix", line.viewport, "NDC", Vec3(Vec2(*at.ndc), 1), "pixel", Vec3(*at.pixel, 1));
    } else {
      worked("NDC", inks::yellow, {fmt::format("clip / {} = {}", figure(at.clip.w), figures(*at.ndc))});
    }
    if (at.is_clipped()) paragraph("It is outside the cube, and so is clipped.", colors::warning);
  }

  Quiz ask(Dice& dice) override {
    switch (page) {
      case world:
        return world_question(dice, [this](const Object& object, const Vec3& local) {
          position_ = object.position;
          yaw_ = 0;
          scale_ = object.scale.x;
          local_ = local;
        });
      case view:
        return view_question(dice, pipeline().view, [this, eye = eye_](const Vec3& point) {
          eye_ = eye;
          put_at(point);
        });
      case clip: return clip_question(dice);
      default: return screen_question(dice, picture, [this](const Vec2& ndc) { put_on_screen(ndc); });
    }
  }

 private:
  enum : int { world, view, clip, screen };

  static constexpr Size picture{640, 400};
  static constexpr Vec3 aim{1.5, 0.8, -1.8};
  static constexpr double farthest = 12;

  [[nodiscard]] Object house() const {
    return {.position = position_, .rotation = EulerAngles{yaw_}, .scale = Vec3(scale_)};
  }
  [[nodiscard]] Camera camera() const { return {.position = eye_, .look_at = aim, .fov = fov_}; }
  [[nodiscard]] Pipeline pipeline() const { return {house(), camera(), picture}; }

  void move_camera(const Vec3& eye) {
    if (glm::distance(eye, aim) > 1) eye_ = eye;
  }

  void put_at(const Vec3& in_world, bool is_tidied = false) {
    local_ = transform_point(glm::inverse(pipeline().model), in_world);
    if (is_tidied) local_ = tidied(local_, farthest);
  }

  /// It keeps its depth, if that is within the frustum.
  void put_on_screen(const Vec2& ndc) {
    const Pipeline line = pipeline();
    put_at(line.from_ndc({ndc, std::clamp(line.follow(local_).ndc.value_or(Vec3(0)).z, -1.0, 1.0)}));
  }

  void edit_house() {
    vector_row("Point", inks::yellow, local_, farthest);
    vector_row("Position", colors::label, position_, farthest / 2);
    slider_row("Yaw", colors::label, yaw_, -180, 180, 5);
    slider_row("Scale", colors::label, scale_, 0.5, 2, 0.1);
  }

  /// The way to a point along a space's axes, one after another.
  static void draw_coordinates(const Canvas& canvas, const Mat4& to_world, const Vec3& point) {
    Vec3 from(to_world[3]);
    for (const int axis : {2, 0, 1}) {
      const Vec3 to = from + Vec3(to_world[axis]) * point[axis];
      canvas.dashed(from, to, colors::axes.at(axis));
      const auto ends = canvas.clip(from, to);
      if (ends && glm::distance(ends->first, ends->second) > 3 * canvas.em) {
        canvas.tag((ends->first + ends->second) / 2.0, figure(point[axis]), colors::axes.at(axis));
      }
      from = to;
    }
  }

  void draw_from_camera(const Canvas& canvas, const Pipeline& line, const Pipeline::Journey& journey) const {
    draw_pyramid(canvas, {camera(), {}, picture}, Pipeline::near);
    draw_axes(canvas, glm::inverse(line.view), 1.3, "view");
    draw_coordinates(canvas, glm::inverse(line.view), Vec3(journey.view));
  }

  static std::array<Vec3, 8> cube_corners() {
    std::array<Vec3, 8> corners{};
    for (int i = 0; i < 8; ++i) corners.at(i) = Bounds{Vec3(-1), Vec3(1)}.corner(i);
    return corners;
  }

  void draw_frustum(const Canvas& canvas, const Pipeline& line, const Pipeline::Journey& journey) const {
    std::array<Vec3, 8> corners = cube_corners();
    for (Vec3& corner : corners) corner = line.from_ndc(corner);
    draw_box(canvas, corners, with_alpha(inks::violet, 170), 0.7);
    canvas.quad({corners[4], corners[5], corners[7], corners[6]}, with_alpha(inks::violet, 22));
    canvas.quad(draw_pyramid(canvas, {camera(), {}, picture}, Pipeline::near), with_alpha(inks::violet, 60));
    draw_label(canvas, corners[0], corners[2], "near", inks::violet);
    draw_label(canvas, corners[4], corners[6], "far", inks::violet);
    if (!journey.ndc) return;
    canvas.dashed(eye_, Vec3(journey.world), journey.is_clipped() ? colors::error : inks::yellow);
    if (const auto at = canvas.place(line.from_ndc({Vec2(*journey.ndc), -1}))) canvas.dot(*at, 0.2, inks::yellow);
  }

  /// The house as the division by w leaves it. NDC is left-handed, so its z is turned round to be drawn.
  static void draw_cube(const Stage& stage, const Pipeline& line, const Pipeline::Journey& journey) {
    const Area inset = stage.inset({0, 0}, {16, 11.5});
    stage.plate(inset, "NDC: the frustum as a cube");
    const Size size{static_cast<int>(inset.size.x), static_cast<int>(inset.size.y)};
    const Canvas cube(*ImGui::GetWindowDrawList(), {looking({7, 2.8, 6}, {0, -0.1, 0}, 19).camera, {}, size}, inset);
    const Vec3 mirror(1, 1, -1);
    ImGui::PushClipRect(im(inset.corner), im(inset.corner + inset.size), true);
    cube.quad({Vec3(-1, -1, 1), Vec3(1, -1, 1), Vec3(1), Vec3(-1, 1, 1)}, with_alpha(inks::violet, 35));
    draw_box(cube, cube_corners(), with_alpha(inks::violet, 200), 0.7);
    for (const auto& [from, to] : house_edges()) {
      const auto start = line.follow(from).ndc;
      const auto end = line.follow(to).ndc;
      if (start && end) cube.stroke(*start * mirror, *end * mirror, colors::text, 0.7);
    }
    if (journey.ndc) {
      cube.dashed(*journey.ndc * mirror, Vec3(Vec2(*journey.ndc), 1), inks::yellow);
      const ImU32 color = journey.is_clipped() ? colors::error : inks::yellow;
      if (const auto at = cube.place(*journey.ndc * mirror)) cube.dot(*at, 0.25, color);
    }
    ImGui::PopClipRect();
  }

  void draw_screen(Stage& stage, const Pipeline& line, const Pipeline::Journey& journey) {
    const Canvas& canvas = stage.canvas();
    const Area inset = stage.inset({0, 0}, Vec2(16, 10) * (page == screen ? 1.2 : 1));
    stage.plate(inset, fmt::format("The camera's picture, {} by {}", picture.width, picture.height));
    seen_.show(scene(), camera(), {static_cast<int>(inset.size.x), static_cast<int>(inset.size.y)});
    if (const auto image = seen_.image()) draw_picture(*ImGui::GetWindowDrawList(), image, inset);
    const Vec2 pixels(picture.width, picture.height);
    if (const auto share = stage.pressed_in("screen", inset)) {
      put_on_screen(Vec2(glm::inverse(line.viewport) * Vec3(*share * pixels, 1)));
    }
    if (page != screen || !journey.pixel || journey.is_clipped()) return;
    const Vec2 at = glm::floor(*journey.pixel / pixels * inset.size);
    canvas.box({inset.corner + Vec2(at.x, 0), {1, inset.size.y}}, colors::axes[0]);
    canvas.box({inset.corner + Vec2(0, at.y), {inset.size.x, 1}}, colors::axes[1]);
  }

  /// The point in every space, along the foot of the picture.
  void draw_journey(const Canvas& canvas, const Pipeline::Journey& at) const {
    const auto listed = [](const Vec3& point) {
      return fmt::format("{}, {}, {}", figure(point.x), figure(point.y), figure(point.z));
    };
    const std::array<std::pair<const char*, std::string>, 5> stops{
        {{"local", listed(at.local)},
         {"world", listed(at.world)},
         {"view", listed(at.view)},
         {"clip", listed(at.clip) + ", " + figure(at.clip.w)},
         {"pixel", at.pixel ? figure(at.pixel->x, 1) + ", " + figure(at.pixel->y, 1) : "none"}}};
    const Area& area = canvas.area();
    if (area.size.x < 48 * canvas.em) return;
    const Vec2 cell(area.size.x / stops.size(), 3 * canvas.em);
    const Vec2 corner = area.corner + Vec2(0, area.size.y - cell.y);
    canvas.box({corner, {area.size.x, cell.y}}, IM_COL32(18, 20, 24, 255));
    for (int i = 0; i < std::ssize(stops); ++i) {
      const ImU32 color = i == page + 1 ? inks::yellow : i == page ? colors::text : colors::faint;
      canvas.tag(corner + cell * Vec2(i + 0.5, 0.3), stops.at(i).first, color);
      canvas.tag(corner + cell * Vec2(i + 0.5, 0.7), stops.at(i).second, color);
      if (i > 0) canvas.tag(corner + cell * Vec2(i, 0.3), "→", i == page + 1 ? inks::yellow : colors::faint);
    }
  }

  Vec3 local_{0.8, 1, 0.8};  ///< A corner of the roof.
  Vec3 position_{2.2, 0, -2};
  double yaw_ = 20;
  double scale_ = 1.2;
  Vec3 eye_{-1.5, 1.6, 2.8};
  double fov_ = 32;
  Monitor seen_;
};

}  // namespace

std::unique_ptr<Lesson> spaces_lesson(const Session& session) { return std::make_unique<SpacesLesson>(session); }

}  // namespace raydial::ui::lessons
