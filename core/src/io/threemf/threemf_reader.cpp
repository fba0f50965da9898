// 3MF, with its extensions for materials and for production. Lengths become millimetres, and z stays up.
#include <fmt/format.h>

#include <glm/gtc/matrix_transform.hpp>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "io/model/model_builder.hpp"
#include "io/threemf/paints.hpp"
#include "io/threemf/slicer_notes.hpp"
#include "mesh/mesh_tools.hpp"

namespace raydial::io::threemf {
namespace {

double millimetres_in(Node model) {
  static const std::map<std::string_view, double> units{
      {"", 1},        {"micron", 0.001}, {"millimeter", 1}, {"centimeter", 10},
      {"inch", 25.4}, {"foot", 304.8},   {"meter", 1000}};
  const auto found = units.find(text_of(model, "unit"));
  if (found == units.end()) fail(model, "unit", "is unknown");
  return found->second;
}

/// One of the package's XML files of resources.
struct ModelPart {
  std::string text;
  pugi::xml_document xml;
  Node root;
  Resources resources;
  std::map<std::string_view, std::vector<Model::Part>> meshes;
};

class Reader {
 public:
  explicit Reader(ModelBuilder& builder)
      : builder_(builder), package_(builder.file()), notes_(package_), paints_(package_, builder) {}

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
    check_extensions(part.root);
    if (notes_.has_aids()) builder_.drop("a slicer's modifiers, support blockers and negative parts");
    if (notes_.has_several_filaments()) builder_.drop("the colours of its filaments");
    for (const Node item : children(child(part.root, "build"), "item")) place(part, item, scale, 0);
  }

 private:
  void check_extensions(Node model) {
    std::string_view prefixes = text_of(model, "requiredextensions");
    for (std::string_view prefix = take_word(prefixes); !prefix.empty(); prefix = take_word(prefixes)) {
      const std::string_view address = model.attribute(fmt::format("xmlns:{}", prefix).c_str()).value();
      // The last two get their warnings where they are used.
      if (std::ranges::none_of(std::array{"/material/", "/production/", "/beamlattice/", "/booleanoperations/"},
                               [&](const char* known) { return address.find(known) != address.npos; })) {
        builder_.drop(fmt::format("the extension {}, which it needs", in_quotes(prefix)));
      }
    }
  }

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

  /// Places the object that an item or a component names.
  void place(ModelPart& home, Node user, const Mat4& parent, std::size_t depth) {
    if (depth > limits::nesting) throw Error(fmt::format("components nest more than {} deep", limits::nesting));
    check_part_count(++placed_);
    ModelPart& part = text_of(user, "path").empty() ? home : open(text_of(user, "path"));
    const Node object = resource(part.resources, user, "objectid");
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
      builder_.report.keep_going(points.size());
      bounds.add(points.emplace_back(number_of(v, "x"), number_of(v, "y"), number_of(v, "z")));
    }
    const Vec3 origin = mesh::float_origin(bounds);
    Mesh shared;
    for (const Vec3& point : points) shared.points.emplace_back(point - origin);
    // A mesh here has either points of its own, for their colours or coordinates, or only faces of the shared ones.
    std::map<std::string, Mesh> meshes;
    const std::string_view id = text_of(object, "id");
    for (std::size_t number = 0; const Node triangle : children(child(from, "triangles"), "triangle")) {
      builder_.report.keep_going(number);
      if (notes_.is_aid(id, number++)) continue;
      const glm::uvec3 face(index_of(triangle, "v1", points.size()), index_of(triangle, "v2", points.size()),
                            index_of(triangle, "v3", points.size()));
      const std::array<const Paint*, 3> corners = paints_.of(part.resources, object, triangle);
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
          {.mesh = std::make_shared<Mesh>(mesh.points.empty() ? mesh::part_of(shared, mesh.faces) : std::move(mesh)),
           .transform = glm::translate(Mat4(1), origin),
           .material = material,
           .name = std::string(text_of(object, "name"))});
    }
    return pieces;
  }

  ModelBuilder& builder_;
  Package package_;
  SlicerNotes notes_;
  Paints paints_;
  std::map<std::string, ModelPart> parts_;
  std::size_t placed_ = 0;
};

}  // namespace

void read_file(ModelBuilder& builder) { Reader(builder).read(); }

}  // namespace raydial::io::threemf
