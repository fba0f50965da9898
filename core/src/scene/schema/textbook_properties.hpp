#pragma once

#include "scene/schema/property.hpp"

namespace raydial::schema {

/// The last rows of the material's table: those that choose among the formulas of pbrt and Mitsuba.
std::vector<Property<Material>> textbook_rows();

}  // namespace raydial::schema
