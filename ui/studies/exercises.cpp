#include "studies/exercises.hpp"

#include <random>
#include <raydial/files.hpp>

#include "facade/files.hpp"

namespace raydial::ui {

void Exercises::open(const std::filesystem::path& folder) {
  std::error_code ignored;
  built_in_.assign(fs::directory_iterator(folder, ignored), {});
  if (built_in_.empty()) throw Error("the scenes for exercises are missing", folder.string());
  std::ranges::shuffle(built_in_, std::random_device());
  is_open_ = true;
  next(Scenes::built_in);
}

void Exercises::close() {
  job_.cancel();
  current_.reset();
  is_open_ = false;
}

void Exercises::next(Scenes from) {
  scenes_ = from;
  current_.reset();
  problem_.clear();
  guesses_.clear();
  last_pick_.reset();
  std::function<Scene()> read = [draft = view_.draft()] { return draft.scene(); };
  std::optional<io::RtSettings> rt = document_.rt();
  if (from == Scenes::built_in) {
    const fs::path file = built_in_.front();
    std::rotate(built_in_.begin(), built_in_.begin() + 1, built_in_.end());
    read = [file] { return load_scene(file).scene; };
    rt = io::scene_format(file) == io::SceneFormat::rt ? std::optional(io::RtSettings()) : std::nullopt;
  }
  const compare::ExerciseOrder order{.seed = std::random_device()(), .seen = seen_};
  job_.start([read, rt, order, hardware = hardware_](const Progress& progress) {
    Inspector inspector(hardware);
    return compare::make_exercise(inspector, inspector.prepare(read()), rt, order, progress);
  });
}

void Exercises::tick() {
  try {
    auto done = job_.take();
    if (!done) return;
    seen_.push_back(done->suspects[done->culprit].finding.name);
    current_ = std::make_shared<const compare::Exercise>(std::move(*done));
  } catch (const Error& error) {
    const Diagnostic& cause = error.diagnostics().front();
    problem_ = capitalised(cause.message) + (cause.hint.empty() ? "." : ": " + cause.hint + ".");
  }
}

void Exercises::pick(std::size_t suspect) {
  last_pick_ = suspect;
  if (is_solved()) return;
  if (guesses_.empty()) {
    ++score_.tried;
    score_.right_at_once += suspect == current_->culprit ? 1 : 0;
  }
  guesses_.insert(suspect);
}

}  // namespace raydial::ui
