#include "compare/pixels/viewpoint.hpp"

#include "compare/pixels/crops.hpp"

namespace raydial::compare {
namespace {

double length_along(Size size, FovAxis axis) { return axis == FovAxis::horizontal ? size.width : size.height; }

void widen(Camera& camera, double factor) {
  camera.fov = fov_with_half_tangent(half_tangent(camera.fov) * factor);
  camera.extent *= factor;
}

}  // namespace

Lens::Lens(const Viewpoint& viewpoint, const World& world)
    : plain_(viewpoint.camera, world, viewpoint.crop.size),
      center_(center_of(viewpoint.crop) + viewpoint.shift),
      scale_(glm::mix(Vec2(1), Vec2(-1), viewpoint.flips)),
      skew_(viewpoint.skew) {
  scale_[viewpoint.camera.fov_axis == FovAxis::horizontal ? 1 : 0] *= viewpoint.stretch;
}

Ray Lens::ray(const Vec2& pixel) const {
  const Vec2 offset = (pixel - center_) * scale_;
  return plain_.ray(plain_.center + offset + Vec2(skew_ * offset.y, 0));
}

std::optional<Vec2> Lens::project(const Vec3& point) const {
  const std::optional<Vec2> pixel = plain_.project(point);
  if (!pixel) return std::nullopt;
  const Vec2 offset = *pixel - plain_.center;
  return center_ + (offset - Vec2(skew_ * offset.y, 0)) / scale_;
}

Viewpoint along_axis(Viewpoint viewpoint, FovAxis axis) {
  Camera& camera = viewpoint.camera;
  if (camera.fov_axis == axis) return viewpoint;
  const Size size = viewpoint.crop.size;
  widen(camera, viewpoint.stretch * length_along(size, axis) / length_along(size, camera.fov_axis));
  camera.fov_axis = axis;
  viewpoint.stretch = 1 / viewpoint.stretch;
  return viewpoint;
}

Viewpoint within_crop(Viewpoint viewpoint, const Region& crop) {
  const FovAxis axis = viewpoint.camera.fov_axis;
  widen(viewpoint.camera, length_along(crop.size, axis) / length_along(viewpoint.crop.size, axis));
  viewpoint.shift += center_of(viewpoint.crop) - center_of(crop);
  viewpoint.crop = crop;
  return viewpoint;
}

double half_tangent(double fov) { return std::tan(glm::radians(fov) / 2); }

double fov_with_half_tangent(double tangent) {
  constexpr double narrowest = 0.001, widest = 179.9;
  return std::clamp(glm::degrees(2 * std::atan(std::abs(tangent))), narrowest, widest);
}

Lattice::Lattice(const Region& of, int most_points)
    : crop(of),
      step(std::min(static_cast<int>(std::ceil(std::sqrt(area_of(of.size) / most_points))) | 1,
                    (std::min(of.size.width, of.size.height) - 1) | 1)),
      size{of.size.width / step, of.size.height / step} {}

std::vector<Vec2> Lattice::row(int j) const {
  std::vector<Vec2> centers(size.width);
  for (int i = 0; i < size.width; ++i) centers[i] = Vec2(pixel(i, j)) + 0.5;
  return centers;
}

Image Lattice::sample(const Image& picture) const {
  Image points(size);
  for (int j = 0; j < size.height; ++j) {
    for (int i = 0; i < size.width; ++i) points.at(i, j) = picture.at(pixel(i, j).x, pixel(i, j).y);
  }
  return points;
}

}  // namespace raydial::compare
