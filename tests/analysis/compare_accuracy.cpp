// How often `compare` names exactly the mistakes that the reference renderer made:
//   raydial_compare_accuracy WIDTH TRIALS SCENE.rt...
// It fails below 90% on common mistakes, below 80% on broken formulas, or if a correct picture is ever blamed.
#include <fmt/format.h>

#include "base/stopwatch.hpp"
#include "compare/compare.hpp"
#include "support/reference.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

constexpr double visible_share = 0.02;

struct Trials {
  /// Up to `most` mistakes, each of which changes 2% of the pixels by more than 3 levels even beside the others. Empty
  /// if the scene offers none.
  Mistakes draw_mistakes(Scene scene) {
    scene.render.size = {160, 90};
    for (int attempt = 0, count = 1 + dice.below(most); attempt < 40; ++attempt) {
      Mistakes mistakes;
      while (std::ssize(mistakes) < count) mistakes.insert(kinds[dice.below(kinds.size())]);
      const Image with = draw_reference(scene, mistakes);
      const auto shows = [&](const std::string& mistake) {
        Mistakes others = mistakes;
        others.erase(mistake);
        return share_alike(with, draw_reference(scene, others), 3) < 1 - visible_share;
      };
      if (share_alike(with, draw_reference(scene), 3) < 1 - visible_share && std::ranges::all_of(mistakes, shows)) {
        return mistakes;
      }
    }
    return {};
  }

  void add(Inspector& inspector, const Traceable& prepared, std::string_view file) {
    const Mistakes made = draw_mistakes(prepared.scene());
    if (made.empty()) return;
    const compare::Picture picture{draw_reference(prepared.scene(), made)};
    const Stopwatch watch;
    const compare::Comparison result = compare::compare(inspector, prepared, io::RtSettings(), picture);
    seconds.push_back(watch.seconds());
    right += mistakes_named_by(result) == made ? 1 : 0;
    if (mistakes_named_by(result) == made) return;
    fmt::print("{}: made [{}], named [{}], {:.3f}\n", file, fmt::join(made, " "),
               fmt::join(mistakes_named_by(result), " "), result.best_matching_pixels);
  }

  /// Returns the share that were right.
  double report(std::string_view title) {
    std::ranges::sort(seconds);
    const double share = right / static_cast<double>(seconds.size());
    fmt::print("compare, {}: {} of {} exactly right ({:.1f}%), in {:.1f} s at the median and {:.1f} s at most\n", title,
               right, seconds.size(), 100 * share, seconds.at(seconds.size() / 2), seconds.back());
    return share;
  }

  std::vector<std::string> kinds;
  int most;
  Dice dice{1};
  int right = 0;
  std::vector<double> seconds;
};

int run(int width, int trials, std::span<char*> files) {
  Inspector inspector;
  Trials common{common_mistakes(), 3};
  Trials formulas{formula_mistakes(), 1};
  int blamed = 0;
  for (const char* file : files) {
    const auto prepared =
        inspector.prepare(load_scene(file, {{fmt::format("render.size={}x{}", width, width * 9 / 16)}}).scene);
    if (!compare::compare(inspector, prepared, io::RtSettings(), {draw_reference(prepared.scene())}).match) {
      fmt::print("{}: blamed when correct ({})\n", file, ++blamed);
    }
    for (int trial = 0; trial < trials; ++trial) {
      common.add(inspector, prepared, file);
      if (trial > 0 || trials == 1) formulas.add(inspector, prepared, file);
    }
  }
  const double of_common = common.report("common mistakes");
  const double of_formulas = formulas.report("broken formulas");
  fmt::print("compare: {} of {} correct pictures blamed\n", blamed, files.size());
  return of_common >= 0.9 && of_formulas >= 0.8 && blamed == 0 ? 0 : 1;
}

}  // namespace
}  // namespace raydial

int main(int argc, char** argv) {
  return argc > 3 ? raydial::run(std::stoi(argv[1]), std::stoi(argv[2]), std::span(argv, argc).subspan(3)) : 2;
}
