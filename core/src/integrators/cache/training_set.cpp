#include "integrators/cache/training_set.hpp"

#include <bit>
#include <numbers>
#include <numeric>
#include <utility>

#include "base/parallel.hpp"
#include "integrators/cache/histogram.hpp"

namespace raydial::inline integrators {
namespace {

template <class Entry>
CellTable<Entry> table_of(std::span<const Entry> entries) {
  constexpr std::size_t room_for_each = 8;
  const std::size_t size = std::bit_ceil(room_for_each * entries.size());
  CellTable<Entry> table{static_cast<std::int32_t>(size - 1), std::vector<Entry>(size + CellTable<Entry>::probes)};
  for (const Entry& entry : entries) {
    const auto places = std::span(table.entries).subspan(entry.key & table.mask, table.probes);
    if (const auto free = std::ranges::find(places, 0, &Entry::key); free != places.end()) *free = entry;
  }
  return table;
}

Float3 for_white(Float3 reflected, Float3 albedo) {
  albedo = max(albedo, splat3(1e-6F));
  return {reflected.x / albedo.x, reflected.y / albedo.y, reflected.z / albedo.z};
}

using Histogram = std::array<float, Guides::bins>;

Histogram spread_bins(std::span<const float> bins) {
  Histogram wider;
  spread(bins, Guides::side, wider);
  return wider;
}

/// The more that two histograms peak in the same places, the more is gained by following them. Under even light, which
/// the cosine lobe samples perfectly, their overlap is 8/3.
float guided_share(const Histogram& one, const Histogram& other) {
  constexpr double nearly_even = 3;
  constexpr double least_share = 0.1;
  constexpr double most_share = 0.8;
  const double overlap =
      std::inner_product(one.begin(), one.end(), other.begin(), 0.0) * Guides::bins / (sum_of(one) * sum_of(other));
  const double share = most_share * (1 - nearly_even / overlap);
  return share > least_share ? static_cast<float>(share) : 0;
}

bool tells_of_cell(const TrainingVertex& vertex) {
  return !vertex.is_last && std::isfinite(mean(vertex.sampled + vertex.found + vertex.throughput));
}

/// Its place among the sides of its shard.
std::int32_t side_of(const TrainingVertex& vertex) {
  return 2 * (vertex.cell / shard_count) + (vertex.is_hidden ? 1 : 0);
}

/// Sets the entry's share, and its part of the lists, from two halves of its samples.
void fit_guide(std::span<const float> one, std::span<const float> other, GuideEntry& entry, Guides& guides) {
  constexpr int bins = Guides::bins;
  Histogram weights = spread_bins(one);
  const Histogram others = spread_bins(other);
  entry.share = guided_share(weights, others);
  if (entry.share == 0) return;
  std::ranges::transform(weights, others, weights.begin(), std::plus());
  const auto pdfs = std::span(guides.pdfs).subspan(entry.first, bins);
  list_by_weight(weights, Guides::side, std::span(guides.draws).subspan(entry.first, bins), pdfs);
  for (float& pdf : pdfs) pdf *= bins / (4 * std::numbers::pi_v<float>);
}

}  // namespace

TrainingBatch::TrainingBatch(std::vector<TrainingVertex> traced)
    : vertices(std::move(traced)),
      by_cell(vertices, &TrainingVertex::cell),
      by_guide(vertices, &TrainingVertex::guide_cell) {
  for (const TrainingVertex& vertex : vertices) {
    if (vertex.escapes && vertex.bin >= 0 && tells_of_cell(vertex)) escapes.push_back({vertex.point, vertex.direction});
  }
}

void TrainingSet::number_cells(std::span<TrainingBatch> batches) {
  parallel_for(shard_count, [&](std::size_t index) {
    Shard& shard = shards_[index];
    for (TrainingBatch& batch : batches) {
      for (const std::int32_t i : batch.by_cell.in(index)) {
        TrainingVertex& vertex = batch.vertices[i];
        const std::int32_t number = shard.cells(vertex.cell);
        if (number == std::ssize(shard.anchors)) shard.anchors.push_back(vertex.point);
        vertex.cell = number * shard_count + static_cast<std::int32_t>(index);
      }
    }
    shard.sides.resize(2 * shard.anchors.size());
  });
}

TrainingSet::Step TrainingSet::step_from(const TrainingVertex& vertex, const TrainingBatch& batch) {
  const TrainingVertex& next = vertex.next >= 0 ? batch.vertices[vertex.next] : vertex;
  return {side_of(next) * shard_count + next.cell % shard_count,
          vertex.next >= 0 ? vertex.throughput * next.albedo : Float3()};
}

void TrainingSet::add_to_shard(std::size_t index, const TrainingBatch& batch) {
  Shard& shard = shards_[index];
  for (const std::int32_t i : batch.by_cell.in(index)) {
    const TrainingVertex& vertex = batch.vertices[i];
    if (!tells_of_cell(vertex)) continue;
    Side& side = shard.sides[side_of(vertex)];
    side.albedo += vertex.albedo;
    side.direct += vertex.sampled + vertex.found;
    if (!vertex.is_rough) side.glossy_normals += vertex.normal;
    ++side.vertices;
    if (vertex.bin >= 0) shard.bounces.push_back({side_of(vertex), step_from(vertex, batch)});
  }
  for (const std::int32_t i : batch.by_guide.in(index)) {
    const TrainingVertex& vertex = batch.vertices[i];
    if (!vertex.is_rough || vertex.bin < 0 || !tells_of_cell(vertex)) continue;
    const std::int32_t guide = shard.guides(vertex.guide_cell);
    shard.guide_counts.resize(shard.guides.keys().size());
    ++shard.guide_counts[guide];
    shard.guiding_bounces.push_back({guide * Guides::bins + vertex.bin, mean(vertex.found), step_from(vertex, batch)});
  }
}

void TrainingSet::add(std::span<const TrainingBatch> batches) {
  constexpr std::size_t enough_points = 8192;
  parallel_for(shard_count, [&](std::size_t index) {
    for (const TrainingBatch& batch : batches) add_to_shard(index, batch);
  });
  for (const TrainingBatch& batch : batches) {
    escapes_.insert(escapes_.end(), batch.escapes.begin(), batch.escapes.end());
    for (std::size_t i = 0; i < batch.vertices.size() && first_points_.size() < enough_points; ++i) {
      if (tells_of_cell(batch.vertices[i])) first_points_.push_back(batch.vertices[i].point);
    }
  }
}

// Each round hands the cells' mean light on by one bounce, as radiosity does. So every path gains from all the others.
TrainingSet::Light TrainingSet::light_after(int bounces) const {
  constexpr double settled = 1e-3;
  Light light;
  Light next;
  double steps = 0;
  for (int index = 0; index < shard_count; ++index) {
    light.by_shard[index].resize(shards_[index].sides.size());
    steps += static_cast<double>(shards_[index].bounces.size());
  }
  for (int round = 0; round < bounces; ++round) {
    std::array<double, shard_count> growths{};  // The share of its light that a vertex has gained, summed over them.
    parallel_for(shard_count, [&](std::size_t index) {
      const Shard& shard = shards_[index];
      std::vector<Float3>& own = next.by_shard[index];
      own.assign(shard.sides.size(), {});
      for (const Bounce& bounce : std::span(shard.bounces).first(round > 0 ? shard.bounces.size() : 0)) {
        own[bounce.from] += light.brought_by(bounce.step);
      }
      double growth = 0;
      for (std::size_t i = 0; i < own.size(); ++i) {
        const Side& side = shard.sides[i];
        own[i] = for_white(side.direct + own[i], side.albedo);
        if (mean(own[i]) > 0) growth += (1.0 - mean(light.by_shard[index][i]) / mean(own[i])) * side.vertices;
      }
      growths[index] = growth;
    });
    std::swap(light, next);
    if (std::accumulate(growths.begin(), growths.end(), 0.0) <= settled * steps) break;
  }
  return light;
}

void TrainingSet::fill_guides(const Light& light, Guides& guides) const {
  constexpr int bins = Guides::bins;
  constexpr int fewest = 48;
  std::vector<GuideEntry> entries;
  std::array<std::size_t, shard_count + 1> starts{};
  for (int index = 0; index < shard_count; ++index) {
    const Shard& shard = shards_[index];
    for (std::size_t i = 0; i < shard.guide_counts.size(); ++i) {
      if (shard.guide_counts[i] < fewest) continue;
      entries.push_back({shard.guides.keys()[i], static_cast<int>(entries.size()) * bins});
    }
    starts[index + 1] = entries.size();
  }
  guides.draws.assign(entries.size() * bins, 0);
  guides.pdfs.assign(entries.size() * bins, 0);
  parallel_for(shard_count, [&](std::size_t index) {
    const Shard& shard = shards_[index];
    std::vector<int> firsts;
    int end = 0;
    for (const int count : shard.guide_counts) firsts.push_back(count < fewest ? -1 : std::exchange(end, end + bins));
    // Two halves, which agree only in what is not noise.
    std::array brought{std::vector<float>(end), std::vector<float>(end)};
    for (std::size_t i = 0; i < shard.guiding_bounces.size(); ++i) {
      const GuidingBounce& bounce = shard.guiding_bounces[i];
      const int first = firsts[bounce.bin / bins];
      if (first >= 0) brought[i % 2][first + bounce.bin % bins] += bounce.found + mean(light.brought_by(bounce.step));
    }
    for (std::size_t i = 0; i < starts[index + 1] - starts[index]; ++i) {
      fit_guide(std::span(brought[0]).subspan(i * bins, bins), std::span(brought[1]).subspan(i * bins, bins),
                entries[starts[index] + i], guides);
    }
  });
  std::erase_if(entries, [](const GuideEntry& entry) { return entry.share == 0; });
  guides.cells = table_of<GuideEntry>(entries);
}

CellTable<LightEntry> TrainingSet::light_table(const Light& light) const {
  constexpr int fewest_vertices = 3;
  constexpr float flat_mean_normal = 0.98F;
  constexpr float contrast_of_a_wall = 10;
  std::vector<LightEntry> entries;
  for (int index = 0; index < shard_count; ++index) {
    const Shard& shard = shards_[index];
    const std::vector<Float3>& own = light.by_shard[index];
    for (std::size_t i = 0; i < shard.sides.size(); i += 2) {
      const Side& seen = shard.sides[i];
      const Side& hidden = shard.sides[i + 1];
      const int vertices = seen.vertices + hidden.vertices;
      // A flat mirror casts its light in one piece. Only where it is curved does a mean of all directions stand for it.
      const bool is_flat_gloss =
          length(seen.glossy_normals + hidden.glossy_normals) > flat_mean_normal * static_cast<float>(vertices);
      // A path cannot tell on which side of a wall it is, so it must not end where that matters.
      const auto [dimmer, brighter] = std::minmax({mean(own[i]), mean(own[i + 1])});
      const bool is_parted = seen.vertices > 0 && hidden.vertices > 0 && brighter > contrast_of_a_wall * dimmer;
      if (vertices < fewest_vertices || is_flat_gloss || is_parted) continue;
      const Float3 reflected = own[i] * seen.albedo + own[i + 1] * hidden.albedo;
      entries.push_back({shard.cells.keys()[i / 2], for_white(reflected, seen.albedo + hidden.albedo)});
    }
  }
  return table_of<LightEntry>(entries);
}

void TrainingSet::solve(int bounces, RadianceCache& cache) const {
  const auto side_by_side = [](const auto& one, const auto& other) {
    parallel_for(2, [&](std::size_t i) { i == 0 ? one() : other(); });
  };
  const auto fill_tables = [&] {
    const Light light = light_after(bounces);
    side_by_side([&] { cache.light = light_table(light); }, [&] { fill_guides(light, cache.guides); });
  };
  side_by_side(fill_tables, [&] { cache.openings = find_openings(first_points_, escapes_); });
}

}  // namespace raydial::inline integrators
