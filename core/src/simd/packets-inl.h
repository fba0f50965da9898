// A tile's worth of lanes, as packets.
#pragma once

#include "simd/maths-inl.h"
#include "simd/tile.hpp"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

constexpr int max_packets = tile_pixels / lanes;

template <class T>
using Packets = std::array<T, max_packets>;

/// For each packet, a bit for each lane.
using LaneBits = Packets<std::uint16_t>;
constexpr std::uint16_t all_lanes = (1U << lanes) - 1;

/// Some of a wave's packets.
class PacketSet {
 public:
  static HWY_INLINE PacketSet none() {
    PacketSet set;
    set.words_ = {};
    return set;
  }
  static HWY_INLINE PacketSet of(int packet) { return none().add(packet, 1); }

  /// Bit 0 of `bits` stands for the packet `first`, a multiple of `lanes` unless that is the only bit.
  HWY_INLINE PacketSet& add(int first, std::uint64_t bits) {
    words_[word_of(first)] |= bits << (first & 63);
    return *this;
  }
  HWY_INLINE void add(PacketSet other) {
    for (int i = 0; i < word_count; ++i) words_[i] |= other.words_[i];
  }
  /// The bits of `lanes` packets, from a multiple of that.
  [[nodiscard]] HWY_INLINE std::uint64_t bits_from(int first) const {
    return (words_[word_of(first)] >> (first & 63)) & ((1U << lanes) - 1);
  }
  [[nodiscard]] HWY_INLINE bool has(int packet) const { return (words_[word_of(packet)] >> (packet & 63) & 1) != 0; }
  [[nodiscard]] HWY_INLINE int size() const {
    int count = 0;
    for (const std::uint64_t word : words_) count += static_cast<int>(hwy::PopCount(word));
    return count;
  }
  [[nodiscard]] HWY_INLINE bool empty() const {
    std::uint64_t all = 0;
    for (const std::uint64_t word : words_) all |= word;
    return all == 0;
  }
  [[nodiscard]] HWY_INLINE PacketSet without(PacketSet other) const {
    for (int i = 0; i < word_count; ++i) other.words_[i] = words_[i] & ~other.words_[i];
    return other;
  }
  template <class Visit>
  HWY_INLINE void for_each(const Visit& visit) const {
    for (int i = 0; i < word_count; ++i) {
      for_each_bit(words_[i], [&](int bit) HWY_ATTR HWY_FLATTEN { visit(64 * i + bit); });
    }
  }

 private:
  static constexpr int word_count = (max_packets + 63) / 64;
  static constexpr int word_of(int packet) { return word_count == 1 ? 0 : packet / 64; }

  std::array<std::uint64_t, word_count> words_;
};

HWY_INLINE Vector load_colors(const TileColors& colors, int packet) {
  const auto channel = [&](int c) { return &colors.channels[c][static_cast<std::size_t>(packet) * lanes]; };
  return {load(channel(0)), load(channel(1)), load(channel(2))};
}

HWY_INLINE void store_colors(const Vector& color, TileColors& colors, int packet) {
  const auto channel = [&](int c) { return &colors.channels[c][static_cast<std::size_t>(packet) * lanes]; };
  store(color.x, channel(0));
  store(color.y, channel(1));
  store(color.z, channel(2));
}

HWY_INLINE void add_colors(const Vector& color, TileColors& colors, int packet) {
  store_colors(load_colors(colors, packet) + color, colors, packet);
}

HWY_INLINE Float load_alpha(const TileColors& colors, int packet) {
  return load(&colors.alpha[static_cast<std::size_t>(packet) * lanes]);
}

HWY_INLINE void store_alpha(Float alpha, TileColors& colors, int packet) {
  store(alpha, &colors.alpha[static_cast<std::size_t>(packet) * lanes]);
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
