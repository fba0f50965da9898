// Reads one scene at a time in the background. A file that fails is tried again for as long as its error is on show.
#pragma once

#include "files/source.hpp"
#include "session/session.hpp"

namespace raydial::ui {

struct SceneRead {
  Contents contents;
  std::vector<Diagnostic> warnings;
  Settings settings;
  Overrides overrides;
  std::optional<io::RtSettings> rt;
  platform::FileStamp stamp;
  platform::FileWatch::Time started;
  std::size_t found_files = 0;  ///< Missing ones, which the scene now names by their new places.
};

/// Asks where a missing file is now.
FileRequest request_to_find(const fs::path& missing, const fs::path& scene_file, FileChosen chosen);

class Reader {
 public:
  /// Given the errors or warnings of the first file, which belong in the terminal too.
  using Tell = std::function<void(const std::vector<Diagnostic>&, bool is_bad_usage)>;

  struct Order {
    fs::path file;
    Settings settings;
    std::function<void(const SceneRead&)> finish;
    std::weak_ptr<const Assets> held;  ///< Those whose files have not changed are not read again.
    bool is_step = false;              ///< Through a folder, whose files all have the same settings.
  };

  Reader(Messages& messages, const Wake& wake, Tell tell)
      : messages_(messages), tell_(std::move(tell)), job_(wake), ahead_(wake) {}

  /// Gives up any earlier order.
  void read(Order order);
  /// Reads a file unseen, for an order with these settings that is likely to follow.
  void read_ahead(const fs::path& file, const Settings& settings);
  /// Lets go of what was read ahead, and of the last two steps, which are kept for going back to.
  void forget_steps();
  void cancel();
  void tick();

  /// Another try at a file that has failed does not count, since it goes on unseen.
  [[nodiscard]] bool running() const { return job_.running() && !failure_; }
  [[nodiscard]] std::optional<Activity> activity();

 private:
  struct Failure {
    std::string shown;
    platform::FileWatch suspects;
    double pause_seconds = 0;
  };

  void start();
  /// Returns whether the order has been read already, or is being read.
  bool take_over();
  void note_failure(const Error& error);

  Messages& messages_;
  Tell tell_;
  Order order_;
  std::optional<Failure> failure_;
  platform::FileWatch::Time started_;
  Stopwatch since_start_;
  Job<SceneRead> job_;
  std::deque<std::pair<fs::path, SceneRead>> recent_;
  fs::path file_ahead_;
  platform::FileWatch::Time started_ahead_;
  Job<SceneRead> ahead_;
};

}  // namespace raydial::ui
