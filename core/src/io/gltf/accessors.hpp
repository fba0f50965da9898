// glTF's typed arrays, whatever their component type, stride or sparseness.
#pragma once

#include "io/gltf/document.hpp"

namespace raydial::io::gltf {

/// Rows of `width` numbers each.
struct Numbers {
  std::size_t width = 1;
  std::vector<float> values;

  [[nodiscard]] std::size_t count() const { return values.size() / width; }

  /// What a row lacks is 1, as is a colour's alpha.
  [[nodiscard]] glm::vec4 row(std::size_t index) const {
    const float* from = &values[index * width];
    return {from[0], width > 1 ? from[1] : 1, width > 2 ? from[2] : 1, width > 3 ? from[3] : 1};
  }
};

struct Rows {
  std::size_t first = 0;
  std::size_t count = 0;
};

/// The accessor with this index.
Json accessor_at(const Document& document, const Json& index);

/// Reads these rows, or all. The accessor's rows must have at least `least_width` numbers.
Numbers read_numbers(Document& document, const Json& index, std::size_t least_width, std::optional<Rows> rows = {});

std::vector<std::uint32_t> read_indices(Document& document, const Json& index);

}  // namespace raydial::io::gltf
