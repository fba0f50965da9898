// Ties the document to its file: opening, reloading, saving, and keeping unsaved edits safe.
#pragma once

#include <raydial/files.hpp>

#include "document/document.hpp"
#include "document/file_watch.hpp"
#include "document/job.hpp"
#include "document/messages.hpp"
#include "document/user_state.hpp"

namespace raydial::ui {

namespace fs = std::filesystem;

class Files {
 public:
  using Action = std::function<void()>;

  struct Hooks {
    Action wake;    ///< From any thread: there is something for `tick` to do.
    Action opened;  ///< The document holds another scene.
    /// Lets the user name a file to save to, starting from a suggestion.
    std::function<void(const fs::path&, std::function<void(const fs::path&)>)> choose_name;
  };

  /// Files under `examples` are never saved over.
  Files(Document& document, Messages& messages, fs::path examples, Hooks hooks);

  /// Reads in the background. It does not ask about unsaved edits: see `after_saving`.
  void open(const fs::path& file, std::vector<std::string> settings = {}, const Action& then = {});

  /// Opens the same file again, with more settings.
  void reopen_with(const std::vector<std::string>& more, const Action& then);

  /// Runs `action` now or, if there are unsaved edits, once the user has saved or dropped them.
  void after_saving(const Action& action);

  void save(const Action& then = {});
  void save_as(const Action& then = {});

  /// An edit that names a new model or picture. It is made once that has been read.
  void edit_with_files(const std::function<void(Scene&)>& names_them, const Action& edit);

  /// To be called several times a second. Returns whether anything changed.
  bool tick();

  /// Writes any unsaved edits for the next start before it returns. For when the window must go without asking.
  void keep_unsaved_edits();
  void drop_unsaved_edits();

  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] bool shows_example() const { return path_.string().starts_with(examples_.string()); }
  [[nodiscard]] bool loading() const { return reading_.running(); }
  [[nodiscard]] double loading_share() const { return reading_.share(); }
  [[nodiscard]] double loading_seconds() const { return reading_.seconds(); }
  [[nodiscard]] const std::string& loading_name() const { return loading_name_; }
  void cancel_loading() { reading_.cancel(); }

 private:
  using Finish = std::function<void(LoadedScene)>;

  void read(const fs::path& file, std::vector<std::string> settings, Finish finish);
  [[nodiscard]] std::vector<std::string> current_settings() const;
  void reload();
  void adopt_reloaded(LoadedScene loaded);
  void watch_assets();
  void offer_recovery();
  void save_to(const fs::path& file, const Action& then);
  void write(const fs::path& file, const Action& then);
  void keep_recovery_fresh();

  Document& document_;
  Messages& messages_;
  fs::path examples_;
  Hooks hooks_;
  fs::path path_;
  std::vector<std::string> settings_;
  Job<LoadedScene> reading_;
  Finish finish_;
  std::string loading_name_;
  FileWatch watch_;
  Stopwatch since_watching_;
  bool has_offered_recovery_ = false;
  std::shared_ptr<Recovery> recovery_;
  std::shared_ptr<const Scene> recovery_holds_;
  Job<bool> recovering_;
};

}  // namespace raydial::ui
