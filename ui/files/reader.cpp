#include "files/reader.hpp"

#include <utility>
#include "facade/files.hpp"
#include "facade/schema.hpp"

namespace raydial::ui {
namespace {

/// The scene cannot do without a model that is not where it says.
class MissingModel : public Error {
 public:
  MissingModel(const Error& error, std::string name) : Error(error), model(std::move(name)) {}

  std::string model;
};

/// `found_files` counts those that the scene has been made to name in their new places.
LoadedScene load_with_found_files(const Reader::Order& order, const LoadOptions& options, Scene* written,
                                  std::size_t& found_files) {
  std::string missing_model;
  const auto amend = [&](Scene& scene) {
    for (const io::FoundFile& file : order.settings.found) found_files += io::use_found_file(scene, file).size();
    const std::vector<std::string> missing = io::missing_files(scene);
    const auto is_first = [&](const Object& object) { return object.file.starts_with(missing.front()); };
    if (!missing.empty() && std::ranges::any_of(scene.objects, is_first)) missing_model = missing.front();
  };
  try {
    return opening::load_scene(order.file, options, written, amend);
  } catch (const UsageError&) {
    throw;
  } catch (const io::RefusedFile&) {
    throw;
  } catch (const Error& error) {
    if (missing_model.empty()) throw;
    throw MissingModel(error, missing_model);
  }
}

SceneRead read_with_settings(const Reader::Order& order, platform::FileWatch::Time started, const Progress& progress) {
  const platform::FileStamp stamp = platform::settled_file_stamp(order.file);
  LoadOptions options{.settings = order.settings.overrides, .progress = progress};
  options.allow = order.settings.allow;
  options.assets = order.held.lock();
  options.settings.insert(options.settings.end(), order.settings.chosen.begin(), order.settings.chosen.end());
  const bool is_overridden = !order.settings.overrides.empty();
  Scene written;
  std::size_t found_files = 0;
  LoadedScene loaded = load_with_found_files(order, options, is_overridden ? &written : nullptr, found_files);
  Overrides overrides;
  if (is_overridden) {
    // A model has no size of its own, but was staged for the one that was asked for.
    if (io::scene_format(order.file) == io::SceneFormat::model && !io::format_to_read(order.file).is_whole_scene) {
      written.render.size = RenderSettings().size;
    }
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
          started,
          found_files};
}

}  // namespace

FileRequest request_to_find(const fs::path& missing, const fs::path& scene_file, FileChosen chosen) {
  return {"Where is " + missing.filename().string() + "?",
          scene_file,
          {platform::extension_of(missing)},
          false,
          std::move(chosen)};
}

void Reader::start() {
  started_ = platform::FileWatch::Time::clock::now();
  since_start_ = {};
  job_.start(std::bind_front(read_with_settings, Order{order_.file, order_.settings, {}, order_.held}, started_));
}

void Reader::read(Order order) {
  order_ = std::move(order);
  failure_.reset();
  if (!order_.is_step || !take_over()) start();
}

bool Reader::take_over() {
  since_start_ = {};
  for (const auto& recent : recent_) {
    if (recent.first != order_.file || recent.second.stamp != platform::file_stamp(order_.file)) continue;
    started_ = recent.second.started;
    job_.start([read = recent.second](const Progress& /*progress*/) { return read; });
    return true;
  }
  if (order_.file != file_ahead_ || !ahead_.running()) return false;
  job_.cancel();
  std::swap(job_, ahead_);
  started_ = started_ahead_;
  return true;
}

void Reader::read_ahead(const fs::path& file, const Settings& settings) {
  const bool is_recent = std::ranges::any_of(recent_, [&](const auto& recent) { return recent.first == file; });
  if (is_recent || (ahead_.running() && file == file_ahead_)) return;
  file_ahead_ = file;
  started_ahead_ = platform::FileWatch::Time::clock::now();
  ahead_.start(std::bind_front(read_with_settings, Order{file, settings}, started_ahead_));
}

void Reader::forget_steps() {
  recent_.clear();
  ahead_.cancel();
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
    allowed.is_step = false;
    allowed.settings.allow.emplace_back(refusal->folder);
    messages_.offer_to_allow(refusal->folder, [this, allowed] { read(allowed); });
  }
  if (const auto* missing = dynamic_cast<const MissingModel*>(&error)) {
    const auto use = [this, order = order_, model = missing->model](const fs::path& found) {
      Order mended = order;
      mended.settings.found.push_back({model, found});
      mended.is_step = false;
      read(mended);
    };
    const FileRequest request = request_to_find(missing->model, order_.file, use);
    messages_.remedy = {messages_.error, {"Find it…", [this, request] { messages_.file_request = request; }}};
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
  if (order_.is_step) {
    std::erase_if(recent_, [&](const auto& recent) { return recent.first == order_.file; });
    recent_.emplace_back(order_.file, *read);
    if (recent_.size() > 2) recent_.pop_front();
  }
  std::exchange(order_, {}).finish(*read);
}

}  // namespace raydial::ui
