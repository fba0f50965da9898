// The value of a key, as Python sees it.
#pragma once

#include "facade/schema.hpp"
#include "text.hpp"

namespace raydial::python {

/// It is a copy, so it is of a type that cannot be changed: a change would be lost without a word.
py::object to_python(const schema::PropertyInfo& property, const schema::Value& value);

/// Throws `WrongType`, or `UsageError` for a value beyond the property's limits. `owner` is for messages.
schema::Value from_python(std::string_view owner, const schema::PropertyInfo& property, py::handle given);

bool is_mapping(py::handle given);

}  // namespace raydial::python
