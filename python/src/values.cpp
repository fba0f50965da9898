#include "values.hpp"

#include <fmt/format.h>
#include <filesystem>

#include "errors.hpp"
#include "meshes.hpp"

namespace raydial::python {
namespace {

py::object read_only(const py::dict& entries) { return py::module_::import("types").attr("MappingProxyType")(entries); }

struct ToPython {
  schema::Kind kind;

  py::object operator()(std::monostate /*unset*/) const { return py::none(); }
  py::object operator()(bool toggle) const { return py::bool_(toggle); }
  py::object operator()(double number) const {
    if (kind == schema::Kind::integer || kind == schema::Kind::size) return py::int_(static_cast<long>(number));
    return py::float_(number);
  }
  py::object operator()(const std::string& text) const { return to_text(text); }
  py::object operator()(const Vec2& v) const { return py::make_tuple((*this)(v.x), (*this)(v.y)); }
  py::object operator()(const Vec3& v) const { return py::make_tuple(v.x, v.y, v.z); }
  py::object operator()(const schema::Points& p) const {
    return py::make_tuple((*this)(p[0]), (*this)(p[1]), (*this)(p[2]));
  }
  py::object operator()(const Rotation& rotation) const { return std::visit(*this, rotation); }
  py::object operator()(const EulerAngles& e) const { return py::make_tuple(e.yaw, e.pitch, e.roll); }
  py::object operator()(const AxisAngle& a) const {
    return read_only(py::dict(py::arg("axis") = (*this)(a.axis), py::arg("angle") = a.angle));
  }
  py::object operator()(const Quaternion& q) const {
    return read_only(py::dict(py::arg("quaternion") = py::make_tuple(q.x, q.y, q.z, q.w)));
  }
  py::object operator()(const schema::NameMap& names) const {
    py::dict entries;
    for (const auto& [from, to] : names) entries[to_text(from)] = to_text(to);
    return read_only(entries);
  }
  py::object operator()(const schema::NameSet& names) const {
    py::list items;
    for (const std::string& name : names) items.append(to_text(name));
    return py::frozenset(items);
  }
  py::object operator()(const schema::MeshPointer& mesh) const {
    return mesh ? read_only(mesh_to_python(*mesh)) : py::none();
  }
};

bool is_text(py::handle given) { return py::isinstance<py::str>(given); }

bool is_instance(py::handle given, const char* module, const char* type) {
  return py::isinstance(given, py::module_::import(module).attr(type));
}

/// Flattens numbers nested this deep. False if there is anything else, or more than any key takes.
bool gather_numbers(py::handle given, int depth, std::vector<double>& numbers) {
  constexpr std::size_t most = 9;
  if (PyFloat_Check(given.ptr()) || PyLong_CheckExact(given.ptr()) ||
      (!PyBool_Check(given.ptr()) && is_instance(given, "numbers", "Real"))) {
    numbers.push_back(py::float_(py::reinterpret_borrow<py::object>(given)));
    return numbers.size() <= most;
  }
  const bool is_list = py::isinstance<py::sequence>(given) && !is_text(given) && !py::isinstance<py::bytes>(given);
  if (depth == 0 || !is_list || is_mapping(given)) return false;
  for (const py::handle item : given) {
    if (!gather_numbers(item, depth - 1, numbers)) return false;
  }
  return true;
}

std::vector<double> numbers_in(py::handle given, int depth = 1) {
  std::vector<double> numbers;
  return gather_numbers(given, depth, numbers) ? numbers : std::vector<double>();
}

std::optional<schema::Value> rotation_in(const py::dict& given) {
  const auto q = numbers_in(given.attr("get")("quaternion"));
  if (given.size() == 1 && q.size() == 4) return Rotation(Quaternion{q[0], q[1], q[2], q[3]});
  const auto axis = numbers_in(given.attr("get")("axis"));
  const auto angle = numbers_in(given.attr("get")("angle"));
  if (given.size() != 2 || axis.size() != 3 || angle.size() != 1) return std::nullopt;
  return Rotation(AxisAngle{{axis[0], axis[1], axis[2]}, angle[0]});
}

std::optional<schema::Value> value_of_mapping(schema::Kind kind, const py::dict& given) {
  if (kind == schema::Kind::mesh) return mesh_from_python(given);
  if (kind == schema::Kind::rotation) return rotation_in(given);
  if (kind != schema::Kind::names) return std::nullopt;
  schema::NameMap names;
  for (const auto& [from, to] : given) {
    if (!is_text(from) || !is_text(to)) return std::nullopt;
    names[from_text(from)] = from_text(to);
  }
  return names;
}

std::optional<schema::Value> names_in(py::handle given) {
  if (is_text(given) || !py::isinstance<py::iterable>(given)) return std::nullopt;
  schema::NameSet names;
  for (const py::handle name : given) {
    if (!is_text(name)) return std::nullopt;
    names.insert(from_text(name));
  }
  return names;
}

bool is_path(py::handle given) { return is_text(given) || is_instance(given, "os", "PathLike"); }

std::optional<schema::Value> folders_in(py::handle given) {
  if (!py::isinstance<py::iterable>(given)) return std::nullopt;
  schema::NameSet folders;
  for (const py::handle folder : given) {
    if (!is_path(folder)) return std::nullopt;
    folders.insert(
        std::filesystem::absolute(std::filesystem::path(".") / from_path(folder)).lexically_normal().string());
  }
  return folders;
}

std::optional<schema::Value> unchecked_value(const schema::PropertyInfo& property, py::handle given) {
  const schema::Kind kind = property.kind;
  if (given.is_none() && kind == schema::Kind::mesh) return schema::MeshPointer();
  if (given.is_none()) return property.optional ? std::optional(schema::Value()) : std::nullopt;
  if (kind == schema::Kind::file && is_path(given)) return from_path(given);
  if (is_text(given)) {
    return kind == schema::Kind::choice || kind == schema::Kind::text ? std::optional<schema::Value>(from_text(given))
                                                                      : std::nullopt;
  }
  // A clip goes by its name or its number.
  if (property.key == "animation" && PyLong_CheckExact(given.ptr())) return from_text(py::str(given));
  if (kind == schema::Kind::toggle) {
    py::detail::make_caster<bool> toggle;  // Without conversion it takes Python's and numpy's booleans only.
    return toggle.load(given, false) ? std::optional<schema::Value>(static_cast<bool>(toggle)) : std::nullopt;
  }
  if (kind == schema::Kind::name_list) return names_in(given);
  if (kind == schema::Kind::folders) return folders_in(given);
  if (is_mapping(given)) return value_of_mapping(kind, py::dict(py::reinterpret_borrow<py::object>(given)));
  return schema::value_of_numbers(kind, numbers_in(given, kind == schema::Kind::points ? 2 : 1));
}

}  // namespace

bool is_mapping(py::handle given) { return py::hasattr(given, "keys"); }

py::object to_python(const schema::PropertyInfo& property, const schema::Value& value) {
  return std::visit(ToPython{property.kind}, value);
}

schema::Value from_python(std::string_view owner, const schema::PropertyInfo& property, py::handle given) {
  const auto name = [&] { return fmt::format("{}{}{}", owner, owner.empty() ? "" : ".", property.key); };
  const std::optional<schema::Value> value = unchecked_value(property, given);
  if (!value) throw WrongType(name(), schema::expected_form(property.kind), given);
  if (const auto complaint = schema::check_value(property, *value)) {
    throw UsageError(name() + " " + complaint->cause, {}, 0, complaint->hint);
  }
  return *value;
}

}  // namespace raydial::python
