// How the library reports trouble. It never prints and never exits.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace raydial {

enum class Severity { warning, error };

struct Diagnostic {
  Severity severity = Severity::error;
  std::string file;  ///< Empty if no file is at fault.
  int line = 0;      ///< From 1; 0 if no line is at fault.
  std::string message;
  std::string hint;
};

/// "file:line: error: message", followed by a line with the hint if there is one.
std::string to_string(const Diagnostic& diagnostic);

/// A bad file, a bad scene or a failed write. `what()` is the first error as text.
class Error : public std::runtime_error {
 public:
  explicit Error(std::vector<Diagnostic> diagnostics);
  explicit Error(std::string message, std::string file = {}, int line = 0, std::string hint = {});

  /// Every error found, with the warnings among them, in the file's order.
  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  std::vector<Diagnostic> diagnostics_;
};

/// The caller asked for something impossible: an unknown setting, say, or a value out of range.
class UsageError : public Error {
 public:
  using Error::Error;
};

}  // namespace raydial
