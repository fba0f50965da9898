#include "document/document.hpp"

#include <utility>

#include "scene/camera.hpp"
#include "scene/changes.hpp"
#include "scene/names.hpp"
#include "scene/validate.hpp"

namespace raydial::ui {
namespace {

/// Each step holds a copy of the objects, so large scenes keep fewer: about 400 MB at most.
std::size_t most_steps(const Scene& scene) {
  return std::clamp<std::size_t>(600'000 / (scene.objects.size() + 1), 2, 1000);
}

}  // namespace

Document::State Document::state_of(Scene scene, const State& before) {
  validate(scene, before.scene.get());
  State state = before;
  if (!before.scene || effect_on_surfaces(*before.scene, scene) == Effect::geometry) {
    auto layout = std::make_shared<Layout>(Layout{place_objects(scene), object_names(scene), {}});
    layout->subject = subject_bounds(scene, layout->placements);
    state.layout = std::move(layout);
  }
  state.scene = std::make_shared<const Scene>(std::move(scene));
  return state;
}

void Document::become(State state) {
  now_ = std::move(state);
  has_edits_ = !saved_ || (now_.scene != saved_ && !same_content(*now_.scene, *saved_));
  if (selection.object() >= std::ssize(scene().objects) || selection.light() >= std::ssize(scene().lights)) {
    selection = {};
  }
}

void Document::open(Scene scene, std::optional<RtSettings> rt) {
  State state = state_of(std::move(scene), {.rt = rt});
  *this = {};
  has_scene_ = true;
  saved_ = state.scene;
  home_ = state.scene->camera;
  become(std::move(state));
  camera = home();
}

void Document::reload(Scene scene) {
  State state = state_of(std::move(scene), now_);
  finish_step();
  if (!same_content(*state.scene, *now_.scene)) begin_step();
  finish_step();
  orphaned_ = false;
  saved_ = state.scene;
  become(std::move(state));
  if (std::exchange(home_, saved_->camera) != saved_->camera) camera = home();
}

Camera Document::home() const { return with_angles(home_, scene().world.up); }

Scene Document::for_saving() const {
  Scene copy = scene();
  copy.camera = camera == home() ? home_ : camera;
  return copy;
}

void Document::begin_step() {
  if (std::exchange(in_step_, true)) return;
  undo_.push_back(now_);
  undo_.back().selection = selection;
  redo_.clear();
  while (undo_.size() > most_steps(scene())) undo_.pop_front();
}

void Document::edit(const std::function<void(Scene&)>& change) {
  Scene changed = scene();
  change(changed);
  if (same_content(changed, scene()) && changed.assets == scene().assets) return;
  State state = state_of(std::move(changed), now_);
  begin_step();
  become(std::move(state));
}

void Document::set_rt(const RtSettings& settings) {
  edit([&](Scene& changed) { reinterpret_rt(changed, now_.rt.value_or(RtSettings()), settings); });
  now_.rt = settings;
}

void Document::cancel_step() {
  if (!in_step_) return;
  undo();
  redo_.clear();
}

void Document::travel(std::deque<State>& from, std::deque<State>& to) {
  finish_step();
  if (from.empty()) return;
  to.push_back(now_);
  to.back().selection = std::exchange(selection, from.back().selection);
  become(std::move(from.back()));
  from.pop_back();
}

void Document::mark_saved(std::optional<RtSettings> rt) {
  home_ = for_saving().camera;
  saved_ = now_.scene;
  has_scene_ = true;
  has_edits_ = orphaned_ = false;
  now_.rt = rt;
}

void Document::mark_edited() {
  saved_.reset();
  has_edits_ = true;
}

}  // namespace raydial::ui
