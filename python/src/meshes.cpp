#include "meshes.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstring>

#include "arrays.hpp"
#include "errors.hpp"

namespace raydial::python {
namespace {

void for_each_array(auto& mesh, const auto& visit) {
  visit("points", mesh.points);
  visit("faces", mesh.faces);
  visit("normals", mesh.normals);
  visit("uvs", mesh.uvs);
  visit("colors", mesh.colors);
  visit("second_uvs", mesh.second_uvs);
  visit("tangents", mesh.tangents);
  visit("alphas", mesh.alphas);
}

template <class Row>
using NumberOf = std::conditional_t<std::is_same_v<Row, glm::uvec3>, unsigned, float>;

template <class Row>
constexpr py::ssize_t width_of = sizeof(Row) / sizeof(NumberOf<Row>);

template <class Row>
py::object array_of_rows(const std::vector<Row>& rows) {
  const auto [array, numbers] =
      new_array<NumberOf<Row>>(width_of<Row> == 1 ? py::tuple(py::make_tuple(rows.size()))
                                                  : py::tuple(py::make_tuple(rows.size(), width_of<Row>)));
  if (!rows.empty()) std::memcpy(numbers.data(), rows.data(), numbers.size_bytes());
  array.attr("setflags")(py::arg("write") = false);
  return array;
}

template <class Row>
void read_rows(std::string_view name, py::handle source, std::vector<Row>& rows) {
  constexpr py::ssize_t width = width_of<Row>;
  const ArrayView<double> array(source);
  if (array.numbers().empty()) return;
  if (array.shape().size() != (width == 1 ? 1 : 2) || (width > 1 && array.shape()[1] != width)) {
    throw UsageError(fmt::format("a mesh's {} must have the shape {}, not ({})", name,
                                 width == 1 ? "(n,)" : fmt::format("(n, {})", width), fmt::join(array.shape(), ", ")));
  }
  rows.resize(array.shape()[0]);
  auto* to = reinterpret_cast<NumberOf<Row>*>(rows.data());
  for (const double number : array.numbers()) {
    if (std::is_integral_v<NumberOf<Row>> && !(number >= 0 && number < 4e9 && number == std::floor(number))) {
      throw UsageError(fmt::format("a mesh's faces are whole numbers from 0, not {}", number));
    }
    *to++ = static_cast<NumberOf<Row>>(number);
  }
}

}  // namespace

py::dict mesh_to_python(const Mesh& mesh) {
  py::dict arrays;
  for_each_array(mesh, [&](std::string_view name, const auto& rows) {
    // A point cloud has an empty array of faces. With none at all, its points would be read back as triangles.
    if (!rows.empty() || name == "faces") arrays[to_text(name)] = array_of_rows(rows);
  });
  return arrays;
}

schema::MeshPointer mesh_from_python(const py::dict& arrays) {
  const auto mesh = std::make_shared<Mesh>();
  std::vector<std::string_view> known;
  for_each_array(*mesh, [&](std::string_view name, auto& rows) {
    known.push_back(name);
    if (arrays.contains(to_text(name))) read_rows(name, arrays[to_text(name)], rows);
  });
  for (const auto& entry : arrays) {
    const std::string name = from_text(py::str(entry.first));
    if (std::ranges::count(known, name) == 0) throw UnknownKey("a mesh", name, known);
  }
  if (!arrays.contains("faces")) {
    for (unsigned i = 0; i < mesh->points.size(); i += 3) mesh->faces.emplace_back(i, i + 1, i + 2);
  }
  return mesh;
}

}  // namespace raydial::python
