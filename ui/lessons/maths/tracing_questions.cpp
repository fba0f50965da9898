// The questions on samples and on the BVH.
#include "lessons/maths/questions.hpp"
#include "lessons/maths/wording.hpp"

namespace raydial::ui::lessons {
namespace {

double power(int base, int exponent) { return std::pow(base, exponent); }

}  // namespace

Quiz mean_question(Dice& dice) {
  const int samples = 4 << dice.from(0, 2);
  const int hits = 2 * dice.from(0, samples / 2 - 1) + 1;
  const double ball = dice.from(6, 9) / 10.0;
  const double sky = dice.from(1, 2) / 10.0;
  const double sum = hits * ball + (samples - hits) * sky;
  return {
      .question = fmt::format("Of a pixel's {} samples, {} on a ball with a light of {}, and the rest on a sky of "
                              "{}. What is the pixel's light?",
                              samples, hits == 1 ? "1 lands" : fmt::format("{} land", hits), figure(ball), figure(sky)),
      .answer = sum / samples,
      .slips = {{sum, "That is the sum. Divide it by the number of samples."},
                {(ball + sky) / 2, "That would be half of each. Count each light once for each of its samples."},
                {hits * ball / samples, "The samples that miss the ball bring the sky's light. Add it."}},
      .hint = "Add the light of all the samples, and divide by their number.",
      .working = fmt::format("({}×{} + {}×{}) / {} = {}.", hits, figure(ball), samples - hits, figure(sky), samples,
                             figure(sum / samples, 3))};
}

Quiz shades_question(Dice& dice, const SetUp<int>& set_samples) {
  const int side = dice.from(2, 8);
  const int samples = side * side;
  return {.question = fmt::format("A white shape lies on black, and each pixel has {0} by {0} samples. How many "
                                  "different shades can a pixel have?",
                                  side),
          .answer = samples + 1.0,
          .slips = {{1.0 * samples, "Nearly. It may also be that no sample hits the shape."},
                    {samples - 1.0, "Those are the greys. Count black and white too."},
                    {side + 1.0, fmt::format("There are {0}×{0} samples in all.", side)},
                    {power(2, samples), "The mean depends only on how many samples hit, and not on which."}},
          .hint = "The shade depends on how many samples hit the shape. Which counts can there be?",
          .working = fmt::format("From 0 to {} samples may hit, which makes {} shades.", samples, samples + 1),
          .set_up = std::bind_front(set_samples, samples)};
}

Quiz levels_question(Dice& dice) {
  const int width = 2 << dice.from(0, 2);
  const int levels = dice.from(3, width == 2 ? 10 : 5);
  const double leaves = power(width, levels);
  return {.question = fmt::format("Each box of a tree holds {} smaller ones, and the root is level 0. Which level has "
                                  "{} boxes?",
                                  width, figure(leaves)),
          .answer = 1.0 * levels,
          .slips = {{levels + 1.0, "That is the number of levels. The root's is 0."},
                    {leaves / width, "That is how many boxes the level above has. Go on dividing, and count."}},
          .hint = fmt::format("Level 1 has {} boxes, and level 2 has {}. Go on.", width, width * width),
          .working = fmt::format("{} to the power of {} is {}.", width, levels, figure(leaves))};
}

Quiz slab_question(Dice& dice) {
  const int first = dice.from(1, 4);
  const int last = first + dice.from(2, 4);
  std::array enters{first, first + 1, last};
  std::rotate(enters.begin(), enters.begin() + dice.from(0, 2), enters.end());
  const std::array leaves{last + dice.from(1, 5), last + dice.from(1, 5), last + dice.from(1, 5)};
  return {.question = fmt::format("A ray is within a box's x for t from {} to {}, its y from {} to {}, and its z from "
                                  "{} to {}. At which t does it enter the box?",
                                  enters[0], leaves[0], enters[1], leaves[1], enters[2], leaves[2]),
          .answer = 1.0 * last,
          .slips = {{1.0 * first, "There it is within only one of the three. It must be within all at once."},
                    {first + 1.0, "There it is within two of the three. It must be within all at once."},
                    {1.0 * std::ranges::min(leaves), "That is where it leaves the box."}},
          .hint = "It is in the box while it is within all three ranges.",
          .working = fmt::format("It enters at the latest start, {}, and leaves at the earliest end, {}.", last,
                                 std::ranges::min(leaves))};
}

Quiz cost_question(Dice& dice) {
  constexpr int width = 8;
  const int cost = dice.from(30, 90);
  const int levels = dice.from(1, 3);
  const double growth = power(width, levels);
  return {.question = fmt::format("A ray takes {} tests. Each box holds 8, and the ray opens one more for each level "
                                  "that is added. How many tests does it take with {} times the triangles?",
                                  cost, figure(growth)),
          .answer = 1.0 * cost + width * levels,
          .slips = {{cost * growth, "It would grow like that with no tree. The tree only gets deeper."},
                    {1.0 * cost + levels, "To open a box is to test all 8 that it holds."}},
          .hint = "Each factor of 8 adds one level, and each level adds 8 tests.",
          .working = fmt::format("That is {} more, and {} + {}×8 = {}.", counted(levels, "level"), cost, levels,
                                 cost + width * levels)};
}

}  // namespace raydial::ui::lessons
