// Takes scattered rays down a mesh's BVH. Each goes its own way, but many take turns, one step each. No step waits for
// the last one's memory, and the outcome of a step picks a list and not a branch, which the CPU could not predict.
#pragma once

#include <utility>

#include "accel/leaf-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

template <Query query>
class RayStream {
 public:
  /// The rays are in the mesh's own space. Their `primitive` becomes the face that they hit.
  HWY_INLINE RayStream(const MeshBvh& bvh, Sides sides, Packets<Ray>& rays) : bvh_(bvh), sides_(sides), rays_(rays) {}

  HWY_INLINE void add(int packet, std::uint64_t which) {
    const Ray& ray = rays_[packet];
    Vector inverse = safe_inverse(ray.direction);
    RayView view(ray);
    const auto put = [&](Column& column, Float value) HWY_ATTR { store(value, &column[packet * lanes]); };
    const auto put_vector = [&](std::array<Column, 3>& columns, const Vector& value) HWY_ATTR {
      put(columns[0], value.x);
      put(columns[1], value.y);
      put(columns[2], value.z);
    };
    put_vector(inverse_, inverse);
    put_vector(shift_, -(ray.origin * inverse));
    put_vector(origin_, view.origin);
    put_vector(shear_, view.shear);
    put(near_, ray.near);
    put(far_, ray.far);
    const auto backwards = [](Float x) HWY_ATTR { return bits_of(x) >> 31; };
    store(backwards(inverse.x) | (backwards(inverse.y) << 1) | (backwards(inverse.z) << 2), &octant_[packet * lanes]);
    store(view.axis, &axis_[packet * lanes]);
    store(ray.primitive, &face_[packet * lanes]);
    waiting_count_ += store_kept(count_from(packet * lanes), which, &waiting_[waiting_count_]);
  }

  /// `packets` are those that were added.
  HWY_NOINLINE void trace(PacketSet packets) {
    const int groups = (waiting_count_ + in_flight - 1) / in_flight;
    for (int group = 0; group < groups; ++group) {
      trace_group(waiting_count_ * group / groups, waiting_count_ * (group + 1) / groups);
    }
    packets.for_each([&](int i) HWY_ATTR {
      rays_[i].far = load(&far_[i * lanes]);
      rays_[i].primitive = load(&face_[i * lanes]);
    });
  }

 private:
  using Column = std::array<float, tile_pixels>;
  using IntColumn = std::array<std::int32_t, tile_pixels>;

  static constexpr int in_flight = 64;  // Their stacks' tops fit the first cache.
  static constexpr int width = BvhNode::width;
  static constexpr int stack_size = (Bvh::max_depth + 2) * width;

  /// One ray's turn. It is one number, since a struct that is written in parts stalls when it is read as a whole.
  class Turn {
   public:
    Turn() = default;
    HWY_INLINE Turn(std::uint32_t ray_and_top, Link link)
        : bits_(ray_and_top | std::uint64_t{std::bit_cast<std::uint32_t>(link)} << 32) {}

    static HWY_INLINE std::uint32_t pack(int ray, int top) { return static_cast<std::uint32_t>(ray | top << 16); }
    [[nodiscard]] HWY_INLINE int ray() const { return static_cast<std::uint16_t>(bits_); }
    /// Where the next child goes on its stack, at whose bottom lies the root.
    [[nodiscard]] HWY_INLINE int top() const { return static_cast<std::uint16_t>(bits_ >> 16); }
    [[nodiscard]] HWY_INLINE Link link() const { return std::bit_cast<Link>(static_cast<std::uint32_t>(bits_ >> 32)); }

   private:
    std::uint64_t bits_;
  };

  HWY_INLINE void trace_group(int first, int end) {
    std::array<Turn, in_flight + 1> at_nodes, at_leaves;
    std::array<std::uint32_t, in_flight> done;
    int nodes = end - first;
    int leaves = 0;
    for (int i = 0; i < nodes; ++i) {
      links_[i * stack_size] = Link::to_node(0);
      at_nodes[i] = {Turn::pack(waiting_[first + i], i * stack_size + 1), Link::to_node(0)};
    }
    const BvhNode* const all_nodes = bvh_.nodes.data();
    const float* const corners = bvh_.corners.data();
    const std::ptrdiff_t floats_per_face = 3 * bvh_.corners_per_face();
    while (nodes + leaves > 0) {
      for (int i = 0; i < nodes; ++i) {
        const Turn turn = at_nodes[i];
        done[i] = Turn::pack(turn.ray(), visit_node(all_nodes[turn.link().first()], turn.ray(), turn.top()) - 1);
      }
      for (int i = 0; i < leaves; ++i) done[nodes + i] = Turn::pack(at_leaves[i].ray(), visit_leaf(at_leaves[i]) - 1);
      const int count = std::exchange(nodes, 0) + std::exchange(leaves, 0);
      for (int i = 0; i < count; ++i) {
        const Link link = links_[done[i] >> 16];
        at_nodes[nodes] = at_leaves[leaves] = {done[i], link};
        const int is_leaf = static_cast<int>(link.is_leaf());
        leaves += is_leaf;
        nodes += 1 - is_leaf - static_cast<int>(link.is_root());
      }
      for (int i = 0; i < nodes; ++i) prefetch<sizeof(BvhNode)>(all_nodes + at_nodes[i].link().first());
      for (int i = 0; i < leaves; ++i) prefetch<leaf_bytes>(corners + floats_per_face * at_leaves[i].link().first());
    }
  }

  /// Pushes the children that the ray enters, the nearest last, and returns the new top.
  HWY_INLINE int visit_node(const BvhNode& node, int ray, int top) {
    const hn::CappedTag<float, width> tag;
    constexpr int count = static_cast<int>(hn::MaxLanes(tag));
    const hn::RebindToSigned<decltype(tag)> whole;
    const int octant = octant_[ray];
    const BvhNode::Order order = node.orders[octant];
    std::array<float, width> entries;
    for (int i = 0; i < width; i += count) {
      // As in `ray_inside`, floats are ordered by their bits. A box that is missed is entered at infinity.
      auto enter = hn::BitCast(whole, hn::Set(tag, near_[ray]));
      auto leave = hn::BitCast(whole, hn::Set(tag, far_[ray]));
      HWY_UNROLL(3)
      for (int axis = 0; axis < 3; ++axis) {
        const auto crossing = [&](std::ptrdiff_t side) HWY_ATTR {
          const auto* planes = reinterpret_cast<const float*>(&node) + side + axis * width + i;
          return hn::BitCast(whole, hn::MulAdd(hn::Load(tag, planes), hn::Set(tag, inverse_[axis][ray]),
                                               hn::Set(tag, shift_[axis][ray])));
        };
        const std::ptrdiff_t near_side = near_sides[octant][axis];
        enter = hn::Max(enter, crossing(near_side));
        leave = hn::Min(leave, crossing(high_side - near_side));
      }
      auto entry = hn::IfThenElse(hn::RebindMask(tag, hn::Gt(hn::Sub(enter, hn::Set(whole, rounding_steps)), leave)),
                                  hn::Set(tag, infinity), hn::BitCast(tag, enter));
      if constexpr (count == width) return push_all(tag, node, order, entry, top);
      hn::StoreU(entry, tag, &entries[i]);
    }
    for (int place = 0; place < width; ++place) {
      const unsigned child = order.children >> (3 * place) & 7;
      links_[top] = node.links[child];
      entries_[top] = entries[child];
      top += static_cast<int>(entries[child] < infinity);
    }
    return top;
  }

  template <class Tag>
  HWY_INLINE int push_all(Tag tag, const BvhNode& node, BvhNode::Order order, hn::Vec<Tag> entry, int top) {
    auto links = hn::Load(tag, reinterpret_cast<const float*>(node.links.data()));
    if constexpr (query == Query::nearest) {
      const hn::RebindToUnsigned<Tag> bits;
      alignas(32) static constexpr std::array<std::uint32_t, width> shifts{0, 3, 6, 9, 12, 15, 18, 21};
      auto children = hn::Shr(hn::Set(bits, std::bit_cast<std::uint32_t>(order)), hn::Load(bits, shifts.data()));
      auto sorted = hn::IndicesFromVec(tag, hn::And(children, hn::Set(bits, 7)));
      entry = hn::TableLookupLanes(entry, sorted);
      links = hn::TableLookupLanes(links, sorted);
    }
    auto entered = hn::Lt(entry, hn::Set(tag, infinity));
    auto kept = kept_first(tag, entered);
    hn::StoreU(hn::TableLookupLanes(links, kept), tag, reinterpret_cast<float*>(&links_[top]));
    if constexpr (query == Query::nearest) hn::StoreU(hn::TableLookupLanes(entry, kept), tag, &entries_[top]);
    return top + static_cast<int>(hn::CountTrue(tag, entered));
  }

  /// Returns the new top, since a hit makes some or all of the stack needless.
  HWY_INLINE int visit_leaf(Turn turn) {
    const int ray = turn.ray();
    RayView view;
    view.origin = {origin_[0][ray], origin_[1][ray], origin_[2][ray]};
    view.shear = {shear_[0][ray], shear_[1][ray], shear_[2][ray]};
    if (!Leaf(bvh_, turn.link(), sides_).intersect<query>(view, axis_[ray], near_[ray], far_[ray], face_[ray])) {
      return turn.top();
    }
    int top = (turn.top() - 1) / stack_size * stack_size + 1;
    if (query == Query::any) far_[ray] = out_of_use;
    for (int i = top; query == Query::nearest && i < turn.top(); ++i) {
      links_[top] = links_[i];
      entries_[top] = entries_[i];
      top += static_cast<int>(entries_[i] <= far_[ray] * 1.000001F);
    }
    return top;
  }

  /// How far a box's entry may lie beyond its exit by rounding alone, in steps of a float.
  static constexpr std::int32_t rounding_steps = 16;
  static constexpr std::ptrdiff_t high_side = offsetof(BvhNode, high) / sizeof(float);
  static constexpr auto near_sides = [] {
    std::array<std::array<std::uint8_t, 4>, 8> sides{};
    for (unsigned i = 0; i < 8 * 3; ++i) sides[i / 3][i % 3] = (i / 3 >> i % 3 & 1U) * high_side;
    return sides;
  }();

  const MeshBvh& bvh_;
  Sides sides_;
  Packets<Ray>& rays_;
  alignas(64) std::array<Column, 3> inverse_, shift_, origin_, shear_;
  Column near_, far_;
  IntColumn octant_, axis_, face_;
  std::array<std::int32_t, tile_pixels + lanes> waiting_;
  int waiting_count_ = 0;
  std::array<Link, static_cast<std::size_t>(in_flight) * stack_size> links_;
  std::array<float, static_cast<std::size_t>(in_flight) * stack_size> entries_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
