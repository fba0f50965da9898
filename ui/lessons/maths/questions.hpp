// The lessons' questions, each with fresh numbers. `set_up` is given them, so that a lesson can show the very case.
#pragma once

#include "facade/scene.hpp"
#include "lessons/maths/quiz.hpp"

namespace raydial::ui::lessons {

template <class... Numbers>
using SetUp = std::function<void(const Numbers&...)>;

Quiz dot_question(Dice& dice, const SetUp<Vec3, Vec3>& set_a_and_b);
Quiz cross_question(Dice& dice, const SetUp<Vec3, Vec3>& set_a_and_b);
Quiz look_at_question(Dice& dice, const SetUp<Vec3, Vec3>& set_eye_and_target);

Quiz world_question(Dice& dice, const SetUp<Object, Vec3>& set_object_and_point);
Quiz view_question(Dice& dice, const Mat4& view, const SetUp<Vec3>& set_world_point);
Quiz clip_question(Dice& dice);
Quiz screen_question(Dice& dice, Size picture, const SetUp<Vec2>& set_ndc);

Quiz gimbal_question(Dice& dice, const SetUp<EulerAngles>& set_angles);
Quiz slerp_question(Dice& dice, const SetUp<EulerAngles, EulerAngles, double>& set_ends_and_t);

Quiz mean_question(Dice& dice);
Quiz shades_question(Dice& dice, const SetUp<int>& set_samples);

Quiz levels_question(Dice& dice);
Quiz slab_question(Dice& dice);
Quiz cost_question(Dice& dice);

}  // namespace raydial::ui::lessons
