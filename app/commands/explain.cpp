#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "commands.hpp"
#include "facade/basics.hpp"
#include "inspect/explain.hpp"
#include "terminal.hpp"

namespace raydial::app {
namespace {

void print_working(const std::vector<inspect::Step>& lines, int depth) {
  constexpr int name_width = 12;
  const std::string margin = fmt::format("{:{}}| ", "", 2 * depth);
  for (const inspect::Step& line : lines) {
    std::string_view name = line.label;
    for (const std::string_view part : split(line.text, '\n')) {
      fmt::print("{}{:<{}} {}\n", margin, std::exchange(name, {}), name_width, part);
    }
    print_working(line.working, depth + 1);
  }
}

void print_steps(const std::vector<inspect::Step>& steps, int depth, const RenderSettings* swatches, bool working) {
  for (const inspect::Step& step : steps) {
    std::string swatch;
    if (swatches != nullptr && step.swatch) {
      const glm::ivec3 level(inspect::swatch_of(*step.swatch, *swatches) * 255.0 + 0.5);
      swatch = fmt::format("  \x1B[48;2;{};{};{}m   \x1B[0m", level.r, level.g, level.b);
    }
    const std::string line = fmt::format("{:{}}{:<10} {}", "", 2 * depth, step.label, step.text);
    fmt::print("{}{}\n", line.substr(0, line.find_last_not_of(' ') + 1), swatch);
    if (working) print_working(step.working, depth + 1);
    print_steps(step.steps, depth + 1, swatches, working);
  }
}

}  // namespace

ExitStatus run_explain(const Options& options) {
  Inspector inspector(options.hardware);
  const Traceable traceable = inspect::with_indirect_light(inspector, inspector.prepare(load(options)));
  const Scene& scene = traceable.scene();
  const inspect::Explanation explanation =
      inspect::explain(inspector, traceable, {scene.camera, scene.render.size}, options.pixel);
  if (options.json) {
    print(inspect::explanation_json(explanation));
    return done;
  }
  print_steps(inspect::narrate(explanation, 5), 0,
              platform::is_terminal(stdout) && std::getenv("NO_COLOR") == nullptr ? &scene.render : nullptr,
              options.steps);
  fmt::print("\nThis is the first sample of pixel {},{} of {}x{}, through its centre{}.\n", options.pixel.x,
             options.pixel.y, scene.render.size.width, scene.render.size.height,
             explanation.render.view != scene.render.view ? ", in the shaded view" : "");
  if (!options.steps) fmt::print("Add --steps to see how its ray and its hit are worked out.\n");
  return done;
}

}  // namespace raydial::app
