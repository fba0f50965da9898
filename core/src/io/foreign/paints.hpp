// The textures of other renderers, which are trees. A material here has one picture and one factor for each of its
// values, so whatever else a tree does is baked into a new picture.
#pragma once

#include <functional>
#include <raydial/image.hpp>

#include "io/foreign/parameters.hpp"

namespace raydial::io::foreign {

class Assembly;

/// A colour or a number, times a picture if there is one.
struct Paint {
  enum class Levels { srgb, linear, floats };

  Color color{1};
  std::string picture;
  Levels levels = Levels::srgb;
  Mat3 to_picture{1};  ///< From a mesh's (u, v, 1). On both sides v runs upwards.
  Wrap wrap = Wrap::repeat;
  Filter filter = Filter::linear;
  bool is_alpha = false;         ///< The picture's alpha counts, if it has one.
  bool is_vertex_color = false;  ///< The colours of the mesh's points multiply it too.
  Place place;

  [[nodiscard]] bool is_even() const { return picture.empty() && !is_vertex_color; }
  [[nodiscard]] Mapping mapping() const;
};

inline Paint even(const Color& color) { return {.color = color}; }
inline Paint even(double number) { return even(Color(number)); }

/// Scales, and then offsets.
Mat3 uv_transform(const Vec2& scale, const Vec2& offset);

class Painter {
 public:
  explicit Painter(Assembly& assembly) : assembly_(assembly) {}

  /// `is_linear` is about whole levels: floats always are. It is even if the file is not there.
  Paint bitmap(const std::string& name, bool is_linear, const Place& place);

  /// Two by two squares, with the first paint at the lower left.
  Paint checker(const Paint& first, const Paint& second, const Mat3& to_picture);

  using Recipe = std::function<Color(std::span<const Color>)>;

  /// The same `name` must always come with the same recipe.
  Paint baked(std::string_view name, std::vector<Paint> inputs, const Recipe& recipe);
  Paint baked_grey(std::string_view name, const Paint& input, const std::function<double(double)>& of_luminance);
  Paint product(const Paint& a, const Paint& b);
  Paint mix(const Paint& a, const Paint& b, const Paint& share_of_b);

  /// These set one of a material's values with its map.
  void lay(Material& material, Color Material::*factor, std::string Material::*map, Paint paint);
  void lay(Material& material, double Material::*factor, std::string Material::*map, Paint paint);

  /// As light. Nothing, with a warning, if it cannot be read.
  std::optional<LinearImage> pixels(const Paint& paint);

  /// Keeps it in the model, and returns its name.
  std::string embed(const LinearImage& image);

 private:
  Paint bake(std::span<const Paint> inputs, const Recipe& recipe);
  void lay_picture(Material& material, std::string Material::*map, const Paint& paint, const std::string& picture);

  Assembly& assembly_;
  std::map<std::string, Paint> known_;  ///< By what they were baked from.
  std::string squares_;
  std::size_t pictures_ = 0;
  std::size_t texels_read_ = 0;
};

}  // namespace raydial::io::foreign
