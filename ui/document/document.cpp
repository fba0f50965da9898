#include "document/document.hpp"

#include <thread>
#include <utility>

#include <raydial/inspect.hpp>
#include "facade/files.hpp"
#include "facade/scene.hpp"
#include "facade/schema.hpp"

namespace raydial::ui {
namespace {

/// A hundred steps are kept, and up to a thousand if they are small. Only steps that each change a good part of a huge
/// scene are dropped sooner, before they take gigabytes.
bool is_history_too_large(std::size_t steps, std::size_t weight) {
  return steps > 1000 || (steps > 100 && weight > 500'000) || (steps > 2 && weight > 5'000'000);
}

bool is_same_scene(const Scene& a, const Scene& b) { return a.camera == b.camera && placement::same_content(a, b); }

/// The last to let go of a snapshot is usually the window's thread, and taking a large one apart costs it several
/// frames.
void dispose_of(const Scene* scene) {
  constexpr std::size_t many_objects = 10'000;
  std::unique_ptr<const Scene> owned(scene);
  if (scene->objects.size() < many_objects) return;
  try {
    std::thread([doomed = std::move(owned)] {}).detach();
  } catch (const std::system_error& /*there is no thread to be had, so it has been done here*/) {
    return;
  }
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
  schema::validate(of, before != nullptr ? before->scene.get() : nullptr);
  if (before != nullptr && placement::effect_on_surfaces(*before->scene, of) < schema::Effect::geometry) {
    layout = before->layout;
  } else {
    auto fresh = std::make_shared<Layout>(Layout{placement::place_objects(of), object_names(of), {}});
    fresh->subject = placement::subject_bounds(of, fresh->placements);
    fresh->unit = length_unit(of);
    for (const Object& object : of.objects) {
      const Model* model = model_of(of, object);
      if (model != nullptr && !model->clips.empty() && fresh->first_animated < 0) {
        fresh->first_animated = static_cast<int>(&object - of.objects.data());
      }
      if (model != nullptr && !fresh->models.contains({object.file, object.scene, object.variant})) {
        fresh->models[{object.file, object.scene, object.variant}] = summarise(object, *model);
        fresh->refused_folders.insert(model->refused_folders.begin(), model->refused_folders.end());
      }
    }
    layout = std::move(fresh);
  }
  scene = {new Scene(std::move(of)), dispose_of};
}

Scene Draft::scene() const {
  Scene copy = *snapshot;
  copy.camera = camera;
  return copy;
}

Contents Document::completed(Scene scene) {
  if (io::lacks_assets(scene)) {
    for (Diagnostic& warning : io::add_assets(scene, progress)) warnings.push_back(std::move(warning));
    io::drop_unused_assets(scene);
  }
  return Contents(std::move(scene), &now_);
}

void Document::set_contents(Contents contents) {
  now_ = std::move(contents);
  has_edits_ = !saved_ || (now_.scene != saved_ && !is_same_scene(*now_.scene, *saved_));
  if (selection.object() >= std::ssize(scene().objects) || selection.light() >= std::ssize(scene().lights)) {
    selection = {};
  }
  std::erase_if(selection.others, [&](int other) { return other >= std::ssize(scene().objects); });
}

void Document::open(Contents contents, std::optional<io::RtSettings> rt) {
  *this = {};
  has_scene_ = true;
  rt_ = rt;
  saved_ = contents.scene;
  look_memory = {{saved_}};
  set_contents(std::move(contents));
}

void Document::reload(Contents contents) {
  finish_step();
  if (!is_same_scene(*contents.scene, scene())) begin_step();
  orphaned_ = false;
  saved_ = contents.scene;
  look_memory = {{saved_}};
  set_contents(std::move(contents));
  finish_step();
}

Camera Document::camera() const { return with_angles(scene().camera, scene().world.up); }

void Document::begin_step() {
  if (!step_start_) step_start_ = {now_, rt_, selection};
  redo_.clear();
}

void Document::finish_step() {
  if (!step_start_) return;
  undo_.push_back(std::make_shared<const Step>(
      Step{Patch(scene(), *step_start_->contents.scene), step_start_->rt, step_start_->selection}));
  step_start_.reset();
  std::size_t weight = 0;
  for (const auto& step : undo_) weight += step->patch.weight();
  for (; is_history_too_large(undo_.size(), weight); undo_.pop_front()) weight -= undo_.front()->patch.weight();
}

void Document::edit(const std::function<void(Scene&)>& change) {
  Scene changed = scene();
  change(changed);
  if (is_same_scene(changed, scene()) && changed.assets == scene().assets) return;
  Contents contents = completed(std::move(changed));
  begin_step();
  set_contents(std::move(contents));
}

void Document::set_rt(const io::RtSettings& settings) {
  edit([&](Scene& changed) { io::reinterpret_rt(changed, rt_.value_or(io::RtSettings()), settings); });
  rt_ = settings;
}

void Document::cancel_step() {
  if (!step_start_) return;
  rt_ = step_start_->rt;
  selection = step_start_->selection;
  set_contents(step_start_->contents);
  step_start_.reset();
}

void Document::restore(History& from, History& to) {
  finish_step();
  if (from.empty()) return;
  const Step& step = *from.back();
  Contents contents = completed(step.patch.applied_to(scene()));
  to.push_back(std::make_shared<const Step>(
      Step{Patch(*contents.scene, scene()), std::exchange(rt_, step.rt), std::exchange(selection, step.selection)}));
  set_contents(std::move(contents));
  from.pop_back();
}

bool Document::is_only_inspected() const {
  if (orphaned_ || !saved_ || scene().objects.size() != 1 || saved_->objects.size() != 1) return false;
  Scene plain = scene();
  plain.world.section = saved_->world.section;
  plain.render.wireframe = saved_->render.wireframe;
  plain.objects.front().animation = saved_->objects.front().animation;
  return is_same_scene(plain, *saved_);
}

void Document::mark_saved(std::shared_ptr<const Scene> saved, std::optional<io::RtSettings> rt) {
  saved_ = std::move(saved);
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
