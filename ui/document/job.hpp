// Work on a thread of its own, whose result the window picks up when it is there.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <optional>
#include <thread>

#include "base/stopwatch.hpp"

namespace raydial::ui {

using Progress = std::function<void(double)>;

template <class Result>
class Job {
 public:
  /// `wake` is called on the job's thread when it ends.
  explicit Job(std::function<void()> wake) : wake_(std::move(wake)) {}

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
    thread_.request_stop();
    result_ = {};
  }

  void wait() const {
    if (running()) result_.wait();
  }

  [[nodiscard]] bool running() const { return result_.valid(); }
  [[nodiscard]] double seconds() const { return watch_.seconds(); }
  [[nodiscard]] double share() const { return share_ ? share_->load() : 0; }

  /// The result, once, if the work has ended. Throws what the work threw.
  std::optional<Result> take() {
    if (!running() || result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
    return result_.get();
  }

 private:
  struct Cancelled : std::exception {};

  std::function<void()> wake_;
  std::shared_ptr<std::atomic<double>> share_;
  Stopwatch watch_;
  std::future<Result> result_;
  std::jthread thread_;
};

}  // namespace raydial::ui
