// What the commands share of talking to the user.
#pragma once

#include <cstdio>
#include <nlohmann/json_fwd.hpp>

#include "facade/basics.hpp"
#include "facade/system.hpp"
#include "options.hpp"

namespace raydial::app {

using Json = nlohmann::ordered_json;

/// To standard error.
void print(const std::vector<Diagnostic>& diagnostics);

/// To standard output. Bytes that are not UTF-8, as a file's name may have, are replaced.
void print(const Json& json);

/// The options' file with their settings. It prints the warnings.
Scene load(const Options& options);

/// Quoted, if a shell would otherwise take it apart.
std::string shell_word(std::string_view text);

/// A bar with the time left on a terminal, and a plain line now and then in a log. Short work shows nothing.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label) : label_(std::move(label)) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase(); }

  void show(double share);
  /// Makes room for a line of text.
  void erase();

 private:
  std::string label_;
  Stopwatch watch_;
  double shown_at_ = 0;
  bool is_erased_ = false;  ///< It then comes back at the next chance.
  bool on_terminal_ = platform::is_terminal(stderr);
};

}  // namespace raydial::app
