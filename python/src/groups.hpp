// Keys with a dot, such as `checker.size`. The part before the dot is an attribute that holds the others.
#pragma once

#include <functional>

#include "text.hpp"

namespace raydial::python {

struct KeyGroup {
  struct Member {
    std::string_view key;
    std::function<py::object()> get;
    std::function<void(py::handle)> set;
  };

  /// Its keys and their values, or None if it is not set.
  [[nodiscard]] py::object contents() const;

  /// Takes None, a mapping or another group. Keys that are left out get their defaults.
  void replace(py::handle given) const;

  [[nodiscard]] const Member& member(std::string_view key) const;

  std::string name;  ///< As in "Material.checker".
  std::vector<Member> members;
};

void bind_groups(py::module_& module);

}  // namespace raydial::python
