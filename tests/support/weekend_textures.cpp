#include "support/weekend_textures.hpp"

#include <glm/glm.hpp>
#include <numbers>
#include <numeric>

#include "compare/compare.hpp"

namespace raydial {
namespace {

class BookPerlin {
 public:
  BookPerlin() {
    BookRandom random;
    for (Vec3& vector : vectors_) vector = glm::normalize(random.vector(-1, 1));
    for (auto& order : orders_) {
      std::iota(order.begin(), order.end(), 0);
      for (int i = 255; i > 0; --i) std::swap(order[i], order[static_cast<int>(random.between(0, i + 1))]);
    }
  }

  [[nodiscard]] double noise(const Vec3& point) const {
    const glm::ivec3 cell(glm::floor(point));
    const Vec3 part = point - Vec3(cell);
    const Vec3 eased = part * part * (3.0 - 2.0 * part);
    double sum = 0;
    for (int corner = 0; corner < 8; ++corner) {
      const glm::ivec3 step(corner & 1, corner >> 1 & 1, corner >> 2);
      const glm::ivec3 at = (cell + step) & 255;
      const Vec3 weights = glm::mix(1.0 - eased, eased, Vec3(step));
      sum += weights.x * weights.y * weights.z *
             glm::dot(vectors_[orders_[0][at.x] ^ orders_[1][at.y] ^ orders_[2][at.z]], part - Vec3(step));
    }
    return sum;
  }

  [[nodiscard]] double turbulence(const Vec3& point) const {
    double sum = 0;
    for (const double frequency : {1, 2, 4, 8, 16, 32, 64}) sum += noise(point * frequency) / frequency;
    return std::abs(sum);
  }

 private:
  std::array<Vec3, 256> vectors_{};
  std::array<std::array<int, 256>, 3> orders_{};
};

/// The book's loader undoes a gamma of 2.2, and keeps bytes.
BookTexture image_texture(const std::string& file) {
  return [image = compare::load_picture(file).image](const Vec3& /*point*/, const Vec3& outward) {
    const double u = (std::atan2(-outward.z, outward.x) + std::numbers::pi) / (2 * std::numbers::pi);
    const double v = std::acos(std::clamp(-outward.y, -1.0, 1.0)) / std::numbers::pi;
    const Pixel texel = image.at(std::min(static_cast<int>(u * image.size.width), image.size.width - 1),
                                 std::min(static_cast<int>((1 - v) * image.size.height), image.size.height - 1));
    return glm::min(glm::floor(256.0 * glm::pow(Color(texel.r, texel.g, texel.b) / 255.0, Color(2.2))), 255.0) / 255.0;
  };
}

}  // namespace

double BookRandom::between(double low, double high) {
  std::int32_t number = 0;
  random_r(&data_, &number);
  return low + (high - low) * number / (RAND_MAX + 1.0);
}

Vec3 BookRandom::vector(double low, double high) {
  const Vec3 drawn{between(low, high), between(low, high), between(low, high)};
  return {drawn.z, drawn.y, drawn.x};
}

BookTexture book_texture(const Material& material) {
  if (!material.texture.empty()) return image_texture(material.texture);
  if (!material.pattern) {
    return [color = material.color](const Vec3& /*point*/, const Vec3& /*outward*/) { return color; };
  }
  return [first = material.color, pattern = *material.pattern, perlin = BookPerlin()](const Vec3& point,
                                                                                      const Vec3& /*outward*/) {
    const Vec3 p = point / pattern.size;
    if (pattern.type == PatternType::noise) return Color(0.5 * (1 + perlin.noise(p)));
    if (pattern.type == PatternType::turbulence) return Color(perlin.turbulence(p));
    if (pattern.type == PatternType::veins) return Color(0.5 * (1 + std::sin(4 * p.z + 10 * perlin.turbulence(p))));
    const glm::ivec3 cell(glm::floor(p));
    return (cell.x + cell.y + cell.z) % 2 == 0 ? first : pattern.color;
  };
}

}  // namespace raydial
