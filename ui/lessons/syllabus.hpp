// The table of lessons.
#pragma once

#include <memory>
#include <span>

namespace raydial::ui {

struct Session;

namespace lessons {

class Lesson;

struct Topic {
  const char* title;
  const char* summary;
  /// A lesson may look at the user's scene, but never changes it.
  std::unique_ptr<Lesson> (*make)(const Session& session);
};

std::span<const Topic> syllabus();

std::unique_ptr<Lesson> vectors_lesson(const Session& session);
std::unique_ptr<Lesson> spaces_lesson(const Session& session);
std::unique_ptr<Lesson> rotations_lesson(const Session& session);
std::unique_ptr<Lesson> sampling_lesson(const Session& session);
std::unique_ptr<Lesson> bvh_lesson(const Session& session);

}  // namespace lessons
}  // namespace raydial::ui
