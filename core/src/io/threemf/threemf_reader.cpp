// 3MF, with its extensions for materials and for production. Lengths become millimetres, and z stays up.
#include <fmt/format.h>

#include <charconv>
#include <glm/gtc/matrix_transform.hpp>
#include <pugixml.hpp>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "image/texture.hpp"
#include "io/models.hpp"
#include "io/threemf/slicer_notes.hpp"
#include "mesh/mesh_tools.hpp"

namespace raydial::threemf {
namespace {

using Node = pugi::xml_node;

/// A file chooses its own prefixes for the extensions.
std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

std::vector<Node> children(Node parent, std::string_view name) {
  std::vector<Node> found;
  for (const Node child : parent.children()) {
    if (local_name(child.name()) == name) found.push_back(child);
  }
  return found;
}

Node child(Node parent, std::string_view name) {
  return parent.find_child([&](Node node) { return local_name(node.name()) == name; });
}

std::string_view text_of(Node node, std::string_view name) {
  return node.find_attribute([&](pugi::xml_attribute a) { return local_name(a.name()) == name; }).value();
}

[[noreturn]] void fail(Node node, std::string_view name, std::string_view cause) {
  throw Error(fmt::format("the model is damaged: {} of <{}> is {}, which {}", name, node.name(),
                          in_quotes(text_of(node, name)), cause));
}

double number_of(Node node, std::string_view name) {
  const auto number = parse_number(trim(text_of(node, name)));
  if (!number) fail(node, name, "is not a number");
  return *number;
}

unsigned index_of(Node node, std::string_view name, std::size_t count) {
  const double index = number_of(node, name);
  if (!(index >= 0 && index < static_cast<double>(count))) fail(node, name, "is out of range");
  return static_cast<unsigned>(index);
}

Mat4 transform_of(Node node) {
  Mat4 matrix(1);
  std::string_view text = text_of(node, "transform");
  if (text.empty()) return matrix;
  for (int i = 0; i < 12; ++i) {
    const auto number = parse_number(take_word(text));
    if (!number) fail(node, "transform", "is not twelve numbers");
    matrix[i / 3][i % 3] = *number;
  }
  return matrix;
}

/// "#RRGGBB" or "#RRGGBBAA", in sRGB.
glm::dvec4 color_of(Node node, std::string_view name) {
  const std::string_view text = trim(text_of(node, name));
  glm::ivec4 levels(255);
  if (text.size() != 7 && text.size() != 9) fail(node, name, "is not a colour");
  for (std::size_t at = 1; at < text.size(); at += 2) {
    if (std::from_chars(&text[at], &text[at] + 2, levels[static_cast<int>(at / 2)], 16).ptr != &text[at] + 2) {
      fail(node, name, "is not a colour");
    }
  }
  return {srgb_to_linear(Color(levels) / 255.0), levels.a / 255.0};
}

double millimetres_in(Node model) {
  static const std::map<std::string_view, double> units{
      {"", 1},        {"micron", 0.001}, {"millimeter", 1}, {"centimeter", 10},
      {"inch", 25.4}, {"foot", 304.8},   {"meter", 1000}};
  const auto found = units.find(text_of(model, "unit"));
  if (found == units.end()) fail(model, "unit", "is unknown");
  return found->second;
}

/// What an index in a group of properties gives the corner of a triangle.
struct Paint {
  std::string material;
  std::optional<glm::vec3> color;
  std::optional<glm::vec2> uv;
};

/// One of the package's XML files of resources.
struct ModelPart {
  std::string text;
  pugi::xml_document xml;
  Node root;
  std::map<std::string_view, Node> resources;
  std::map<std::string_view, std::vector<Paint>> paints;
  std::map<std::string_view, std::vector<Model::Part>> meshes;
};

class Reader {
 public:
  explicit Reader(ModelBuilder& builder) : builder_(builder), package_(builder.file()), notes_(package_) {}

  void read() {
    std::string start = "/3D/3dmodel.model";
    pugi::xml_document relations;
    relations.load_string(package_.read("_rels/.rels").value_or("").c_str());
    for (const Node relation : children(relations.document_element(), "Relationship")) {
      if (text_of(relation, "Type").ends_with("/3dmodel")) start = text_of(relation, "Target");
    }
    ModelPart& part = open(start);
    const Mat4 scale = glm::scale(Mat4(1), Vec3(millimetres_in(part.root)));
    builder_.model.is_bare = true;
    if (notes_.has_aids()) builder_.drop("a slicer's modifiers, support blockers and negative parts");
    if (notes_.has_several_filaments()) builder_.drop("the colours of its filaments");
    for (const Node item : children(child(part.root, "build"), "item")) place(part, item, scale, 0);
  }

 private:
  ModelPart& open(std::string_view name) {
    const auto [place, is_new] = parts_.try_emplace(std::string(name));
    ModelPart& part = place->second;
    if (!is_new) return part;
    auto text = package_.read(name);
    if (!text) throw Error(fmt::format("the model is damaged: it has no part {}", in_quotes(name)));
    part.text = std::move(*text);
    if (const auto result = part.xml.load_buffer_inplace(part.text.data(), part.text.size()); !result) {
      throw Error(fmt::format("the model is damaged: {} at byte {} of {}", lower_case(result.description()),
                              result.offset, in_quotes(name)));
    }
    part.root = part.xml.document_element();
    for (const Node resource : child(part.root, "resources").children()) {
      part.resources[text_of(resource, "id")] = resource;
    }
    return part;
  }

  static Node resource(const ModelPart& part, Node user, std::string_view attribute) {
    const auto found = part.resources.find(text_of(user, attribute));
    if (found == part.resources.end()) fail(user, attribute, "names nothing");
    return found->second;
  }

  /// Places the object that an item or a component names.
  void place(ModelPart& home, Node user, const Mat4& parent, std::size_t depth) {
    if (depth > limits::nesting) throw Error(fmt::format("components nest more than {} deep", limits::nesting));
    check_part_count(++placed_);
    ModelPart& part = text_of(user, "path").empty() ? home : open(text_of(user, "path"));
    const Node object = resource(part, user, "objectid");
    const Mat4 transform = parent * transform_of(user);
    const auto [meshes, is_new] = part.meshes.try_emplace(text_of(object, "id"));
    if (is_new) meshes->second = read_mesh(part, object);
    for (Model::Part piece : meshes->second) {
      piece.transform = transform * piece.transform;
      builder_.add_part(std::move(piece));
    }
    for (const Node component : children(child(object, "components"), "component")) {
      if (notes_.is_aid(text_of(object, "id"), text_of(component, "objectid"))) continue;
      place(part, component, transform, depth + 1);
    }
  }

  std::vector<Model::Part> read_mesh(ModelPart& part, Node object) {
    const Node from = child(object, "mesh");
    if (child(from, "beamlattice")) builder_.drop("beam lattices");
    for (const char* kind : {"booleanshape", "displacementmesh", "levelset"}) {
      if (child(object, kind)) builder_.drop(fmt::format("its {} objects", in_quotes(kind)));
    }
    std::vector<Vec3> points;
    Bounds bounds;
    for (const Node v : children(child(from, "vertices"), "vertex")) {
      bounds.add(points.emplace_back(number_of(v, "x"), number_of(v, "y"), number_of(v, "z")));
    }
    const Vec3 origin = float_origin(bounds);
    Mesh shared;
    for (const Vec3& point : points) shared.points.emplace_back(point - origin);
    // A mesh here has either points of its own, for their colours or coordinates, or only faces of the shared ones.
    std::map<std::string, Mesh> meshes;
    const std::string_view id = text_of(object, "id");
    for (std::size_t number = 0; const Node triangle : children(child(from, "triangles"), "triangle")) {
      if (notes_.is_aid(id, number++)) continue;
      const glm::uvec3 face(index_of(triangle, "v1", points.size()), index_of(triangle, "v2", points.size()),
                            index_of(triangle, "v3", points.size()));
      const std::array<const Paint*, 3> corners = paints_of(part, object, triangle);
      Mesh& mesh = meshes[corners[0]->material];
      const bool has_own_points = corners[0]->color || corners[0]->uv;
      mesh.faces.push_back(has_own_points ? glm::uvec3(0, 1, 2) + static_cast<unsigned>(mesh.points.size()) : face);
      for (int i = 0; i < 3 && has_own_points; ++i) {
        mesh.points.push_back(shared.points[face[i]]);
        if (corners[i]->color) mesh.colors.push_back(*corners[i]->color);
        if (corners[i]->uv) mesh.uvs.push_back(*corners[i]->uv);
      }
    }
    std::vector<Model::Part> pieces;
    for (auto& [material, mesh] : meshes) {
      pieces.push_back(
          {.mesh = std::make_shared<Mesh>(mesh.points.empty() ? part_of(shared, mesh.faces) : std::move(mesh)),
           .transform = glm::translate(Mat4(1), origin),
           .material = material,
           .name = std::string(text_of(object, "name"))});
    }
    return pieces;
  }

  std::array<const Paint*, 3> paints_of(ModelPart& part, Node object, Node triangle) {
    if (!text_of(triangle, "paint_color").empty() || !text_of(triangle, "mmu_segmentation").empty()) {
      builder_.drop("the colours that were painted on it in a slicer");
    }
    const bool has_index = !text_of(triangle, "p1").empty();
    const Node user = has_index && !text_of(triangle, "pid").empty() ? triangle : object;
    if (!text_of(user, "pid").empty()) {
      if (const std::vector<Paint>& group = paints(part, resource(part, user, "pid")); !group.empty()) {
        const unsigned first = has_index                           ? index_of(triangle, "p1", group.size())
                               : text_of(object, "pindex").empty() ? 0
                                                                   : index_of(object, "pindex", group.size());
        const auto at = [&](std::string_view name) {
          return &group[text_of(triangle, name).empty() ? first : index_of(triangle, name, group.size())];
        };
        return {&group[first], at("p2"), at("p3")};
      }
    }
    if (plain_.material.empty()) plain_.material = builder_.add_material("plain", neutral_material(false));
    return {&plain_, &plain_, &plain_};
  }

  /// Empty for a kind of group that is not drawn.
  const std::vector<Paint>& paints(ModelPart& part, Node group) {
    const auto [place, is_new] = part.paints.try_emplace(text_of(group, "id"));
    std::vector<Paint>& all = place->second;
    if (!is_new) return all;
    const std::string_view kind = local_name(group.name());
    if (kind == "basematerials") {
      for (const Node base : children(group, "base")) all.push_back({.material = add_base(base)});
    } else if (kind == "colorgroup") {
      if (colored_.empty()) colored_ = builder_.add_material("colors", neutral_material(true));
      for (const Node color : children(group, "color")) all.push_back({colored_, color_of(color, "color"), {}});
    } else if (kind == "texture2dgroup") {
      const std::string material = add_textured(resource(part, group, "texid"));
      for (const Node uv : children(group, "tex2coord")) {
        all.push_back({material, {}, Vec2(number_of(uv, "u"), number_of(uv, "v"))});
      }
    } else if (kind == "multiproperties") {
      all = top_layer(part, group);
    } else {
      builder_.drop(fmt::format("its {}", in_quotes(kind)));
    }
    return all;
  }

  std::vector<Paint> top_layer(ModelPart& part, Node group) {
    const std::vector<std::string_view> layers = split(trim(text_of(group, "pids")), ' ');
    const auto top = part.resources.find(layers.back());
    if (top == part.resources.end() || local_name(top->second.name()) == "multiproperties") {
      fail(group, "pids", "names no group of properties");
    }
    builder_.drop("all but the top layer of its layered materials");
    const std::vector<Paint>& choices = paints(part, top->second);
    std::vector<Paint> chosen;
    for (const Node multi : children(choices.empty() ? Node() : group, "multi")) {
      const std::vector<std::string_view> indices = split(trim(text_of(multi, "pindices")), ' ');
      const double index = indices.size() < layers.size() ? 0 : parse_number(indices[layers.size() - 1]).value_or(-1);
      if (!(index >= 0 && index < static_cast<double>(choices.size()))) fail(multi, "pindices", "is out of range");
      chosen.push_back(choices[static_cast<std::size_t>(index)]);
    }
    return chosen;
  }

  std::string add_base(Node base) {
    const glm::dvec4 color = color_of(base, "displaycolor");
    Material material = neutral_material(false);
    material.color = color;
    // Some exporters leave alpha at 0; nobody prints what cannot be seen.
    if (color.a > 0 && color.a < 1) {
      material.opacity = color.a;
      material.alpha = Alpha::blend;
    }
    // Saved scenes know it by this name.
    return builder_.add_material(fmt::format("id{}_{}", text_of(base.parent(), "id"), text_of(base, "name")), material);
  }

  std::string add_textured(Node texture) {
    std::string& name = textured_[texture];
    if (!name.empty()) return name;
    const auto wrap = [&](std::string_view attribute) {
      const std::string_view style = text_of(texture, attribute);
      return style == "mirror" ? Wrap::mirror : style == "clamp" || style == "none" ? Wrap::clamp : Wrap::repeat;
    };
    Material material = neutral_material(true);
    material.alpha = Alpha::opaque;
    if (auto bytes = package_.read(text_of(texture, "path"))) {
      lay_map(material, &Material::texture, builder_.embed(builder_.model.embedded.size(), std::move(*bytes)),
              {.wrap_u = wrap("tilestyleu"),
               .wrap_v = wrap("tilestylev"),
               .filter = text_of(texture, "filter") == "nearest" ? Filter::nearest : Filter::linear});
    } else {
      builder_.drop(fmt::format("the texture {}, which is not in the file", in_quotes(text_of(texture, "path"))));
    }
    return name = builder_.add_material("texture", material);
  }

  ModelBuilder& builder_;
  Package package_;
  SlicerNotes notes_;
  std::map<std::string, ModelPart> parts_;
  std::map<Node, std::string> textured_;
  std::string colored_;
  Paint plain_;
  std::size_t placed_ = 0;
};

}  // namespace

void read_file(ModelBuilder& builder) { Reader(builder).read(); }

}  // namespace raydial::threemf
