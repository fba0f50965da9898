// The textures of Ray Tracing: The Next Week, for `draw_weekend`.
#pragma once

#include <cstdlib>
#include <functional>
#include <raydial/scene.hpp>

namespace raydial {

/// The book's `random_double` in a program that has just started, from the C library's own generator.
class BookRandom {
 public:
  BookRandom() { initstate_r(1, state_.data(), state_.size(), &data_); }
  BookRandom(const BookRandom&) = delete;
  BookRandom& operator=(const BookRandom&) = delete;

  double between(double low, double high);
  /// From z to x, as GCC orders the arguments of `vec3::random`.
  Vec3 vector(double low, double high);

 private:
  alignas(std::int32_t) std::array<char, 128> state_{};
  random_data data_{};
};

/// The colour at a point of the world, whose outward normal is given too.
using BookTexture = std::function<Color(const Vec3& point, const Vec3& outward)>;

BookTexture book_texture(const Material& material);

}  // namespace raydial
