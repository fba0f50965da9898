#include "document/document.hpp"

#include <utility>

#include <raydial/inspect.hpp>
#include "placement/changes.hpp"
#include "scene/assets.hpp"
#include "scene/camera.hpp"
#include "scene/names.hpp"
#include "scene/schema/validate.hpp"

namespace raydial::ui {
namespace {

/// A hundred steps are kept, and up to a thousand if they are small. Only steps that each change a good part of a huge
/// scene are dropped sooner, before they take gigabytes.
bool is_history_too_large(std::size_t steps, std::size_t weight) {
  return steps > 1000 || (steps > 100 && weight > 500'000) || (steps > 2 && weight > 5'000'000);
}

ModelSummary summarise(const Object& object, const Model& model) {
  ModelSummary summary;
  std::map<std::string, int> first_parts;
  for (int i = 0; i < std::ssize(model.parts); ++i) {
    summary.has_points |= model.parts[i].mesh->faces.empty();
    first_parts.try_emplace(material_name(object, model.parts[i]), i);
  }
  for (const auto& [name, part] : first_parts) {
    summary.materials.push_back(name);
    summary.first_parts.push_back(part);
  }
  return summary;
}

}  // namespace

Contents::Contents(Scene of, const Contents* before) {
  validate(of, before != nullptr ? before->scene.get() : nullptr);
  if (before != nullptr && effect_on_surfaces(*before->scene, of) < Effect::geometry) {
    layout = before->layout;
  } else {
    auto fresh = std::make_shared<Layout>(Layout{place_objects(of), object_names(of), {}});
    fresh->subject = subject_bounds(of, fresh->placements);
    fresh->unit = length_unit(of);
    for (const Object& object : of.objects) {
      const Model* model = model_of(of, object);
      if (model != nullptr && !model->clips.empty() && fresh->first_animated < 0) {
        fresh->first_animated = static_cast<int>(&object - of.objects.data());
      }
      if (model != nullptr && !fresh->models.contains({object.file, object.variant})) {
        fresh->models[{object.file, object.variant}] = summarise(object, *model);
      }
    }
    layout = std::move(fresh);
  }
  scene = std::make_shared<const Scene>(std::move(of));
}

Scene Draft::scene() const {
  Scene copy = *snapshot;
  copy.camera = camera;
  return copy;
}

void Document::set_contents(Contents contents) {
  now_ = std::move(contents);
  has_edits_ = !saved_ || (now_.scene != saved_ && !same_content(*now_.scene, *saved_));
  if (selection.object() >= std::ssize(scene().objects) || selection.light() >= std::ssize(scene().lights)) {
    selection = {};
  }
}

void Document::open(Contents contents, std::optional<RtSettings> rt) {
  *this = {};
  has_scene_ = true;
  rt_ = rt;
  saved_ = contents.scene;
  home_ = contents.scene->camera;
  set_contents(std::move(contents));
  camera = home();
}

void Document::reload(Contents contents) {
  finish_step();
  if (!same_content(*contents.scene, scene())) begin_step();
  orphaned_ = false;
  saved_ = contents.scene;
  set_contents(std::move(contents));
  finish_step();
  if (std::exchange(home_, saved_->camera) != saved_->camera) camera = home();
}

Camera Document::home() const { return with_angles(home_, scene().world.up); }

Draft Document::draft() const { return {now_.scene, camera == home() ? home_ : camera}; }

void Document::begin_step() {
  if (!step_start_) step_start_ = {now_, rt_, selection};
  redo_.clear();
}

void Document::finish_step() {
  if (!step_start_) return;
  undo_.push_back({Patch(scene(), *step_start_->contents.scene), step_start_->rt, step_start_->selection});
  step_start_.reset();
  std::size_t weight = 0;
  for (const Step& step : undo_) weight += step.patch.weight();
  for (; is_history_too_large(undo_.size(), weight); undo_.pop_front()) weight -= undo_.front().patch.weight();
}

void Document::edit(const std::function<void(Scene&)>& change) {
  Scene changed = scene();
  change(changed);
  if (same_content(changed, scene()) && changed.assets == scene().assets) return;
  Contents contents(std::move(changed), &now_);
  begin_step();
  set_contents(std::move(contents));
}

void Document::set_rt(const RtSettings& settings) {
  edit([&](Scene& changed) { reinterpret_rt(changed, rt_.value_or(RtSettings()), settings); });
  rt_ = settings;
}

void Document::cancel_step() {
  if (!step_start_) return;
  rt_ = step_start_->rt;
  selection = step_start_->selection;
  set_contents(step_start_->contents);
  step_start_.reset();
}

void Document::restore(std::deque<Step>& from, std::deque<Step>& to) {
  finish_step();
  if (from.empty()) return;
  Contents contents(from.back().patch.applied_to(scene()), &now_);
  to.push_back({Patch(*contents.scene, scene()), std::exchange(rt_, from.back().rt),
                std::exchange(selection, from.back().selection)});
  set_contents(std::move(contents));
  from.pop_back();
}

void Document::mark_saved(const Draft& saved, std::optional<RtSettings> rt) {
  home_ = saved.camera;
  saved_ = saved.snapshot;
  has_scene_ = true;
  orphaned_ = false;
  rt_ = rt;
  set_contents(now_);
}

void Document::mark_edited() {
  saved_.reset();
  has_edits_ = true;
}

}  // namespace raydial::ui
