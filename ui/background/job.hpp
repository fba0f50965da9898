// Work on a thread of its own, whose result the window picks up when it is there.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <optional>
#include <string>
#include <thread>

#include "facade/basics.hpp"

namespace raydial::ui {

/// Called with the share of the work that is done. It may throw to cancel the work.
using Progress = std::function<void(double)>;

/// Called from any thread when there is something new to draw.
using Wake = std::function<void()>;

/// What the user is shown of a job that takes a while.
struct Activity {
  std::string label;
  double share = 0;  ///< 0 if the work cannot tell.
  double seconds = 0;
  std::function<void()> cancel;

  /// Until then it is not shown.
  [[nodiscard]] bool is_slow() const { return seconds > 0.3; }
};

template <class Result>
class Job {
 public:
  /// `wake` is called on the job's thread when it ends.
  explicit Job(Wake wake) : wake_(std::move(wake)) {}

  /// Gives up any earlier work without waiting for it. `work` is cancelled at its next call of the progress function.
  void start(std::function<Result(const Progress&)> work) {
    cancel();
    watch_ = {};
    share_ = std::make_shared<std::atomic<double>>(0);
    std::packaged_task<Result(const Progress&)> task(std::move(work));
    result_ = task.get_future();
    thread_ = std::jthread([task = std::move(task), share = share_, wake = wake_,
                            earlier = std::move(thread_)](const std::stop_token& stop) mutable {
      task([&](double done) {
        if (stop.stop_requested()) throw Cancelled();
        *share = done;
      });
      wake();
      if (earlier.joinable()) earlier.join();
    });
  }

  void cancel() {
    ask_to_stop();
    result_ = {};
  }

  /// Work that is past its last call of the progress function still ends, and gives its result.
  void ask_to_stop() { thread_.request_stop(); }

  void wait() const {
    if (running()) result_.wait();
  }

  void wait_until(std::chrono::steady_clock::time_point deadline) const {
    if (running()) result_.wait_until(deadline);
  }

  [[nodiscard]] bool running() const { return result_.valid(); }

  [[nodiscard]] std::optional<Activity> activity(std::string label, std::function<void()> on_cancel) const {
    if (!running()) return std::nullopt;
    return Activity{std::move(label), share_->load(), watch_.seconds(), std::move(on_cancel)};
  }

  /// The result, once, if the work has ended. Throws what the work threw.
  std::optional<Result> take() {
    if (!running() || result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
    try {
      return result_.get();
    } catch (const Cancelled&) {
      return std::nullopt;
    }
  }

 private:
  struct Cancelled : std::exception {};

  Wake wake_;
  std::shared_ptr<std::atomic<double>> share_;
  Stopwatch watch_;
  std::future<Result> result_;
  std::jthread thread_;
};

}  // namespace raydial::ui
