#include "errors.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "facade/basics.hpp"

namespace raydial::python {
namespace {

py::object from_errors_module(const char* name) { return py::module_::import("raydial._errors").attr(name); }

/// Python's traceback already says whether it is an error or a warning.
std::string without_severity(const Diagnostic& cause) {
  std::string text = cause.file;
  if (!text.empty()) text += cause.line > 0 ? fmt::format(":{}: ", cause.line) : ": ";
  return text + cause.message + (cause.hint.empty() ? "" : "\n  hint: " + cause.hint);
}

/// Its attributes are those of the first cause, and its text lists them all.
py::object exception_of(const char* type, std::span<const Diagnostic> causes) {
  std::string text;
  for (const Diagnostic& cause : causes) text += (text.empty() ? "" : "\n") + without_severity(cause);
  const Diagnostic& first = causes.front();
  return from_errors_module(type)(to_text(text), to_text(first.message), to_text(first.file), first.line,
                                  to_text(first.hint));
}

void raise_as(const char* type, const Error& error) {
  std::vector<Diagnostic> causes = error.diagnostics();
  std::erase_if(causes, [](const Diagnostic& cause) { return cause.severity != Severity::error; });
  if (causes.empty()) causes.push_back({.message = error.what()});
  const py::object exception = exception_of(type, causes);
  PyErr_SetObject(py::type::handle_of(exception).ptr(), exception.ptr());
}

}  // namespace

WrongType::WrongType(std::string_view what, std::string_view expected, py::handle given)
    : UsageError(fmt::format("{} takes {}, not {}", what, expected,
                             from_text(py::module_::import("reprlib").attr("repr")(given)))) {}

UnknownKey::UnknownKey(std::string_view owner, std::string_view key, std::span<const std::string_view> known)
    : UsageError(fmt::format("{} has no key {}", owner, in_quotes(key)), {}, 0, suggest(key, known)) {}

void translate_errors() {
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const WrongType& error) {
      raise_as("WrongType", error);
    } catch (const UnknownKey& error) {
      raise_as("UnknownKey", error);
    } catch (const UsageError& error) {
      raise_as("WrongValue", error);
    } catch (const Error& error) {
      raise_as("Error", error);
    }
  });
}

void warn_of(const std::vector<Diagnostic>& warnings) {
  // Level 1 is the function in raydial/__init__.py, and level 2 its caller.
  for (const Diagnostic& warning : warnings) {
    py::module_::import("warnings")
        .attr("warn")(exception_of("SceneWarning", {&warning, 1}), py::arg("stacklevel") = 2);
  }
}

}  // namespace raydial::python
