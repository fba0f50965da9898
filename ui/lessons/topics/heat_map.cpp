#include "lessons/topics/heat_map.hpp"

#include <numeric>

#include "facade/teaching.hpp"
#include "lessons/chalk.hpp"
#include "lessons/maths/wording.hpp"

namespace raydial::ui::lessons {
namespace {

/// It grows steadily lighter, so it can be read without telling hues apart.
Pixel heat_color(double share) {
  static constexpr std::array stops{Vec3(10, 10, 30), Vec3(70, 30, 120), Vec3(180, 50, 100), Vec3(245, 130, 40),
                                    Vec3(255, 245, 170)};
  const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  const glm::u8vec3 color = glm::mix(stops.at(below), stops.at(below + 1), place - static_cast<double>(below));
  return {color.b, color.g, color.r};
}

}  // namespace

std::shared_ptr<const HeatMap::Heat> HeatMap::paint(Inspector& inspector, const Request& request,
                                                    const Progress& progress) {
  constexpr int legend_step = 20;
  const Size whole = request.view.size;
  const Size size{std::max(whole.width / request.shrink, 1), std::max(whole.height / request.shrink, 1)};
  Heat heat{request, inspect::bvh_cost_map(inspector, request.scene, request.view, size, progress), Image(size)};
  std::vector<int> costs = heat.tests.pixels;
  heat.most = std::ranges::max(costs);
  heat.mean = std::accumulate(costs.begin(), costs.end(), 0.0) / static_cast<double>(costs.size());
  // A few very costly pixels should not leave all the others dark.
  const auto nearly_last = costs.end() - 1 - std::ssize(costs) / 500;
  std::ranges::nth_element(costs, nearly_last);
  heat.hottest = (*nearly_last / legend_step + 1) * legend_step;
  std::vector<Pixel> palette;
  for (int tests = 0; tests <= heat.most; ++tests) palette.push_back(heat_color(1.0 * tests / heat.hottest));
  std::ranges::transform(heat.tests.pixels, heat.image.pixels.begin(), [&](int tests) { return palette[tests]; });
  return std::make_shared<Heat>(std::move(heat));
}

void HeatMap::draw(Stage& stage, const Traceable& scene) {
  constexpr int coarse = 4;
  const auto ask = [&] {
    const bool is_fresh = heat_ && heat_->request.scene == scene && heat_->request.view == stage.view();
    if (std::exchange(wants_detail_, is_fresh) && !is_fresh) query_.forget();
    query_.ask({scene, stage.view(), is_fresh ? 1 : coarse});
  };
  ask();
  if (query_.answer() != nullptr && std::exchange(heat_, *query_.answer()) != heat_) ask();
  if (!heat_ || heat_->request.scene.prepared != scene.prepared) return;
  stage.cover({heat_, &heat_->image});
  draw_legend(stage);
  const auto mouse = stage.pointed();
  if (!mouse || stage.is_dragged()) return;
  const Canvas& canvas = stage.canvas();
  const Vec2 size(heat_->tests.size.width, heat_->tests.size.height);
  const glm::ivec2 pixel = glm::clamp((*mouse - canvas.area().corner) / canvas.area().size * size, Vec2(0), size - 1.0);
  canvas.tag(*mouse - Vec2(0, 1.2 * canvas.em), counted(heat_->tests.at(pixel.x, pixel.y), "test"), colors::text);
}

void HeatMap::draw_legend(const Stage& stage) const {
  constexpr int steps = 48;
  const Area bar = stage.inset({0.5, 1}, {18, 0.8});
  stage.plate(bar, "Tests for each ray");
  for (int i = 0; i < steps; ++i) {
    const Pixel color = heat_color((i + 0.5) / steps);
    const double left = std::floor(bar.size.x * i / steps);
    stage.canvas().box({bar.corner + Vec2(left, 0), {std::floor(bar.size.x * (i + 1) / steps) - left, bar.size.y}},
                       IM_COL32(color.r, color.g, color.b, 255));
  }
  const double line = stage.canvas().em;
  stage.canvas().tag(bar.corner + Vec2(0.5 * line, bar.size.y + 0.85 * line), "0", colors::text);
  stage.canvas().tag(bar.corner + bar.size + Vec2(-line, 0.85 * line), std::to_string(heat_->hottest), colors::text);
}

void HeatMap::draw_board(std::size_t shapes) const {
  if (!heat_) return;
  worked("Mean", colors::label, {figure(heat_->mean, 1) + " tests for each ray"});
  worked("Worst", colors::label, {counted(heat_->most, "test")});
  worked("No tree", colors::label, {counted(shapes, "test") + " for every ray"});
}

}  // namespace raydial::ui::lessons
