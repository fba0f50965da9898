// The renderer's own samples of a very small picture.
#include "facade/teaching.hpp"
#include "lessons/chalk.hpp"
#include "lessons/lesson.hpp"
#include "lessons/maths/questions.hpp"
#include "lessons/maths/wording.hpp"
#include "lessons/props.hpp"
#include "lessons/syllabus.hpp"
#include "session/session.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui::lessons {
namespace {

class SamplingLesson final : public Lesson {
 public:
  explicit SamplingLesson(Simd simd)
      : inspector_({1, simd}),
        traced_(inspector_.prepare(still_life())),
        layers_(inspect::sample_layers(inspector_, traced_, small_view(), most_samples)) {
    choose_pixel(worst_pixel(1));
  }

  [[nodiscard]] std::span<const Page> pages() const override {
    static constexpr std::array all{
        Page{"One pixel",
             "A pixel is a small square, and an edge may run through it. One ray sees only one side. So the renderer "
             "sends several, spread over the square, and takes the mean of their light.",
             "Add samples, and click other pixels."},
        Page{"The edge",
             "With one sample, each pixel is all shape or all background, and an edge is a staircase. That is "
             "aliasing. With more, each pixel tells how much of it is covered.",
             "Add samples. When does it stop helping?"}};
    return all;
  }

  [[nodiscard]] Viewpoint viewpoint() const override { return looking({9.5, 5.6, 10.5}, {0, 2.6, 2.9}); }

  [[nodiscard]] std::shared_ptr<const Scene> scene() const override { return scene_; }

  void draw(Stage& stage) override {
    draw_rays(stage.canvas());
    if (page == edge) {
      draw_small_picture(stage, {0, 0}, {24, 16}, 1);
      return draw_small_picture(stage, {1, 0}, {24, 16}, samples_);
    }
    draw_small_picture(stage, {0, 0}, {21, 14}, samples_);
    const Area inset = stage.inset({1, 0}, {14, 14});
    stage.plate(inset, fmt::format("Inside pixel {}, {}", pixel_.x, pixel_.y));
    draw_picture(*ImGui::GetWindowDrawList(), magnified_, inset);
    for (const inspect::SampleLayer& layer : taken()) {
      const Vec2 at = inset.corner + layer.offset * inset.size;
      stage.canvas().dot(at, 0.38, colors::text);
      ImGui::GetWindowDrawList()->AddCircleFilled(im(at), em(0.26F), shown(layer.light.at(pixel_.x, pixel_.y)));
    }
  }

  void draw_board() override {
    slider_row("Samples", samples_, 1, most_samples);
    constexpr std::array usual{1, 2, 4, 8, 16, 32, most_samples};
    const float width = share_of_row(usual.size());
    for (const int count : usual) {
      if (count > 1) ImGui::SameLine();
      if (segment(std::to_string(count).c_str(), samples_ == count, width)) samples_ = count;
    }
    ImGui::Spacing();
    if (page == edge) return work_out_error();
    const Color mean = mean_at(pixel_, samples_);
    worked("Sum", colors::label, {figures(mean * (1.0 * samples_))});
    worked("Mean", colors::label, {fmt::format("sum / {} = {}", samples_, figures(mean))});
    ImGui::Spacing();
    draw_swatches();
  }

  Quiz ask(Dice& dice) override {
    return page == edge ? shades_question(dice, [this](int samples) { samples_ = samples; }) : mean_question(dice);
  }

 private:
  enum : int { one_pixel, edge };

  static constexpr int most_samples = 64;
  static constexpr Size grid{24, 16};

  static CameraView small_view() { return {looking({0, 2.2, 7}, {0, 1, 0}, 25).camera, grid}; }

  static Scene still_life() {
    Scene scene = empty_set();
    scene.materials["default"] = {.ambient = 1.5, .specular = 0};
    add_ball(scene, {1, 1, 0}, 1, paint_of(inks::orange));
    scene.objects.push_back({.shape = Shape::box,
                             .position = {-1.15, 0.97, 0},
                             .rotation = EulerAngles{10, 0, 12},
                             .color = paint_of(inks::cyan),
                             .size = {1.3, 1.7, 0.5}});
    return scene;
  }

  static ImU32 shown(const Color& light) {
    return packed({image::linear_to_srgb(light.r), image::linear_to_srgb(light.g), image::linear_to_srgb(light.b)});
  }

  [[nodiscard]] std::span<const inspect::SampleLayer> taken() const { return std::span(layers_).first(samples_); }

  [[nodiscard]] Color mean_at(glm::ivec2 pixel, int samples) const {
    glm::vec3 sum(0);
    for (int i = 0; i < samples; ++i) sum += layers_[i].light.at(pixel.x, pixel.y);
    return Color(sum) / (1.0 * samples);
  }

  /// How far so few samples leave a pixel from what all of them give.
  [[nodiscard]] double error_at(glm::ivec2 pixel, int samples) const {
    const Color apart = glm::abs(mean_at(pixel, samples) - mean_at(pixel, most_samples));
    return std::max({apart.r, apart.g, apart.b});
  }

  /// The one that so few samples get most wrong.
  [[nodiscard]] glm::ivec2 worst_pixel(int samples) const {
    std::pair<double, glm::ivec2> worst{0, {0, 0}};
    for (int i = 0; i < grid.width * grid.height; ++i) {
      const glm::ivec2 pixel(i % grid.width, i / grid.width);
      if (const double error = error_at(pixel, samples); error > worst.first) worst = {error, pixel};
    }
    return worst.second;
  }

  void choose_pixel(glm::ivec2 pixel) {
    constexpr int side = 224;
    pixel_ = pixel;
    magnified_ = std::make_shared<Image>(inspect::magnified_pixel(inspector_, traced_, small_view(), pixel, side));
    ends_.clear();
    const Projector lens(small_view().camera, {}, grid);
    for (const inspect::SampleLayer& layer : layers_) {
      constexpr double beyond = 40;
      const Ray ray = lens.ray(Vec2(pixel) + layer.offset);
      const auto hit = inspector_.pick(traced_, ray.origin, ray.direction);
      ends_.push_back(hit ? hit->point : ray.origin + ray.direction * beyond);
    }
  }

  void draw_rays(const Canvas& canvas) const {
    const Projector lens(small_view().camera, {}, grid);
    const std::array<Vec3, 4> plane = draw_pyramid(canvas, lens, 3.4);
    const auto square = [&](const Vec2& pixel) {
      const Vec3 across = (plane[1] - plane[0]) / (1.0 * grid.width);
      const Vec3 down = (plane[3] - plane[0]) / (1.0 * grid.height);
      const Vec3 corner = plane[0] + across * pixel.x + down * pixel.y;
      return std::array{corner, corner + across, corner + across + down, corner + down};
    };
    for (int i = 0; i < samples_; ++i) {
      canvas.stroke(lens.position, ends_[i], with_alpha(colors::camera_ray, 40 + 200 / samples_), 0.6);
      if (const auto at = canvas.place(ends_[i])) canvas.dot(*at, 0.1, colors::text);
    }
    for (int y = 0; y < grid.height; ++y) {
      for (int x = 0; x < grid.width; ++x) canvas.quad(square({x, y}), shown(mean_at({x, y}, samples_)));
    }
    const std::array<Vec3, 4> chosen = square(pixel_);
    draw_loop(canvas, chosen, colors::text);
    canvas.stroke(lens.position, (chosen[0] + chosen[2]) / 2.0, colors::camera_ray, 0.8);
    if (const auto at = canvas.place(lens.position)) canvas.dot(*at, 0.35, colors::text);
    draw_label(canvas, plane[0], lens.position, "camera", colors::text);
  }

  void draw_small_picture(Stage& stage, const Vec2& anchor, const Vec2& lines, int samples) {
    const Vec2 cells(grid.width, grid.height);
    Area inset = stage.inset(anchor, lines);
    const Vec2 side(std::max(std::floor(inset.size.x / cells.x), 1.0));
    inset = {inset.corner + anchor * (inset.size - side * cells), side * cells};
    stage.plate(inset, counted(samples, "sample") + " in each pixel");
    for (int y = 0; y < grid.height; ++y) {
      for (int x = 0; x < grid.width; ++x) {
        stage.canvas().box({inset.corner + Vec2(x, y) * side, side}, shown(mean_at({x, y}, samples)));
      }
    }
    const auto share = stage.pressed_in(anchor.x == 0 ? "pixels" : "smooth pixels", inset);
    if (share && glm::ivec2(*share * cells) != pixel_) choose_pixel(*share * cells);
    if (page == one_pixel) draw_outline({inset.corner + Vec2(pixel_) * side, side}, colors::text);
  }

  /// Each sample's colour, and beside them their mean.
  void draw_swatches() const {
    constexpr int columns = 16;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    const double side = std::floor(ImGui::GetContentRegionAvail().x / (columns + 6));
    const auto fill = [&](const Vec2& at, double size, const Color& light) {
      list.AddRectFilled(im(corner + at * side), im(corner + (at + size) * side - 2.0), shown(light));
    };
    for (int i = 0; i < most_samples; ++i) {
      const Vec2 at = glm::ivec2(i % columns, i / columns);
      if (i < samples_) fill(at, 1, layers_[i].light.at(pixel_.x, pixel_.y));
      if (i >= samples_) list.AddRect(im(corner + at * side), im(corner + (at + 1.0) * side - 2.0), colors::field);
    }
    list.AddText(im(corner + Vec2(columns + 0.5, 1.4) * side), colors::label, "→");
    fill({columns + 2, 0}, 4, mean_at(pixel_, samples_));
    ImGui::Dummy(im(Vec2(columns + 6, 4) * side));
  }

  void work_out_error() const {
    worked("Rays", colors::label,
           {fmt::format("{} × {} × {} = {}", grid.width, grid.height, samples_, grid.width * grid.height * samples_)});
    worked("Error", colors::label,
           {fmt::format("The worst pixel is off from {} samples by", most_samples),
            figure(100 * error_at(worst_pixel(samples_), samples_), 1) + "% of white"});
  }

  Inspector inspector_;
  Traceable traced_;
  std::shared_ptr<const Scene> scene_ = std::make_shared<Scene>(traced_.scene());
  std::vector<inspect::SampleLayer> layers_;
  int samples_ = 8;
  glm::ivec2 pixel_{0};
  std::shared_ptr<const Image> magnified_;
  std::vector<Vec3> ends_;  ///< Of the pixel's rays.
};

}  // namespace

std::unique_ptr<Lesson> sampling_lesson(const Session& session) {
  return std::make_unique<SamplingLesson>(session.hardware.simd);
}

}  // namespace raydial::ui::lessons
