// OBJ and MTL, through tinyobjloader: unlike Assimp it keeps double precision and shares points between faces.
#define TINYOBJLOADER_USE_DOUBLE
#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <sstream>
#include <utility>

#include "base/text.hpp"
#include "io/disk.hpp"
#include "io/file_finder.hpp"
#include "io/models.hpp"
#include "scene/mesh_tools.hpp"
#include "scene/texture.hpp"

namespace raydial {
namespace {

/// Lets a stream read text that is already in memory, without a copy.
struct TextBuffer : std::streambuf {
  explicit TextBuffer(std::string& text) { setg(text.data(), text.data(), text.data() + text.size()); }
};

/// The materials are found beforehand, since tinyobjloader takes a name with spaces for several names.
struct Library final : tinyobj::MaterialReader {
  bool operator()(const std::string& /*name*/, std::vector<tinyobj::material_t>* to,
                  std::map<std::string, int>* to_index, std::string* /*warning*/, std::string* /*error*/) override {
    *to = materials;
    *to_index = index;
    return true;
  }

  void add(const fs::path& file) {
    if (std::ranges::count(files, file.string()) > 0) return;
    files.push_back(file.string());
    std::string text = read_text(file);
    // Its parser would take backslashes in names for escapes.
    std::ranges::replace(text, '\\', '/');
    std::istringstream in(text);
    std::string ignored;
    tinyobj::LoadMtl(&index, &materials, &in, &ignored, &ignored);
    folders.resize(materials.size(), file.parent_path());
  }

  std::vector<tinyobj::material_t> materials;
  std::vector<fs::path> folders;  ///< One for each material.
  std::map<std::string, int> index;
  std::vector<std::string> files;
};

constexpr std::size_t most_corners = 255;  // The library counts a face's corners in a byte.

struct Line {
  std::string_view text;
  int number = 0;
};

bool is_face(std::string_view line) { return trim(line).starts_with("f ") || trim(line).starts_with("f\t"); }

/// What the library does not tell, from one pass over the lines.
class Survey {
 public:
  Survey(const fs::path& file, Report& report) : file_(file), report_(report) {}

  void read_line(std::string_view line, int number) {
    if (line.size() > 2 * most_corners && is_face(line)) long_faces.push_back({line, number});
    if (line.starts_with("f ")) {  // Most lines, and of no interest here.
      last_ = {line, number};
      return;
    }
    line = trim(line);
    const std::string_view word = line.substr(0, std::min(line.find(' '), line.substr(0, 8).find('\t')));
    const std::string_view rest = trim(line.substr(word.size()));
    if (word == "v") check_point(rest.substr(0, rest.find('#')), number);
    if (word == "mtllib") add_library(rest, number);
    names_materials |= word == "usemtl";
    flat |= word == "s" && (rest == "off" || rest == "0");
    smooth |= word == "s" && rest != "off" && rest != "0";
    if (!line.empty()) last_ = {line, number};
  }

  void finish() {
    const std::string_view line = trim(last_.text);
    const int number = last_.number;
    std::istringstream in{std::string(line)};
    const std::vector<std::string> words{std::istream_iterator<std::string>(in), {}};
    if (!words.empty() && (words[0] == "f" || words[0] == "v") &&
        (words.size() < 4 || line.ends_with('/') || line.ends_with('-'))) {
      throw Error("the file is cut short: its last line is not whole", report_.file(), number);
    }
    if (!library.files.empty() || (!names_materials && missing_.empty())) return;
    // Renaming an OBJ and its MTL leaves the old name inside.
    const fs::path folder = fs::absolute(file_).parent_path();
    auto substitute = find_file(file_.stem().string() + ".mtl", folder);
    if (!substitute && !missing_.empty()) substitute = only_file_of_type(folder, ".mtl");
    if (substitute) add_library_file(*substitute, missing_line_);
    if (missing_.empty()) return;
    report_.warn(missing_line_,
                 fmt::format("cannot find the material file {}; {} is used", in_quotes(missing_),
                             substitute ? in_quotes(substitute->filename().string()) : "a plain material"));
  }

  Library library;
  std::vector<Line> long_faces;
  bool names_materials = false;
  bool flat = false;
  bool smooth = false;

 private:
  /// The library would silently read "1,5" as 1, and "nan" as 0.
  void check_point(std::string_view numbers, int line) const {
    const auto is_odd = [](char c) { return c == ',' || (c > '9' && c != 'e' && c != 'E'); };
    if (std::ranges::none_of(numbers, is_odd)) return;
    throw Error("a point must be numbers, not " + in_quotes(numbers), report_.file(), line,
                "decimals take a point, and blanks separate numbers");
  }

  void add_library(std::string_view names, int line) {
    const fs::path folder = fs::absolute(file_).parent_path();
    std::vector<std::string_view> candidates{names};
    if (!find_file(std::string(names), folder)) candidates = split(names, ' ');
    for (std::string_view name : candidates) {
      if (name.size() > 1 && name.front() == '"' && name.back() == '"') name = name.substr(1, name.size() - 2);
      // A word of a name with spaces may be some other file's whole name.
      const bool plausible = !name.empty() && (candidates.size() == 1 || extension_of(name) == ".mtl");
      if (const auto found = plausible ? find_file(std::string(name), folder) : std::nullopt) {
        add_library_file(*found, line);
      } else {
        missing_ = names;
        missing_line_ = line;
      }
    }
  }

  void add_library_file(const fs::path& file, int line) {
    try {
      library.add(file);
    } catch (const Error& error) {
      const Diagnostic& cause = error.diagnostics().front();
      report_.warn(line, fmt::format("{}: {}; its materials are left out", file.filename().string(), cause.message),
                   cause.hint);
    }
  }

  const fs::path& file_;
  Report& report_;
  Line last_;
  std::string missing_;
  int missing_line_ = 0;
};

Material convert(const tinyobj::material_t& from, const fs::path& folder, Report& report) {
  const auto color = [](const auto& rgb) { return Color(rgb[0], rgb[1], rgb[2]); };
  const auto map = [&](const std::string& name) { return find_map(std::string(trim(name)), folder, report); };
  const Color specular = color(from.specular);
  Material material{
      .color = color(from.diffuse),
      .specular = from.shininess > 1 ? std::min(0.6 * std::max({specular.r, specular.g, specular.b}), 1.0) : 0,
      .shininess = std::max(from.shininess, 1.0),
      .highlight = Highlight::blinn,
      .emission = color(from.emission),
      .transmission = 1 - from.dissolve,
      .ior = from.illum >= 4 ? std::max(from.ior, 1.0) : 1,
      .texture = map(from.diffuse_texname),
      .texture_scale = {from.diffuse_texopt.scale[0], from.diffuse_texopt.scale[1]},
      .emission_map = map(from.emissive_texname),
      .normal_map = map(from.normal_texname),
      .bump_map = map(from.bump_texname),
      .bump_height = from.bump_texopt.bump_multiplier};
  // Some exporters write "d 0" or "Tr 1" for opaque; nobody models what cannot be seen.
  if (material.transmission >= 1 && from.illum < 4) material.transmission = 0;
  // Beside a texture, a black Kd or the library's grey for a missing one was never meant to darken it.
  if (!material.texture.empty() && (material.color == Color(0) || material.color == Color(0.6))) {
    material.color = Color(1);
  }
  if (!material.emission_map.empty() && material.emission == Color(0)) material.emission = Color(1);
  // Blender writes normal maps under the key for bumps.
  const std::string bump_name = lower_case(fs::path(material.bump_map).stem().string());
  if (bump_name.find("norm") != std::string::npos || bump_name.ends_with("_n") || bump_name.ends_with("_ddn") ||
      bump_name.ends_with("_nrm")) {
    material.normal_map = std::exchange(material.bump_map, {});
  }
  return material;
}

/// OBJ indexes points, normals and uvs apart, while a mesh has one index for all three.
class MeshMaker {
 public:
  MeshMaker(const tinyobj::attrib_t& data, const Vec3& origin, std::vector<int>& first_use)
      : data_(data), origin_(origin), first_use_(first_use) {}

  void add_face(std::span<const tinyobj::index_t> corners) {
    polygon_.clear();
    for (const tinyobj::index_t& corner : corners) polygon_.push_back(point_for(corner));
    add_polygon(mesh_, polygon_);
  }

  Mesh finish() {
    for (const Use& use : uses_) first_use_[use.index.vertex_index] = -1;
    return std::move(mesh_);
  }

 private:
  struct Use {
    tinyobj::index_t index;
    int next;  ///< Another use of the same point, or -1.
  };

  unsigned point_for(const tinyobj::index_t& corner) {
    constexpr int longest_search = 16;
    int& first = first_use_[corner.vertex_index];
    for (int at = first, steps = 0; at >= 0 && steps < longest_search; at = uses_[at].next, ++steps) {
      if (uses_[at].index.normal_index == corner.normal_index &&
          uses_[at].index.texcoord_index == corner.texcoord_index) {
        return at;
      }
    }
    uses_.push_back({corner, first});
    first = static_cast<int>(mesh_.points.size());
    const auto triple = [](const std::vector<double>& numbers, int index) {
      return glm::make_vec3(&numbers[3 * static_cast<std::size_t>(index)]);
    };
    mesh_.points.emplace_back(triple(data_.vertices, corner.vertex_index) - origin_);
    if (!data_.normals.empty()) {
      mesh_.normals.emplace_back(corner.normal_index < 0 ? Vec3(0) : triple(data_.normals, corner.normal_index));
    }
    if (!data_.texcoords.empty()) {
      mesh_.uvs.emplace_back(
          corner.texcoord_index < 0
              ? Vec2(0)
              : glm::make_vec2(&data_.texcoords[2 * static_cast<std::size_t>(corner.texcoord_index)]));
    }
    if (data_.colors.size() == data_.vertices.size()) {
      const Color level = triple(data_.colors, corner.vertex_index);
      const Color share = glm::clamp(std::max({level.r, level.g, level.b}) > 1.5 ? level / 255.0 : level, 0.0, 1.0);
      mesh_.colors.emplace_back(srgb_to_linear(share.r), srgb_to_linear(share.g), srgb_to_linear(share.b));
    }
    return first;
  }

  const tinyobj::attrib_t& data_;
  Vec3 origin_;
  std::vector<int>& first_use_;  ///< For each of the file's points.
  std::vector<Use> uses_;
  std::vector<unsigned> polygon_;
  Mesh mesh_;
};

using Face = std::span<const tinyobj::index_t>;

/// Reads the file again, since only an error needs it.
int line_of_face(const fs::path& file, std::size_t face) {
  int found = 0;
  for_each_line(read_text(file), [&](std::string_view line, int number) {
    if (is_face(line) && face-- == 0) found = number;
  });
  return found;
}

std::map<int, std::vector<Face>> faces_by_material(const std::vector<tinyobj::shape_t>& shapes,
                                                   const tinyobj::attrib_t& data, const fs::path& file) {
  std::map<int, std::vector<Face>> faces;
  std::size_t count = 0;
  for (const tinyobj::shape_t& shape : shapes) {
    const auto& sizes = shape.mesh.num_face_vertices;
    Face rest = shape.mesh.indices;
    for (std::size_t i = 0; i < sizes.size(); ++i, ++count) {
      const Face face = sizes.size() == 1 ? rest : rest.first(sizes[i]);
      rest = rest.subspan(face.size());
      for (const tinyobj::index_t& corner : face) {
        if (corner.vertex_index < 0 || corner.vertex_index >= std::ssize(data.vertices) / 3 ||
            (!data.normals.empty() && corner.normal_index >= std::ssize(data.normals) / 3) ||
            (!data.texcoords.empty() && corner.texcoord_index >= std::ssize(data.texcoords) / 2)) {
          throw Error("a face's index is out of range: the file has " + counted(data.vertices.size() / 3, "point"),
                      file.string(), line_of_face(file, count));
        }
      }
      faces[shape.mesh.material_ids[i]].push_back(face);
    }
  }
  return faces;
}

void join_continued_lines(std::string& text) {
  for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 1)) {
    const std::size_t end = text.find_first_not_of('\r', at + 1);
    if (end != std::string::npos && text[end] == '\n') std::fill(&text[at], &text[end + 1], ' ');
  }
}

/// Gives each long face a group of its own, whose size then tells the number of its corners.
std::string with_faces_apart(std::string_view text, std::span<const Line> faces) {
  std::string apart;
  const char* done = text.data();
  for (const Line& face : faces) {
    apart.append(done, face.text.data()).append("g a\n").append(trim(face.text)).append("\ng b");
    done = face.text.data() + face.text.size();
  }
  return apart.append(done, text.data() + text.size());
}

/// The library's message ends in the number of a line, which counts those that were put in.
int line_of_error(const std::string& error, std::span<const Line> long_faces) {
  const std::size_t last = error.find_last_of("0123456789");
  if (last == std::string::npos) return 0;
  const std::size_t first = error.find_last_not_of("0123456789", last) + 1;
  int line = static_cast<int>(std::min(parse_number(error.substr(first, last + 1 - first)).value_or(1), 2e9)) - 1;
  for (const Line& face : long_faces) line -= std::clamp(line - face.number, 0, 2);
  return line;
}

void parse(const fs::path& file, Survey& survey, tinyobj::attrib_t& data, std::vector<tinyobj::shape_t>& shapes) {
  std::string text = read_text(file);
  join_continued_lines(text);
  for_each_line(text, [&](std::string_view line, int number) { survey.read_line(line, number); });
  survey.finish();
  if (!survey.long_faces.empty()) text = with_faces_apart(text, survey.long_faces);
  text.insert(0, "mtllib .\n");  // Makes the library ask for the materials, whatever the file says.
  TextBuffer buffer(text);
  std::istream in(&buffer);
  std::vector<tinyobj::material_t> materials;
  std::string ignored;
  std::string error;
  if (!tinyobj::LoadObj(&data, &shapes, &materials, &ignored, &error, &in, &survey.library, false, false)) {
    throw Error("an index is 0, out of range or no number", file.string(), line_of_error(error, survey.long_faces));
  }
}

}  // namespace

Model read_obj(const fs::path& file, Report& report) {
  tinyobj::attrib_t data;
  std::vector<tinyobj::shape_t> shapes;
  Survey survey(file, report);
  parse(file, survey, data, shapes);
  Bounds bounds;
  for (std::size_t i = 0; i + 2 < data.vertices.size(); i += 3) bounds.add(glm::make_vec3(&data.vertices[i]));
  const Vec3 origin = float_origin(bounds);

  Model model{.files = survey.library.files};
  std::vector<int> first_use(data.vertices.size() / 3, -1);
  for (const auto& [index, faces] : faces_by_material(shapes, data, file)) {
    MeshMaker maker(data, origin, first_use);
    for (const Face face : faces) maker.add_face(face);
    auto mesh = std::make_shared<Mesh>(maker.finish());
    if (survey.smooth || !survey.flat) ensure_normals(*mesh);
    const std::string name = index < 0 ? "plain" : survey.library.materials[index].name;
    Material& material = model.materials[name] =
        index < 0 ? neutral_material(!mesh->colors.empty())
                  : convert(survey.library.materials[index], survey.library.folders[index], report);
    material.bump_height *= 0.004 * bounds.radius();  // MTL gives bumps no unit.
    model.parts.push_back({.mesh = std::move(mesh), .transform = glm::translate(Mat4(1), origin), .material = name});
  }
  return model;
}

}  // namespace raydial
