// New scenes, and new things that stand on their floor.
#pragma once

#include "document/document.hpp"

namespace raydial::ui {

/// Where a new thing is to stand.
struct Site {
  Vec3 foot;    ///< On the floor.
  double size;  ///< About half of what will stand there.
};

/// New lengths and places have few digits, for the sake of the saved file.
constexpr int readable_digits = 2;
double readable(double length);

/// What File, New starts from: a floor, a lamp, a little ambient light and a camera.
Scene new_scene();

/// Each selects what it adds. A shape gets a material of its own, in a colour that the last few did not have.
void add_shape(Document& document, const Site& site, Shape shape);
/// A union, an intersection or a difference of a box and a ball, to be reshaped or replaced.
void add_combination(Document& document, const Site& site, Shape shape);

/// It has its true size, and is named after its file.
void add_model(Document& document, const Site& site, const Object& unplaced);
/// What a model would have to be scaled by to suit the site.
double fitting_factor(const Document& document, const Site& site, int object);
/// It then stands on the site.
void rescale_model(Document& document, const Site& site, int object, double factor);

void add_light(Document& document, const Site& site, LightType type);

}  // namespace raydial::ui
