// The gain of a sketch is kept at nodes, which are every second pixel of every second row.
#pragma once

#include <vector>

#include "integrators/sketch.hpp"
#include "integrators/tracer.hpp"

namespace raydial::render {

constexpr int node_spacing = 2;
constexpr int tile_nodes = tile_side / node_spacing;  ///< Along an edge.

/// The mean of the samples at a node, and the surface that they were taken on.
struct GainNode {
  Float3 gain;
  float depth = 0;
  std::int32_t normal_xy = 0;  ///< In halves, as a sketch has them.
  std::int32_t normal_z = 0;
  float samples = 0;
  float square = 0;  ///< The mean square of their grey, which tells the noise.
};

/// Nodes as one camera saw them. There is a spare column and row, which show nothing.
struct GainMap {
  FlatCamera camera;
  Size size;
  std::vector<GainNode> nodes;
  float footprint = 1;  ///< The number of nodes that each one's samples were gathered from.
  float light_yaw = 0;  ///< In radians, of the lights that turn with the camera.

  void clear() {
    size = {};
    nodes.clear();
  }
  [[nodiscard]] int stride() const { return size.width + 1; }
  [[nodiscard]] GainNode& at(int x, int y) { return nodes[static_cast<std::size_t>(y) * stride() + x]; }
};

/// How far old samples are still believed.
struct Ageing {
  float gloss = 0;  ///< The variance, in that of one sample, that a mirror gains as the eye goes a radian around it.
  float share = 1;  ///< Of their number.
  float most_samples = infinity;
};

/// The samples of earlier pictures.
struct History {
  std::array<const GainMap*, 2> maps{};  ///< Either may be null.
  Ageing ageing;
};

/// A smoothed node, as it is read for each pixel. All but the depth are halves.
struct SmoothNode {
  std::int32_t gain_rg = 0;
  std::int32_t gain_b_normal_x = 0;
  std::int32_t normal_yz = 0;
  float depth = 0;
};

/// Nodes while they are smoothed: a row of each number after another, with room on both sides that shows nothing.
struct GainRows {
  static constexpr int longest_step = 32;
  static constexpr int margin = longest_step + 16;
  static constexpr int surface_numbers = 4;
  static constexpr int light_numbers = 5;  ///< There are two sets, and each pass goes from one to the other.
  static constexpr int numbers = surface_numbers + 2 * light_numbers;

  FlatCamera camera;
  Size size;
  std::vector<float> values;

  [[nodiscard]] std::ptrdiff_t stride() const { return size.width + 2 * margin; }
  [[nodiscard]] float* row(int y) { return values.data() + y * stride() * numbers + margin; }
};

/// What makes a sketch a picture.
struct Composition {
  const FlatCamera* camera = nullptr;
  const SmoothNode* nodes = nullptr;
  int stride = 0;
  float usual_gain = 1;  ///< For a thing so thin that no node lies on it or beside it.
  bool has_alpha = false;
};

/// `x` and `y` count nodes.
struct MotionKernels {
  void (*reproject)(const TileSketch& sketch, int x, int y, const History& history, GainMap& map);
  /// The sum of two maps of the same nodes.
  void (*unpack_row)(const GainMap& one, const GainMap& other, GainRows& rows, int y);
  /// Pass n, from 0, reaches 2^n nodes.
  void (*smooth_row)(GainRows& rows, int pass, int y);
  /// These two give what a pass has left.
  void (*keep_row)(GainRows& rows, int pass, int y, GainNode* nodes);
  void (*pack_row)(GainRows& rows, int pass, int y, SmoothNode* nodes);
  void (*compose)(const TileSketch& sketch, int x, int y, const Composition& how, TileColors& colors);
};

}  // namespace raydial::render
