// Takes a ray, or a whole wave of rays down a `Bvh`.
#pragma once

#include <bit>

#include "accel/boxes-inl.h"
#include "accel/cones-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// A child of a node.
struct Branch {
  const BvhNode* parent;
  int child;
  float distance;  ///< At which the walker enters its box.

  [[nodiscard]] HWY_INLINE Link link() const { return parent->links[child]; }
  [[nodiscard]] HWY_INLINE Boxes box() const { return parent->box(child); }
};

enum class Step { descend, skip, stop };

/// Goes down from a node, nearest box first, into the children for which `inside(boxes, row)` gives an interval.
/// `visit(branch, state)` is called for each of those, leaves and nodes alike, and may narrow the state that it hands
/// on.
template <Query query, class Tree, class State, class Inside, class Visit>
HWY_INLINE void walk(const Tree& bvh, int root, State state, const Inside& inside, const Visit& visit) {
  constexpr bool is_mesh = std::is_same_v<Tree, MeshBvh>;
  // Any hit will do for a shadow, but a mesh's near side has the faces that rays enter by.
  constexpr bool sorts = query == Query::nearest || is_mesh;
  struct Waiting {
    Branch branch;
    [[no_unique_address]] State state;
  };
  std::array<Waiting, (Bvh::max_depth + 1) * BvhNode::width> stack;
  Waiting* end = stack.data();
  const BvhNode* const nodes = bvh.nodes.data();
  for (const BvhNode* node = nodes + root;;) {
    std::array<float, std::max(lanes, BvhNode::width)> distances;
    std::uint64_t hits = 0;
    for (int i = 0; i < BvhNode::width; i += lanes) {
      Interval interval = inside(children_of(*node, i), Row{node - nodes, i});
      store(interval.enter, &distances[i]);
      hits |= bits_of(interval.exists) << i;
    }
    Waiting* const siblings = end;
    for_each_bit(hits & ((1U << node->children()) - 1), [&](int child) {
      Waiting* place = end++;
      for (; sorts && place > siblings && place[-1].branch.distance <= distances[child]; --place) {
        *place = place[-1];
      }
      *place = {{node, child, distances[child]}, state};
      const Link link = node->links[child];
      prefetch_child<query>(bvh, link);
      if constexpr (is_mesh) {
        if (!link.is_leaf()) prefetch<sizeof(bvh.slabs[0])>(&bvh.slabs[link.first()]);
      }
    });
    for (node = nullptr; node == nullptr;) {
      if (end == stack.data()) return;
      const Branch branch = (--end)->branch;
      state = end->state;
      const Step step = visit(branch, state);
      if (step == Step::stop) return;
      if (step == Step::descend && !branch.link().is_leaf()) node = nodes + branch.link().first();
    }
  }
}

struct NoState {};

/// Walks a BVH once for all the rays of a wave, which share its branching and its trips to memory. A box is tried
/// against the beam of the wave, then those of its packets, and only then the rays. Where few rays are left, each goes
/// on alone.
template <Query query>
class WaveWalker {
 public:
  /// `packets` are those with a ray in use. Scattered rays have beams too wide to be worth trying.
  HWY_INLINE WaveWalker(const Packets<Ray>& rays, PacketSet packets, Coherence coherence, Faces faces = Faces::all)
      : rays_(rays), packets_(packets), coherent_(coherence == Coherence::coherent), faces_(faces) {
    packets.for_each([&](int i) HWY_ATTR { inverses_[i] = safe_inverse(rays[i].direction); });
    if (coherent_) measure_beams();
  }

  /// Calls `visit(leaf, packets, lanes)` for each leaf that some rays may reach, which is to shorten those that hit.
  /// `lanes` tells which rays of those packets do.
  template <class Tree, class Visit>
  HWY_INLINE void walk_down(const Tree& bvh, const Visit& visit) {
    if (bvh.nodes.empty()) return;
    const auto inside = [&](const Boxes& boxes, Row row) HWY_ATTR {
      return coherent_ ? without_exits(bvh, row, wave_beam_.inside(boxes)) : Interval{mask_of(true), 0.0F, 0.0F};
    };
    walk<query>(bvh, 0, packets_, inside, [&](const Branch& branch, PacketSet& packets) HWY_ATTR HWY_FLATTEN {
      if (query == Query::any) packets = packets.without(finished_);
      Boxes box = branch.box();
      if (coherent_) packets = with_beams_in(box, packets);
      if (branch.link().is_leaf()) {
        if constexpr (std::is_same_v<Tree, MeshBvh>) {
          packets = with_rays_in(box, packets, bvh.slabs[branch.parent - bvh.nodes.data()][branch.child]);
        } else {
          // Most primitives are as quick to try as their boxes.
          packets.for_each([&](int i) HWY_ATTR { lanes_inside_[i] = all_lanes; });
        }
        if (packets.empty()) return Step::skip;
        visit(branch, packets, lanes_inside_);
        if (query == Query::any) packets.for_each([&](int i) HWY_ATTR { finished_.add(i, none(rays_[i].far > 0.0F)); });
        return Step::skip;
      }
      int rays = 0;
      packets = with_rays_in(box, packets, rays);
      if (rays > few_rays(packets)) return Step::descend;
      packets.for_each([&](int i) HWY_ATTR { walk_alone(bvh, branch.link().first(), i, visit); });
      return Step::skip;
    });
  }

 private:
  /// So few that they are quicker alone. Incoherent rays soon part, so they must also fill their packets well.
  [[nodiscard]] HWY_INLINE int few_rays(PacketSet packets) const {
    return 6 + (coherent_ ? 0 : packets.size() * lanes * 3 / 8);
  }

  HWY_NOINLINE void measure_beams() {
    Boxes nowhere{Box()};
    Extent starts;
    Extent velocities;
    Float longest = 0.0F;
    for (int first = 0; first < max_packets; first += lanes) {
      if (packets_.bits_from(first) == 0) continue;
      std::array<Boxes, lanes> start, velocity;
      std::array<Float, lanes> length;
      for (int i = 0; i < lanes; ++i) {
        start[i] = velocity[i] = nowhere;
        length[i] = 0.0F;
      }
      for_each_bit(packets_.bits_from(first), [&](int i) HWY_ATTR {
        const Ray& ray = rays_[first + i];
        Mask used = in_use(ray);
        start[i] = {select(used, ray.origin, nowhere.low), select(used, ray.origin, nowhere.high)};
        velocity[i] = {select(used, ray.direction, nowhere.low), select(used, ray.direction, nowhere.high)};
        length[i] = ray.far;
      });
      Boxes from = bounds_of_each(start.data());
      Boxes heading = bounds_of_each(velocity.data());
      Float reach = fold_each<true>([&](int i) HWY_ATTR { return length[i]; });
      beams_[first / lanes] = {from, heading, reach};
      starts.low = min(starts.low, from.low);
      starts.high = max(starts.high, from.high);
      velocities.low = min(velocities.low, heading.low);
      velocities.high = max(velocities.high, heading.high);
      longest = max(longest, reach);
    }
    wave_beam_ = Beams(Beam{starts.box(), velocities.box(), highest(longest)});
    if (query == Query::any) heading_ = DirectionBounds(velocities.box());
  }

  /// Leaves out the children of a mesh whose faces the rays could only leave it through.
  template <class Tree>
  [[nodiscard]] HWY_INLINE Interval without_exits(const Tree& bvh, Row row, Interval part) const {
    if constexpr (query == Query::any && std::is_same_v<Tree, MeshBvh>) {
      if (faces_ == Faces::all) return part;
      part.exists = part.exists & heading_.may_enter(bvh, row);
    }
    return part;
  }

  HWY_INLINE PacketSet with_beams_in(const Boxes& box, PacketSet packets) const {
    PacketSet passed = PacketSet::none();
    for (int first = 0; first < max_packets; first += lanes) {
      if (const std::uint64_t bits = packets.bits_from(first)) {
        passed.add(first, bits & bits_of(beams_[first / lanes].inside(box).exists));
      }
    }
    return passed;
  }

  /// `passes(ray, its part in the box)` has the last word.
  template <class Passes>
  HWY_INLINE PacketSet with_rays_that(const Boxes& box, PacketSet packets, const Passes& passes) {
    PacketSet passed = PacketSet::none();
    const Ray* const rays = rays_.data();
    packets.for_each([&](int i) HWY_ATTR {
      const Ray& ray = rays[i];
      const std::uint64_t bits = passes(ray, ray_inside(box, ray.origin, inverses_[i], ray.near, ray.far));
      lanes_inside_[i] = static_cast<std::uint16_t>(bits);
      passed.add(i, bits != 0);
    });
    return passed;
  }

  HWY_INLINE PacketSet with_rays_in(const Boxes& box, PacketSet packets, int& rays) {
    return with_rays_that(box, packets, [&](const Ray& /*ray*/, const Interval& part) HWY_ATTR {
      rays += static_cast<int>(hwy::PopCount(bits_of(part.exists)));
      return bits_of(part.exists);
    });
  }

  HWY_INLINE PacketSet with_rays_in(const Boxes& box, PacketSet packets, Slab slab) {
    return with_rays_that(box, packets, [&](const Ray& ray, const Interval& part) HWY_ATTR {
      return bits_of(meets_slab(slab, ray, part));
    });
  }

  template <class Tree, class Visit>
  HWY_NOINLINE void walk_alone(const Tree& bvh, int root, int packet, const Visit& visit) {
    const Ray& ray = rays_[packet];
    for_each_bit(lanes_inside_[packet], [&](int lane) HWY_ATTR HWY_FLATTEN {
      Vector origin = lane_of(ray.origin, lane);
      Vector inverse = lane_of(inverses_[packet], lane);
      Float near = lane_of(ray.near, lane);
      float far = lane_of(ray.far, lane);
      walk<query>(
          bvh, root, NoState(),
          [&](const Boxes& boxes, Row row)
              HWY_ATTR { return without_exits(bvh, row, ray_inside(boxes, origin, inverse, near, far)); },
          [&](const Branch& branch, NoState /*state*/) HWY_ATTR {
            if (query == Query::nearest && branch.distance > far) return Step::skip;
            if (!branch.link().is_leaf()) return Step::descend;
            lanes_inside_[packet] = static_cast<std::uint16_t>(1U << lane);
            visit(branch, PacketSet::of(packet), lanes_inside_);
            far = lane_of(ray.far, lane);
            return far < 0 ? Step::stop : Step::skip;
          });
    });
  }

  const Packets<Ray>& rays_;
  PacketSet packets_;
  PacketSet finished_ = PacketSet::none();
  bool coherent_;
  Faces faces_;
  DirectionBounds heading_;
  Packets<Vector> inverses_;
  LaneBits lanes_inside_;  ///< Of the box that was tried last.
  std::array<Beams, max_packets / lanes> beams_;
  Beams wave_beam_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
