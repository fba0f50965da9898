// Numbers, masks and vectors with one lane for each ray of a packet, so that formulas read as they do on paper.
// Locals of these types are never const: GCC 12 keeps a const struct in memory, and copies it in halves that stall.
#pragma once

#include <hwy/highway.h>

#include <concepts>
#include <cstring>

#include "simd/float3.hpp"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, 16>;
using IntTag = hn::RebindToSigned<FloatTag>;
using BitsTag = hn::RebindToUnsigned<FloatTag>;

constexpr int lanes = static_cast<int>(hn::MaxLanes(FloatTag()));

/// On NEON, empty braces leave it undefined, and so does an initialiser that leaves it out.
struct Mask {
  hn::Mask<FloatTag> raw;
};

struct Float {
  Float() = default;
  HWY_INLINE Float(hn::Vec<FloatTag> vector) : raw(vector) {}
  HWY_INLINE Float(float value) : raw(hn::Set(FloatTag(), value)) {}
  hn::Vec<FloatTag> raw;
};

/// Arithmetic wraps around, and shifts are logical.
struct Int {
  Int() = default;
  HWY_INLINE Int(hn::Vec<IntTag> vector) : raw(vector) {}
  template <std::integral Whole>
  HWY_INLINE Int(Whole value) : raw(hn::Set(IntTag(), static_cast<std::int32_t>(value))) {}
  hn::Vec<IntTag> raw;
};

struct Vector {
  Vector() = default;
  HWY_INLINE Vector(Float along_x, Float along_y, Float along_z) : x(along_x), y(along_y), z(along_z) {}
  HWY_INLINE Vector(const Float3& v) : x(v.x), y(v.y), z(v.z) {}
  HWY_INLINE explicit Vector(Float all) : x(all), y(all), z(all) {}
  Float x, y, z;
};

HWY_INLINE Mask operator&(Mask a, Mask b) {
#if HWY_TARGET == HWY_AVX3
  return {{static_cast<__mmask16>(a.raw.raw & b.raw.raw)}};  // Unlike the intrinsic, GCC folds this into a comparison.
#else
  return {hn::And(a.raw, b.raw)};
#endif
}
HWY_INLINE Mask operator|(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
HWY_INLINE Mask operator^(Mask a, Mask b) { return {hn::Xor(a.raw, b.raw)}; }
HWY_INLINE Mask operator~(Mask a) { return {hn::Not(a.raw)}; }
HWY_INLINE Mask first_lanes(int count) {
  return {hn::FirstN(FloatTag(), static_cast<std::size_t>(std::clamp(count, 0, lanes)))};
}
HWY_INLINE Mask mask_of(bool value) { return first_lanes(value ? lanes : 0); }
HWY_INLINE bool none(Mask a) { return hn::AllFalse(FloatTag(), a.raw); }
HWY_INLINE bool any(Mask a) { return !none(a); }
HWY_INLINE bool all(Mask a) { return hn::AllTrue(FloatTag(), a.raw); }
/// Lane 0 is bit 0.
HWY_INLINE std::uint64_t bits_of(Mask a) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(FloatTag(), a.raw, bytes.data());
  std::conditional_t<(lanes > 8), std::uint16_t, std::uint8_t> bits;
  std::memcpy(&bits, bytes.data(), sizeof(bits));  // Put together byte by byte, it would take four more instructions.
  return bits;
}
HWY_INLINE Mask mask_from_bits(std::uint64_t bits) {
  return {hn::LoadMaskBits(FloatTag(), reinterpret_cast<const std::uint8_t*>(&bits))};
}
HWY_INLINE int first_true(Mask a) { return static_cast<int>(hn::FindFirstTrue(FloatTag(), a.raw)); }

HWY_INLINE Float operator+(Float a, Float b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE Float operator-(Float a, Float b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE Float operator*(Float a, Float b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Float operator/(Float a, Float b) { return hn::Div(a.raw, b.raw); }
HWY_INLINE Float operator-(Float a) { return hn::Neg(a.raw); }
HWY_INLINE Mask operator<(Float a, Float b) { return {hn::Lt(a.raw, b.raw)}; }
HWY_INLINE Mask operator<=(Float a, Float b) { return {hn::Le(a.raw, b.raw)}; }
HWY_INLINE Mask operator>(Float a, Float b) { return b < a; }
HWY_INLINE Mask operator>=(Float a, Float b) { return b <= a; }
HWY_INLINE Mask equal(Float a, Float b) { return {hn::Eq(a.raw, b.raw)}; }
HWY_INLINE Float mul_add(Float a, Float b, Float c) { return hn::MulAdd(a.raw, b.raw, c.raw); }
HWY_INLINE Float min(Float a, Float b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Float max(Float a, Float b) { return hn::Max(a.raw, b.raw); }
HWY_INLINE Float clamp(Float a, Float low, Float high) { return min(max(a, low), high); }
HWY_INLINE Float abs(Float a) { return hn::Abs(a.raw); }
HWY_INLINE Float sqrt(Float a) { return hn::Sqrt(a.raw); }
/// To about the last bit. With 16 lanes, a root and a division would take five times as long.
HWY_INLINE Float inverse_sqrt(Float a) {
  if constexpr (lanes < 16) return 1.0F / sqrt(a);
  Float guess = hn::ApproximateReciprocalSqrt(a.raw);
  return mul_add(guess * 0.5F, mul_add(-a * guess, guess, 1.0F), guess);
}
/// To about a part in 3,000.
HWY_INLINE Float rough_inverse(Float a) { return hn::ApproximateReciprocal(a.raw); }
HWY_INLINE Float floor(Float a) { return hn::Floor(a.raw); }
HWY_INLINE Float copy_sign(Float size, Float sign) { return hn::CopySign(size.raw, sign.raw); }
HWY_INLINE Float mix(Float a, Float b, Float t) { return mul_add(b - a, t, a); }
HWY_INLINE Float select(Mask mask, Float yes, Float no) { return hn::IfThenElse(mask.raw, yes.raw, no.raw); }
HWY_INLINE Float only(Mask mask, Float a) { return hn::IfThenElseZero(mask.raw, a.raw); }
HWY_INLINE float lowest(Float a) { return hn::GetLane(hn::MinOfLanes(FloatTag(), a.raw)); }
HWY_INLINE float highest(Float a) { return hn::GetLane(hn::MaxOfLanes(FloatTag(), a.raw)); }
HWY_INLINE Float load(const float* from) { return hn::LoadU(FloatTag(), from); }
HWY_INLINE void store(Float a, float* to) { hn::StoreU(a.raw, FloatTag(), to); }
HWY_INLINE Float gather(const float* from, Int index) { return hn::GatherIndex(FloatTag(), from, index.raw); }

HWY_INLINE hn::Vec<BitsTag> as_unsigned(Int a) { return hn::BitCast(BitsTag(), a.raw); }
HWY_INLINE Int as_signed(hn::Vec<BitsTag> a) { return hn::BitCast(IntTag(), a); }
HWY_INLINE Int operator+(Int a, Int b) { return as_signed(hn::Add(as_unsigned(a), as_unsigned(b))); }
HWY_INLINE Int operator-(Int a, Int b) { return as_signed(hn::Sub(as_unsigned(a), as_unsigned(b))); }
HWY_INLINE Int operator*(Int a, Int b) { return as_signed(hn::Mul(as_unsigned(a), as_unsigned(b))); }
HWY_INLINE Int operator&(Int a, Int b) { return hn::And(a.raw, b.raw); }
HWY_INLINE Int operator|(Int a, Int b) { return hn::Or(a.raw, b.raw); }
HWY_INLINE Int operator^(Int a, Int b) { return hn::Xor(a.raw, b.raw); }
HWY_INLINE Int operator<<(Int a, int bits) { return as_signed(hn::ShiftLeftSame(as_unsigned(a), bits)); }
HWY_INLINE Int operator>>(Int a, int bits) { return as_signed(hn::ShiftRightSame(as_unsigned(a), bits)); }
HWY_INLINE Int operator>>(Int a, Int bits) { return as_signed(as_unsigned(a) >> as_unsigned(bits)); }
HWY_INLINE Mask equal(Int a, Int b) { return {hn::RebindMask(FloatTag(), hn::Eq(a.raw, b.raw))}; }
HWY_INLINE Mask has_bits(Int a, Int bits) { return ~equal(a & bits, 0); }
HWY_INLINE Int min(Int a, Int b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Mask not_negative(Int a) { return {hn::RebindMask(FloatTag(), hn::Gt(a.raw, Int(-1).raw))}; }
HWY_INLINE Int select(Mask mask, Int yes, Int no) {
  return hn::IfThenElse(hn::RebindMask(IntTag(), mask.raw), yes.raw, no.raw);
}
HWY_INLINE Int load(const std::int32_t* from) { return hn::LoadU(IntTag(), from); }
HWY_INLINE void store(Int a, std::int32_t* to) { hn::StoreU(a.raw, IntTag(), to); }
HWY_INLINE Int gather(const std::int32_t* from, Int index) { return hn::GatherIndex(IntTag(), from, index.raw); }
HWY_INLINE Int count_from(std::int32_t first) { return hn::Iota(IntTag(), first); }

HWY_INLINE Float to_float(Int a) { return hn::ConvertTo(FloatTag(), a.raw); }
/// Towards zero.
HWY_INLINE Int to_int(Float a) { return hn::ConvertTo(IntTag(), a.raw); }
HWY_INLINE Int bits_of(Float a) { return hn::BitCast(IntTag(), a.raw); }
HWY_INLINE Float from_bits(Int a) { return hn::BitCast(FloatTag(), a.raw); }
/// For sizes below 2^22. Highway's `NearestInt` spends most of its time on those that would overflow.
HWY_INLINE Int nearest_int(Float a) {
  constexpr float no_fraction = 0x1.8p23F;  // The last bit of a float of this size is worth 1.
  return bits_of(a + no_fraction) - bits_of(Float(no_fraction));
}

HWY_INLINE Vector operator+(const Vector& a, const Vector& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Vector operator-(const Vector& a, const Vector& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Vector operator*(const Vector& a, const Vector& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
HWY_INLINE Vector operator*(const Vector& a, Float k) { return {a.x * k, a.y * k, a.z * k}; }
HWY_INLINE Vector operator/(const Vector& a, const Vector& b) { return {a.x / b.x, a.y / b.y, a.z / b.z}; }
HWY_INLINE Vector operator-(const Vector& a) { return {-a.x, -a.y, -a.z}; }
HWY_INLINE Vector mul_add(const Vector& a, Float k, const Vector& c) {
  return {mul_add(a.x, k, c.x), mul_add(a.y, k, c.y), mul_add(a.z, k, c.z)};
}
HWY_INLINE Vector mix(const Vector& a, const Vector& b, Float t) { return mul_add(b - a, t, a); }
HWY_INLINE Float dot(const Vector& a, const Vector& b) { return mul_add(a.x, b.x, mul_add(a.y, b.y, a.z * b.z)); }
HWY_INLINE Vector cross(const Vector& a, const Vector& b) {
  return {mul_add(a.y, b.z, -(a.z * b.y)), mul_add(a.z, b.x, -(a.x * b.z)), mul_add(a.x, b.y, -(a.y * b.x))};
}
HWY_INLINE Vector min(const Vector& a, const Vector& b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
HWY_INLINE Vector max(const Vector& a, const Vector& b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }
HWY_INLINE Vector abs(const Vector& a) { return {abs(a.x), abs(a.y), abs(a.z)}; }
HWY_INLINE Float largest(const Vector& a) { return max(max(a.x, a.y), a.z); }
HWY_INLINE Float mean(const Vector& a) { return (a.x + a.y + a.z) * (1 / 3.0F); }
HWY_INLINE Vector grey(Float level) { return Vector(level); }
HWY_INLINE Float smallest(const Vector& a) { return min(min(a.x, a.y), a.z); }
HWY_INLINE Vector select(Mask mask, const Vector& yes, const Vector& no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}
HWY_INLINE Vector only(Mask mask, const Vector& a) { return {only(mask, a.x), only(mask, a.y), only(mask, a.z)}; }
/// Three floats that begin at each index.
HWY_INLINE Vector gather3(const float* from, Int index) {
  return {gather(from, index), gather(from + 1, index), gather(from + 2, index)};
}

struct Quad {
  Float x, y, z, w;
};

/// The four numbers that begin at each index. Whole loads and a transpose take far less time than four gathers.
template <class Element>
HWY_INLINE Quad load_quads(const Element* from, Int index) {
  alignas(64) std::array<std::int32_t, lanes> at;
  store(index, at.data());
  asm("" : "+m"(at));  // Reading the indices from memory is quicker than picking them out of a register.
  const auto address = [&](int lane) { return reinterpret_cast<const float*>(from + at[lane]); };
#if HWY_TARGET == HWY_SCALAR
  std::array<float, 4> numbers;
  std::memcpy(numbers.data(), address(0), sizeof(numbers));
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
#else
  const FloatTag tag;
  const hn::Repartition<std::uint64_t, FloatTag> pairs;
  const auto row = [&](int lane) HWY_ATTR {
    Float blocks = hn::LoadDup128(tag, address(lane));
    HWY_UNROLL(4)
    for (int first = 4; first < lanes; first += 4) {
      blocks = select(~first_lanes(first), Float(hn::LoadDup128(tag, address(first + lane))), blocks);
    }
    return blocks.raw;
  };
  auto a = row(0), b = row(1), c = row(2), d = row(3);
  auto ab_low = hn::BitCast(pairs, hn::InterleaveLower(tag, a, b));
  auto ab_high = hn::BitCast(pairs, hn::InterleaveUpper(tag, a, b));
  auto cd_low = hn::BitCast(pairs, hn::InterleaveLower(tag, c, d));
  auto cd_high = hn::BitCast(pairs, hn::InterleaveUpper(tag, c, d));
  return {hn::BitCast(tag, hn::InterleaveLower(pairs, ab_low, cd_low)),
          hn::BitCast(tag, hn::InterleaveUpper(pairs, ab_low, cd_low)),
          hn::BitCast(tag, hn::InterleaveLower(pairs, ab_high, cd_high)),
          hn::BitCast(tag, hn::InterleaveUpper(pairs, ab_high, cd_high))};
#endif
}

/// Writes the four numbers of each of the first `count` lanes side by side.
template <class Element>
HWY_INLINE void store_quads(const Quad& quads, int count, Element* to) {
  static_assert(sizeof(Element) == 4 * sizeof(float));
  std::array<float, std::size_t{4} * lanes> numbers;
  hn::StoreInterleaved4(quads.x.raw, quads.y.raw, quads.z.raw, quads.w.raw, FloatTag(), numbers.data());
  void* const bytes = to;
  count >= lanes ? std::memcpy(bytes, &numbers, sizeof(numbers))
                 : std::memcpy(bytes, &numbers, count * sizeof(Element));
}

/// One entry for each lane from a table of 16, which fits the widest registers.
HWY_INLINE Int look_up(const std::array<std::int32_t, 16>& table, Int index) {
  if constexpr (lanes < 16) return gather(table.data(), index);
  return hn::TableLookupLanes(load(table.data()).raw, hn::IndicesFromVec(IntTag(), index.raw));
}

/// For `TableLookupLanes`: the lanes that are to be kept, first. Highway 1.0's own `Compress` copies its whole table at
/// each call on AVX2.
template <class Tag>
HWY_INLINE auto kept_first(Tag tag, hn::Mask<Tag> keep) {
  const hn::RebindToSigned<Tag> whole;
  if constexpr (HWY_TARGET == HWY_AVX2 && hn::MaxLanes(Tag()) == 8) {
    static constexpr auto orders = [] {
      std::array<std::array<std::uint8_t, 8>, 256> all{};
      for (unsigned bits = 0; bits < all.size(); ++bits) {
        for (std::uint8_t lane = 0, count = 0; lane < 8; ++lane) {
          if ((bits >> lane & 1) != 0) all[bits][count++] = lane;
        }
      }
      return all;
    }();
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(tag, keep, bits.data());
    return hn::IndicesFromVec(tag,
                              hn::PromoteTo(whole, hn::LoadU(hn::Rebind<std::uint8_t, Tag>(), orders[bits[0]].data())));
  } else {
    return hn::IndicesFromVec(tag, hn::Compress(hn::Iota(whole, 0), hn::RebindMask(whole, keep)));
  }
}

/// Writes the lanes that are to be kept side by side, and returns how many they are. It needs room for all lanes.
HWY_INLINE int store_kept(Int values, std::uint64_t keep, std::int32_t* to) {
  const auto mask = hn::RebindMask(IntTag(), mask_from_bits(keep).raw);
  if constexpr (HWY_TARGET == HWY_AVX2) {
    store(hn::TableLookupLanes(values.raw, kept_first(IntTag(), mask)), to);
  } else {
    store(hn::Compress(values.raw, mask), to);
  }
  return static_cast<int>(hwy::PopCount(keep));
}

template <class Visit>
HWY_INLINE void for_each_bit(std::uint64_t bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<int>(hwy::Num0BitsBelowLS1Bit_Nonzero64(bits)));
}

/// Added to a square before its root is divided by, so that zero stays zero and never becomes NaN.
constexpr float tiny = 1e-36F;

HWY_INLINE Float squared_length(const Vector& a) {
  return mul_add(a.x, a.x, mul_add(a.y, a.y, mul_add(a.z, a.z, tiny)));
}
HWY_INLINE Vector normalize(const Vector& a) { return a * inverse_sqrt(squared_length(a)); }
/// For vectors of any size, whose squared length a float might not hold.
HWY_INLINE Vector normalize_any(const Vector& v) { return normalize(v * (1.0F / max(largest(abs(v)), tiny))); }
HWY_INLINE Vector flipped_unless(Mask keep, const Vector& v) {
  Int sign = select(keep, Int(0), Int(0x80000000U));
  return {from_bits(bits_of(v.x) ^ sign), from_bits(bits_of(v.y) ^ sign), from_bits(bits_of(v.z) ^ sign)};
}
/// `v` turned half a turn about a unit axis: the mirror direction, if `v` points away from the surface.
HWY_INLINE Vector mirrored(const Vector& v, const Vector& axis) { return mul_add(axis, 2.0F * dot(v, axis), -v); }
HWY_INLINE Vector times_rows(const Float3x3& rows, const Vector& v) {
  return {dot(rows[0], v), dot(rows[1], v), dot(rows[2], v)};
}
HWY_INLINE Vector times_columns(const Float3x3& columns, const Vector& v) {
  return mul_add(columns[0], v.x, mul_add(columns[1], v.y, Vector(columns[2]) * v.z));
}

template <class Number>
HWY_INLINE Number read_lane(const void* packet, int lane) {
  Number value;
  std::memcpy(&value, static_cast<const std::byte*>(packet) + lane * sizeof(Number), sizeof(Number));
  return value;
}
HWY_INLINE float lane_of(const Float& a, int lane) { return read_lane<float>(&a, lane); }
HWY_INLINE std::int32_t lane_of(const Int& a, int lane) { return read_lane<std::int32_t>(&a, lane); }
HWY_INLINE bool lane_of(Mask a, int lane) { return (bits_of(a) >> lane & 1) != 0; }
HWY_INLINE Float3 lane_of(const Vector& a, int lane) {
  return {lane_of(a.x, lane), lane_of(a.y, lane), lane_of(a.z, lane)};
}

template <class Packet, class Number>
HWY_INLINE void set_lane(Packet& packet, int lane, Number value) {
  static_assert(sizeof(Packet) == lanes * sizeof(Number));
  std::memcpy(reinterpret_cast<std::byte*>(&packet) + lane * sizeof(Number), &value, sizeof(Number));
}
HWY_INLINE void set_lane(Vector& a, int lane, Float3 value) {
  set_lane(a.x, lane, value.x);
  set_lane(a.y, lane, value.y);
  set_lane(a.z, lane, value.z);
}

/// Calls `visit(value, the lanes that hold it)` once for each value among the `active` lanes: mostly just once.
template <class Visit>
HWY_INLINE void for_each_distinct(Int values, Mask active, const Visit& visit) {
  while (any(active)) {
    const std::int32_t value = lane_of(values, first_true(active));
    Mask same = equal(values, value) & active;
    visit(value, same);
    active = active ^ same;
  }
}

/// Lane i of the result is the highest, or else the lowest, of all the lanes of `packet(i)`.
template <bool highest, int first = 0, int count = lanes, class Packet>
HWY_INLINE Float fold_each(const Packet& packet) {
  if constexpr (count == 1) {
    return packet(first);
  } else {
#if HWY_TARGET != HWY_SCALAR
    Float lower = fold_each<highest, first, count / 2>(packet);
    Float upper = fold_each<highest, first + count / 2, count / 2>(packet);
    Float even = hn::ConcatEven(FloatTag(), upper.raw, lower.raw);
    Float odd = hn::ConcatOdd(FloatTag(), upper.raw, lower.raw);
    return highest ? max(even, odd) : min(even, odd);
#endif
  }
}

/// The bounds of the points in many packets.
struct Extent {
  HWY_INLINE Extent() : low(Float(infinity)), high(Float(-infinity)) {}
  HWY_INLINE void add(const Vector& point) {
    low = min(low, point);
    high = max(high, point);
  }
  HWY_INLINE void add(const Vector& point, Mask active) {
    if (HWY_LIKELY(all(active))) return add(point);
    low = select(active, min(low, point), low);
    high = select(active, max(high, point), high);
  }
  [[nodiscard]] HWY_INLINE Box box() const {
    return {{lowest(low.x), lowest(low.y), lowest(low.z)}, {highest(high.x), highest(high.y), highest(high.z)}};
  }
  Vector low, high;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
