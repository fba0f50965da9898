// The lessons' maths against answers known on paper and against the renderer's camera, and the marking of answers.
#include <regex>

#include "lessons/maths/pipeline.hpp"
#include "lessons/maths/questions.hpp"
#include "lessons/maths/turning.hpp"
#include "lessons/maths/vectors.hpp"
#include "lessons/maths/wording.hpp"
#include "support/scenes.hpp"

namespace raydial::ui::lessons {
namespace {

TEST(LessonMaths, MeasuresAnglesAndShadows) {
  EXPECT_NEAR(angle_between({2, 0, 0}, {-1, 1, 0}).value_or(0), 135, 1e-9);
  EXPECT_FALSE(angle_between(Vec3(0), {1, 0, 0}));
  EXPECT_THAT(part_along({3, 4, 0}, {2, 0, 0}), near({3, 0, 0}));
}

TEST(LessonMaths, BuildsTheRenderersOwnBasis) {
  raydial::Dice dice(1);
  for (int i = 0; i < 50; ++i) {
    const Camera camera{.position = dice.vector(-5, 5), .look_at = dice.vector(-5, 5)};
    const Projector lens(camera, {}, {1, 1});
    const Basis basis = look_at_basis(camera.position, camera.look_at.value()).value();
    EXPECT_THAT(basis.forward, near(lens.forward, 1e-9));
    EXPECT_THAT(basis.right, near(lens.right, 1e-9));
    EXPECT_THAT(basis.up, near(lens.up, 1e-9));
  }
  EXPECT_FALSE(look_at_basis({1, 5, 2}, {1, 0, 2}));
  EXPECT_FALSE(look_at_basis(Vec3(1), Vec3(1)));
}

TEST(LessonMaths, FollowsAPointAsOnPaper) {
  const Pipeline line({.position = {1, 0, 0}, .rotation = EulerAngles{90}, .scale = Vec3(2)},
                      {.position = {0, 0, 2}, .fov = 90}, {200, 100});
  const Pipeline::Journey at = line.follow({1, 1, 0});
  EXPECT_THAT(Vec3(at.world), near({1, 2, -2}));
  EXPECT_THAT(Vec3(at.view), near({1, 2, -4}));
  EXPECT_THAT(Vec3(at.clip), near({0.5, 2, 4.0 / 3}));
  EXPECT_THAT(Vec3(at.pixel.value(), at.clip.w), near({112.5, 25, 4}));
  EXPECT_FALSE(at.is_clipped());
  EXPECT_TRUE(line.follow({1, 3, 0}).is_clipped());
  EXPECT_FALSE(line.follow({-2, 0, 0}).pixel);
}

TEST(LessonMaths, EndsOnThePixelWhoseRayMeetsThePoint) {
  raydial::Dice dice(2);
  for (int i = 0; i < 50; ++i) {
    const Camera camera{.position = dice.vector(4, 6), .look_at = dice.vector(-1, 1), .fov = dice.between(20, 90)};
    const Pipeline line({.position = dice.vector(-1, 1), .rotation = EulerAngles{20, 30, 40}}, camera, {640, 400});
    const Pipeline::Journey at = line.follow(dice.vector(-1, 1));
    const Ray ray = Projector(camera, {}, {640, 400}).ray(at.pixel.value());
    EXPECT_THAT(ray.direction, near(unit_vector(Vec3(at.world) - camera.position), 1e-9));
    EXPECT_THAT(line.from_ndc(at.ndc.value()), near(Vec3(at.world), 1e-9));
  }
}

TEST(LessonMaths, LocksTheGimbalAtEitherPole) {
  EXPECT_NEAR(Gimbal({40, 30, 70}).freedom(), 60, 1e-9);
  EXPECT_NEAR(Gimbal({40, -90, 70}).freedom(), 0, 1e-9);
  EXPECT_NEAR(degrees_apart(Gimbal({40, 90, 30}).frames[2], Gimbal({70, 90, 0}).frames[2]), 0, 1e-5);
  // Each angle turns the plane about the axis that is drawn for it.
  const Gimbal hung({40, 30, 70});
  const std::array<EulerAngles, 3> nudged{{{41, 30, 70}, {40, 31, 70}, {40, 30, 71}}};
  for (std::size_t i = 0; i < nudged.size(); ++i) {
    EXPECT_THAT(to_axis_angle(Gimbal(nudged[i]).frames[2] * glm::transpose(hung.frames[2])).axis, near(hung.axes[i]));
  }
}

TEST(LessonMaths, SlerpsEvenlyWhereLerpHurriesInTheMiddle) {
  const EulerAngles from{120};
  const EulerAngles to{-120};
  EXPECT_NEAR(to_euler(blended(Blend::slerp, from, to, 0.25), Up::y).yaw, 150, 1e-9);
  EXPECT_NEAR(to_euler(blended(Blend::angles, from, to, 0.25), Up::y).yaw, 60, 1e-9);
  for (const double t : {0.0, 0.5, 1.0}) EXPECT_NEAR(turning_speed(Blend::slerp, from, to, t), 120, 1e-3);
  EXPECT_NEAR(turning_speed(Blend::lerp, from, to, 0), glm::degrees(2 * std::sin(glm::radians(60.0))), 1e-3);
  EXPECT_NEAR(turning_speed(Blend::lerp, from, to, 0.5), glm::degrees(4 * std::tan(glm::radians(30.0))), 1e-3);
  EXPECT_NEAR(turning_speed(Blend::slerp, from, from, 0.5), 0, 1e-3);
}

TEST(LessonMaths, PrintsNumbersShortly) {
  EXPECT_EQ(figure(89.7, 0), "90");
  EXPECT_EQ(figure(-0.001), "0");
  EXPECT_EQ(products({-1, 2, 0.5}, {-3, 10, 0.126}), "−1×(−3) + 2×10 + 0.5×0.13");
}

TEST(LessonQuiz, ReadsNumbersAsPeopleWriteThem) {
  for (const char* typed : {"-0.75", " -0,75 ", "−0.75", "-3/4", "-1,5 / 2", "-.75", "-0.75°"}) {
    EXPECT_EQ(read_answer(typed), -0.75) << typed;
  }
  for (const char* typed : {"", "one", "1/0", "1,2,3", "nan", "1e999", "%s", "/"}) {
    EXPECT_FALSE(read_answer(typed)) << typed;
  }
}

TEST(LessonQuiz, SaysWhatWentWrong) {
  const Quiz quiz{.answer = 0.375, .slips = {{3, "That is the sum."}}, .hint = "Divide.", .working = "3 / 8."};
  EXPECT_EQ(mark(quiz, "0,38").reply, "Right. 3 / 8.");
  EXPECT_EQ(mark(quiz, "3").reply, "That is the sum.");
  EXPECT_EQ(mark(quiz, "-3/8").reply, "Only the sign is wrong. Divide.");
  EXPECT_THAT(mark(quiz, "0.4").reply, testing::HasSubstr("close"));
  EXPECT_EQ(mark(quiz, "7").reply, "Not yet. Divide.");
  EXPECT_EQ(mark(quiz, "seven").kind, Mark::Kind::unreadable);
  EXPECT_EQ(mark({.answer = 200, .is_angle = true}, "-160").kind, Mark::Kind::right);
}

/// Each question is answered from its words alone, as a student would.
TEST(LessonQuiz, TakesTheAnswerThatItsOwnWordsLeadTo) {
  using Numbers = const std::vector<double>&;
  Dice dice(3);
  const auto check = [](const std::function<Quiz()>& ask, const std::function<double(Numbers, const Quiz&)>& solve) {
    static const std::regex minus("−");
    static const std::regex number("-?[0-9]+([.][0-9]+)?");
    std::set<std::string> asked;
    for (int i = 0; i < 40; ++i) {
      const Quiz quiz = ask();
      const std::string words = std::regex_replace(quiz.question, minus, "-");
      std::vector<double> numbers;
      for (std::sregex_iterator it(words.begin(), words.end(), number), end; it != end; ++it) {
        numbers.push_back(parse_number(it->str()).value());
      }
      const double answer = solve(numbers, quiz);
      EXPECT_EQ(mark(quiz, figure(answer)).kind, Mark::Kind::right) << words;
      EXPECT_EQ(mark(quiz, figure(answer + 1)).kind, Mark::Kind::wrong) << words;
      asked.insert(words);
    }
    EXPECT_GE(asked.size(), 5) << *asked.begin();
  };
  const auto unused = [](const auto&... /*numbers*/) {};
  const auto axis = [](const Quiz& quiz) { return quiz.question.at(quiz.question.rfind(" is ") + 8) - 'x'; };
  const auto vector = [](Numbers n, int first) { return Vec3(n.at(first), n.at(first + 1), n.at(first + 2)); };
  const Mat4 view = Projector({.position = {-2.5, 2, 3.5}, .look_at = Vec3(1, 1, -1)}, {}, {1, 1}).view_matrix();

  check([&] { return dot_question(dice, unused); },
        [&](Numbers n, auto&) { return glm::dot(vector(n, 0), vector(n, 3)); });
  check([&] { return cross_question(dice, unused); },
        [&](Numbers n, auto& quiz) { return glm::cross(vector(n, 0), vector(n, 3))[axis(quiz)]; });
  check([&] { return look_at_question(dice, unused); }, [](Numbers n, auto&) { return (n[2] - n[5]) / 5; });
  check([&] { return world_question(dice, unused); }, [](Numbers n, auto&) { return n[0] * n[4] + n[1]; });
  check([&] { return view_question(dice, view, unused); },
        [&](Numbers n, auto&) { return glm::dot(vector(n, 0), vector(n, 4)) + n[3]; });
  check([&] { return clip_question(dice); }, [&](Numbers n, auto& quiz) { return n.at(axis(quiz)) / n[3]; });
  check(
      [&] {
        return screen_question(dice, {640, 400}, unused);
      },
      [](Numbers n, auto&) { return (1 - n[1]) / 2 * n[3]; });
  check([&] { return gimbal_question(dice, unused); }, [](Numbers n, auto&) { return n[0] + n[1] / 90 * n[2]; });
  check([&] { return slerp_question(dice, unused); },
        [](Numbers n, auto&) { return to_euler(blended(Blend::slerp, {n[0]}, {n[1]}, n[2]), Up::y).yaw; });
  check([&] { return mean_question(dice); }, [](Numbers n, auto&) { return glm::mix(n[3], n[2], n[1] / n[0]); });
  check([&] { return shades_question(dice, unused); }, [](Numbers n, auto&) { return n[0] * n[1] + 1; });
  check([&] { return levels_question(dice); }, [](Numbers n, auto&) { return std::log(n[2]) / std::log(n[0]); });
  check([&] { return slab_question(dice); }, [](Numbers n, auto&) { return std::max({n[0], n[2], n[4]}); });
  check([&] { return cost_question(dice); },
        [](Numbers n, auto&) { return n[0] + n[1] * std::log(n[2]) / std::log(n[1]); });
}

}  // namespace
}  // namespace raydial::ui::lessons
