#include "accel/solid_nodes.hpp"

namespace raydial::inline accel {

std::deque<SolidNode> build_solid_nodes(const Scene& scene, std::span<const placement::Placement> placements,
                                        const Vec3& origin, const Bounds& subject) {
  const std::vector<placement::SolidTerm> terms = placement::solid_terms(scene, placements);
  std::deque<SolidNode> nodes(terms.size());
  const auto node_at = [&](int term) { return term >= 0 ? &nodes[term] : nullptr; };
  for (int i = static_cast<int>(terms.size()) - 1; i >= 0; --i) {
    const placement::SolidTerm& term = terms[i];
    SolidNode& node = nodes[i] = {.shape = term.shape,
                                  .box = term.bounds.empty() ? Box() : padded_box(term.bounds.measured_from(origin)),
                                  .parent = node_at(term.parent),
                                  .first = node_at(term.first),
                                  .second = node_at(term.second),
                                  .object = term.object};
    if (node.parent != nullptr) node.subtractions = node.parent->subtractions + (node.is_subtracted() ? 1 : 0);
    if (term.object < 0) continue;
    const Object& object = scene.objects[term.object];
    Mat4 matrix = placements[term.object].to_world * Mat4(shape_matrix(object, scene.world.up));
    matrix[3] -= glm::dvec4(origin, 0);
    const auto whole = place_shape({object, matrix, subject.measured_from(origin)});
    node.whole = whole.value_or(Primitive());
    if (!whole) node.box = {};
  }
  return nodes;
}

}  // namespace raydial::inline accel
