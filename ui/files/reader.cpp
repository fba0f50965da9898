#include "files/reader.hpp"

#include <utility>
#include "facade/files.hpp"
#include "facade/schema.hpp"

namespace raydial::ui {
namespace {

SceneRead read_with_settings(const Reader::Order& order, FileWatch::Time started, const Progress& progress) {
  const platform::FileStamp stamp = platform::settled_file_stamp(order.file);
  LoadOptions options{.settings = order.settings.overrides, .progress = progress};
  options.allow = order.settings.allow;
  options.assets = order.held.lock();
  options.settings.insert(options.settings.end(), order.settings.chosen.begin(), order.settings.chosen.end());
  const bool is_overridden = !order.settings.overrides.empty();
  Scene written;
  LoadedScene loaded = io::load_scene(order.file, options, is_overridden ? &written : nullptr);
  Overrides overrides;
  if (is_overridden) {
    // A model has no size of its own, but was staged for the one that was asked for.
    if (io::scene_format(order.file) == io::SceneFormat::model) written.render.size = RenderSettings().size;
    for (const std::string& setting : order.settings.chosen) {
      if (!setting.starts_with("rt.")) apply_setting(written, schema::Setting(setting), order.file.parent_path());
    }
    overrides = Overrides(written, loaded.scene);
  }
  return {Contents(std::move(loaded.scene)),
          std::move(loaded.warnings),
          order.settings,
          std::move(overrides),
          rt_of(order.file, options.settings),
          stamp,
          started};
}

}  // namespace

void Reader::start() {
  started_ = FileWatch::Time::clock::now();
  since_start_ = {};
  job_.start(std::bind_front(read_with_settings, Order{order_.file, order_.settings, {}, order_.held}, started_));
}

void Reader::read(Order order) {
  order_ = std::move(order);
  failure_.reset();
  start();
}

void Reader::cancel() {
  job_.cancel();
  failure_.reset();
}

std::optional<Activity> Reader::activity() {
  return running() ? job_.activity("Reading " + order_.file.filename().string(), [this] { cancel(); }) : std::nullopt;
}

/// The files that the error names are watched. The fault may also lie in one that it does not name, such as a glTF's
/// buffer, so there is another try after a pause in any case.
void Reader::note_failure(const Error& error) {
  constexpr double pause_per_second_of_work = 30;
  if (tell_) std::exchange(tell_, {})(error.diagnostics(), dynamic_cast<const UsageError*>(&error) != nullptr);
  messages_.show(error);
  if (const auto* refusal = dynamic_cast<const io::RefusedFile*>(&error);
      refusal != nullptr && !refusal->folder.empty()) {
    Order allowed = order_;
    allowed.settings.allow.emplace_back(refusal->folder);
    messages_.offer_to_allow(refusal->folder, [this, allowed] { read(allowed); });
  }
  failure_ = Failure{messages_.error, {}, std::max(1.0, pause_per_second_of_work * since_start_.seconds())};
  failure_->suspects.add_read_since(order_.file, started_);
  for (const Diagnostic& diagnostic : error.diagnostics()) failure_->suspects.add_read_since(diagnostic.file, started_);
}

void Reader::tick() {
  if (failure_ && failure_->shown != messages_.error) return cancel();
  if (failure_ && !job_.running() &&
      (failure_->suspects.changed() || since_start_.seconds() > failure_->pause_seconds)) {
    start();
  }
  std::optional<SceneRead> read;
  try {
    read = job_.take();
  } catch (const Error& error) {
    return note_failure(error);
  }
  if (!read) return;
  if (tell_) std::exchange(tell_, {})(read->warnings, false);
  failure_.reset();
  messages_.error.clear();
  std::exchange(order_, {}).finish(*read);
}

}  // namespace raydial::ui
