// Saves the document in the background, and asks before anything would be lost.
#pragma once

#include "files/source.hpp"
#include "session/session.hpp"

namespace raydial::ui {

class Saver {
 public:
  using Action = std::function<void()>;

  Saver(Session& session, Source& source) : session_(session), source_(source), saving_(session.wake) {}

  /// Runs `action` now or, if there are unsaved edits, once the user has saved or dropped them.
  void after_saving(const Action& action);
  void save(const Action& then = {});
  void save_as(const Action& then = {});

  /// Picks up a save that has ended. Throws what it threw.
  void tick();
  void wait() const { saving_.wait(); }
  [[nodiscard]] bool running() const { return saving_.running(); }
  [[nodiscard]] std::optional<Activity> activity() {
    return saving_.activity("Saving", [this] { saving_.ask_to_stop(); });
  }

 private:
  struct Save {
    fs::path file;
    Action then;
    platform::FileStamp may_replace;  ///< Any other version of the file holds work that the user has not seen.
    bool may_lose = false;
  };
  struct Saved {
    enum class Ending { written, file_in_the_way, would_lose };

    Ending ending;
    Save save;
    platform::FileStamp stamp;  ///< Of the file as it now is.
    std::vector<Diagnostic> notes;
    std::shared_ptr<const Scene> snapshot;
    std::vector<std::string> settings;  ///< Those that still override the file, and what they change.
    Overrides overrides;
  };

  void start(const Save& save);
  static Saved write(const Save& save, const std::shared_ptr<const Scene>& snapshot, const Source& source,
                     const Progress& progress);
  void adopt(const Saved& saved);
  void ask_about_replacing(const Saved& saved);
  void ask_about_losses(const Saved& saved);

  Session& session_;
  Source& source_;
  Job<Saved> saving_;
  std::deque<Action> after_this_save_;
};

}  // namespace raydial::ui
