// The single-precision vector of prepared scenes.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace raydial::inline simd {

constexpr float infinity = std::numeric_limits<float>::infinity();

struct Float3 {
  float x = 0;
  float y = 0;
  float z = 0;

  float operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  bool operator==(const Float3&) const = default;
};

inline Float3 operator+(Float3 a, Float3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Float3 operator-(Float3 a, Float3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Float3 operator*(Float3 a, Float3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline Float3 operator*(Float3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }
inline Float3& operator+=(Float3& a, Float3 b) { return a = a + b; }
inline float dot(Float3 a, Float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Float3 cross(Float3 a, Float3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline float length(Float3 a) { return std::sqrt(dot(a, a)); }
inline float largest(Float3 a) { return std::max(std::max(a.x, a.y), a.z); }
inline float mean(Float3 a) { return (a.x + a.y + a.z) * (1 / 3.0F); }
inline Float3 splat3(float value) { return {value, value, value}; }
inline Float3 abs(Float3 a) { return {std::abs(a.x), std::abs(a.y), std::abs(a.z)}; }
inline Float3 min(Float3 a, Float3 b) { return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)}; }
inline Float3 max(Float3 a, Float3 b) { return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}; }

using Float3x3 = std::array<Float3, 3>;

struct Box {
  Float3 low = splat3(infinity);
  Float3 high = splat3(-infinity);

  static Box around(Float3 center, float reach) { return {center - splat3(reach), center + splat3(reach)}; }
  [[nodiscard]] bool empty() const { return !(low.x <= high.x); }
  [[nodiscard]] Float3 center() const { return (low + high) * 0.5F; }
  [[nodiscard]] Float3 half() const { return (high - low) * 0.5F; }
  [[nodiscard]] bool overlaps(const Box& other) const { return largest(max(low - other.high, other.low - high)) <= 0; }
  void add(const Box& other) {
    low = min(low, other.low);
    high = max(high, other.high);
  }
};

}  // namespace raydial::inline simd
