// A Python class for each property table, with an attribute for each key.
#pragma once

#include "text.hpp"

namespace raydial::python {

/// Also lists the keys in the module's `tables`, from which the type stubs are made.
void bind_classes(py::module_& module);

}  // namespace raydial::python
