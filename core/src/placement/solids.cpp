#include "placement/solids.hpp"

#include <fmt/format.h>

#include <raydial/error.hpp>

#include "base/text.hpp"
#include "mesh/mesh_tools.hpp"
#include "scene/names.hpp"
#include "scene/schema/property.hpp"

namespace raydial::placement {
namespace {

class TermBuilder {
 public:
  TermBuilder(const Scene& scene, std::span<const Placement> placements) : scene_(scene), placements_(placements) {
    for (int i = 0; i < std::ssize(placements); ++i) {
      if (placements[i].solid >= 0 && placements[i].solid != i) children_[placements[i].parent].push_back(i);
    }
  }

  /// Returns the object's term, or nothing if none of it is visible.
  std::optional<int> add_object(int index) {
    if (!placements_[index].visible) return std::nullopt;
    const Shape shape = scene_.objects[index].shape;
    std::vector<int> operands;
    if (!is_group(shape)) operands.push_back(add_shape(index));
    for (const int child : children_[index]) {
      if (const auto term = add_object(child)) operands.push_back(*term);
      if (operands.empty() && shape == Shape::difference) break;
    }
    if (operands.empty()) return std::nullopt;
    if (shape == Shape::difference && operands.size() > 1) {
      return add_pair(shape, operands.front(), add_many(Shape::union_, std::span(operands).subspan(1)));
    }
    return add_many(shape == Shape::intersection ? shape : Shape::union_, operands);
  }

  std::vector<SolidTerm> terms;

 private:
  int add_shape(int index) {
    const Object& object = scene_.objects[index];
    if (!unit_volume(object)) refuse(index);
    terms.push_back({.shape = object.shape, .object = index, .bounds = placements_[index].bounds});
    return static_cast<int>(terms.size()) - 1;
  }

  int add_pair(Shape shape, int first, int second) {
    Bounds bounds = terms[first].bounds;
    if (shape == Shape::union_) bounds.add(terms[second].bounds);
    if (shape == Shape::intersection) bounds = bounds.within(terms[second].bounds);
    terms[first].parent = terms[second].parent = static_cast<int>(terms.size());
    terms.push_back({.shape = shape, .first = first, .second = second, .bounds = bounds});
    return terms[first].parent;
  }

  /// Their order does not matter, so neighbours are paired. A point in a plate with many holes then asks only a few.
  int add_many(Shape shape, std::span<int> operands) {
    if (operands.size() == 1) return operands.front();
    const auto place = [&](int term) { return terms[term].bounds.empty() ? Vec3(0) : terms[term].bounds.center(); };
    Bounds places;
    for (const int term : operands) places.add(place(term));
    const int axis = mesh::longest_axis(places.high - places.low);
    std::ranges::stable_sort(operands, {}, [&](int term) { return place(term)[axis]; });
    const int first = add_many(shape, operands.first(operands.size() / 2));
    return add_pair(shape, first, add_many(shape, operands.subspan(operands.size() / 2)));
  }

  [[noreturn]] void refuse(int index) const {
    const Object& object = scene_.objects[index];
    const int solid = placements_[index].solid;
    const std::vector<std::string> names = object_names(scene_);
    const bool lacks_caps = schema::find_property<Object>("caps")->applies(object);
    throw Error(
        fmt::format("the {} {} cannot be an operand of the {} {}", schema::word_for(object.shape),
                    in_quotes(names[index]), schema::word_for(scene_.objects[solid].shape), in_quotes(names[solid])),
        {}, object.line.number,
        lacks_caps ? "without its caps it has no inside"
                   : "only solid shapes, such as spheres and boxes, and groups of them can be combined");
  }

  const Scene& scene_;
  std::span<const Placement> placements_;
  std::map<int, std::vector<int>> children_;
};

}  // namespace

std::vector<SolidTerm> solid_terms(const Scene& scene, std::span<const Placement> placements) {
  TermBuilder builder(scene, placements);
  for (int i = 0; i < std::ssize(placements); ++i) {
    if (placements[i].solid == i) builder.add_object(i);
  }
  return std::move(builder.terms);
}

}  // namespace raydial::placement
