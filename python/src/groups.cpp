#include "groups.hpp"

#include "errors.hpp"
#include "values.hpp"

namespace raydial::python {

py::object KeyGroup::contents() const {
  py::dict values;
  for (const Member& each : members) {
    if (const py::object value = each.get(); !value.is_none()) values[to_text(each.key)] = value;
  }
  return values.empty() ? py::object(py::none()) : values;
}

const KeyGroup::Member& KeyGroup::member(std::string_view key) const {
  const auto found = std::ranges::find(members, key, &Member::key);
  if (found != members.end()) return *found;
  std::vector<std::string_view> known;
  for (const Member& each : members) known.push_back(each.key);
  throw UnknownKey(name, key, known);
}

void KeyGroup::replace(py::handle given) const {
  const auto values = py::isinstance<KeyGroup>(given) ? given.cast<const KeyGroup&>().contents()
                                                      : py::reinterpret_borrow<py::object>(given);
  if (!values.is_none() && (!is_mapping(values) || py::len(values) == 0)) {
    throw WrongType(name, "None, or a dictionary with some of its keys", given);
  }
  members.front().set(py::none());
  if (values.is_none()) return;
  for (const auto& [key, value] : py::dict(values)) member(from_text(py::str(key))).set(value);
}

void bind_groups(py::module_& module) {
  py::class_<KeyGroup>(module, "_KeyGroup", py::module_local())
      .def("__getattr__", [](const KeyGroup& group, std::string_view key) { return group.member(key).get(); })
      .def("__setattr__",
           [](const KeyGroup& group, std::string_view key, py::handle value) { group.member(key).set(value); })
      .def("__dir__",
           [](const KeyGroup& group) {
             py::list keys;
             for (const KeyGroup::Member& each : group.members) keys.append(to_text(each.key));
             return keys;
           })
      .def("__bool__", [](const KeyGroup& group) { return !group.contents().is_none(); })
      .def("__eq__", [](const KeyGroup& group, py::handle other) { return group.contents().equal(other); })
      .def("__repr__", [](const KeyGroup& group) { return py::repr(group.contents()); });
}

}  // namespace raydial::python
