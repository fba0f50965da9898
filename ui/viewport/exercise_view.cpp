#include "viewport/exercise_view.hpp"

#include "viewport/gallery.hpp"

namespace raydial::ui {

std::vector<Layer> draw_exercise(const Exercises& exercises, const Area& room) {
  const auto& exercise = exercises.current();
  if (!exercise) {
    draw_empty_gallery(room, exercises.problem().empty() ? "Hiding a mistake…" : "");
    return {};
  }
  const auto part = [&](const Image& image) { return std::shared_ptr<const Image>(exercise, &image); };
  std::vector<Exhibit> exhibits{{part(exercise->right), "As it should be"},
                                {part(exercise->suspects[exercise->culprit].picture), "Yours, with one mistake"}};
  // Seeing what a wrong guess would have done teaches as much as the right one.
  if (const auto pick = exercises.last_pick(); pick && pick != exercise->culprit) {
    const compare::Suspect& suspect = exercise->suspects[*pick];
    exhibits.push_back({part(suspect.picture), "If " + suspect.cause(), colors::warning});
  }
  return layers_of(exhibits, draw_gallery(room, exercise->right.size, exhibits));
}

}  // namespace raydial::ui
