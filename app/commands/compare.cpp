#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "compare/compare.hpp"
#include "facade/basics.hpp"
#include "facade/files.hpp"
#include "terminal.hpp"

namespace raydial::app {
namespace {

void print_findings(std::string_view heading, compare::Finding::Kind kind, const compare::Comparison& comparison) {
  if (std::ranges::count(comparison.findings, kind, &compare::Finding::kind) > 0) fmt::print("\n{}:\n", heading);
  for (const compare::Finding& finding : comparison.findings) {
    if (finding.kind != kind) continue;
    fmt::print("  {}.\n", capitalised(finding.words));
    if (!finding.hint.empty()) fmt::print("      {}\n", finding.hint);
  }
}

void print_text(const compare::Comparison& comparison, const Options& options) {
  const Size size = comparison.theirs.size;
  std::string scene = fmt::format("{} --size {}x{}", shell_word(options.files.front()), size.width, size.height);
  for (const auto& settings : {options.settings, comparison.settings()}) {
    for (const std::string& setting : settings) {
      if (!setting.starts_with("render.size=")) scene += " --set " + shell_word(setting);
    }
  }
  if (comparison.crop) fmt::print("{}\n", compare::describe(*comparison.crop));
  fmt::print("{}\n", compare::verdict(comparison));
  print_findings("Bugs", compare::Finding::Kind::bug, comparison);
  print_findings("Choices", compare::Finding::Kind::choice, comparison);
  if (!comparison.settings().empty()) {
    const bool is_whole = std::ranges::none_of(
        comparison.findings, [](const compare::Finding& finding) { return finding.settings.empty(); });
    fmt::print("\nTo draw it your way{}:\n  raydial render {} -o yours.png\n",
               is_whole ? "" : ", as far as Raydial can", scene);
  }
  if (comparison.leftovers.empty()) return;
  fmt::print("\n{}:\n", comparison.findings.empty() ? "What differs" : "Still different");
  for (const compare::Leftover& leftover : comparison.leftovers) {
    fmt::print("  {}, as at pixel {},{}\n", compare::describe(leftover), leftover.pixel.x, leftover.pixel.y);
  }
  const glm::ivec2 pixel = comparison.leftovers.front().pixel;
  fmt::print("\nTo check your numbers there:\n  raydial explain {} --pixel {},{}\n", scene, pixel.x, pixel.y);
}

}  // namespace

ExitStatus run_compare(const Options& options) {
  if (!options.output.empty() && image::picture_format(options.output) == image::PictureFormat::exr) {
    throw UsageError("the difference is written as .bmp, .png or .jpg", options.output);
  }
  Inspector inspector(options.hardware);
  Scene loaded = load(options);
  if (!options.output.empty()) {
    io::Sources(loaded, std::array<fs::path, 2>{options.files.front(), options.picture}).check_output(options.output);
  }
  const Traceable scene = inspector.prepare(std::move(loaded));
  const compare::Picture picture = compare::load_picture(options.picture);
  const bool is_rt = io::scene_format(options.files.front()) == io::SceneFormat::rt;
  const Stopwatch watch;
  const compare::Comparison comparison =
      compare::compare(inspector, scene, is_rt ? std::optional(io::rt_settings(options.settings)) : std::nullopt,
                       picture, [](double /*share*/) {});
  if (options.json) {
    print(compare::comparison_json(comparison, watch.milliseconds()));
  } else {
    print_text(comparison, options);
  }
  if (!options.output.empty()) {
    save_image(compare::side_by_side(comparison), options.output);
    if (!options.json) {
      fmt::print("\n{} shows Raydial's picture on the left, yours in the middle, and their difference.\n",
                 options.output);
    }
  }
  return comparison.match ? done : failed;
}

}  // namespace raydial::app
