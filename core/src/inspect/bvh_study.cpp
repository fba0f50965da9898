#include "inspect/bvh_study.hpp"

#include <algorithm>

#include "integrators/prepared_scene.hpp"
#include "render/engine.hpp"
#include "shapes/convert.hpp"

namespace raydial::inspect {
namespace {

/// A box of the joined tree, and what it holds.
struct TreeBox {
  Box box;
  Link link;
  std::int32_t mesh = no_primitive;  ///< The primitive in whose own space the box and the link are, if any.
  int level = 0;
};

/// The way to what a box holds: a node's children, or else so many shapes.
struct TreeFork {
  const BvhNode* node = nullptr;
  std::int32_t mesh = no_primitive;
  int shapes = 0;

  [[nodiscard]] int children() const { return node != nullptr ? node->children() : 0; }
  [[nodiscard]] TreeBox child(int index, const TreeBox& parent) const {
    return {node->box(index), node->links[index], mesh, parent.level + 1};
  }
};

class JoinedTree {
 public:
  explicit JoinedTree(const Traceable& scene) : geometry_(*scene.prepared->geometry), flat_(geometry_.flat) {}

  [[nodiscard]] std::optional<TreeBox> root() const {
    if (flat_.bvh.nodes.empty()) return std::nullopt;
    const BvhNode& top = flat_.bvh.nodes.front();
    return TreeBox{top.box(), top.children() == 1 ? top.links[0] : Link::to_node(0)};  // Not the same box twice.
  }

  [[nodiscard]] TreeFork open(const TreeBox& box) const {
    const Bvh& bvh = box.mesh == no_primitive ? flat_.bvh : *flat_.primitives[box.mesh].mesh->bvh;
    if (!box.link.is_leaf()) return {&bvh.nodes[box.link.first()], box.mesh};
    if (box.mesh != no_primitive) return {.shapes = box.link.items()};
    const std::int32_t primitive = bvh.items[box.link.first()];
    const FlatMesh* mesh = flat_.primitives[primitive].mesh;
    return mesh != nullptr ? TreeFork{&mesh->bvh->nodes.front(), primitive} : TreeFork{.shapes = 1};
  }

  [[nodiscard]] Vec3 to_world(std::int32_t mesh, const Vec3& point) const {
    if (mesh == no_primitive) return geometry_.origin + point;
    const Primitive& primitive = flat_.primitives[mesh];
    const auto& [x, y, z] = primitive.mesh->columns;
    return geometry_.origin + to_vec3(primitive.center) + Mat3(to_vec3(x), to_vec3(y), to_vec3(z)) * point;
  }

  [[nodiscard]] BvhBox describe(const TreeBox& box) const {
    const Bounds own{to_vec3(box.box.low), to_vec3(box.box.high)};
    BvhBox described{.level = box.level, .shapes = open(box).shapes};
    for (int i = 0; i < 8; ++i) described.corners.at(i) = to_world(box.mesh, own.corner(i));
    return described;
  }

  /// Calls `enter(box, distance, fork)` for each box that the ray enters within `reach`, parents first.
  BvhCost walk(const Ray& ray, double reach, const auto& enter) const {
    BvhCost cost{.shape_tests = static_cast<int>(flat_.planes.size())};
    if (const auto top = root()) {
      const Vec3 origin = ray.origin - geometry_.origin;
      visit(*top, {origin, ray.direction, 1.0 / ray.direction, reach}, cost, enter);
    }
    return cost;
  }

 private:
  /// In a mesh's space the direction keeps its scale, so that distances stay the world's.
  struct Probe {
    Vec3 origin, direction, inverse;
    double reach;
  };

  static std::optional<double> entry(const Box& box, const Probe& probe) {
    double first = 0;
    double last = probe.reach;
    for (int axis = 0; axis < 3; ++axis) {
      const double low = (box.low[axis] - probe.origin[axis]) * probe.inverse[axis];
      const double high = (box.high[axis] - probe.origin[axis]) * probe.inverse[axis];
      first = std::max(first, std::min(low, high));
      last = std::min(last, std::max(low, high));
    }
    return first <= last ? std::optional(first) : std::nullopt;
  }

  [[nodiscard]] Probe in_mesh(std::int32_t mesh, const Probe& probe) const {
    const Primitive& primitive = flat_.primitives[mesh];
    const Mat3 rows(to_vec3(primitive.rows[0]), to_vec3(primitive.rows[1]), to_vec3(primitive.rows[2]));
    const Vec3 direction = probe.direction * rows;
    return {(probe.origin - to_vec3(primitive.center)) * rows, direction, 1.0 / direction, probe.reach};
  }

  void visit(const TreeBox& box, const Probe& probe, BvhCost& cost, const auto& enter) const {
    ++cost.box_tests;
    const auto distance = entry(box.box, probe);
    if (!distance) return;
    const TreeFork fork = open(box);
    cost.shape_tests += fork.shapes;
    enter(box, *distance, fork);
    if (fork.node == nullptr) return;
    const Probe inside = fork.mesh == box.mesh ? probe : in_mesh(fork.mesh, probe);
    for (int i = 0; i < fork.children(); ++i) visit(fork.child(i, box), inside, cost, enter);
  }

  const Geometry& geometry_;
  const FlatGeometry& flat_;
};

class BoxCounter {
 public:
  explicit BoxCounter(const Traceable& scene) : tree_(scene), flat_(scene.prepared->geometry->flat) {}

  BvhCensus count() {
    BvhCensus census{.shapes = flat_.planes.size()};
    if (const auto root = tree_.root()) add(*root, census);
    return census;
  }

 private:
  static void add_boxes(BvhCensus& census, std::size_t level, std::size_t count) {
    if (census.boxes.size() <= level) census.boxes.resize(level + 1);
    census.boxes[level] += count;
  }

  void add(const TreeBox& box, BvhCensus& census) {
    add_boxes(census, box.level, 1);
    const TreeFork fork = tree_.open(box);
    if (box.mesh == no_primitive && fork.mesh == no_primitive) census.shapes += fork.shapes;
    if (box.mesh != no_primitive || fork.mesh == no_primitive) {
      for (int i = 0; i < fork.children(); ++i) add(fork.child(i, box), census);
      return;
    }
    // A mesh is counted once, however often it is used.
    const auto [own, is_new] = meshes_.try_emplace(fork.node);
    for (int i = 0; is_new && i < fork.children(); ++i) add(fork.child(i, {}), own->second);
    for (std::size_t i = 1; i < own->second.boxes.size(); ++i) add_boxes(census, box.level + i, own->second.boxes[i]);
    const Mesh& mesh = *flat_.primitives[fork.mesh].mesh->source;
    census.shapes += mesh.faces.empty() ? mesh.points.size() : mesh.faces.size();
  }

  JoinedTree tree_;
  const FlatGeometry& flat_;
  std::map<const BvhNode*, BvhCensus> meshes_;
};

constexpr double reach_slack = 1 + 1e-5;  // A flat box is entered at the very hit, give or take a rounding.

/// How far each ray comes, by the kernels.
std::vector<double> reaches_of(Inspector& inspector, const Traceable& scene, std::span<const Ray> rays) {
  const Geometry& geometry = *scene.prepared->geometry;
  std::vector<LooseRay> loose;
  for (const Ray& ray : rays) loose.push_back({to_float3(ray.origin - geometry.origin), to_float3(ray.direction)});
  std::vector<Intersection> found(rays.size());
  const int waves = (static_cast<int>(rays.size()) + tile_pixels - 1) / tile_pixels;
  inspector.engine().for_each(waves, {}, [&](Tracer& tracer, int wave) {
    const std::size_t first = static_cast<std::size_t>(wave) * tile_pixels;
    const std::size_t count = std::min<std::size_t>(tile_pixels, rays.size() - first);
    tracer.intersect(geometry.flat, Query::nearest, Coherence::scattered, std::span(loose).subspan(first, count),
                     std::span(found).subspan(first, count));
  });
  std::vector<double> reaches;
  for (const Intersection& hit : found) reaches.push_back(hit.hit ? hit.distance * reach_slack : infinity);
  return reaches;
}

}  // namespace

BvhCensus bvh_census(const Traceable& scene) { return BoxCounter(scene).count(); }

std::vector<BvhBox> bvh_level(const Traceable& scene, int level, std::size_t most, const Vec3& place) {
  const JoinedTree tree(scene);
  const auto distance = [&](const TreeBox& box) {
    return glm::distance(place, tree.to_world(box.mesh, to_vec3(box.box.center())));
  };
  std::vector<TreeBox> boxes;
  if (const auto root = tree.root()) boxes = {*root};
  for (int reached = 1; reached <= level; ++reached) {
    std::vector<TreeBox> children;
    for (const TreeBox& box : boxes) {
      const TreeFork fork = tree.open(box);
      for (int i = 0; i < fork.children(); ++i) children.push_back(fork.child(i, box));
    }
    if (reached < level) std::erase_if(children, [&](const TreeBox& box) { return tree.open(box).shapes > 0; });
    // Most branches end above a deep level, so many more are followed than are wanted.
    const std::size_t kept = reached < level ? 16 * most : most;
    if (children.size() > kept) {
      std::ranges::nth_element(children, children.begin() + static_cast<std::ptrdiff_t>(kept), {}, distance);
      children.resize(kept);
    }
    boxes = std::move(children);
  }
  std::vector<BvhBox> described;
  for (const TreeBox& box : boxes) described.push_back(tree.describe(box));
  return described;
}

BvhWalk walk_bvh(Inspector& inspector, const Traceable& scene, const Ray& ray) {
  const JoinedTree tree(scene);
  const double reach = reaches_of(inspector, scene, {&ray, 1}).front();
  BvhWalk walk;
  if (std::isfinite(reach)) walk.hit = reach / reach_slack;
  std::vector<double> path;  // Where the ray enters the last box of each level.
  walk.cost = tree.walk(ray, reach, [&](const TreeBox& box, double distance, const TreeFork& fork) {
    // The boxes of a turned mesh may reach out of the one that holds the mesh.
    path.resize(box.level);
    path.push_back(path.empty() ? distance : std::max(distance, path.back()));
    walk.steps.push_back({tree.describe(box), path.back(), {fork.children(), fork.shapes}});
  });
  std::ranges::stable_sort(walk.steps, {}, &BvhWalk::Step::distance);
  BvhCost sum{1, static_cast<int>(scene.prepared->geometry->flat.planes.size())};
  for (BvhWalk::Step& step : walk.steps) {
    step.cost = sum = {sum.box_tests + step.cost.box_tests, sum.shape_tests + step.cost.shape_tests};
  }
  return walk;
}

Raster<int> bvh_cost_map(Inspector& inspector, const Traceable& scene, const CameraView& view, Size coarse,
                         const std::function<void(double)>& progress) {
  const JoinedTree tree(scene);
  const Projector projector(view.camera, scene.scene().world, view.size);
  const Vec2 stride = Vec2(view.size.width, view.size.height) / Vec2(coarse.width, coarse.height);
  Raster<int> costs(coarse);
  std::vector<Ray> rays(coarse.width);
  for (int y = 0; y < coarse.height; ++y) {
    if (progress) progress(static_cast<double>(y) / coarse.height);
    for (int x = 0; x < coarse.width; ++x) rays[x] = projector.ray((Vec2(x, y) + 0.5) * stride);
    const std::vector<double> reaches = reaches_of(inspector, scene, rays);
    for (int x = 0; x < coarse.width; ++x) {
      costs.at(x, y) = tree.walk(rays[x], reaches[x], [](const auto&... /*box*/) {}).tests();
    }
  }
  return costs;
}

}  // namespace raydial::inspect
