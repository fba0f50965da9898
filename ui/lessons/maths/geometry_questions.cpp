// The questions on vectors, spaces and rotations.
#include "lessons/maths/questions.hpp"
#include "lessons/maths/vectors.hpp"
#include "lessons/maths/wording.hpp"

namespace raydial::ui::lessons {
namespace {

constexpr std::string_view coordinate_names = "xyz";

Vec3 small_vector(Dice& dice, int most) {
  return Vec3{dice.signed_up_to(most), dice.from(1, most), dice.signed_up_to(most)};
}

}  // namespace

Quiz dot_question(Dice& dice, const SetUp<Vec3, Vec3>& set_a_and_b) {
  const Vec3 a = small_vector(dice, 3);
  const Vec3 b = small_vector(dice, 3);
  const double dot = glm::dot(a, b);
  return {.question = fmt::format("What is {} · {}?", figures(a), figures(b)),
          .answer = dot,
          .slips = {{glm::dot(glm::abs(a), glm::abs(b)), "Mind the signs: minus times plus is minus."},
                    {a.x * b.x + a.y * b.y, "That is x and y. Add the product of the two z as well."},
                    {glm::dot(a + b, Vec3(1)), "You added the pairs. Multiply each pair, and add the products."}},
          .hint = "Multiply x by x, y by y and z by z, and add the three.",
          .working = fmt::format("{} = {}.", products(a, b), figure(dot)),
          .set_up = std::bind_front(set_a_and_b, a, b)};
}

Quiz cross_question(Dice& dice, const SetUp<Vec3, Vec3>& set_a_and_b) {
  const Vec3 a = small_vector(dice, 2);
  Vec3 b = a;
  const int axis = dice.from(0, 2);
  while (glm::cross(a, b)[axis] == 0) b = small_vector(dice, 2);
  const int next = (axis + 1) % 3;
  const int last = (axis + 2) % 3;
  const double answer = glm::cross(a, b)[axis];
  const std::string formula =
      fmt::format("a.{0}×b.{1}\u00A0−\u00A0a.{1}×b.{0}", coordinate_names[next], coordinate_names[last]);
  return {.question = fmt::format("a is {} and b is {}. What is the {} of a\u00A0×\u00A0b?", figures(a), figures(b),
                                  coordinate_names[axis]),
          .answer = answer,
          .slips = {{-answer, "That is b × a, which points the other way. Take " + formula + "."},
                    {a[next] * b[last] + a[last] * b[next], "Subtract the second product: " + formula + "."}},
          .hint = "It comes from the other two coordinates: " + formula + ".",
          .working = fmt::format("{}×{} − {}×{} = {}.", figure(a[next]), operand(b[last]), operand(a[last]),
                                 operand(b[next]), figure(answer)),
          .set_up = std::bind_front(set_a_and_b, a, b)};
}

Quiz look_at_question(Dice& dice, const SetUp<Vec3, Vec3>& set_eye_and_target) {
  const Vec3 target{dice.from(-1, 1), dice.from(1, 2), dice.from(-1, 1)};
  Vec3 sight(3, 0, 4);  // Its length is whole.
  if (dice.from(0, 1) == 0) std::swap(sight.x, sight.z);
  sight *= Vec3{dice.signed_up_to(1), 1, dice.signed_up_to(1)};
  const Vec3 eye = target - sight;
  const Basis basis = look_at_basis(eye, target).value_or(Basis());
  return {.question = fmt::format("The eye is at {} and the target at {}. What is the x of right?", figures(eye),
                                  figures(target)),
          .answer = basis.right.x,
          .slips = {{-basis.right.x, "That is left. Take target − eye, and then forward × (0, 1, 0), in this order."},
                    {-sight.z, "That is the right way, but too long. Divide by the length."},
                    {basis.forward.x, "That is the x of forward. Now cross forward with (0, 1, 0)."}},
          .hint = "Divide target − eye by its length. Then (x, y, z) × (0, 1, 0) is (−z, 0, x).",
          .working = fmt::format("Forward is {} / 5, so right is {}.", figures(sight), figures(basis.right)),
          .set_up = std::bind_front(set_eye_and_target, eye, target)};
}

Quiz world_question(Dice& dice, const SetUp<Object, Vec3>& set_object_and_point) {
  const double scale = dice.from(0, 1) == 0 ? 0.5 : 2;
  const Object object{.position = Vec3{dice.from(1, 3), 0, -dice.from(1, 3)}, .scale = Vec3(scale)};
  const Vec3 local = Vec3{dice.signed_up_to(2), dice.from(1, 2), dice.signed_up_to(1)} / 2.0;
  const double answer = transform_point(local_matrix(object, Up::y), local).x;
  return {.question = fmt::format("A house has a scale of {}, no yaw, and stands at {}. What is the world x of its "
                                  "point {}?",
                                  figure(scale), figures(object.position), figures(local)),
          .answer = answer,
          .slips = {{scale * (local.x + object.position.x), "You moved it and then scaled it. The scale comes first."},
                    {local.x + object.position.x, "You left out the scale."},
                    {scale * local.x, "That is scaled. Now add the position, which is the last column."}},
          .hint = "Scale the point's x, and then add the position's.",
          .working = fmt::format("{}×{} + {} = {}.", figure(scale), operand(local.x), operand(object.position.x),
                                 figure(answer)),
          .set_up = std::bind_front(set_object_and_point, object, local)};
}

Quiz view_question(Dice& dice, const Mat4& view, const SetUp<Vec3>& set_world_point) {
  const Vec3 point = small_vector(dice, 2);
  const glm::dvec4 row = glm::transpose(view)[2];
  const double answer = transform_point(view, point).z;
  return {.question = fmt::format(
              "The view matrix's third row is ({}, {}, {}, {}). What is the view z of the world's point {}?",
              figure(row.x), figure(row.y), figure(row.z), figure(row.w), figures(point)),
          .answer = answer,
          .tolerance = 0.04,  // The row is given with two decimals.
          .slips = {{answer - row.w, "Add the last number of the row too, since the point's w is 1."},
                    {-answer, "That is its depth. The camera looks along −z, so z is negative in front of it."}},
          .hint = "Take the dot product of the third row and (x, y, z, 1).",
          .working = fmt::format("{} + {} = {}.", products(Vec3(row), point), operand(row.w), figure(answer)),
          .set_up = std::bind_front(set_world_point, point)};
}

Quiz clip_question(Dice& dice) {
  const double w = dice.from(2, 8);
  const Vec3 clip = Vec3{dice.signed_up_to(3), dice.signed_up_to(3), dice.from(1, 3)} * (w / 4);
  const int axis = dice.from(0, 1);
  return {.question = fmt::format("A point is at ({}, {}, {}, {}) in clip space. What is its {} in NDC?",
                                  figure(clip.x), figure(clip.y), figure(clip.z), figure(w), coordinate_names[axis]),
          .answer = clip[axis] / w,
          .slips = {{clip[axis] / clip.z, "You divided by z. Divide by w, the fourth number."},
                    {clip[axis] * w, "You multiplied by w. Divide, so that far things shrink."},
                    {clip[axis], "That is still in clip space. Divide it by w."}},
          .hint = "Divide it by w, the fourth number.",
          .working = fmt::format("{} / {} = {}.", figure(clip[axis]), figure(w), figure(clip[axis] / w))};
}

Quiz screen_question(Dice& dice, Size picture, const SetUp<Vec2>& set_ndc) {
  const Vec2 ndc = Vec2{dice.signed_up_to(8), dice.signed_up_to(8)} / 10.0;
  const double half = picture.height / 2.0;
  return {.question = fmt::format("A point is at ({}, {}) in NDC, and the picture is {} by {}. How many pixels is it "
                                  "from the top?",
                                  figure(ndc.x), figure(ndc.y), picture.width, picture.height),
          .answer = half * (1 - ndc.y),
          .tolerance = 0.5,
          .slips = {{half * (1 + ndc.y), "That is from the bottom. NDC's y runs up, but rows are counted down."},
                    {2 * half * (1 - ndc.y), "NDC is 2 high, so one unit is half of the height."},
                    {picture.width / 2.0 * (1 + ndc.x), "That is from the left. Use y and the height."}},
          .hint = "A y of 1 is the top, 0 is the middle, and −1 is the bottom.",
          .working = fmt::format("(1 − {}) × {} = {}.", operand(ndc.y), figure(half), figure(half * (1 - ndc.y))),
          .set_up = std::bind_front(set_ndc, ndc)};
}

Quiz gimbal_question(Dice& dice, const SetUp<EulerAngles>& set_angles) {
  const EulerAngles angles{10.0 * dice.from(1, 8), 90.0 * dice.signed_up_to(1), 10.0 * dice.signed_up_to(8)};
  const bool is_up = angles.pitch > 0;
  const double answer = std::round(to_euler(rotation_matrix(angles, Up::y), Up::y).yaw);
  return {
      .question = fmt::format("Yaw is {}°, pitch {}° and roll {}°. With a roll of 0, which yaw gives the same pose?",
                              figure(angles.yaw), figure(angles.pitch), figure(angles.roll)),
      .answer = answer,
      .tolerance = 0.5,
      .is_angle = true,
      .slips = {{2 * angles.yaw - answer, is_up ? "Nose up, the two axes point the same way, so the turns add."
                                                : "Nose down, the two axes are opposed, so roll undoes yaw."},
                {angles.yaw, "Then the roll would be lost. Yaw has to do its work too."}},
      .hint = "Set these angles, and see which way each of the two sliders turns the plane.",
      .working = fmt::format("Both turn about one line: {}° {} {}° = {}°.", figure(angles.yaw), is_up ? "+" : "−",
                             operand(angles.roll), figure(answer)),
      .set_up = std::bind_front(set_angles, angles)};
}

Quiz slerp_question(Dice& dice, const SetUp<EulerAngles, EulerAngles, double>& set_ends_and_t) {
  const double from = 10.0 * dice.from(12, 17);
  const double arc = 20.0 * dice.from(4, 7);
  const double to = from + arc - 360;
  const double t = dice.from(0, 1) == 0 ? 0.25 : 0.75;
  return {.question = fmt::format("A plane turns from a yaw of {}° to one of {}° by slerp. What is its yaw at "
                                  "t\u00A0=\u00A0{}?",
                                  figure(from), figure(to), figure(t)),
          .answer = from + t * arc,
          .tolerance = 0.5,
          .is_angle = true,
          .slips = {{glm::mix(from, to, t), "That is the lerp of the angles. Slerp takes the short way, through 180°."},
                    {t * arc, "That is how far it has turned. Add the yaw that it began with."}},
          .hint = fmt::format("{}° is also {}°. Slerp covers the short arc at an even speed.", figure(to),
                              figure(to + 360)),
          .working = fmt::format("The short arc is {0}°, and {1}° + {2}×{0}° = {3}°.", figure(arc), figure(from),
                                 figure(t), figure(from + t * arc)),
          .set_up = std::bind_front(set_ends_and_t, EulerAngles{from}, EulerAngles{to}, t)};
}

}  // namespace raydial::ui::lessons
