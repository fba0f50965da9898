// glTF 2.0, as a .gltf or a .glb file.
#include <fmt/format.h>

#include "base/bytes.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "io/formats.hpp"
#include "io/gltf/accessors.hpp"
#include "io/gltf/clips.hpp"
#include "io/gltf/materials.hpp"
#include "io/gltf/nodes.hpp"
#include "io/model/model_builder.hpp"
#include "platform/disk.hpp"

namespace raydial::io::gltf {
namespace {

constexpr std::string_view variants_extension = "KHR_materials_variants";

bool is_known(std::string_view extension) {
  static const std::vector<std::string_view> known = split(
      "KHR_draco_mesh_compression EXT_meshopt_compression KHR_mesh_quantization EXT_mesh_gpu_instancing "
      "EXT_texture_webp KHR_texture_transform KHR_lights_punctual KHR_node_visibility KHR_materials_variants "
      "KHR_materials_unlit KHR_materials_emissive_strength KHR_materials_ior KHR_materials_specular "
      "KHR_materials_transmission KHR_materials_volume KHR_materials_clearcoat KHR_materials_sheen "
      "KHR_materials_iridescence KHR_materials_anisotropy KHR_materials_pbrSpecularGlossiness KHR_xmp KHR_xmp_json_ld",
      ' ');
  return std::ranges::count(known, extension) > 0;
}

class Reader {
 public:
  Reader(Document& document, ModelBuilder& builder)
      : document_(document), root_(document.root()), builder_(builder), materials_(document, builder) {}

  void read() {
    check_extensions();
    const Tree tree(document_);
    for (const Json& variant : root_.extension(variants_extension)["variants"].items()) {
      const std::string_view name = variant["name"].text();
      builder_.model.variants.push_back(variant_names_.take(name.empty() ? "variant" : name));
    }
    add_branches(tree, tree.branches);
    add_branches(tree, tree.other_branches);
    if (root_["scenes"].size() > 1) list_scenes(tree);
    const auto keep_going = [&] { builder_.report.keep_going(); };
    parallel_for(jobs_.size(), keep_going, [&](std::size_t i) {
      const MeshJob& job = jobs_[i];
      *job.mesh = read_primitive(document_, job.primitive, job.needs, *job.pose, job.flexible.get());
    });
    if (builder_.rig) builder_.rig->nodes = tree.rig_nodes();
    read_clips(document_, tree, carriers_, builder_);
  }

 private:
  struct MeshJob {
    Json primitive;
    MeshNeeds needs;
    std::shared_ptr<const StoredPose> pose;
    std::shared_ptr<Mesh> mesh = std::make_shared<Mesh>();
    std::shared_ptr<animation::Rig::Flexible> flexible;
  };

  struct PlannedPart {
    Model::Part part;
    std::shared_ptr<const animation::Rig::Flexible> flexible;
  };

  void add_branches(const Tree& tree, const std::vector<Tree::Branch>& branches) {
    // The order in which materials are first read gives embedded pictures their numbers.
    for (const Tree::Branch& branch : branches) {
      for (const Json& node : branch.children_first) {
        MeshNeeds ignored;
        for (const Json& primitive : mesh_of(node)["primitives"].items()) {
          materials_.add_needs(primitive["material"], ignored);
        }
      }
    }
    Model& model = builder_.model;
    for (const Tree::Branch& branch : branches) {
      ModelBuilder::SceneContents& contents = contents_[branch.top];
      const std::size_t first_part = model.parts.size();
      for (const PlacedNode& placed : branch.parents_first) {
        add_parts(tree, placed);
        if (auto viewpoint = viewpoint_on(root_, placed)) {
          contents.viewpoints.push_back(model.viewpoints.size());
          model.viewpoints.push_back(std::move(*viewpoint));
          carriers_.cameras.push_back(placed.index);
        }
        if (auto light = light_on(root_, placed)) {
          contents.lights.push_back(model.lights.size());
          model.lights.push_back(std::move(*light));
          carriers_.lights.push_back(placed.index);
        }
      }
      for (std::size_t part = first_part; part < model.parts.size(); ++part) contents.parts.push_back(part);
    }
  }

  void list_scenes(const Tree& tree) {
    builder_.default_scene = tree.default_scene;
    std::size_t things = 0;
    for (const Json& from : root_["scenes"].items()) {
      ModelBuilder::SceneContents scene{.name = std::string(from["name"].text())};
      std::set<std::size_t> listed;
      for (const Json& top : from["nodes"].items()) {
        if (!listed.insert(top.count()).second) continue;
        const ModelBuilder::SceneContents& own = contents_[top.count()];
        check_part_count((things += own.parts.size() + own.lights.size() + own.viewpoints.size()) / 2);
        scene.parts.insert(scene.parts.end(), own.parts.begin(), own.parts.end());
        scene.lights.insert(scene.lights.end(), own.lights.begin(), own.lights.end());
        scene.viewpoints.insert(scene.viewpoints.end(), own.viewpoints.begin(), own.viewpoints.end());
      }
      builder_.scenes.push_back(std::move(scene));
    }
  }

  /// The shapes are right without an extension that only gives them their looks.
  void check_extensions() {
    for (const Json& item : root_["extensionsRequired"].items()) {
      const std::string_view name = item.text();
      if (is_known(name)) continue;
      const auto names = [&](std::string_view word) { return name.find(word) != std::string_view::npos; };
      if (std::ranges::none_of(std::array{"_texture_", "_materials_", "_technique", "_lights_", "_animation_"},
                               names)) {
        throw Error(fmt::format("the model needs the extension {}, which Raydial lacks", in_quotes(name)), {}, 0,
                    "export it without that extension");
      }
      drop_extension(name);
    }
    for (const Json& item : root_["extensionsUsed"].items()) {
      if (!is_known(item.text())) drop_extension(item.text());
    }
  }

  void drop_extension(std::string_view name) {
    builder_.drop(fmt::format("{}the extension {}", name == "KHR_texture_basisu" ? "the KTX2 textures of " : "",
                              in_quotes(name)));
  }

  [[nodiscard]] Json mesh_of(const Json& node) const {
    return node["mesh"] ? node["mesh"].item_of(root_["meshes"]) : Json();
  }

  void add_parts(const Tree& tree, const PlacedNode& placed) {
    const Json& node = placed.node;
    const Json mesh = mesh_of(node);
    if (!mesh) return;
    const bool has_own_pose = node["skin"] || node["weights"];
    std::vector<PlannedPart> own;
    std::vector<PlannedPart>& parts = has_own_pose ? own : shared_[node["mesh"].count()];
    const Json primitives = mesh["primitives"];
    const bool is_skinned = node["skin"] && primitives.at(0)["attributes"]["JOINTS_0"];
    const std::vector<animation::Joint> skin = is_skinned ? tree.skin(node["skin"]) : std::vector<animation::Joint>();
    if (parts.empty()) {
      const auto pose = std::make_shared<const StoredPose>(
          StoredPose{morph_weights(node, mesh), animation::joint_matrices(skin, tree.places)});
      for (const Json& primitive : primitives.items()) {
        if (auto part = plan_part(primitive, pose)) parts.push_back(std::move(*part));
      }
    }
    animation::Rig* rig = builder_.rig.get();
    const auto skin_index = rig != nullptr && !skin.empty() ? std::optional(rig->skins.size()) : std::nullopt;
    if (skin_index) rig->skins.push_back(skin);
    for (const Mat4& offset : tree.instances(node)) {
      for (auto [part, flexible] : parts) {
        part.transform = is_skinned ? offset : placed.transform * offset;  // Its joints alone place a skinned mesh.
        part.name = node["name"].text(mesh["name"].text());
        builder_.add_part(std::move(part));
        if (rig != nullptr) rig->parts.push_back({tree.rank(placed.index), offset, flexible, skin_index});
      }
    }
  }

  /// The part's mesh is filled in later, together with all the others.
  std::optional<PlannedPart> plan_part(const Json& primitive, const std::shared_ptr<const StoredPose>& pose) {
    const Topology topology = topology_of(primitive);
    if (topology > Topology::points && topology < Topology::triangles) {
      builder_.drop("lines");
      return std::nullopt;
    }
    const Json positions = primitive["attributes"]["POSITION"];
    if (!positions) return std::nullopt;
    const Json corners = accessor_at(document_, primitive["indices"] ? primitive["indices"] : positions)["count"];
    triangles_ += corners.count() / (topology == Topology::triangles ? 3 : 1);
    check_triangle_count(triangles_);

    MeshJob& job = jobs_.emplace_back(MeshJob{.primitive = primitive, .pose = pose});
    if (builder_.rig && (!pose->joints.empty() || primitive["targets"].size() > 0)) {
      job.flexible = std::make_shared<animation::Rig::Flexible>();
    }
    const Lighting lighting =
        topology == Topology::points && !primitive["attributes"]["NORMAL"] ? Lighting::none : Lighting::own;
    Model::Part part{.mesh = job.mesh, .material = materials_.name(primitive["material"], lighting)};
    materials_.add_needs(primitive["material"], job.needs);
    const Json variants = root_.extension(variants_extension)["variants"];
    for (const Json& choice : primitive.extension(variants_extension)["mappings"].items()) {
      materials_.add_needs(choice["material"], job.needs);
      for (const Json& variant : choice["variants"].items()) {
        part.variant_materials[builder_.model.variants[variant.index_in(variants)]] =
            materials_.name(choice["material"], lighting);
      }
    }
    return PlannedPart{std::move(part), job.flexible};
  }

  Document& document_;
  const Json& root_;
  ModelBuilder& builder_;
  Materials materials_;
  UniqueNames variant_names_;
  std::map<std::size_t, std::vector<PlannedPart>> shared_;       ///< By the index of the mesh.
  std::map<std::size_t, ModelBuilder::SceneContents> contents_;  ///< By the node at the top of a branch.
  Carriers carriers_;
  std::vector<MeshJob> jobs_;
  std::size_t triangles_ = 0;
};

/// False, with nothing read, if the file is older than glTF 2.
bool read_version_2(ModelBuilder& builder) {
  std::string bytes = platform::read_bytes(builder.file());
  if (bytes.starts_with("glTF") && value_at<std::uint32_t>(bytes, 4) == 1) {
    throw Error("the file is binary glTF 1, which is too old to be read", {}, 0, "export it again as glTF 2");
  }
  Document document(std::move(bytes), builder);
  const Json& root = document.root();
  if (!root["asset"] || root["asset"]["version"].is_number()) return false;  // Only early exporters wrote it so.
  const std::string_view version = root["asset"]["minVersion"].text(root["asset"]["version"].text("1"));
  if (version.starts_with('1') || version.starts_with('0')) return false;
  if (!version.starts_with('2')) throw Error(fmt::format("the model is glTF {}, which is too new", in_quotes(version)));
  Reader(document, builder).read();
  return true;
}

}  // namespace

void read_file(ModelBuilder& builder) {
  // Assimp, which takes the files of no known format, reads glTF 1.
  if (!read_version_2(builder)) format_to_read({}).read_model(builder);
}

}  // namespace raydial::io::gltf
