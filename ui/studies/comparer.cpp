#include "studies/comparer.hpp"

namespace raydial::ui {

void Comparer::open(const std::filesystem::path& picture) {
  job_.cancel();
  file_ = picture;
  compared_.reset();
  result_.reset();
  problem_.clear();
  mode = Mode::side_by_side;
  wipe = 0.5;
}

void Comparer::follow(const std::optional<Traceable>& scene, const std::optional<io::RtSettings>& rt) {
  if (!is_open()) return;
  try {
    if (auto done = job_.take()) {
      result_ = std::make_shared<const compare::Comparison>(std::move(*done));
      problem_.clear();
    }
  } catch (const Error& error) {
    // The user's program may not have run yet, or may still be writing.
    problem_ = platform::file_stamp(file_) ? capitalised(error.diagnostics().front().message) + "."
                                           : "This file is not there yet.";
  }
  // The user's program may write the picture again.
  if (watch_.changed()) compared_.reset();
  if (!scene || compared_ == scene->prepared || (job_.running() && compared_)) return;
  compared_ = scene->prepared;
  watch_ = {};
  watch_.add(file_, platform::settled_file_stamp(file_));
  job_.start([file = file_, traceable = *scene, rt, hardware = hardware_](const Progress& progress) {
    Inspector inspector(hardware);
    return compare::compare(inspector, traceable, rt, compare::load_picture(file), progress);
  });
}

}  // namespace raydial::ui
