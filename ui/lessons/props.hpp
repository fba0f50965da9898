// The things that the lessons' scenes are made of. They are ray traced, so their shadows tell where they are.
#pragma once

#include <imgui.h>

#include "facade/scene.hpp"

namespace raydial::ui::lessons {

/// A colour of the window's as linear light.
Color paint_of(ImU32 color);

/// Lights, and a dark floor of unit squares at this height.
Scene empty_set(double floor_height = 0);

void add_ball(Scene& scene, const Vec3& center, double radius, const Color& color);
/// Nothing is added if it has no length. Likewise for an arrow.
void add_rod(Scene& scene, const Vec3& from, const Vec3& to, double radius, const Color& color);
void add_arrow(Scene& scene, const Vec3& from, const Vec3& to, const Color& color, double radius = 0.045);
/// About the origin.
void add_ring(Scene& scene, const Vec3& axis, double radius, const Color& color);

/// It stands on its origin, and takes the transform of `place`. A scene may have one.
void add_house(Scene& scene, const Object& place);
/// In its own space.
std::vector<std::array<Vec3, 2>> house_edges();

/// With no turn, its nose is at -z times `size`.
void add_aeroplane(Scene& scene, const Vec3& center, const Mat3& turn, double size, const Color& color);

/// A trefoil of so many rings of faces, about 3 in radius.
std::shared_ptr<const Mesh> knot_mesh(int rings);

}  // namespace raydial::ui::lessons
