// Puts files into the document, and reads them again when they change.
#pragma once

#include "files/reader.hpp"
#include "files/saver.hpp"

namespace raydial::ui {

class Loader {
 public:
  using Action = std::function<void()>;

  /// `opened` is called whenever the document holds another scene.
  Loader(Session& session, Source& source, Reader& reader, Saver& saver, Action opened)
      : session_(session), source_(source), reader_(reader), saver_(saver), opened_(std::move(opened)) {}

  /// None of these asks about the unsaved edits that there are now: see `Saver::after_saving`.
  void open(const fs::path& file, const Settings& settings = {}, const Action& then = {}) {
    read(file, settings, then, false);
  }
  /// For a file of a folder, which may have been read ahead.
  void step_to(const fs::path& file, const Settings& settings) { read(file, settings, {}, true); }
  void open_untitled(Scene scene);
  /// Opens the same file again, with more settings.
  void reopen_with(const std::vector<std::string>& chosen, const Action& then);
  /// Takes what has been read as this version of this file.
  void adopt(const SceneRead& read, const fs::path& file, const platform::FileStamp& version);
  /// Lets the models that were refused a file in this folder read it.
  void allow(const std::string& folder);
  /// The pictures that the open scene names and that are not there.
  [[nodiscard]] const std::vector<std::string>& missing_files() const { return missing_files_; }
  /// Asks the user where one of them is, and looks for the others near it.
  void find(const std::string& missing);

  /// Returns whether it has found anything new on the disk.
  bool tick();

 private:
  [[nodiscard]] Settings current_settings() const;
  void read(const fs::path& file, const Settings& settings, const Action& then, bool is_step);
  void note_found_files(std::size_t count);
  void reload();
  void adopt_reloaded(const SceneRead& read);
  void watch_assets(platform::FileWatch::Time read_since);

  Session& session_;
  Source& source_;
  Reader& reader_;
  Saver& saver_;
  Action opened_;
  std::vector<std::string> missing_files_;
};

}  // namespace raydial::ui
