#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "inspect/explain.hpp"
#include "terminal.hpp"

namespace raydial::app {
namespace {

void print_steps(const std::vector<inspect::Step>& steps, int depth, const RenderSettings* swatches) {
  for (const inspect::Step& step : steps) {
    std::string swatch;
    if (swatches != nullptr && step.swatch) {
      const glm::ivec3 level(inspect::swatch_of(*step.swatch, *swatches) * 255.0 + 0.5);
      swatch = fmt::format("  \x1B[48;2;{};{};{}m   \x1B[0m", level.r, level.g, level.b);
    }
    const std::string line = fmt::format("{:{}}{:<10} {}", "", 2 * depth, step.label, step.text);
    fmt::print("{}{}\n", line.substr(0, line.find_last_not_of(' ') + 1), swatch);
    print_steps(step.steps, depth + 1, swatches);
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
              platform::is_terminal(stdout) && std::getenv("NO_COLOR") == nullptr ? &scene.render : nullptr);
  fmt::print("\nThis is the first sample of pixel {},{} of {}x{}, through its centre{}.\n", options.pixel.x,
             options.pixel.y, scene.render.size.width, scene.render.size.height,
             explanation.render.view != scene.render.view ? ", in the shaded view" : "");
  return done;
}

}  // namespace raydial::app
