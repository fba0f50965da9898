#include "io/gltf/nodes.hpp"

#include <fmt/format.h>

#include <glm/gtc/type_ptr.hpp>
#include <numbers>

#include "base/limits.hpp"
#include "io/gltf/accessors.hpp"
#include "io/model/model_builder.hpp"

namespace raydial::io::gltf {
namespace {

constexpr glm::dvec4 no_turn(0, 0, 0, 1);

animation::NodeTransform composed(const Vec3& move, const glm::dvec4& turn, const Vec3& scale) {
  return {move, Quat(turn.w, turn.x, turn.y, turn.z), scale};
}

animation::NodeTransform stored_parts(const Json& node) {
  return composed(node["translation"].vector(Vec3(0)), node["rotation"].vector(no_turn), node["scale"].vector(Vec3(1)));
}

Mat4 local_transform(const Json& node) {
  const Json numbers = node["matrix"];
  if (!numbers) return stored_parts(node).matrix();
  Mat4 matrix;
  for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = numbers.at(i).number();
  return matrix;
}

}  // namespace

Tree::Tree(Document& document)
    : document_(document), nodes_(document.root()["nodes"]), parents_(nodes_.size()), ranks_(nodes_.size()) {
  for (std::size_t i = 0; i < parents_.size(); ++i) {
    for (const Json& child : nodes_.at(i)["children"].items()) {
      auto& parent = parents_[child.index_in(nodes_)];
      if (parent) child.fail("names a node that has a parent already");
      parent = i;
    }
  }
  const Json scenes = document.root()["scenes"];
  const Json chosen = document.root()["scene"];
  if (chosen && scenes) default_scene = chosen.index_in(scenes);
  for (const Json& top : scenes.at(default_scene)["nodes"].items()) add_branch(top.index_in(nodes_), branches);
  for (const Json& scene : scenes.items()) {
    for (const Json& top : scene["nodes"].items()) add_branch(top.index_in(nodes_), other_branches);
  }
  // The nodes outside all scenes may still be joints.
  for (std::size_t i = 0; i < parents_.size(); ++i) {
    if (scenes.size() == 0) add_branch(i, branches);
    if (!parents_[i]) visit(i, nullptr, 0);
  }
  for (std::size_t i = 0; i < parents_.size(); ++i) {
    if (!ranks_[i]) nodes_.at(i).fail("lies on a loop of children, or below one");
  }
}

void Tree::add_branch(std::size_t top, std::vector<Branch>& list) {
  if (!parents_[top] && !ranks_[top]) visit(top, &list.emplace_back(Branch{top}), 0);
}

void Tree::visit(std::size_t index, Branch* shown, std::size_t depth) {
  if (ranks_[index]) return;
  if (depth > limits::nesting) throw Error(fmt::format("nodes nest more than {} deep", limits::nesting));
  const Json node = nodes_.at(index);
  const Mat4 transform = (parents_[index] ? places[rank(*parents_[index])] : Mat4(1)) * local_transform(node);
  ranks_[index] = places.size();
  places.push_back(transform);
  if (shown != nullptr && !node.extension("KHR_node_visibility")["visible"].flag(true)) shown = nullptr;
  if (shown != nullptr) shown->parents_first.push_back({node, transform, index});
  for (const Json& child : node["children"].items()) visit(child.count(), shown, depth + 1);
  if (shown != nullptr) shown->children_first.push_back(node);
}

std::vector<animation::Joint> Tree::skin(const Json& index) const {
  const Json from = index.item_of(document_.root()["skins"]);
  std::vector<animation::Joint> joints;
  for (const Json& joint : from["joints"].items()) joints.push_back({rank(joint.index_in(nodes_))});
  if (const Json binding = from["inverseBindMatrices"]) {
    const Numbers inverses = read_numbers(document_, binding, 16, Rows{0, joints.size()});
    for (std::size_t i = 0; i < joints.size(); ++i) joints[i].inverse_bind = glm::make_mat4(&inverses.values[16 * i]);
  }
  return joints;
}

std::vector<animation::Rig::Node> Tree::rig_nodes() const {
  std::vector<animation::Rig::Node> all(places.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Json from = nodes_.at(i);
    animation::Rig::Node& node = all[rank(i)];
    if (const auto above = parent(i)) node.parent = rank(*above);
    node.local = local_transform(from);
    node.keyed = from["matrix"] ? animation::NodeTransform::of(node.local) : stored_parts(from);
    if (!from["mesh"]) continue;
    const Json mesh = from["mesh"].item_of(document_.root()["meshes"]);
    std::size_t targets = 0;
    for (const Json& primitive : mesh["primitives"].items()) targets = std::max(targets, primitive["targets"].size());
    node.weights = morph_weights(from, mesh);
    node.weights.resize(targets);
  }
  return all;
}

std::vector<Mat4> Tree::instances(const Json& node) const {
  const Json attributes = node.extension("EXT_mesh_gpu_instancing")["attributes"];
  std::optional<Rows> rows;
  const auto read = [&](std::string_view name, std::size_t width) {
    if (!attributes[name]) return Numbers();
    Numbers numbers = read_numbers(document_, attributes[name], width, rows);
    rows = Rows{0, numbers.count()};
    return numbers;
  };
  const Numbers moves = read("TRANSLATION", 3);
  const Numbers turns = read("ROTATION", 4);
  const Numbers scales = read("SCALE", 3);
  if (!rows) return {Mat4(1)};
  check_part_count(rows->count);
  std::vector<Mat4> transforms(rows->count);
  for (std::size_t i = 0; i < transforms.size(); ++i) {
    transforms[i] = composed(moves.count() > 0 ? Vec3(moves.row(i)) : Vec3(0),
                             turns.count() > 0 ? glm::dvec4(turns.row(i)) : no_turn,
                             scales.count() > 0 ? Vec3(scales.row(i)) : Vec3(1))
                        .matrix();
  }
  return transforms;
}

std::vector<double> morph_weights(const Json& node, const Json& mesh) {
  std::vector<double> weights;
  for (const Json& weight : (node["weights"] ? node : mesh)["weights"].items()) weights.push_back(weight.number());
  return weights;
}

std::optional<Model::Viewpoint> viewpoint_on(const Json& root, const PlacedNode& placed) {
  if (!placed.node["camera"]) return std::nullopt;
  const Json from = placed.node["camera"].item_of(root["cameras"]);
  Camera camera{.position = placed.transform[3]};
  if (from["type"].text() == "orthographic") {
    camera.projection = Projection::orthographic;
    camera.extent = 2 * std::abs(from["orthographic"]["ymag"].number());
  } else {
    camera.fov = glm::degrees(from["perspective"]["yfov"].number());
  }
  return make_viewpoint({.name = std::string(placed.node["name"].text(from["name"].text())), .camera = camera},
                        -placed.transform[2], placed.transform[1]);
}

std::optional<Light> light_on(const Json& root, const PlacedNode& placed) {
  constexpr std::string_view extension = "KHR_lights_punctual";
  const Json index = placed.node.extension(extension)["light"];
  if (!index) return std::nullopt;
  const Json from = index.item_of(root.extension(extension)["lights"]);
  const std::string_view type = from["type"].text();
  // A white matte surface shows the light that falls on it divided by pi.
  Light light{.name = std::string(placed.node["name"].text(from["name"].text())),
              .color = from["color"].vector(Color(1)),
              .intensity = from["intensity"].number(1) / std::numbers::pi};
  if (type != "point") light.direction = -placed.transform[2];
  if (type == "directional") {
    light.type = LightType::directional;
    return light;
  }
  light.position = placed.transform[3];
  light.falloff = Falloff::square;
  if (from["range"].number(0) > 0) light.range = from["range"].number();
  if (type == "spot") {
    light.type = LightType::spot;
    light.inner_angle = glm::degrees(from["spot"]["innerConeAngle"].number(0));
    light.outer_angle = glm::degrees(from["spot"]["outerConeAngle"].number(std::numbers::pi / 4));
  } else if (type != "point") {
    from["type"].fail("is unknown");
  }
  return light;
}

}  // namespace raydial::io::gltf
