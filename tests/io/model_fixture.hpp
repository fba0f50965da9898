// What the tests of model files share.
#pragma once

#include <fmt/format.h>

#include "image/pictures.hpp"
#include "placement/layout.hpp"
#include "platform/disk.hpp"
#include "scene/assets.hpp"
#include "scene/schema/property.hpp"
#include "support/scenes.hpp"

namespace raydial {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

template <class T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

inline std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  for (std::size_t i = 0; i < count; ++i) all += text;
  return all;
}

/// The text with the first `old` in it replaced.
inline std::string with(std::string text, std::string_view old, std::string_view fresh) {
  return text.replace(text.find(old), old.size(), fresh);
}

inline std::string png_row(const std::vector<Pixel>& pixels) {
  Image image({static_cast<int>(pixels.size()), 1});
  image.pixels = pixels;
  return image::encode_image(image, image::PictureFormat::png);
}

inline double area_of(const Mesh& mesh) {
  double area = 0;
  for (const glm::uvec3& f : mesh.faces) {
    area += glm::length(glm::cross(mesh.points[f.y] - mesh.points[f.x], mesh.points[f.z] - mesh.points[f.x])) / 2;
  }
  return area;
}

/// Opens one model at a time, and looks into it.
class ModelFixture : public testing::Test {
 protected:
  const Model& open(const std::string& name, std::string_view bytes) {
    loaded = folder.load(name, bytes);
    return model();
  }

  [[nodiscard]] const Model& model() const { return *model_of(loaded.scene, loaded.scene.objects[0]); }
  [[nodiscard]] const Mesh& mesh(std::size_t part = 0) const { return *model().parts.at(part).mesh; }
  [[nodiscard]] const Material& material(std::size_t part = 0) const {
    return model().materials.at(model().parts.at(part).material);
  }
  [[nodiscard]] Bounds bounds() const { return placement::place_objects(loaded.scene)[0].bounds; }
  [[nodiscard]] Image picture(const std::string& name) const {
    return model().embedded.contains(name) ? image::decode_image(model().embedded.at(name), name) : load_image(name);
  }

  [[nodiscard]] std::vector<std::string> warnings() const {
    std::vector<std::string> messages;
    for (const Diagnostic& warning : loaded.warnings) messages.push_back(warning.message);
    return messages;
  }

  static constexpr Pixel red{.r = 255};
  static constexpr Pixel green{.g = 255};
  static constexpr Pixel blue{.b = 255};

  TempFolder folder;
  LoadedScene loaded;
};

}  // namespace raydial
