// PLY. Assimp aborts on some valid files and on many cut-off ones, and to check for those is to parse the whole file.
#include <fmt/format.h>

#include <bit>
#include <bitset>
#include <cstring>
#include <glm/gtc/matrix_transform.hpp>
#include <numbers>
#include <sstream>

#include "base/text.hpp"
#include "base/words.hpp"
#include "image/texture.hpp"
#include "io/models.hpp"
#include "mesh/mesh_tools.hpp"
#include "platform/disk.hpp"

namespace raydial::ply {
namespace {

struct Type {
  std::string_view name, other_name;
  std::size_t size;
  double (*read)(const char*);
  double white;  ///< A colour's full level.
};

template <class T>
constexpr Type type(std::string_view name, std::string_view other_name) {
  return {name, other_name, sizeof(T),
          [](const char* bytes) {
            T value;
            std::memcpy(&value, bytes, sizeof(T));
            return static_cast<double>(value);
          },
          std::is_floating_point_v<T>        ? 1.0
          : std::is_same_v<T, std::uint16_t> ? 65535.0
                                             : 255.0};
}

constexpr std::array types{type<std::int8_t>("char", "int8"),    type<std::uint8_t>("uchar", "uint8"),
                           type<std::int16_t>("short", "int16"), type<std::uint16_t>("ushort", "uint16"),
                           type<std::int32_t>("int", "int32"),   type<std::uint32_t>("uint", "uint32"),
                           type<float>("float", "float32"),      type<double>("double", "float64")};

/// Where a column's values go in a row.
enum Slot {
  x,
  y,
  z,
  nx,
  ny,
  nz,
  red,
  green,
  blue,
  alpha,
  u,
  v,
  splat_red,
  splat_green,
  splat_blue,
  texture_number,
  indices,
  corner_uvs,
  unused
};

Slot slot_of(std::string_view name) {
  static const std::map<std::string_view, Slot> slots{{"x", x},
                                                      {"y", y},
                                                      {"z", z},
                                                      {"nx", nx},
                                                      {"ny", ny},
                                                      {"nz", nz},
                                                      {"red", red},
                                                      {"green", green},
                                                      {"blue", blue},
                                                      {"diffuse_red", red},
                                                      {"diffuse_green", green},
                                                      {"diffuse_blue", blue},
                                                      {"r", red},
                                                      {"g", green},
                                                      {"b", blue},
                                                      {"alpha", alpha},
                                                      {"f_dc_0", splat_red},
                                                      {"f_dc_1", splat_green},
                                                      {"f_dc_2", splat_blue},
                                                      {"texnumber", texture_number},
                                                      {"texture_s", u},
                                                      {"texture_t", v},
                                                      {"s", u},
                                                      {"t", v},
                                                      {"u", u},
                                                      {"v", v},
                                                      {"texture_u", u},
                                                      {"texture_v", v},
                                                      {"vertex_indices", indices},
                                                      {"vertex_index", indices},
                                                      {"texcoord", corner_uvs}};
  const auto found = slots.find(name);
  return found == slots.end() ? unused : found->second;
}

struct Column {
  Slot slot = unused;
  const Type* type = nullptr;
  const Type* count_type = nullptr;  ///< If it is a list.
};

struct Table {
  std::string name;
  std::size_t rows = 0;
  std::vector<Column> columns;
  std::bitset<unused + 1> slots;

  [[nodiscard]] bool has(Slot slot) const { return slots[slot]; }
};

struct Row {
  std::array<double, unused + 1> values{};
  std::vector<double> indices;
  std::vector<double> corner_uvs;

  [[nodiscard]] Vec3 triple(Slot first) const { return {values[first], values[first + 1], values[first + 2]}; }
};

/// A Gaussian splat's mean colour is the first term of a series of spherical harmonics, about middle grey.
Color splat_color(const Vec3& term) {
  const Color color = 0.5 + term * (0.5 * std::numbers::inv_sqrtpi);
  return glm::any(glm::isnan(color)) ? Color(0) : glm::clamp(color, 0.0, 1.0);
}

/// Levels are sRGB. Those stored as floats run up to 1, or up to 255.
void make_linear(std::span<glm::vec3> colors) {
  const bool are_bytes = std::ranges::any_of(colors, [](const glm::vec3& c) {
    return std::max({c.r, c.g, c.b}) > 1.5F;
  });
  for (glm::vec3& color : colors) {
    for (int c = 0; c < 3; ++c) {
      const float level = std::min(color[c] * (are_bytes ? 1.0F : 255.0F), 255.0F);
      color[c] = byte_to_linear(static_cast<std::uint8_t>(level + 0.5F));
    }
  }
}

class Reader {
 public:
  Reader(std::string_view bytes, ModelBuilder& builder) : whole_(bytes), rest_(bytes), builder_(builder) {}

  void read() {
    const std::vector<Table> tables = read_header();
    std::vector<std::pair<const Table*, std::string_view>> early;  // Faces that come before their points.
    for (const Table& table : tables) {
      if (table.columns.empty() || table.rows == 0) continue;
      if (table.rows > rest_.size() / table.columns.size()) cut_short();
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
        early.emplace_back(&table, rest_);
        for (std::size_t i = 0; i < table.rows; ++i) read_row(table);
      }
    }
    for (const auto& [table, start] : early) {
      rest_ = start;
      read_faces(*table);
    }
    if (has_alpha_) builder_.drop("the alpha of its colours");
    make_linear(mesh_.colors);
    if (mesh_.faces.empty()) {
      drop_unmeasured_points();
    } else {
      ensure_normals(mesh_, originals_);
    }
    add_parts();
  }

 private:
  /// Scanners write NaN where they saw nothing.
  void drop_unmeasured_points() {
    const auto is_measured = [](const glm::vec3& point) { return !glm::any(glm::isnan(point)); };
    if (std::ranges::all_of(mesh_.points, is_measured)) return;
    std::vector<glm::uvec3> kept;
    for (unsigned i = 0; i < mesh_.points.size(); ++i) {
      if (is_measured(mesh_.points[i])) kept.emplace_back(i);
    }
    mesh_ = part_of(mesh_, kept);
    mesh_.faces = {};
  }

  void add_parts() {
    builder_.model.is_bare = true;
    if (textures_.size() < 2 || mesh_.faces.empty()) return add_part(std::move(mesh_), 0);
    std::map<std::size_t, std::vector<glm::uvec3>> faces;
    for (std::size_t i = 0; i < mesh_.faces.size(); ++i) faces[face_textures_[i]].push_back(mesh_.faces[i]);
    for (const auto& [texture, some] : faces) add_part(part_of(mesh_, some), texture);
  }

  void add_part(Mesh mesh, std::size_t texture) {
    Material material = neutral_material(!mesh.colors.empty());
    if (!mesh.uvs.empty() && texture < textures_.size()) material.texture = builder_.find_map(textures_[texture]);
    if (!material.texture.empty()) material.color = Color(1);
    builder_.add_part({.mesh = std::make_shared<Mesh>(std::move(mesh)),
                       .transform = glm::translate(Mat4(1), origin_),
                       .material = builder_.add_material("plain", material)});
  }

  [[noreturn]] void fail(const std::string& cause) const {
    const auto read = whole_.substr(0, whole_.size() - rest_.size() - (rest_.size() < whole_.size() ? 1 : 0));
    throw Error(cause, {}, binary_ && in_body_ ? 0 : static_cast<int>(std::ranges::count(read, '\n')) + 1);
  }

  [[noreturn]] void cut_short() const { fail("the file is cut short: it holds less than its header claims"); }

  const Type* type_named(const std::string& name) const {
    const auto* found =
        std::ranges::find_if(types, [&](const Type& t) { return t.name == name || t.other_name == name; });
    if (found == types.end()) fail("unknown type " + in_quotes(name));
    return found;
  }

  std::vector<Table> read_header() {
    rest_ = without_byte_order_mark(rest_);
    refuse_utf16(rest_);
    if (!trim(rest_.substr(0, 64)).starts_with("ply")) fail("this is not a PLY file: it must begin with 'ply'");
    const char end_of_line = rest_.substr(0, 256).find('\n') == std::string_view::npos ? '\r' : '\n';
    std::vector<Table> tables;
    for (std::string word; word != "end_header";) {
      const std::size_t end = rest_.find(end_of_line);
      if (end == std::string_view::npos) fail("the file is cut short: its header has no end");
      std::istringstream line{std::string(rest_.substr(0, std::min(end, rest_.substr(0, end).find('\0'))))};
      rest_.remove_prefix(end + 1);
      std::string first;
      std::string second;
      word.clear();
      line >> word >> first;
      std::getline(line >> std::ws, second);
      second = trim(second);
      if (word == "format") {
        binary_ = first != "ascii";
        swapped_ = (first == "binary_big_endian") != (std::endian::native == std::endian::big);
      } else if (word == "comment" && lower_case(first) == "texturefile") {
        textures_.push_back(second);
      } else if (word == "element") {
        const double rows = parse_number(second).value_or(-1);
        if (rows < 0) fail("an element's count must be a whole number, not " + in_quotes(second));
        tables.push_back({first, static_cast<std::size_t>(std::min(rows, 1e18)), {}, {}});
      } else if (word == "property" && !tables.empty()) {
        std::array<std::string, 3> words;
        std::istringstream(second) >> words[0] >> words[1] >> words[2];
        tables.back().columns.push_back(first == "list"
                                            ? Column{slot_of(words[2]), type_named(words[1]), type_named(words[0])}
                                            : Column{slot_of(words[0]), type_named(first)});
        tables.back().slots.set(tables.back().columns.back().slot);
      } else if (!word.empty() && word != "ply" && word != "comment" && word != "obj_info" && word != "end_header" &&
                 !tables.empty()) {
        fail("the header has an unknown word " + in_quotes(word));
      }
    }
    if (std::ranges::count(tables, "vertex", &Table::name) == 0) fail("the header has no 'element vertex'");
    in_body_ = true;
    return tables;
  }

  double read_number(const Type& type) {
    if (binary_) {
      if (rest_.size() < type.size) cut_short();
      std::array<char, sizeof(double)> bytes{};
      std::copy_n(rest_.begin(), type.size, bytes.begin());
      if (swapped_) std::reverse(bytes.begin(), bytes.begin() + type.size);
      rest_.remove_prefix(type.size);
      return type.read(bytes.data());
    }
    const std::string_view word = take_word(rest_);
    if (word.empty()) cut_short();
    const auto number = parse_number(word);
    if (!number && lower_case(word).find("nan") != std::string::npos) return NAN;
    if (!number) {
      fail(in_quotes(word) +
           (word.find(',') == std::string_view::npos ? " is not a number" : " is not a number: decimals take a point"));
    }
    return *number;
  }

  void read_row(const Table& table) {
    for (const Column& column : table.columns) {
      if (column.count_type == nullptr) {
        const double value = read_number(*column.type);
        row_.values[column.slot] = column.slot >= red && column.slot <= blue
                                       ? (value > 0 ? std::min(value / column.type->white, 255.0) : 0)
                                       : value;
        // Programs that have no use for alpha write either 0 or its full level.
        has_alpha_ |= column.slot == alpha && value > 0 && value < column.type->white;
        continue;
      }
      const double count = read_number(*column.count_type);
      if (!(count >= 0 && count <= static_cast<double>(rest_.size()))) cut_short();
      std::vector<double>& list = column.slot == indices      ? row_.indices
                                  : column.slot == corner_uvs ? row_.corner_uvs
                                                              : skipped_;
      list.clear();
      while (static_cast<double>(list.size()) < count) list.push_back(read_number(*column.type));
    }
  }

  void read_points(const Table& table) {
    if (file_points_ > 0) fail("the file has two lists of vertices");
    std::vector<Vec3> points;
    points.reserve(table.rows);
    Bounds bounds;
    for (std::size_t i = 0; i < table.rows; ++i) {
      read_row(table);
      bounds.add(points.emplace_back(row_.triple(x)));
      if (table.has(nx)) {
        mesh_.normals.emplace_back(std::isfinite(glm::length(row_.triple(nx))) ? row_.triple(nx) : Vec3(0));
      }
      if (table.has(red)) {
        mesh_.colors.emplace_back(row_.triple(red));
      } else if (table.has(splat_red)) {
        mesh_.colors.emplace_back(splat_color(row_.triple(splat_red)));
      }
      if (table.has(u)) mesh_.uvs.emplace_back(row_.values[u], row_.values[v]);
    }
    origin_ = float_origin(bounds);
    mesh_.points.reserve(points.size());
    for (const Vec3& point : points) mesh_.points.emplace_back(point - origin_);
    file_points_ = points.size();
    // Some exporters make every point white, and put the real colours on the faces.
    points_have_colors_ = std::ranges::adjacent_find(mesh_.colors, std::not_equal_to()) != mesh_.colors.end();
  }

  void read_faces(const Table& table) {
    for (std::size_t i = 0; i < table.rows; ++i) {
      read_row(table);
      if (table.name == "face") add_face(table);
      if (table.name == "tristrips") add_strips();
      if (textures_.size() < 2) continue;
      const double number = row_.values[texture_number];
      const bool is_known = number >= 0 && number < static_cast<double>(textures_.size());
      face_textures_.resize(mesh_.faces.size(), is_known ? static_cast<std::size_t>(number) : textures_.size());
    }
  }

  [[nodiscard]] unsigned point_at(double index) const {
    if (!(index >= 0 && index < static_cast<double>(file_points_))) {
      fail(fmt::format("a face's index {} is out of range: the file has {}", index, counted(file_points_, "point")));
    }
    return static_cast<unsigned>(index);
  }

  /// An index of -1 starts a new strip.
  void add_strips() {
    glm::uvec3 last(0);
    std::size_t length = 0;
    for (const double index : row_.indices) {
      length = index == -1 ? 0 : length + 1;
      if (length > 0) last = {last.y, last.z, point_at(index)};
      if (length < 3 || last.x == last.y || last.y == last.z || last.z == last.x) continue;
      mesh_.faces.push_back(length % 2 == 1 ? last : glm::uvec3(last.y, last.x, last.z));
    }
  }

  void add_face(const Table& table) {
    const bool own_color = !points_have_colors_ && table.has(red);
    const bool own_uvs = !row_.indices.empty() && row_.corner_uvs.size() == 2 * row_.indices.size();
    polygon_.clear();
    for (const double index : row_.indices) {
      unsigned point = point_at(index);
      if (own_color) mesh_.colors.resize(mesh_.points.size());
      if (own_uvs) mesh_.uvs.resize(mesh_.points.size());
      if (own_color || own_uvs) {
        while (originals_.size() < file_points_) originals_.push_back(static_cast<unsigned>(originals_.size()));
        originals_.push_back(point);
        point = copy_point(mesh_, point);
      }
      if (own_color) mesh_.colors[point] = row_.triple(red);
      if (own_uvs) mesh_.uvs[point] = {row_.corner_uvs[2 * polygon_.size()], row_.corner_uvs[2 * polygon_.size() + 1]};
      polygon_.push_back(point);
    }
    add_polygon(mesh_, polygon_);
  }

  std::string_view whole_;
  std::string_view rest_;
  ModelBuilder& builder_;
  bool binary_ = false;
  bool swapped_ = false;
  bool in_body_ = false;
  bool has_alpha_ = false;
  bool points_have_colors_ = false;
  std::vector<std::string> textures_;
  std::vector<std::size_t> face_textures_;
  Row row_;
  std::vector<double> skipped_;
  std::vector<unsigned> polygon_;
  std::vector<unsigned> originals_;  ///< For each point, the one that it is a copy of. Empty while there are no copies.
  Mesh mesh_;
  Vec3 origin_{0};
  std::size_t file_points_ = 0;
};

}  // namespace

void read_file(std::string_view bytes, ModelBuilder& builder) { Reader(bytes, builder).read(); }

}  // namespace raydial::ply
