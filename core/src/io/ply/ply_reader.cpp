// PLY. Assimp aborts on some valid files and on many cut-off ones, and to check for those is to parse the whole file.
#include <fmt/format.h>

#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "base/text.hpp"
#include "image/srgb.hpp"
#include "io/model/model_builder.hpp"
#include "io/ply/ply_parser.hpp"
#include "mesh/mesh_tools.hpp"
#include "platform/disk.hpp"

namespace raydial::io::ply {
namespace {

/// A Gaussian splat's mean colour is the first term of a series of spherical harmonics, about middle grey.
Color splat_color(const Vec3& term) {
  const Color color = 0.5 + term * (0.5 * std::numbers::inv_sqrtpi);
  return glm::any(glm::isnan(color)) ? Color(0) : glm::clamp(color, 0.0, 1.0);
}

glm::vec2 finite_uv(double across, double up) { return std::isfinite(across + up) ? Vec2(across, up) : Vec2(0); }

/// Levels are sRGB. Those stored as floats run up to 1, or up to 255.
void make_linear(std::span<glm::vec3> colors) {
  const bool are_bytes = std::ranges::any_of(colors, [](const glm::vec3& c) {
    return std::max({c.r, c.g, c.b}) > 1.5F;
  });
  for (glm::vec3& color : colors) {
    for (int c = 0; c < 3; ++c) {
      const float level = std::min(color[c] * (are_bytes ? 1.0F : 255.0F), 255.0F);
      color[c] = image::byte_to_linear(static_cast<std::uint8_t>(level + 0.5F));
    }
  }
}

class Reader {
 public:
  Reader(std::string_view bytes, ModelBuilder& builder) : file_(bytes), builder_(builder) {}

  void read() {
    std::vector<std::pair<const Table*, std::string_view>> early;  // Faces that come before their points.
    for (const Table& table : file_.tables) {
      if (table.columns.empty() || table.rows == 0) continue;
      file_.check_room(table);
      if (table.name == "vertex" && !table.has(x)) throw Error("its vertices have no property 'x'");
      if ((table.name == "face" || table.name == "tristrips") && !table.has(indices)) {
        throw Error("its faces have no property 'vertex_indices'");
      }
      if (table.name == "edge") builder_.drop("lines");
      if (table.name == "material") builder_.drop("its materials");
      if (table.has(splat_red)) builder_.drop("the shapes of its Gaussian splats, which become points");
      if (table.name == "vertex") {
        read_points(table);
      } else if (file_points_ > 0) {
        read_faces(table);
      } else {
        early.emplace_back(&table, file_.rest);
        for (std::size_t i = 0; i < table.rows; ++i) file_.read_row(table);
      }
    }
    for (const auto& [table, start] : early) {
      file_.rest = start;
      read_faces(*table);
    }
    if (file_.has_alpha) builder_.drop("the alpha of its colours");
    make_linear(mesh_.colors);
    if (!mesh_.faces.empty()) mesh::ensure_normals(mesh_, originals_);
    add_parts();
  }

 private:
  void add_parts() {
    builder_.model.is_bare = true;
    if (file_.textures.size() < 2 || mesh_.faces.empty()) return add_part(std::move(mesh_), 0);
    std::map<std::size_t, std::vector<glm::uvec3>> faces;
    for (std::size_t i = 0; i < mesh_.faces.size(); ++i) faces[face_textures_[i]].push_back(mesh_.faces[i]);
    for (const auto& [texture, some] : faces) add_part(mesh::part_of(mesh_, some), texture);
  }

  void add_part(Mesh mesh, std::size_t texture) {
    mesh::drop_unmeasured_points(mesh);
    Material material = neutral_material(!mesh.colors.empty());
    if (!mesh.uvs.empty() && texture < file_.textures.size()) {
      material.texture = builder_.find_map(file_.textures[texture]);
    }
    if (!material.texture.empty()) material.color = Color(1);
    builder_.add_part({.mesh = std::make_shared<Mesh>(std::move(mesh)),
                       .transform = glm::translate(Mat4(1), origin_),
                       .material = builder_.add_material("plain", material)});
  }

  void read_points(const Table& table) {
    if (file_points_ > 0) file_.fail("the file has two lists of vertices");
    std::vector<Vec3> points;
    points.reserve(table.rows);
    Bounds bounds;
    for (std::size_t i = 0; i < table.rows; ++i) {
      builder_.report.keep_going(i);
      file_.read_row(table);
      bounds.add(points.emplace_back(file_.row.triple(x)));
      if (table.has(nx)) {
        mesh_.normals.emplace_back(std::isfinite(glm::length(file_.row.triple(nx))) ? file_.row.triple(nx) : Vec3(0));
      }
      if (table.has(red)) {
        mesh_.colors.emplace_back(file_.row.triple(red));
      } else if (table.has(splat_red)) {
        mesh_.colors.emplace_back(splat_color(file_.row.triple(splat_red)));
      }
      if (table.has(u)) mesh_.uvs.push_back(finite_uv(file_.row.values[u], file_.row.values[v]));
    }
    origin_ = mesh::float_origin(bounds);
    mesh_.points.reserve(points.size());
    for (const Vec3& point : points) mesh_.points.emplace_back(point - origin_);
    file_points_ = points.size();
    // Some exporters make every point white, and put the real colours on the faces.
    points_have_colors_ = std::ranges::adjacent_find(mesh_.colors, std::not_equal_to()) != mesh_.colors.end();
  }

  void read_faces(const Table& table) {
    for (std::size_t i = 0; i < table.rows; ++i) {
      builder_.report.keep_going(i);
      file_.read_row(table);
      if (table.name == "face") add_face(table);
      if (table.name == "tristrips") add_strips();
      if (file_.textures.size() < 2) continue;
      const double number = file_.row.values[texture_number];
      const bool is_known = number >= 0 && number < static_cast<double>(file_.textures.size());
      face_textures_.resize(mesh_.faces.size(), is_known ? static_cast<std::size_t>(number) : file_.textures.size());
    }
  }

  [[nodiscard]] unsigned point_at(double index) const {
    if (!(index >= 0 && index < static_cast<double>(file_points_))) {
      file_.fail(
          fmt::format("a face's index {} is out of range: the file has {}", index, counted(file_points_, "point")));
    }
    return static_cast<unsigned>(index);
  }

  /// An index of -1 starts a new strip.
  void add_strips() {
    glm::uvec3 last(0);
    std::size_t length = 0;
    for (const double index : file_.row.indices) {
      length = index == -1 ? 0 : length + 1;
      if (length > 0) last = {last.y, last.z, point_at(index)};
      if (length < 3 || last.x == last.y || last.y == last.z || last.z == last.x) continue;
      mesh_.faces.push_back(length % 2 == 1 ? last : glm::uvec3(last.y, last.x, last.z));
    }
  }

  void add_face(const Table& table) {
    const bool own_color = !points_have_colors_ && table.has(red);
    const bool own_uvs = !file_.row.indices.empty() && file_.row.corner_uvs.size() == 2 * file_.row.indices.size();
    polygon_.clear();
    for (const double index : file_.row.indices) {
      unsigned point = point_at(index);
      if (own_color) mesh_.colors.resize(mesh_.points.size());
      if (own_uvs) mesh_.uvs.resize(mesh_.points.size());
      if (own_color || own_uvs) {
        while (originals_.size() < file_points_) originals_.push_back(static_cast<unsigned>(originals_.size()));
        originals_.push_back(point);
        point = mesh::copy_point(mesh_, point);
      }
      if (own_color) mesh_.colors[point] = file_.row.triple(red);
      if (own_uvs) {
        mesh_.uvs[point] =
            finite_uv(file_.row.corner_uvs[2 * polygon_.size()], file_.row.corner_uvs[2 * polygon_.size() + 1]);
      }
      polygon_.push_back(point);
    }
    mesh::add_polygon(mesh_, polygon_);
  }

  Parser file_;
  ModelBuilder& builder_;
  bool points_have_colors_ = false;
  std::vector<std::size_t> face_textures_;
  std::vector<unsigned> polygon_;
  std::vector<unsigned> originals_;  ///< For each point, the one that it is a copy of. Empty while there are no copies.
  Mesh mesh_;
  Vec3 origin_{0};
  std::size_t file_points_ = 0;
};

}  // namespace

void read_file(ModelBuilder& builder) { Reader(platform::read_bytes(builder.file()), builder).read(); }

}  // namespace raydial::io::ply
