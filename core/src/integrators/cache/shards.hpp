// Cells are dealt into shards by their keys, so that threads can each work on cells of their own, and in a fixed order.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace raydial::inline integrators {

constexpr int shard_count = 32;

/// By bits that no table takes a key's place from.
constexpr int shard_of(std::int32_t key) { return key >> 24 & (shard_count - 1); }

/// The indices of some things, shard by shard.
class ShardOrder {
 public:
  ShardOrder() = default;

  template <class Thing>
  ShardOrder(const std::vector<Thing>& things, std::int32_t Thing::*key) : indices_(things.size()) {
    for (const Thing& thing : things) ++starts_[shard_of(thing.*key)];
    std::inclusive_scan(starts_.begin(), starts_.end(), starts_.begin());
    for (auto i = static_cast<std::int32_t>(things.size()); i-- > 0;) indices_[--starts_[shard_of(things[i].*key)]] = i;
  }

  [[nodiscard]] std::span<const std::int32_t> in(std::size_t shard) const {
    return std::span(indices_).first(starts_[shard + 1]).subspan(starts_[shard]);
  }

 private:
  std::vector<std::int32_t> indices_;
  std::array<std::int32_t, shard_count + 1> starts_{};
};

/// Numbers keys from 0, in the order in which they come.
class Numbering {
 public:
  std::int32_t operator()(std::int32_t key) {
    if (const std::int32_t known = numbers_[place_of(key)]; known >= 0) return known;
    if (4 * keys_.size() > numbers_.size()) {
      numbers_.assign(2 * numbers_.size(), -1);
      for (int number = 0; number < std::ssize(keys_); ++number) numbers_[place_of(keys_[number])] = number;
    }
    numbers_[place_of(key)] = static_cast<std::int32_t>(keys_.size());
    keys_.push_back(key);
    return static_cast<std::int32_t>(keys_.size()) - 1;
  }

  [[nodiscard]] std::span<const std::int32_t> keys() const { return keys_; }

 private:
  [[nodiscard]] std::size_t place_of(std::int32_t key) const {
    const std::size_t mask = numbers_.size() - 1;
    std::size_t place = static_cast<std::size_t>(key) & mask;
    while (numbers_[place] >= 0 && keys_[numbers_[place]] != key) place = (place + 1) & mask;
    return place;
  }

  std::vector<std::int32_t> keys_;
  std::vector<std::int32_t> numbers_ = std::vector<std::int32_t>(64, -1);
};

}  // namespace raydial::inline integrators
