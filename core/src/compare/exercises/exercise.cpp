// The mistakes are tried on thumbnails, and only those that are chosen are drawn at full size.
#include "compare/exercises/exercise.hpp"

#include <random>

#include "compare/exercises/mistakes.hpp"
#include "compare/imitation/imitation.hpp"

namespace raydial::compare {
namespace {

constexpr std::size_t fewest_suspects = 3, most_suspects = 4;
constexpr int trial_side = 96;

Size with_longest_side(Size shape, int side) {
  const double zoom = static_cast<double>(side) / std::max(shape.width, shape.height);
  const auto scaled = [&](int length) { return std::max(static_cast<int>(std::lround(zoom * length)), 1); };
  return {scaled(shape.width), scaled(shape.height)};
}

/// Whether anyone would see it, with the two side by side: a patch differs greatly, or much differs somewhat.
bool differ_plainly(const Image& a, const Image& b) {
  const auto differ_in = [&](double share, int levels) {
    double count = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
      count += level_difference(a.pixels[i], b.pixels[i]) >= levels ? 1 : 0;
    }
    return count >= share * static_cast<double>(a.pixels.size());
  };
  constexpr double patch = 0.025, much = 0.25;
  constexpr int greatly = 40, somewhat = 32;
  return differ_in(patch, greatly) || differ_in(much, somewhat);
}

/// Any number of mistakes leave a picture of one colour.
bool shows_something(const Image& picture) {
  Image plain(picture.size);
  for (const Pixel color : {picture.pixels.front(), picture.at(picture.size.width / 2, picture.size.height / 2)}) {
    std::ranges::fill(plain.pixels, color);
    if (!differ_plainly(picture, plain)) return false;
  }
  return true;
}

/// Gathers mistakes that a student can tell apart.
class LineUp {
 public:
  explicit LineUp(const SearchContext& context)
      : context_(context),
        size_(with_longest_side(context.scene().render.size, trial_side)),
        pictures_{draw_rightly(context, size_)} {}

  /// Returns whether it was taken.
  bool offer(const Mistake& mistake) {
    const auto is_akin = [&](const Mistake& other) {
      return other.cause == mistake.cause || (other.topic == mistake.topic && other.topic != Topic::shading);
    };
    if (chosen_.size() == most_suspects || std::ranges::any_of(chosen_, is_akin)) return false;
    std::optional<Suspect> drawn = draw_mistake(context_, mistake.cause, size_);
    const auto stands_out_from = [&](const Image& other) { return differ_plainly(drawn->picture, other); };
    if (!drawn || !shows_something(drawn->picture) || !std::ranges::all_of(pictures_, stands_out_from)) return false;
    chosen_.push_back(mistake);
    pictures_.push_back(std::move(drawn->picture));
    return true;
  }

  [[nodiscard]] const std::vector<Mistake>& chosen() const { return chosen_; }

 private:
  const SearchContext& context_;
  Size size_;
  std::vector<Mistake> chosen_;
  std::vector<Image> pictures_;  ///< The right one, and then those of the chosen.
};

/// The culprit comes first.
std::vector<Mistake> choose_mistakes(const SearchContext& context, std::span<const std::string> seen,
                                     std::mt19937& chance) {
  std::vector<Mistake> all(teachable_mistakes().begin(), teachable_mistakes().end());
  std::ranges::shuffle(all, chance);
  std::vector<Mistake> stalest_first = all;
  std::ranges::stable_sort(stalest_first, {}, [&](const Mistake& mistake) {
    return seen.rend() - std::find(seen.rbegin(), seen.rend(), hypothesis(mistake.cause).name);
  });
  LineUp line_up(context);
  if (std::ranges::none_of(stalest_first, [&](const Mistake& mistake) { return line_up.offer(mistake); })) return {};
  // A wrong camera among wrong shadings is ruled out at a glance, and so is the reverse.
  const bool is_shading = line_up.chosen().front().topic == Topic::shading;
  std::stable_partition(all.begin(), all.end(),
                        [&](const Mistake& other) { return (other.topic == Topic::shading) == is_shading; });
  for (const Mistake& decoy : all) line_up.offer(decoy);
  return line_up.chosen();
}

}  // namespace

std::string Suspect::cause() const {
  return finding.words.substr(0, std::min(finding.words.find(", so "), finding.words.find(" (")));
}

Exercise make_exercise(Inspector& inspector, const Traceable& scene, const std::optional<io::RtSettings>& rt,
                       const ExerciseOrder& order, const std::function<void(double)>& progress) {
  constexpr int longest_noisy_side = 480;  // A brief render has only so many samples to share out.
  constexpr double share_of_picture = 1.0 / (most_suspects + 2);
  double done = 0;
  SearchContext context(inspector.engine(), scene.prepared, rt, [&] { progress(done); });
  context.add_other_readings();
  std::mt19937 chance(order.seed);
  std::vector<Mistake> mistakes = choose_mistakes(context, order.seen, chance);
  if (mistakes.size() < fewest_suspects) {
    throw Error("too few mistakes would show in this view", {}, 0,
                "come closer to some lit objects, or use the built-in scenes");
  }
  const int side = is_noisy(*scene.prepared) ? std::min(order.longest_side, longest_noisy_side) : order.longest_side;
  const Size size = with_longest_side(context.scene().render.size, side);
  done += share_of_picture;
  Exercise exercise{.right = draw_rightly(context, size), .culprit = chance() % mistakes.size()};
  std::swap(mistakes.front(), mistakes[exercise.culprit]);
  for (const Mistake& mistake : mistakes) {
    done += share_of_picture;
    exercise.suspects.push_back(draw_mistake(context, mistake.cause, size).value());
  }
  return exercise;
}

}  // namespace raydial::compare
