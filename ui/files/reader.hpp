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
  FileWatch::Time started;
};

class Reader {
 public:
  /// Given the errors or warnings of the first file, which belong in the terminal too.
  using Tell = std::function<void(const std::vector<Diagnostic>&, bool is_bad_usage)>;

  struct Order {
    fs::path file;
    Settings settings;
    std::function<void(const SceneRead&)> finish;
    std::weak_ptr<const Assets> held;  ///< Those whose files have not changed are not read again.
  };

  Reader(Messages& messages, const Wake& wake, Tell tell) : messages_(messages), tell_(std::move(tell)), job_(wake) {}

  /// Gives up any earlier order.
  void read(Order order);
  void cancel();
  void tick();

  /// Another try at a file that has failed does not count, since it goes on unseen.
  [[nodiscard]] bool running() const { return job_.running() && !failure_; }
  [[nodiscard]] std::optional<Activity> activity();

 private:
  struct Failure {
    std::string shown;
    FileWatch suspects;
    double pause_seconds = 0;
  };

  void start();
  void note_failure(const Error& error);

  Messages& messages_;
  Tell tell_;
  Order order_;
  std::optional<Failure> failure_;
  FileWatch::Time started_;
  Stopwatch since_start_;
  Job<SceneRead> job_;
};

}  // namespace raydial::ui
