#include "session/editor.hpp"

#include <span>
#include <utility>

namespace raydial::ui {

using namespace std::chrono_literals;

void Editor::change(Change change) {
  std::erase_if(queue_,
                [&](const Task& task) { return task.change && task.gesture == gesture_ && task.frame < frame_; });
  queue_.push_back({std::move(change), {}, gesture_, frame_});
}

void Editor::edit(std::function<void(Scene&)> edit) {
  change([edit = std::move(edit)](Document& edited) { edited.edit(edit); });
}

void Editor::select(const Selection& selection) {
  if (is_idle()) {
    current_.selection = selection;
  } else {
    change([selection](Document& edited) { edited.selection = selection; });
  }
}

void Editor::start(Change change) {
  job_.start([edited = current_, change = std::move(change)](const Progress& progress) mutable {
    edited.progress = progress;
    change(edited);
    edited.progress = {};
    return std::move(edited);
  });
}

void Editor::adopt(Document changed) {
  // The changes that wait were chosen from the scene on show, and name its objects and lights by their numbers.
  if (changed.scene().objects.size() != scene().objects.size() ||
      changed.scene().lights.size() != scene().lights.size()) {
    std::erase_if(queue_, [](const Task& task) { return task.change != nullptr; });
  }
  if (changed.warnings.size() > current_.warnings.size()) {
    messages_.warn(std::span(changed.warnings).subspan(current_.warnings.size()));
  }
  current_ = std::move(changed);
}

bool Editor::start_next() {
  const bool goes_on =
      queue_.empty() ? grip_ != 0 && open_gesture_ == gesture_ : open_gesture_ == queue_.front().gesture;
  if (!goes_on && std::exchange(open_gesture_, {}) && current_.in_step()) {
    start(&Document::finish_step);
    return true;
  }
  if (queue_.empty()) return false;
  Task task = std::move(queue_.front());
  queue_.pop_front();
  if (task.change) {
    open_gesture_ = task.gesture;
    start(std::move(task.change));
  } else {  // What an action asks for takes the action's own place in the order.
    const std::deque<Task> behind = std::exchange(queue_, {});
    messages_.guard(task.action);
    queue_.insert(queue_.end(), behind.begin(), behind.end());
  }
  return true;
}

void Editor::work_for(std::chrono::milliseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  const bool had_work = !is_idle();
  const auto take = [&] {
    if (auto changed = job_.take()) adopt(std::move(*changed));
  };
  for (messages_.guard(take); !job_.running() && start_next(); messages_.guard(take)) job_.wait_until(deadline);
  has_worked_ = had_work && !job_.running();
  if (has_worked_) wake_();
}

void Editor::finish_frame(Grip grip) {
  const Grip before = std::exchange(grip_, grip);
  work_for(15ms);
  ++frame_;
  if (grip == 0 || (before != 0 && grip != before)) ++gesture_;
  if (grip == 0) slider_length_ = document.layout().subject.radius();
}

void Editor::finish_all() {
  constexpr auto patience = 3s;
  job_.wait_until(std::chrono::steady_clock::now() + patience);
  work_for(patience);
  job_.cancel();
  queue_.clear();
}

std::optional<Activity> Editor::activity() {
  return job_.activity("Making the change", [this] {
    job_.cancel();
    queue_.clear();
  });
}

}  // namespace raydial::ui
