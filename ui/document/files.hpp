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

/// All reading and writing is done in the background.
class Files {
 public:
  using Action = std::function<void()>;
  using Tell = std::function<void(const std::vector<Diagnostic>&, bool is_bad_usage)>;

  struct Hooks {
    Wake wake;
    Action opened;  ///< The document holds another scene.
    Tell tell;      ///< The errors or warnings of the first file, which belong in the terminal too.
  };

  /// Files under `examples` are never saved over.
  Files(Document& document, Messages& messages, fs::path examples, Hooks hooks);

  /// Neither asks about unsaved edits: see `after_saving`.
  void open(const fs::path& file, std::vector<std::string> settings = {}, const Action& then = {});
  void open_untitled(Scene scene);

  /// Opens the same file again, with more settings.
  void reopen_with(const std::vector<std::string>& more, const Action& then);

  /// Runs `action` now or, if there are unsaved edits, once the user has saved or dropped them.
  void after_saving(const Action& action);

  void save(const Action& then = {});
  void save_as(const Action& then = {});

  /// An edit that names a new model or picture. It is made once that has been read.
  void edit_with_files(const std::function<void(Scene&)>& names_them, const Action& edit);

  /// To be called several times a second. Returns whether it has found anything new on the disk.
  bool tick();

  /// Writes any unsaved edits for the next start before it returns. For when the window must go without asking.
  void keep_unsaved_edits();
  void drop_unsaved_edits();

  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] bool shows_example() const { return path_.string().starts_with((examples_ / "").string()); }
  [[nodiscard]] bool loading() const { return reading_.running(); }
  void cancel_loading() { reading_.cancel(); }
  [[nodiscard]] std::optional<Activity> activity();

 private:
  struct Read {
    Contents contents;
    std::vector<Diagnostic> warnings;
    Stamp stamp;
  };

  struct Save {
    fs::path file;
    Action then;
    Stamp may_replace;  ///< Any other version of the file holds work that the user has not seen.
    bool may_lose = false;
  };

  struct Saved {
    enum class Ending { written, file_in_the_way, would_lose };

    Ending ending;
    Save save;
    Draft draft;
    Stamp stamp;  ///< Of the file as it now is.
    std::vector<Diagnostic> notes;
  };

  using Finish = std::function<void(const Read&)>;

  void read(const fs::path& file, std::vector<std::string> settings, Finish finish);
  void finish_reading();
  /// The document now stands for this version of this file.
  void attach_to(const fs::path& file, const Stamp& stamp);
  void after_edits_since(const std::shared_ptr<const Scene>& asked_at, const Action& action);
  [[nodiscard]] std::vector<std::string> current_settings() const;
  void reload();
  void adopt_reloaded(const Read& loaded);
  void watch_assets();
  void offer_recovery();
  void start_saving(const Save& save);
  static Saved write(const Save& save, const Draft& draft, const Progress& progress);
  void finish_saving();
  void ask_about_replacing(const Saved& saved);
  void ask_about_losses(const Saved& saved);
  void keep_recovery_fresh();

  Document& document_;
  Messages& messages_;
  fs::path examples_;
  Hooks hooks_;
  fs::path path_;
  Stamp stamp_;  ///< Of the version that was last read or written.
  bool is_untitled_ = false;
  std::vector<std::string> settings_;
  Job<Read> reading_;
  Finish finish_;
  std::string loading_name_;
  Job<Saved> saving_;
  std::deque<Action> after_this_save_;
  FileWatch watch_;
  Stopwatch since_watching_;
  bool has_offered_recovery_ = false;
  std::shared_ptr<Recovery> recovery_;
  std::pair<std::shared_ptr<const Scene>, Stamp> recovery_holds_;
  Job<bool> recovering_;
};

}  // namespace raydial::ui
