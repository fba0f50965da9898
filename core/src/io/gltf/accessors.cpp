#include "io/gltf/accessors.hpp"

#include <fmt/format.h>

#include <cstring>
#include <span>

namespace raydial::io::gltf {
namespace {

constexpr std::size_t most_rows_without_data = 1 << 22;

std::size_t width_of(const Json& accessor) {
  constexpr std::array<std::pair<std::string_view, std::size_t>, 5> widths{
      {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}}};
  for (const auto& [name, width] : widths) {
    if (accessor["type"].text() == name) return width;
  }
  accessor["type"].fail("does not suit its use");
}

/// Calls `visit` with a zero of the type that OpenGL's number stands for.
void with_component(const Json& type, const auto& visit) {
  switch (type.count()) {
    case 5120: return visit(std::int8_t{});
    case 5121: return visit(std::uint8_t{});
    case 5122: return visit(std::int16_t{});
    case 5123: return visit(std::uint16_t{});
    case 5125: return visit(std::uint32_t{});
    case 5126: return visit(float{});
    default: type.fail("is unknown");
  }
}

struct Layout {
  Json component;
  std::size_t width = 1;
  bool normalized = false;
};

/// The rows that an object's `bufferView` and `byteOffset` lead to.
template <class Number>
std::vector<Number> read_dense(Document& document, const Json& owner, const Layout& layout, Rows rows) {
  const std::string_view bytes = document.view(owner["bufferView"]);
  const Json given_stride = owner["bufferView"].item_of(document.root()["bufferViews"])["byteStride"];
  std::vector<Number> values;
  with_component(layout.component, [&]<class Stored>(Stored stored) {
    if constexpr (std::is_integral_v<Number> && !std::is_unsigned_v<Stored>) {
      layout.component.fail("must be an unsigned type");
    } else if (rows.count > 0) {
      const std::size_t row_length = layout.width * sizeof stored;
      const std::size_t stride = given_stride.count(0) > 0 ? given_stride.count() : row_length;
      if (stride < row_length || stride > 256) given_stride.fail("does not suit the accessor's type");
      const std::size_t start = owner["byteOffset"].count(0) + rows.first * stride;
      if (start + (rows.count - 1) * stride + row_length > bytes.size()) {
        owner.fail("runs past the end of its buffer view");
      }
      values.resize(rows.count * layout.width);
      Number* to = values.data();
      for (std::size_t i = 0; i < rows.count; ++i) {
        for (std::size_t c = 0; c < layout.width; ++c) {
          std::memcpy(&stored, bytes.data() + start + i * stride + c * sizeof stored, sizeof stored);
          *to++ = static_cast<Number>(stored);
        }
      }
      if constexpr (std::is_floating_point_v<Number> && std::is_integral_v<Stored>) {
        constexpr auto full = static_cast<float>(std::numeric_limits<Stored>::max());
        for (Number& value : std::span(values).first(layout.normalized ? values.size() : 0)) {
          value = std::max<Number>(value / full, -1);
        }
      }
    }
  });
  return values;
}

template <class Number>
std::vector<Number> read_rows(Document& document, const Json& accessor, std::optional<Rows> some) {
  const Layout layout{accessor["componentType"], width_of(accessor), accessor["normalized"].flag(false)};
  const std::size_t count = accessor["count"].count();
  const Rows rows = some.value_or(Rows{0, count});
  if (rows.first + rows.count > count) accessor["count"].fail("is less than the number of points");
  if (!accessor["bufferView"] && rows.count > most_rows_without_data) accessor["bufferView"].fail("is missing");
  auto values = accessor["bufferView"] ? read_dense<Number>(document, accessor, layout, rows)
                                       : std::vector<Number>(rows.count * layout.width);
  const Json sparse = accessor["sparse"];
  if (!sparse) return values;
  const Rows changed{0, sparse["count"].count()};
  const auto places =
      read_dense<std::uint32_t>(document, sparse["indices"], {sparse["indices"]["componentType"]}, changed);
  const auto changes = read_dense<Number>(document, sparse["values"], layout, changed);
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (places[i] >= count) sparse["indices"].fail(fmt::format("names row {} of only {}", places[i], count));
    if (places[i] < rows.first || places[i] >= rows.first + rows.count) continue;
    std::copy_n(&changes[i * layout.width], layout.width, &values[(places[i] - rows.first) * layout.width]);
  }
  return values;
}

}  // namespace

Json accessor_at(const Document& document, const Json& index) { return index.item_of(document.root()["accessors"]); }

Numbers read_numbers(Document& document, const Json& index, std::size_t least_width, std::optional<Rows> rows) {
  const Json accessor = accessor_at(document, index);
  if (width_of(accessor) < least_width) accessor["type"].fail("does not suit its use");
  return {width_of(accessor), read_rows<float>(document, accessor, rows)};
}

std::vector<std::uint32_t> read_indices(Document& document, const Json& index) {
  const Json accessor = accessor_at(document, index);
  if (width_of(accessor) != 1) accessor["type"].fail("must be SCALAR");
  return read_rows<std::uint32_t>(document, accessor, {});
}

}  // namespace raydial::io::gltf
