// Raises the core's errors and warnings as those of raydial/_errors.py.
#pragma once

#include <raydial/error.hpp>
#include <span>

#include "text.hpp"

namespace raydial::python {

/// Also a `TypeError` in Python, as any other `UsageError` is a `ValueError`.
class WrongType : public UsageError {
 public:
  /// "`what` takes `expected`, not `given`".
  WrongType(std::string_view what, std::string_view expected, py::handle given);
};

/// Also an `AttributeError` in Python.
class UnknownKey : public UsageError {
 public:
  UnknownKey(std::string_view owner, std::string_view key, std::span<const std::string_view> known);
};

void translate_errors();

void warn_of(const std::vector<Diagnostic>& warnings);

}  // namespace raydial::python
