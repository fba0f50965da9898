// Traces rays for the window on another thread. The window asks in every frame, and shows the last answer meanwhile.
#pragma once

#include <utility>

#include <raydial/inspect.hpp>
#include "background/job.hpp"

namespace raydial::ui {

template <class Request, class Answer>
class BackgroundQuery {
 public:
  using Work = Answer (*)(Inspector&, const Request&, const Progress&);

  BackgroundQuery(Work work, Simd simd, Wake wake) : work_(work), inspector_({1, simd}), job_(std::move(wake)) {}

  /// Work in progress is finished first: if every move of the mouse cancelled it, no answer would ever be seen.
  /// Throws what the work threw.
  void ask(const Request& asked) {
    if (auto done = job_.take(); done && asked_) answer_ = std::move(done);
    if (job_.running() || asked_ == asked) return;
    asked_ = asked;
    job_.start([this, asked](const Progress& progress) { return work_(inspector_, asked, progress); });
  }

  /// Drops the answer, and any that is on its way.
  void forget() {
    job_.ask_to_stop();
    asked_.reset();
    answer_.reset();
  }

  /// The newest there is, which may be to an earlier question. Null before the first.
  [[nodiscard]] const Answer* answer() const { return answer_ ? &*answer_ : nullptr; }

 private:
  Work work_;
  Inspector inspector_;
  std::optional<Request> asked_;
  std::optional<Answer> answer_;
  Job<Answer> job_;
};

}  // namespace raydial::ui
