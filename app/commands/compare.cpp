#include "commands/compare.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "facade/basics.hpp"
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
  fmt::print("{}.\n", compare::headline(comparison.verdict));
  if (comparison.crop) fmt::print("{}\n", compare::describe(*comparison.crop));
  fmt::print("{}\n", compare::verdict(comparison));
  print_findings("Bugs", compare::Finding::Kind::bug, comparison);
  print_findings("Bug or choice, I cannot tell", compare::Finding::Kind::doubt, comparison);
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

Judge::Judge(const Options& options, Scene scene)
    : file_(options.files.front()), inspector_(options.hardware), scene_(inspector_.prepare(std::move(scene))) {
  if (io::scene_format(file_) == io::SceneFormat::rt) rt_ = io::rt_settings(options.settings);
}

compare::Comparison Judge::judge(const fs::path& picture) {
  return compare::compare(inspector_, scene_, rt_, compare::load_picture(picture));
}

void Judge::check_output(const fs::path& output, std::vector<fs::path> pictures) const {
  pictures.push_back(file_);
  io::Sources(scene_.scene(), pictures).check_output(output);
}

ExitStatus compare_one(const Options& options, Scene scene) {
  Judge judge(options, std::move(scene));
  if (!options.output.empty()) judge.check_output(options.output, {options.pictures.front()});
  const Stopwatch watch;
  const compare::Comparison comparison = judge.judge(options.pictures.front());
  if (options.json) {
    print(compare::comparison_json(comparison, watch.milliseconds()));
  } else {
    print_text(comparison, options);
  }
  if (!options.output.empty()) {
    save_image(compare::side_by_side(comparison), options.output);
    if (!options.json) {
      fmt::print("\n{} shows your picture, Raydial's as fitted to it, and what still differs.\n", options.output);
    }
  }
  return comparison.verdict == compare::Verdict::match ? done : failed;
}

ExitStatus run_compare(const Options& options) {
  if (!options.output.empty() && image::picture_format(options.output) == image::PictureFormat::exr) {
    throw UsageError("the difference is written as .bmp, .png or .jpg", options.output);
  }
  if (options.watch) compare_on_each_save(options);
  return options.compares_class() ? compare_class(options) : compare_one(options, load(options));
}

}  // namespace raydial::app
