#include <fmt/format.h>

#include <algorithm>
#include <raydial/error.hpp>

namespace raydial {
namespace {

std::string first_error(const std::vector<Diagnostic>& diagnostics) {
  const auto found = std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity);
  return found == diagnostics.end() ? "error" : to_string(*found);
}

}  // namespace

std::string to_string(const Diagnostic& diagnostic) {
  std::string text = diagnostic.file;
  if (!text.empty()) text += diagnostic.line > 0 ? fmt::format(":{}: ", diagnostic.line) : ": ";
  text += diagnostic.severity == Severity::error ? "error: " : "warning: ";
  text += diagnostic.message;
  if (!diagnostic.hint.empty()) text += "\n  hint: " + diagnostic.hint;
  return text;
}

Error::Error(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(first_error(diagnostics)), diagnostics_(std::move(diagnostics)) {}

Error::Error(std::string message, std::string file, int line, std::string hint)
    : Error(std::vector<Diagnostic>{{Severity::error, std::move(file), line, std::move(message), std::move(hint)}}) {}

}  // namespace raydial
