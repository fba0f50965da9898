#include "files/recovery.hpp"

#include <fmt/format.h>
#include "facade/files.hpp"

namespace raydial::ui {

void Recovery::offer(Reader& reader, Loader& loader, Saver& saver) {
  const std::shared_ptr<UnsavedCopy> found = UnsavedCopy::adopt(source_.path);
  if (!found) return;
  const UnsavedCopy::Origin origin = found->origin();
  const auto adopt = [=, this, &loader](const SceneRead& read) {
    const platform::FileStamp now = platform::file_stamp(origin.file);
    loader.adopt(read, origin.file, now);
    session_.document.mark_edited();
    drop();
    copy_ = found;
    copied_ = session_.document.snapshot();
    copied_origin_ = source_.stamp = origin.stamp;
    session_.messages.notify(now && now != origin.stamp
                                 ? "Your edits are back. The file has changed since, so Save will offer to keep both."
                                 : "Your edits are back. Save to keep them.",
                             8);
  };
  const auto finish = [adopt, &saver](const SceneRead& read) { saver.after_saving([=] { adopt(read); }); };
  session_.messages.questions.push_back(
      {"Unsaved edits were found",
       fmt::format("Raydial ended before your edits to {} were saved.", origin.file.string()),
       {{"Restore them",
         [=, &reader] {
           reader.read({found->scene_file(), {}, finish, {}});
         }},
        {"Discard them", [found] { found->discard(); }},
        {"Not now", {}}}});
}

void Recovery::start_writing() {
  const auto snapshot = session_.document.snapshot();
  copied_ = snapshot;
  copied_origin_ = source_.stamp;
  if (!copy_) copy_ = std::make_shared<UnsavedCopy>();
  writing_.start([copy = copy_, snapshot, source = source_](const Progress& progress) {
    const std::string text = io::write_toml(source.overrides.taken_out_of(*snapshot), {});
    progress(0.9);
    copy->write(text, {source.path, source.stamp});
    return true;
  });
}

void Recovery::keep_fresh() {
  const Document& document = session_.document;
  writing_.take();
  if (writing_.running() || document.in_step()) return;
  if (!document.modified()) return drop();
  if (copied_.lock() != document.snapshot() || copied_origin_ != source_.stamp) start_writing();
}

void Recovery::keep_now() {
  if (!session_.document.modified()) return drop();
  writing_.wait();
  start_writing();
  writing_.wait();
  writing_.take();
}

void Recovery::drop() {
  writing_.wait();
  if (copy_) copy_->discard();
  copy_.reset();
  copied_.reset();
}

std::optional<Activity> Recovery::activity() {
  // This follows every edit, so it is only worth a word if it is very slow.
  const auto keeping = writing_.activity("Keeping a copy of the edits", [this] { writing_.ask_to_stop(); });
  return keeping && keeping->seconds > 2 ? keeping : std::nullopt;
}

}  // namespace raydial::ui
