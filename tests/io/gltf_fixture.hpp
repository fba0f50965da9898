// Builds glTF files for tests, a few lines each.
#pragma once

#include "model_fixture.hpp"

namespace raydial {

using Floats = std::vector<float>;

class Gltf : public ModelFixture {
 protected:
  int add_view(const std::string& bytes, std::string_view more = "") {
    views.push_back(
        fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}{}}})", data.size(), bytes.size(), more));
    data += bytes + std::string(-bytes.size() % 4, '\0');
    return static_cast<int>(views.size()) - 1;
  }

  /// Returns the accessor's index.
  template <class T>
  int add(const std::vector<T>& values, int width, std::string_view more = "") {
    const int component = std::is_same_v<T, float> ? 5126
                          : sizeof(T) == 4         ? 5125
                                                   : 5118 + 2 * sizeof(T) + std::is_unsigned_v<T>;
    const std::string type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : fmt::format("VEC{}", width);
    accessors.push_back(fmt::format(R"({{"bufferView": {}, "componentType": {}, "count": {}, "type": "{}"{}}})",
                                    add_view(bytes_of(values)), component, values.size() / width, type, more));
    return static_cast<int>(accessors.size()) - 1;
  }

  /// Accessor 0 is a square of side 1, in the order of a strip.
  void SetUp() override { add(Floats{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}, 3); }

  /// A .glb file with one mesh of one primitive.
  [[nodiscard]] std::string file(std::string_view primitive, std::string_view more = "",
                                 std::string_view nodes = R"([{"mesh": 0}])") const {
    std::string json = fmt::format(R"({{"asset": {{"version": "2.0"}}, "nodes": {}, "buffers": [{{"byteLength": {}}}],
      "meshes": [{{"primitives": [{{{}}}]}}], "bufferViews": [{}], "accessors": [{}]{}{}}})",
                                   nodes, data.size(), primitive, fmt::join(views, ","), fmt::join(accessors, ","),
                                   more.empty() ? "" : ",", more);
    json.append(-json.size() % 4, ' ');
    const auto length = [](std::size_t size) { return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(size)}); };
    return "glTF" + length(2) + length(28 + json.size() + data.size()) + length(json.size()) + "JSON" + json +
           length(data.size()) + std::string("BIN\0", 4) + data;
  }

  const Model& read(std::string_view primitive, std::string_view more = "",
                    std::string_view nodes = R"([{"mesh": 0}])") {
    return open("a.glb", file(primitive, more, nodes));
  }

  /// The top-level keys for one material, whose textures 0 and 1 are red and green.
  std::string one_material(std::string_view keys) {
    const int first = add_view(png_row({red}));
    const int second = add_view(png_row({green}));
    return fmt::format(R"("materials": [{{{}}}], "textures": [{{"source": 0, "sampler": 0}}, {{"source": 1}}],
      "samplers": [{{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}}],
      "images": [{{"bufferView": {}}}, {{"bufferView": {}}}])",
                       keys, first, second);
  }

  const std::string strip = R"("mode": 5, "attributes": {"POSITION": 0})";
  const std::string painted = R"("material": 0, )" + strip;
  std::string data;
  std::vector<std::string> views;
  std::vector<std::string> accessors;
};

}  // namespace raydial
