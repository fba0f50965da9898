// The lessons in the real window.
#include <regex>

#include "app/window_fixture.hpp"

namespace raydial {
namespace {

class Lessons : public Window {
 protected:
  /// The numbers that the groups of `pattern` take from what the window says, once it says that.
  [[nodiscard]] std::vector<double> read(const std::string& pattern) const {
    std::string all;
    std::smatch found;
    const auto is_said = [&] {
      all = std::regex_replace(platform::read_bytes(folder / "landmarks"), std::regex("−"), "-");
      all = std::regex_replace(all, std::regex("\u00A0"), " ");
      return std::regex_search(all, found, std::regex(pattern));
    };
    if (!eventually(is_said)) throw std::runtime_error("the window does not say " + pattern);
    std::vector<double> numbers;
    for (std::size_t i = 1; i < found.size(); ++i) numbers.push_back(parse_number(found.str(i)).value());
    return numbers;
  }

  void answer(const std::string& words) const {
    act("type -- " + words);
    press("Return");
  }

  const std::string number = "(-?[0-9.]+)";
  const std::string triple = fmt::format("\\({0}, {0}, {0}\\)", number);
};

TEST_F(Lessons, ChecksAnAnswerAndFollowsADraggedVector) {
  choose({"Learn", "Lesson 1: Dot, cross and look-at"});
  EXPECT_TRUE(shows("lesson/a · b/= 2.41"));
  drag(in("b handle"), {-330, 0});
  EXPECT_TRUE(says("It is negative"));

  const auto n = read("What is " + triple + " · " + triple);
  const double dot = n[0] * n[3] + n[1] * n[4] + n[2] * n[5];
  click("Question/answer");
  answer("99");
  EXPECT_TRUE(says("Not yet. Multiply"));
  press("ctrl+a");
  answer(fmt::format("{},0", dot));
  EXPECT_TRUE(says("Right."));
  EXPECT_EQ(read("a · b/= " + number)[0], dot);
}

TEST_F(Lessons, LeavesUnsavedWorkAndTheViewAsTheyWere) {
  choose({"Add", "Cone"});
  search("lesson 3");
  click("Pitch to 90°");
  EXPECT_TRUE(says("Locked."));
  orbit();
  press("Delete 7 n");  // The cone is selected, but only the last key is for a lesson.
  slide("t", End::high);
  EXPECT_TRUE(says("160° from the start"));
  press("Escape");
  EXPECT_FALSE(shows("lesson"));
  EXPECT_TRUE(says("Unsaved edits"));
  const Scene scene = saved_with_view();
  EXPECT_EQ(scene.objects.size(), 3);
  EXPECT_EQ(scene.camera.position, Vec3(0, 0, 6));
}

TEST_F(Lessons, GivesWayToAChoiceThatIsAboutTheScene) {
  search("lesson 4");
  click("lesson/4");
  EXPECT_TRUE(says("4 samples in each pixel"));
  click_at(in("pixels", {2.5 / 24, 1.5 / 16}));
  EXPECT_TRUE(shows("Inside pixel 2, 1"));
  choose({"Add", "Cone"});
  EXPECT_FALSE(shows("lesson"));
  EXPECT_TRUE(says("Unsaved edits"));
}

TEST_F(Lessons, TracesThePointWhereItsMatricesPutIt) {
  search("lesson 2");
  click("lesson/Screen");
  const glm::ivec2 place = in("screen", {0.25, 0.25});
  click_at(place);
  const auto pixel = read("pixel: " + number + " " + number);
  EXPECT_NEAR(pixel[0], 160, 3);
  EXPECT_NEAR(pixel[1], 100, 3);
  EXPECT_TRUE(eventually([&] {
    const Pixel ball = color_at(place - 2);
    return ball.r > 120 && ball.r > 1.5 * ball.b && ball.g > 1.5 * ball.b;
  }));
}

TEST_F(Lessons, ShowsTheTreeOfTheUsersOwnScene) {
  search("lesson 5");
  EXPECT_EQ(read("levels, " + number + " shapes")[0], 2048 + 12 + 1);
  click("My scene");
  EXPECT_EQ(read(number + " levels, 2 shapes")[0], 2);
  press("n");
  EXPECT_THAT(read(number + " of boxes . " + number + " of shapes"), testing::ElementsAre(3, 1));
  press("n");
  EXPECT_GE(read("Worst/" + number)[0], 4);
  point_at(in("picture", {0.9, 0.1}));
  EXPECT_TRUE(eventually([&] { return shows("picture/1 test"); }));
}

}  // namespace
}  // namespace raydial
