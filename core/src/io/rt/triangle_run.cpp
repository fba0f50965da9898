#include "io/rt/triangle_run.hpp"

#include <utility>

#include "scene/bounds.hpp"

namespace raydial::io {

void TriangleRun::add(const schema::Points& points, const Color& color, const std::string& material, int line) {
  // Shorter runs stay objects of their own, which the user can select and edit.
  constexpr std::size_t shortest_mesh = 32;
  if (mesh_) return add_to_mesh(points, color, line);
  material_ = material;
  loose_.push_back({.shape = Shape::triangle, .color = color, .material = material, .points = points, .line = {line}});
  if (loose_.size() == shortest_mesh) start_mesh();
}

void TriangleRun::finish(std::vector<Object>& objects) {
  if (mesh_) {
    if (!mesh_->colors.empty()) object_.color = Color(1);
    object_.mesh = std::move(mesh_);
    objects.push_back(object_);
  }
  objects.insert(objects.end(), loose_.begin(), loose_.end());
  loose_.clear();
}

void TriangleRun::start_mesh() {
  Bounds bounds;
  for (const Object& triangle : loose_) {
    for (const Vec3& point : triangle.points) bounds.add(point);
  }
  // A mesh holds floats, which have few digits to spare far from the origin.
  const bool remote = glm::length(bounds.center()) > 4096 * bounds.radius();
  object_ = {.shape = Shape::mesh,
             .position = remote ? loose_[0].points[0] : Vec3(0),
             .color = loose_[0].color,
             .material = material_,
             .line = loose_[0].line};
  mesh_ = std::make_shared<Mesh>();
  for (const Object& triangle : std::exchange(loose_, {})) {
    add_to_mesh(triangle.points, triangle.color, triangle.line.number);
  }
}

void TriangleRun::add_to_mesh(const schema::Points& points, const Color& color, int line) {
  const auto first = static_cast<unsigned>(mesh_->points.size());
  if (color != object_.color && mesh_->colors.empty()) mesh_->colors.assign(first, object_.color);
  for (const Vec3& point : points) mesh_->points.emplace_back(point - object_.position);
  if (!mesh_->colors.empty()) mesh_->colors.resize(first + 3, color);
  mesh_->faces.emplace_back(first, first + 1, first + 2);
  mesh_->lines.push_back({line});
}

}  // namespace raydial::io
