// Makes the tables from which an environment's directions are drawn.
#pragma once

#include <span>

#include "lights/environment_map.hpp"

namespace raydial::inline lights {

struct RowLight {
  float peak = 0;  ///< Of all channels.
  double sum = 0;  ///< Of the texels' brightness, times their size.
};

/// The texels that hold a thousandth of all light, or are a thousand times as bright as the mean. There are none if
/// together they give little.
DirectionTable peaks_of(const EnvironmentMap& map, std::span<const RowLight> rows);

/// `grid` is the picture at the tables' size. The peaks must be listed already.
void add_tables(EnvironmentMap& map, const LinearImage& picture, const LinearImage& grid);

}  // namespace raydial::inline lights
