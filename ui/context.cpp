#include "context.hpp"

#include "scene/camera_path.hpp"

namespace raydial::ui {

Context::Context(const Hardware& chosen_hardware, const fs::path& data, std::function<void()> wake_up)
    : hardware(chosen_hardware),
      examples(find_examples(data)),
      wake(std::move(wake_up)),
      files(document, messages, data,
            {.wake = wake,
             .opened =
                 [this] {
                   pin.reset();
                   comparing.reset();
                   handles.release();
                   pivot_.reset();
                   light = -1;
                   shows_description = true;
                   timeline = {.shown = path_keys(document.scene()).size() > 1};
                 },
             .choose_name =
                 [this](const fs::path& suggested, std::function<void(const fs::path&)> chosen) {
                   browser.open({"Save the scene", suggested, {".toml", ".rt"}, true, std::move(chosen)});
                 }}),
      inspector({1, hardware.simd}),
      exporting(wake) {}

const Example* Context::example_at(int offset) const {
  const auto open = std::ranges::find(examples, files.path(), &Example::file);
  const std::ptrdiff_t place = open - examples.begin() + offset;
  return open != examples.end() && place >= 0 && place < std::ssize(examples) ? &examples[place] : nullptr;
}

std::optional<Pick> Context::pick_at(const Vec2& pixel) {
  // The picture may still be that of a scene with other objects.
  if (!frame || !frame->prepared ||
      Traceable{frame->prepared}.scene().objects.size() != document.scene().objects.size()) {
    return std::nullopt;
  }
  return inspector.pick({frame->prepared}, projector().ray(pixel));
}

Vec3 Context::pivot() {
  if (pivot_ && pivot_->camera == document.camera) return pivot_->point;
  const Projector view = projector();
  const Bounds& subject = document.layout().subject;
  double depth = view.depth(subject.center());
  const Vec3 on_axis = view.position + view.forward * depth;
  const bool faces_subject =
      depth > 0.7 * subject.radius() && glm::distance(on_axis, subject.center()) < subject.radius();
  if (!faces_subject) {
    const auto seen = pick_at(view.center);
    const double furthest = glm::distance(view.position, subject.center()) + subject.radius();
    depth = seen ? std::min(view.depth(seen->point), furthest) : std::max(depth, subject.radius());
  }
  return view.position + view.forward * depth;
}

void Context::set_pivot(const Vec3& point) { pivot_ = {point, document.camera}; }

void Context::move_about_pivot(const std::function<void(Navigator&, Vec3&)>& move) {
  Vec3 point = pivot();
  Navigator steering = navigator();
  move(steering, point);
  if (projector().depth(point) > 0) set_pivot(point);
}

void Context::pin_pixel(const Sight& framing, glm::ivec2 pixel) {
  const glm::ivec2 last(framing.size.width - 1, framing.size.height - 1);
  pin = Pin{framing, glm::clamp(pixel, glm::ivec2(0), last)};
}

void Context::refresh_pin() {
  if (!pin || !frame || !frame->prepared || (pin->explained_for == frame->prepared && pin->light == frame->light)) {
    return;
  }
  messages.guard([&] {
    pin->explanation = inspector.explain({frame->prepared, frame->light}, pin->framing, pin->pixel);
    pin->explained_for = frame->prepared;
    pin->light = frame->light;
  });
}

}  // namespace raydial::ui
