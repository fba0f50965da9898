#include "studies/studies.hpp"

namespace raydial::ui {

Studies::Studies(Session& session)
    : pin(session.hardware.simd, session.wake),
      measurer(session.document, session.playback, session.wake),
      comparer(session.hardware, session.wake),
      exercises(session.document, session.view, session.hardware, session.wake),
      terms(session.hardware, session.wake),
      tour(session.document, session.view, session.hardware.simd, session.wake),
      photograph(session.wake),
      session_(session) {}

void Studies::compare_with(const std::filesystem::path& picture) {
  exercises.close();
  tour.close();
  terms.shown = false;
  comparer.open(picture);
  session_.modes.show_tab(Tab::compare);
}

void Studies::open_exercises(const std::filesystem::path& scenes) {
  close_all();
  exercises.open(scenes);
  session_.modes.show_tab(Tab::compare);
}

void Studies::toggle_terms() {
  comparer.close();
  exercises.close();
  tour.close();
  terms.shown = !terms.shown;
  if (terms.shown) session_.modes.shows_description = false;  // It would cover the sum.
}

void Studies::toggle_tour() {
  const bool was_open = tour.is_open();
  close_all();  // A pinned pixel's rays would be mistaken for the tour's.
  if (!was_open) tour.open();
}

void Studies::close_all() {
  pin.clear();
  comparer.close();
  exercises.close();
  tour.close();
  terms.shown = false;
}

void Studies::pin_pixel(const Vec2& pixel) {
  LiveView& view = session_.view;
  pin.set({view.eye(), view.size}, glm::floor(pixel));
  session_.modes.show_tab(Tab::explain);
  if (const auto seen = view.pick_at(pixel)) view.set_pivot(seen->point);
}

/// The scene is made ready to be laid over it.
void Studies::take_photograph() {
  const auto size = photograph.take_size();
  if (!size) return;
  session_.modes.shows_frame = true;
  session_.editor.edit([size = *size](Scene& scene) {
    scene.world.background = Background::transparent;
    if (scene.world.floor == Floor::backdrop) scene.world.floor = Floor::shadow;
    scene.render.size = size;
  });
}

void Studies::tick(bool is_drawn) {
  const bool shows_document = is_drawn && session_.view.is_current() && !terms.shown;
  session_.messages.guard(
      [&] { comparer.follow(shows_document ? session_.view.traceable() : std::nullopt, session_.document.rt()); });
  session_.messages.guard([&] { exercises.tick(); });
  session_.messages.guard([&] { measurer.tick(); });
  session_.messages.guard([&] { take_photograph(); });
}

void Studies::follow() {
  session_.messages.guard([&] { pin.follow(session_.view.traceable()); });
  session_.messages.guard([&] { tour.follow(); });
}

void Studies::show() {
  const Document& document = session_.document;
  if (!document.has_scene() && !document.can_undo()) return;
  const auto tried = session_.preview.scene_to_show(document);
  const auto scene = tour.is_open() ? tour.scene() : scene_at_time_.of(tried, session_.playback.time);
  session_.view.show(terms.show(scene, session_.view.eye(), session_.view.size));
}

}  // namespace raydial::ui
