// The JSON of a glTF file, and the bytes that it points to.
#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "io/gltf/json.hpp"
#include "io/model/model_builder.hpp"

namespace raydial::io::gltf {

/// Buffers are read when first asked for. Any thread may ask.
class Document {
 public:
  /// Takes the bytes of a .gltf or a .glb file.
  Document(std::string bytes, ModelBuilder& builder);

  [[nodiscard]] const Json& root() const { return root_; }

  /// The bytes of the buffer view with this index, unpacked if meshopt packed them.
  std::string_view view(const Json& index);

 private:
  std::string_view buffer(const Json& index);
  /// What an object's `buffer`, `byteOffset` and `byteLength` name.
  std::string_view range(const Json& owner);

  std::string bytes_;
  ModelBuilder& builder_;
  Json root_;
  std::optional<std::string_view> binary_chunk_;
  std::mutex mutex_;
  std::map<std::size_t, std::string> buffers_;
  std::map<std::size_t, std::string> unpacked_views_;
};

/// The bytes in a "data:" URI, or nothing if it names a file.
std::optional<std::string> data_in(const Json& uri);

}  // namespace raydial::io::gltf
