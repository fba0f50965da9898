#include "integrators/cache/training_set.hpp"

#include <bit>
#include <numbers>
#include <numeric>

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

}  // namespace

std::size_t TrainingSet::Numbering::place_of(std::int32_t key) const {
  const std::size_t mask = numbers_.size() - 1;
  std::size_t place = static_cast<std::size_t>(key) & mask;
  while (numbers_[place] >= 0 && keys_[numbers_[place]] != key) place = (place + 1) & mask;
  return place;
}

std::int32_t TrainingSet::Numbering::operator()(std::int32_t key) {
  if (const std::int32_t known = numbers_[place_of(key)]; known >= 0) return known;
  if (4 * keys_.size() > numbers_.size()) {
    numbers_.assign(2 * numbers_.size(), -1);
    for (int number = 0; number < std::ssize(keys_); ++number) numbers_[place_of(keys_[number])] = number;
  }
  numbers_[place_of(key)] = static_cast<std::int32_t>(keys_.size());
  keys_.push_back(key);
  return static_cast<std::int32_t>(keys_.size()) - 1;
}

void TrainingSet::add(std::span<const TrainingVertex> batch) {
  constexpr std::size_t enough_points = 8192;
  std::vector<std::int32_t> numbers(batch.size());
  std::ranges::transform(batch, numbers.begin(),
                         [&](const TrainingVertex& vertex) { return cell_numbers_(vertex.cell); });
  cells_.resize(cell_numbers_.keys().size());
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const TrainingVertex& vertex = batch[i];
    if (vertex.is_last || !std::isfinite(mean(vertex.sampled + vertex.found + vertex.throughput))) continue;
    Cell& cell = cells_[numbers[i]];
    cell.albedo += vertex.albedo;
    cell.direct += vertex.sampled + vertex.found;
    if (!vertex.is_rough) cell.glossy_normals += vertex.normal;
    ++cell.vertices;
    if (first_points_.size() < enough_points) first_points_.push_back(vertex.point);
    if (vertex.bin < 0) continue;
    if (vertex.escapes) escapes_.push_back({vertex.point, vertex.direction});
    const bool goes_on = vertex.next >= 0;
    bounces_.push_back(
        {.from = numbers[i],
         .to = numbers[goes_on ? vertex.next : i],
         .guide_bin = vertex.is_rough ? guide_numbers_(vertex.guide_cell) * Guides::bins + vertex.bin : -1,
         .found = mean(vertex.found),
         .weight = goes_on ? vertex.throughput * batch[vertex.next].albedo : Float3()});
  }
}

// Each round hands the cells' mean light on by one bounce, as radiosity does. So every path gains from all the others.
std::vector<Float3> TrainingSet::light_after(int bounces) const {
  constexpr std::size_t parts = 4;  // Fixed, so that the sums do not depend on the threads.
  constexpr double settled = 1e-3;
  std::vector<Float3> light(cells_.size());
  std::array<std::vector<Float3>, parts> arriving;
  arriving.fill(light);
  for (int round = 0; round < bounces; ++round) {
    parallel_for(round > 0 ? parts : 0, [&](std::size_t part) {
      std::vector<Float3>& sums = arriving[part];
      std::ranges::fill(sums, Float3());
      for (std::size_t i = bounces_.size() * part / parts; i < bounces_.size() * (part + 1) / parts; ++i) {
        sums[bounces_[i].from] += bounces_[i].weight * light[bounces_[i].to];
      }
    });
    double growth = 0;  // The share of its light that a vertex has gained, summed over them.
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      Float3 reflected = cells_[i].direct;
      for (const auto& sums : arriving) reflected += sums[i];
      const Float3 albedo = max(cells_[i].albedo, splat3(1e-6F));
      const float before = mean(light[i]);
      light[i] = {reflected.x / albedo.x, reflected.y / albedo.y, reflected.z / albedo.z};
      growth += (mean(light[i]) > 0 ? 1.0 - before / mean(light[i]) : 0.0) * cells_[i].vertices;
    }
    if (growth <= settled * static_cast<double>(bounces_.size())) break;
  }
  return light;
}

void TrainingSet::fill_guides(std::span<const Float3> light, Guides& guides) const {
  constexpr int bins = Guides::bins;
  const auto keys = guide_numbers_.keys();
  std::vector<int> counts(keys.size());
  for (const Bounce& bounce : bounces_) {
    if (bounce.guide_bin >= 0) ++counts[bounce.guide_bin / bins];
  }
  constexpr int fewest = 48;
  std::vector<GuideEntry> entries;
  std::vector<int> firsts(keys.size(), -1);
  for (std::size_t cell = 0; cell < keys.size(); ++cell) {
    if (counts[cell] < fewest) continue;
    firsts[cell] = static_cast<int>(entries.size()) * bins;
    entries.push_back({keys[cell], firsts[cell]});
  }
  // Two halves, which agree only in what is not noise.
  std::array<std::vector<float>, 2> brought;
  parallel_for(brought.size(), [&](std::size_t half) {
    brought[half].resize(entries.size() * bins);
    for (std::size_t i = half; i < bounces_.size(); i += 2) {
      const Bounce& bounce = bounces_[i];
      const int first = bounce.guide_bin >= 0 ? firsts[bounce.guide_bin / bins] : -1;
      if (first >= 0) {
        brought[half][first + bounce.guide_bin % bins] += bounce.found + mean(bounce.weight * light[bounce.to]);
      }
    }
  });
  guides.draws.assign(brought[0].size(), 0);
  guides.pdfs.assign(brought[0].size(), 0);
  parallel_for(entries.size(), [&](std::size_t cell) {
    GuideEntry& entry = entries[cell];
    Histogram weights = spread_bins(std::span(brought[0]).subspan(entry.first, bins));
    const Histogram others = spread_bins(std::span(brought[1]).subspan(entry.first, bins));
    entry.share = guided_share(weights, others);
    if (entry.share == 0) return;
    std::ranges::transform(weights, others, weights.begin(), std::plus());
    const auto pdfs = std::span(guides.pdfs).subspan(entry.first, bins);
    list_by_weight(weights, Guides::side, std::span(guides.draws).subspan(entry.first, bins), pdfs);
    for (float& pdf : pdfs) pdf *= bins / (4 * std::numbers::pi_v<float>);
  });
  std::erase_if(entries, [](const GuideEntry& entry) { return entry.share == 0; });
  guides.cells = table_of<GuideEntry>(entries);
}

void TrainingSet::solve(int bounces, RadianceCache& cache) const {
  constexpr int fewest_vertices = 3;
  constexpr float flat_mean_normal = 0.98F;
  const std::vector<Float3> light = light_after(bounces);
  std::vector<LightEntry> entries;
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    // A flat mirror casts its light in one piece. Only where it is curved does a mean of all directions stand for it.
    const bool is_flat_gloss =
        length(cells_[i].glossy_normals) > flat_mean_normal * static_cast<float>(cells_[i].vertices);
    if (cells_[i].vertices >= fewest_vertices && !is_flat_gloss) entries.push_back({cell_numbers_.keys()[i], light[i]});
  }
  cache.light = table_of<LightEntry>(entries);
  fill_guides(light, cache.guides);
  cache.openings = find_openings(first_points_, escapes_);
}

}  // namespace raydial::inline integrators
