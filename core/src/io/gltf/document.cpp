#include "io/gltf/document.hpp"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "platform/disk.hpp"

namespace raydial::io::gltf {
namespace {

/// Takes a chunk of a .glb file off the front.
std::string_view take_chunk(std::string_view& rest) {
  constexpr std::size_t header = 8;
  const std::size_t length = value_at<std::uint32_t>(rest, 0);
  if (header + length > rest.size()) throw Error("the file is cut short: it holds less than its header claims");
  const std::string_view chunk = rest.substr(header, length);
  rest.remove_prefix(header + length);
  return chunk;
}

/// The library takes its arguments on trust, so they are checked against the extension's rules first.
std::string unpack_meshopt(const Json& packing, std::string_view packed) {
  constexpr std::size_t best_ratio = 128;
  const std::size_t count = packing["count"].count();
  const std::size_t stride = packing["byteStride"].count();
  const std::string_view mode = packing["mode"].text();
  const std::string_view filter = packing["filter"].text("NONE");
  const bool has_points = mode == "ATTRIBUTES";
  if (!has_points && mode != "TRIANGLES" && mode != "INDICES") packing["mode"].fail("is unknown");
  if (has_points ? stride == 0 || stride % 4 != 0 || stride > 256 : stride != 2 && stride != 4) {
    packing["byteStride"].fail("does not suit the mode");
  }
  if (count * stride > best_ratio * packed.size() || (mode == "TRIANGLES" && count % 3 != 0)) {
    packing["count"].fail("does not suit the data");
  }
  std::string bytes(count * stride, '\0');
  auto* decode = meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
  if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()), packed.size()) != 0) {
    packing.fail("cannot be unpacked");
  }
  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(bytes.data(), count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  } else if (filter == "EXPONENTIAL" && has_points) {
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  } else if (filter != "NONE") {
    packing["filter"].fail("is unknown, or does not suit the stride");
  }
  return bytes;
}

}  // namespace

Document::Document(std::string bytes, ModelBuilder& builder) : bytes_(std::move(bytes)), builder_(builder) {
  constexpr std::size_t header = 12;
  std::string_view text = bytes_;
  if (text.starts_with("glTF")) {
    std::string_view rest = text.substr(std::min(header, text.size()));
    text = take_chunk(rest);
    if (rest.size() >= 8 && rest.substr(4).starts_with("BIN")) binary_chunk_ = take_chunk(rest);
  } else {
    text = model_text(text);
  }
  root_ = Json::parse(text);
}

std::string_view Document::buffer(const Json& index) {
  const Json buffer = index.item_of(root_["buffers"]);
  if (!buffer["uri"]) {
    if (!binary_chunk_) buffer["uri"].fail("is missing, or the file is cut short");
    return *binary_chunk_;
  }
  if (const auto found = buffers_.find(index.count()); found != buffers_.end()) return found->second;
  std::optional<std::string> bytes = data_in(buffer["uri"]);
  if (!bytes) {
    bytes = platform::read_bytes(builder_.need_file(std::string(buffer["uri"].text()), "holds the model's points"));
  }
  return buffers_[index.count()] = std::move(*bytes);
}

std::string_view Document::range(const Json& owner) {
  const std::string_view bytes = buffer(owner["buffer"]);
  const std::size_t offset = owner["byteOffset"].count(0);
  const std::size_t length = owner["byteLength"].count();
  if (offset + length > bytes.size()) {
    owner.fail(fmt::format("ends at byte {}, but its buffer is cut short at {}", offset + length, bytes.size()));
  }
  return bytes.substr(offset, length);
}

std::string_view Document::view(const Json& index) {
  const Json view = index.item_of(root_["bufferViews"]);
  const Json packing = view.extension("EXT_meshopt_compression");
  const std::scoped_lock lock(mutex_);
  if (!packing) return range(view);
  std::string& bytes = unpacked_views_[index.count()];
  if (bytes.empty()) bytes = unpack_meshopt(packing, range(packing));
  return bytes;
}

std::optional<std::string> data_in(const Json& uri) {
  static constexpr auto digits = [] {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<int, 256> table{};
    table.fill(-1);
    for (std::size_t i = 0; i < alphabet.size(); ++i) {
      table[static_cast<unsigned char>(alphabet[i])] = static_cast<int>(i);
    }
    return table;
  }();
  const std::string_view text = uri.text();
  if (!text.starts_with("data:")) return std::nullopt;
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos || !text.substr(0, comma).ends_with(";base64")) uri.fail("is not in base64");
  std::string bytes;
  bytes.reserve(text.size() * 3 / 4);
  unsigned bits = 0;
  unsigned held = 0;
  for (const char letter : text.substr(comma + 1)) {
    const int digit = digits[static_cast<unsigned char>(letter)];
    if (digit < 0) {
      if (letter != '=' && letter != '\n' && letter != '\r' && letter != ' ') uri.fail("is not in base64");
      continue;
    }
    bits = bits << 6U | static_cast<unsigned>(digit);
    if ((held += 6) >= 8) bytes += static_cast<char>(bits >> (held -= 8));
  }
  return bytes;
}

}  // namespace raydial::io::gltf
