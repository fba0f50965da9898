// How often `compare` names exactly the mistakes that the reference renderer made:
//   raydial_compare_accuracy WIDTH TRIALS SCENE.rt...
// It fails below 90%, or if a correct picture is ever blamed.
#include <fmt/format.h>

#include "analysis/compare.hpp"
#include "base/stopwatch.hpp"
#include "support/reference.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

constexpr double visible_share = 0.02;

/// One to three mistakes, each of which changes 2% of the pixels by more than 3 levels even beside the others. Empty if
/// the scene offers none.
Mistakes draw_mistakes(Scene scene, Dice& dice) {
  scene.render.size = {160, 90};
  for (int attempt = 0, count = 1 + dice.below(3); attempt < 40; ++attempt) {
    Mistakes mistakes;
    while (std::ssize(mistakes) < count) mistakes.insert(all_mistakes()[dice.below(all_mistakes().size())]);
    if (mistakes.contains("fov_in_degrees") && mistakes.contains("fov_not_halved")) continue;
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

double frame_ms(Engine& engine, const std::shared_ptr<const PreparedScene>& prepared) {
  constexpr int frames = 10;
  Image image;
  const Stopwatch watch;
  for (int i = 0; i < frames; ++i) {
    sweep(engine, Shot(engine, prepared, {prepared->scene->camera, prepared->scene->render.size}), {.image = &image});
  }
  return watch.milliseconds() / frames;
}

int run(int width, int trials, std::span<char*> files) {
  Engine engine;
  Dice dice(1);
  int right = 0;
  int blamed = 0;
  std::vector<double> costs;
  for (const char* file : files) {
    const auto prepared =
        prepare_on(engine, load_scene(file, {{fmt::format("render.size={}x{}", width, width * 9 / 16)}}).scene);
    if (!compare(engine, prepared, RtSettings(), {draw_reference(*prepared->scene)}).match) {
      fmt::print("{}: blamed when correct ({})\n", file, ++blamed);
    }
    for (int trial = 0; trial < trials; ++trial) {
      const Mistakes made = draw_mistakes(*prepared->scene, dice);
      if (made.empty()) continue;
      const Picture picture{draw_reference(*prepared->scene, made)};
      const Stopwatch watch;
      const Comparison result = compare(engine, prepared, RtSettings(), picture);
      const double search_ms = watch.milliseconds();
      costs.push_back(search_ms / frame_ms(engine, prepared));
      right += mistakes_named_by(result) == made ? 1 : 0;
      if (mistakes_named_by(result) != made) {
        fmt::print("{}: made [{}], named [{}], {:.3f}\n", file, fmt::join(made, " "),
                   fmt::join(mistakes_named_by(result), " "), result.best_matching_pixels);
      }
    }
  }
  std::ranges::sort(costs);
  const double share = right / static_cast<double>(costs.size());
  fmt::print(
      "compare: {} of {} exactly right ({:.1f}%); {} of {} correct pictures blamed; a search takes {:.0f} frames at "
      "the median and {:.0f} at most\n",
      right, costs.size(), 100 * share, blamed, files.size(), costs.at(costs.size() / 2), costs.back());
  return share >= 0.9 && blamed == 0 ? 0 : 1;
}

}  // namespace
}  // namespace raydial

int main(int argc, char** argv) {
  return argc > 3 ? raydial::run(std::stoi(argv[1]), std::stoi(argv[2]), std::span(argv, argc).subspan(3)) : 2;
}
