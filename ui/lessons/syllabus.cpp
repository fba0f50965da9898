#include "lessons/syllabus.hpp"

#include <array>

namespace raydial::ui::lessons {

std::span<const Topic> syllabus() {
  static constexpr std::array all{
      Topic{"Dot, cross and look-at", "The two products of vectors, and how they give a camera its basis.",
            vectors_lesson},
      Topic{"From local space to the screen", "Drag a point, and follow it through the three matrices to its pixel.",
            spaces_lesson},
      Topic{"Gimbal lock and slerp", "Where Euler angles fail, and what quaternions do better.", rotations_lesson},
      Topic{"Supersampling", "The samples in one pixel, and the smooth edge that they make.", sampling_lesson},
      Topic{"The BVH", "The boxes that spare a ray nearly all its tests, in your own scene too.", bvh_lesson},
  };
  return all;
}

}  // namespace raydial::ui::lessons
