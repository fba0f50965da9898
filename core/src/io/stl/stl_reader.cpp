// STL, as text or binary. Its normals only repeat those of the faces, and are often wrong, so they are not read.
#include <glm/gtc/matrix_transform.hpp>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "image/srgb.hpp"
#include "io/model/model_builder.hpp"
#include "mesh/mesh_tools.hpp"
#include "platform/disk.hpp"

namespace raydial::io::stl {
namespace {

constexpr std::size_t comment_length = 80;
constexpr std::size_t header_length = 84;
constexpr std::size_t facet_length = 50;

/// The two spare bytes of a facet hold five bits for each channel. Magics, which writes a colour for the whole into the
/// header, puts red lowest and clears the top bit if the facet has a colour. VisCAM puts blue lowest and sets the bit.
void read_colors(std::string_view bytes, Mesh& mesh, Material& material) {
  constexpr std::string_view mark = "COLOR=";
  constexpr unsigned top_bit = 0x8000;
  const std::size_t at = bytes.substr(0, comment_length).find(mark);
  const bool is_magics = at != std::string_view::npos;
  if (is_magics) material.color = image::srgb_to_linear(Color(value_at<glm::u8vec3>(bytes, at + mark.size())) / 255.0);
  const auto spare = [&](std::size_t face) -> unsigned {
    return value_at<std::uint16_t>(bytes, header_length + (face + 1) * facet_length - 2);
  };
  const auto has_color = [&](unsigned bits) { return ((bits & top_bit) == 0) == is_magics; };
  bool any = false;
  for (std::size_t f = 0; f < mesh.faces.size() && !any; ++f) any = has_color(spare(f)) && spare(f) != 0;
  if (!any) return;
  for (std::size_t f = 0; f < mesh.faces.size(); ++f) {
    const unsigned bits = spare(f);
    Color color = image::srgb_to_linear(Color(bits & 31U, bits >> 5U & 31U, bits >> 10U & 31U) / 31.0);
    if (!is_magics) std::swap(color.r, color.b);
    mesh.colors.insert(mesh.colors.end(), 3, has_color(bits) ? color : material.color);
  }
  material = neutral_material(true);
}

void read_binary(std::string_view bytes, Mesh& mesh, Material& material) {
  const std::size_t held = (bytes.size() - std::min(bytes.size(), header_length)) / facet_length;
  const std::size_t claimed = value_at<std::uint32_t>(bytes, comment_length);
  if (bytes.size() < header_length || claimed > held) {
    throw Error("the file is cut short: it holds less than its header claims");
  }
  // A program that streams its facets never comes back to count them.
  const std::size_t count = claimed == 0 ? held : claimed;
  mesh.points.resize(3 * count);
  mesh.faces.resize(count);
  for (unsigned f = 0; f < count; ++f) {
    const auto vectors = value_at<std::array<glm::vec3, 4>>(bytes, header_length + f * facet_length);
    std::copy(vectors.begin() + 1, vectors.end(), &mesh.points[std::size_t{3} * f]);
    mesh.faces[f] = glm::uvec3(0, 1, 2) + 3 * f;
  }
  read_colors(bytes, mesh, material);
}

/// Returns what was taken off the points.
Vec3 read_text_form(std::string_view bytes, Mesh& mesh, const Report& report) {
  std::vector<Vec3> points;
  std::vector<std::size_t> loop_ends;
  Bounds bounds;
  bool is_closed = false;
  platform::for_each_line(lower_case(bytes), [&](std::string_view line, int number) {
    report.keep_going(number);
    // A solid's name is free text, unless the whole file is on one line.
    const bool has_facets = line.find("endloop") != std::string_view::npos;
    for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
      if (word == "end") word = take_word(line) == "solid" ? "endsolid" : "endloop";
      if (word == "endloop") loop_ends.push_back(points.size());
      if (word == "solid" || word.starts_with("endsolid")) {
        is_closed = word != "solid";
        if (!has_facets) return;
      }
      if (word != "vertex") continue;
      is_closed = false;
      Vec3& point = points.emplace_back();
      for (int c = 0; c < 3; ++c) {
        word = take_word(line);
        const auto value = parse_number(word);
        if (!value) {
          throw Error("a point must be three numbers, not " + in_quotes(word), {}, number,
                      word.find(',') == std::string_view::npos ? "" : "decimals take a point");
        }
        point[c] = *value;
      }
      bounds.add(point);
    }
  });
  if (!is_closed) throw Error("the file is cut short: it has no 'endsolid'");
  const Vec3 origin = mesh::float_origin(bounds);
  loop_ends.push_back(points.size());
  std::vector<unsigned> corners;
  for (const std::size_t end : loop_ends) {
    corners.clear();
    while (mesh.points.size() < end) {
      corners.push_back(static_cast<unsigned>(mesh.points.size()));
      mesh.points.emplace_back(points[corners.back()] - origin);
    }
    mesh::add_polygon(mesh, corners);
  }
  return origin;
}

}  // namespace

void read_file(ModelBuilder& builder) {
  const std::string whole = platform::read_bytes(builder.file());
  const std::string_view bytes = whole;
  auto mesh = std::make_shared<Mesh>();
  Material material = neutral_material(false);
  Vec3 origin(0);
  // Binary files may begin with "solid" too, but their count, being below 2^24 or fitting the length, gives them away.
  const bool fits = bytes.size() == header_length + facet_length * value_at<std::uint32_t>(bytes, comment_length);
  const std::string_view text = platform::without_byte_order_mark(bytes);
  if (!fits) platform::refuse_utf16(bytes);
  if (fits || bytes.substr(0, header_length).find('\0') != std::string_view::npos) {
    read_binary(bytes, *mesh, material);
  } else if (lower_case(trim(text).substr(0, 5)) == "solid") {
    origin = read_text_form(text.substr(0, text.find_last_not_of('\0') + 1), *mesh, builder.report);
  } else {
    throw Error("this is not an STL file, or it is cut short");
  }
  if (mesh->faces.empty()) return;
  builder.model.is_bare = true;
  builder.add_part({.mesh = mesh,
                    .transform = glm::translate(Mat4(1), origin),
                    .material = builder.add_material("plain", material)});
}

}  // namespace raydial::io::stl
