// Gathers a reader's warnings and errors, so that the user sees them all at once.
#pragma once

#include <algorithm>
#include <functional>
#include <raydial/error.hpp>

namespace raydial::io {

class Report {
 public:
  explicit Report(std::string file, bool strict = false, std::function<void()> keep_going = {})
      : file_(std::move(file)), strict_(strict), keep_going_(std::move(keep_going)) {}

  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] bool has_skipped() const { return has_skipped_; }
  [[nodiscard]] bool has_warnings() const { return !found_.empty(); }

  /// For a long read to call now and then, on its own thread. It throws if the load has been given up.
  void keep_going() const {
    if (keep_going_) keep_going_();
  }

  /// The same for a loop of tiny steps, which only asks at some of them.
  void keep_going(std::size_t step) const {
    constexpr std::size_t steps_between = 4096;
    if (step % steps_between == 0) keep_going();
  }

  /// For a read that knows what share of it is done. It throws as `keep_going` does.
  void progress(double share) const { on_progress ? on_progress(share) : keep_going(); }

  std::function<void(double)> on_progress;

  /// An empty one, for another file of the same load.
  [[nodiscard]] Report for_file(std::string file) const {
    Report other(std::move(file), strict_, keep_going_);
    other.on_progress = on_progress;
    return other;
  }

  void warn(int line, std::string message, std::string hint = {}) {
    add({Severity::warning, file_, line, std::move(message), std::move(hint)});
  }
  void error(int line, std::string message, std::string hint = {}) {
    add({Severity::error, file_, line, std::move(message), std::move(hint)});
  }
  /// A warning about something that the file holds and the scene will not.
  void skip(int line, std::string message, std::string hint = {}) {
    has_skipped_ = true;
    warn(line, std::move(message), std::move(hint));
  }
  /// An error under `--strict`, and otherwise nothing.
  void pedantic(int line, std::string message) {
    if (strict_) error(line, std::move(message));
  }

  void add(Diagnostic diagnostic) {
    if (diagnostic.file.empty()) diagnostic.file = file_;
    if (strict_) diagnostic.severity = Severity::error;
    if (diagnostic.severity == Severity::warning && ++warnings_ > most_warnings) {
      if (warnings_ > most_warnings + 1) return;
      diagnostic.message = "more warnings follow, which are not shown";
      diagnostic.hint.clear();
    }
    errors_ += diagnostic.severity == Severity::error ? 1 : 0;
    found_.push_back(std::move(diagnostic));
    if (errors_ >= (strict_ ? most_strict_errors : most_errors)) throw_if_failed();
  }

  void throw_if_failed() {
    if (errors_ > 0) throw Error(take());
  }

  /// In the order of their lines.
  std::vector<Diagnostic> take() {
    std::ranges::stable_sort(found_, {}, [](const Diagnostic& d) { return static_cast<unsigned>(d.line - 1); });
    return std::move(found_);
  }

 private:
  static constexpr int most_warnings = 100;
  static constexpr int most_errors = 30;
  static constexpr int most_strict_errors = 100'000;

  std::string file_;
  bool strict_;
  std::function<void()> keep_going_;
  std::vector<Diagnostic> found_;
  bool has_skipped_ = false;
  int warnings_ = 0;
  int errors_ = 0;
};

}  // namespace raydial::io
