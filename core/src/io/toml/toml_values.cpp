#include "io/toml/toml_values.hpp"

#include "base/text.hpp"
#include "scene/schema/settings.hpp"

namespace raydial::io {
namespace {

std::optional<double> number_of(const toml::node& node) {
  if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
  return node.value_exact<double>();
}

template <class Vector>
bool add_vector(std::span<const double> numbers, std::vector<Vector>& vectors) {
  using Element = typename Vector::value_type;
  if (std::ssize(numbers) != Vector::length()) return false;
  Vector& vector = vectors.emplace_back();
  for (int i = 0; i < Vector::length(); ++i) {
    if (std::is_integral_v<Element> && !(numbers[i] >= 0 && numbers[i] < 4e9 && numbers[i] == std::floor(numbers[i]))) {
      return false;
    }
    vector[i] = static_cast<Element>(numbers[i]);
  }
  return true;
}

/// A list of vectors. A missing one is empty.
template <class Vector>
bool read_vectors(const toml::node* node, std::vector<Vector>& vectors, LongLists lifted = {}) {
  if (node == nullptr) return true;
  const toml::array* items = node->as_array();
  if (items == nullptr) return false;
  if (items->size() != 1 || !items->front().is_string()) {
    return std::all_of(items->begin(), items->end(),
                       [&](const toml::node& item) { return add_vector(toml_numbers(&item), vectors); });
  }
  const double index = parse_number(items->front().as_string()->get()).value_or(-1);
  if (index < 0 || index >= static_cast<double>(lifted.size())) return false;
  const auto& [width, numbers] = lifted[static_cast<std::size_t>(index)];
  vectors.reserve(numbers.size() / width);
  for (std::size_t at = 0; at < numbers.size(); at += width) {
    if (!add_vector({&numbers[at], width}, vectors)) return false;
  }
  return true;
}

std::optional<schema::Value> mesh_of(const toml::table& table, LongLists lifted) {
  auto mesh = std::make_shared<Mesh>();
  std::size_t known = 0;
  const auto read = [&](std::string_view key, auto& vectors) {
    known += table.contains(key) ? 1 : 0;
    return read_vectors(table.get(key), vectors, lifted);
  };
  if (!read("points", mesh->points) || !read("faces", mesh->faces) || !read("normals", mesh->normals) ||
      !read("uvs", mesh->uvs) || !read("colors", mesh->colors) || !read("second_uvs", mesh->second_uvs) ||
      !read("tangents", mesh->tangents)) {
    return std::nullopt;
  }
  for (const double alpha : toml_numbers(table.get("alphas"))) mesh->alphas.push_back(static_cast<float>(alpha));
  if (known + (mesh->alphas.empty() ? 0 : 1) != table.size()) return std::nullopt;
  for (unsigned i = 0; i < mesh->points.size() && !table.contains("faces"); i += 3) {
    mesh->faces.emplace_back(i, i + 1, i + 2);
  }
  return schema::MeshPointer(mesh);
}

std::optional<schema::Value> value_of_table(schema::Kind kind, const toml::table& table, LongLists lifted) {
  if (kind == schema::Kind::mesh) return mesh_of(table, lifted);
  if (kind == schema::Kind::names) {
    schema::NameMap names;
    for (const auto& [key, node] : table) {
      if (!node.is_string()) return std::nullopt;
      names[std::string(key.str())] = node.as_string()->get();
    }
    return names;
  }
  if (kind != schema::Kind::rotation) return std::nullopt;
  const auto q = toml_numbers(table.get("quaternion"));
  if (table.size() == 1 && q.size() == 4) return Rotation(Quaternion{q[0], q[1], q[2], q[3]});
  const auto axis = toml_numbers(table.get("axis"));
  const auto angle = toml_numbers(table.get("angle"));
  if (table.size() == 2 && axis.size() == 3 && angle.size() == 1) {
    return Rotation(AxisAngle{{axis[0], axis[1], axis[2]}, angle[0]});
  }
  return std::nullopt;
}

}  // namespace

std::vector<double> toml_numbers(const toml::node* node) {
  if (node == nullptr) return {};
  if (const auto number = number_of(*node)) return {*number};
  std::vector<double> numbers;
  if (const toml::array* list = node->as_array()) {
    for (const toml::node& item : *list) {
      if (!item.is_number()) return {};
      numbers.push_back(number_of(item).value_or(0));
    }
  }
  return numbers;
}

std::optional<schema::Value> toml_value(schema::Kind kind, const toml::node& node, LongLists lifted) {
  if (const toml::table* table = node.as_table()) return value_of_table(kind, *table, lifted);
  if (kind == schema::Kind::toggle) {
    return node.is_boolean() ? std::optional<schema::Value>(node.as_boolean()->get()) : std::nullopt;
  }
  if (kind == schema::Kind::choice || kind == schema::Kind::text || kind == schema::Kind::file) {
    return node.is_string() ? std::optional<schema::Value>(node.as_string()->get()) : std::nullopt;
  }
  if (kind == schema::Kind::folders && node.is_string()) return schema::NameSet{node.as_string()->get()};
  if ((kind == schema::Kind::name_list || kind == schema::Kind::folders) && node.is_array()) {
    schema::NameSet names;
    for (const toml::node& item : *node.as_array()) {
      if (!item.is_string()) return std::nullopt;
      names.insert(item.as_string()->get());
    }
    return names;
  }
  if (kind == schema::Kind::points) {
    std::vector<Vec3> points;
    if (!read_vectors(&node, points) || points.size() != 3) return std::nullopt;
    return schema::Points{points[0], points[1], points[2]};
  }
  return schema::value_of_numbers(kind, toml_numbers(&node));
}

}  // namespace raydial::io
