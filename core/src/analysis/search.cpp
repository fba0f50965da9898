// Every combination of causes is tried on a coarse lattice of the picture's pixels. The best few are then polished on a
// finer one, where the strengths of a highlight and of fading lights are fitted as well.
#include "analysis/search.hpp"

#include "base/rounding.hpp"
#include "scene/texture.hpp"

namespace raydial {
namespace {

constexpr int coarse_points = 2304;
constexpr int most_fine_points = 20000;
constexpr double cost_of_a_cause = 0.0012;  // In the units of the loss: about 0.2% of the pixels.
constexpr std::size_t starts = 3;

/// A picture's channels apart, in blocks that the compiler compares in one step.
class Planes {
 public:
  explicit Planes(const Image& image)
      : blocks_((image.pixels.size() + width - 1) / width), count_(static_cast<double>(image.pixels.size())) {
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
      Block& block = blocks_[i / width];
      block.r[i % width] = image.pixels[i].r;
      block.g[i % width] = image.pixels[i].g;
      block.b[i % width] = image.pixels[i].b;
    }
  }

  /// From 0 to 1. Half of a pixel's loss is for differing at all, and half for how much.
  [[nodiscard]] double loss(const Planes& other, std::uint8_t tolerance) const {
    unsigned sum = 0;
    for (std::size_t i = 0; i < blocks_.size(); ++i) {
      const Row gaps = blocks_[i].gaps(other.blocks_[i]);
      for (const std::uint8_t gap : gaps) {
        sum += static_cast<std::uint8_t>(gap > tolerance ? worst_gap + std::min(gap, worst_gap) : 0);
      }
    }
    return sum / (2.0 * worst_gap * count_);
  }

  /// Of the pixels in which `with` and `without` differ, the share in which this is clearly nearer to `with`.
  [[nodiscard]] double support(const Planes& with, const Planes& without, int tolerance) const {
    double changed = 0;
    double nearer = 0;
    for (std::size_t i = 0; i < blocks_.size(); ++i) {
      const Row change = with.blocks_[i].gaps(without.blocks_[i]);
      const Row gap = blocks_[i].gaps(with.blocks_[i]);
      for (std::size_t j = 0; j < width; ++j) {
        changed += change[j] > tolerance ? 1 : 0;
        nearer += change[j] > tolerance && gap[j] <= std::max(tolerance, change[j] / 3) ? 1 : 0;
      }
    }
    return changed > 0 ? nearer / changed : 0;
  }

 private:
  static constexpr std::size_t width = 32;
  static constexpr std::uint8_t worst_gap = 48;
  using Row = std::array<std::uint8_t, width>;

  struct Block {
    Row r{}, g{}, b{};

    [[nodiscard]] Row gaps(const Block& other) const {
      const auto gap = [](std::uint8_t x, std::uint8_t y) {
        return static_cast<std::uint8_t>((x > y ? x : y) - (x < y ? x : y));
      };
      const auto larger = [](std::uint8_t x, std::uint8_t y) { return x > y ? x : y; };
      Row row;
      for (std::size_t j = 0; j < width; ++j) {
        row[j] = larger(larger(gap(r[j], other.r[j]), gap(g[j], other.g[j])), gap(b[j], other.b[j]));
      }
      return row;
    }
  };

  std::vector<Block> blocks_;
  double count_;
};

struct Trial {
  Hypothesis hypothesis;
  double cost = infinity;
};

bool is_flip(Cause cause) { return cause <= Cause::swapped_channels; }

/// Simpler guesses win ties, and a convention wins one with a fault.
double price_of(const Hypothesis& h) {
  const double details =
      (h.has(Cause::falloff) && h.light_gain != 1 ? 2 : 0) + (h.has(Cause::upside_down) ? 0.1 : 0) +
      (h.has(Cause::highlight) ? (h.shininess != 32 ? 0.1 : 0) + (h.model != Highlight::phong ? 0.1 : 0) : 0);
  return cost_of_a_cause * (static_cast<double>(h.causes.count()) + details);
}

class Search {
 public:
  Search(Engine& engine, Studio& studio, const Image& picture, int tolerance)
      : engine_(engine),
        studio_(studio),
        picture_(picture),
        tolerance_(static_cast<std::uint8_t>(tolerance)),
        fine_(picture.size,
              std::clamp(picture.size.width * picture.size.height / 32, 2 * coarse_points, most_fine_points)) {}

  Hypothesis run() {
    Trial best = judge({});
    for (const Trial& start : survey()) {
      const Trial polished = polish(start.hypothesis);
      if (polished.cost < best.cost) best = polished;
      if (is_settled(best)) break;
    }
    return borne_out(best.hypothesis);
  }

 private:
  /// Every combination of these causes, the last changing fastest.
  [[nodiscard]] std::vector<Hypothesis> combinations(std::initializer_list<Cause> causes) const {
    std::vector<Hypothesis> all(1);
    for (const Cause cause : causes) {
      if (!studio_.concerns(cause)) continue;
      std::vector<Hypothesis> doubled;
      for (const Hypothesis& h : all) {
        doubled.push_back(h);
        if (h.toggled(cause).causes.count() > h.causes.count()) doubled.push_back(h.toggled(cause));
      }
      all = std::move(doubled);
    }
    return all;
  }

  /// The best few of all combinations. Flips are applied to the picture and gamma to the film, so they need no tracing.
  std::vector<Trial> survey() {
    using enum Cause;
    const Lattice lattice(picture_.size, coarse_points);
    const std::vector<Hypothesis> flips = combinations({mirrored, upside_down, swapped_channels});
    std::vector<Planes> targets;
    targets.reserve(flips.size());
    for (const Hypothesis& flip : flips) targets.emplace_back(studio_.undo_flips(picture_, flip, lattice));
    std::vector<Trial> trials;
    Image image;
    Film film;
    const auto score = [&](const Hypothesis& drawn) {
      const Planes ours(image);
      for (std::size_t i = 0; i < flips.size(); ++i) {
        const Hypothesis whole{drawn.causes | flips[i].causes};
        trials.push_back({whole, ours.loss(targets[i], tolerance_) + price_of(whole)});
      }
    };
    for (const Hypothesis& h : combinations({radius, cylinder_anchor, cone_anchor, other_cone_anchor, caps, fov_axis,
                                             shadows, shadow_beyond_light, falloff})) {
      if (h.has(falloff) && (h.has(shadows) || h.has(shadow_beyond_light))) {
        continue;  // Faded lights leave little shadow; polishing finds it.
      }
      Shot shot = studio_.draw(h, lattice, RenderView::shaded, &image, &film);
      score(h);
      shot.tone_map.transfer = studio_.transfer(h.toggled(gamma));
      sweep(engine_, shot, {.first_sample = 1, .samples = 0, .film = &film, .image = &image});
      score(h.toggled(gamma));
    }
    std::ranges::stable_sort(trials, {}, &Trial::cost);
    // Polishing takes single steps by itself, so the starts are at least two apart.
    std::vector<Trial> best;
    for (const Trial& trial : trials) {
      const auto is_near = [&](const Trial& other) {
        return (trial.hypothesis.causes ^ other.hypothesis.causes).count() < 2;
      };
      if (best.size() < starts && std::ranges::none_of(best, is_near)) best.push_back(trial);
    }
    return best;
  }

  const Planes& target(const Hypothesis& h) {
    const unsigned long flips = h.causes.to_ulong() & 7U;
    if (!targets_.contains(flips)) targets_.emplace(flips, Planes(studio_.undo_flips(picture_, h, fine_)));
    return targets_.at(flips);
  }

  Trial judge(const Hypothesis& h, std::uint8_t tolerance) {
    return {h, Planes(studio_.draw(h, fine_)).loss(target(h), tolerance) + price_of(h)};
  }
  Trial judge(const Hypothesis& h) { return judge(h, tolerance_); }

  [[nodiscard]] static bool is_settled(const Trial& trial) {
    return trial.cost - price_of(trial.hypothesis) < cost_of_a_cause;
  }

  bool improve(Trial& best, const Hypothesis& h) {
    const Trial trial = judge(h);
    if (!(trial.cost < best.cost)) return false;
    best = trial;
    return true;
  }

  Trial polish(const Hypothesis& start) {
    Trial best = judge(start);
    for (int round = 0; round < 3; ++round) {
      const double before = best.cost;
      if (!is_settled(best) && studio_.concerns(Cause::highlight)) fit_highlight(best);
      if (!is_settled(best) && studio_.concerns(Cause::falloff)) fit_falloff(best);
      for (int i = 0; i < cause_count; ++i) {
        const auto cause = static_cast<Cause>(i);
        const bool may_add = !is_settled(best) && cause != Cause::highlight && studio_.concerns(cause);
        if (best.hypothesis.has(cause) || may_add) improve(best, best.hypothesis.toggled(cause));
      }
      if (best.cost > before - cost_of_a_cause || is_settled(best)) break;
    }
    return best;
  }

  LinearImage light(const Hypothesis& h, RenderView view) {
    Film film;
    return without_alpha(mean_of(studio_.draw(h, fine_, view, nullptr, &film), film, 1));
  }

  /// The picture's light where it is not clipped, less `known`; NaN elsewhere.
  [[nodiscard]] LinearImage unexplained(const Hypothesis& h, LinearImage known) const {
    std::array<float, 256> light_of{};
    for (int i = 0; i < 256; ++i) {
      const double light = studio_.transfer(h) == Transfer::linear ? i / 255.0 : srgb_to_linear(i / 255.0);
      light_of[i] = i < 254 ? static_cast<float>(light / std::exp2(studio_.base().render.exposure)) : NAN;
    }
    const Image points = studio_.undo_flips(picture_, h, fine_);
    for (std::size_t i = 0; i < known.pixels.size(); ++i) {
      const Pixel p = points.pixels[i];
      known.pixels[i] = glm::vec3(light_of[p.r], light_of[p.g], light_of[p.b]) - known.pixels[i];
    }
    return known;
  }

  /// The median of `rest / term` where the term is strong; 0 if it is nowhere.
  static double strength(const LinearImage& rest, const LinearImage& term) {
    float peak = 0;
    const auto for_each_channel = [&](const auto& visit) {
      for (std::size_t i = 0; i < term.pixels.size(); ++i) {
        for (int c = 0; c < 3; ++c) {
          if (term.pixels[i][c] > 0 && !std::isnan(rest.pixels[i][c])) visit(rest.pixels[i][c], term.pixels[i][c]);
        }
      }
    };
    for_each_channel([&](float /*left*/, float own) { peak = std::max(peak, own); });
    std::vector<float> ratios;
    for_each_channel([&](float left, float own) {
      if (own > 0.2F * peak) ratios.push_back(left / own);
    });
    if (ratios.empty()) return 0;
    std::ranges::nth_element(ratios, ratios.begin() + std::ssize(ratios) / 2);
    return ratios[ratios.size() / 2];
  }

  void fit_highlight(Trial& best) {
    constexpr std::array<double, 21> exponents{1,  2,  4,  5,  8,   10,  16,  20,  25,  30,  32,
                                               40, 50, 64, 80, 100, 128, 200, 256, 500, 1000};
    Hypothesis h = best.hypothesis.has(Cause::highlight) ? best.hypothesis : best.hypothesis.toggled(Cause::highlight);
    h.specular = 0;
    if (studio_.base().materials.at("default").specular > 0) improve(best, h);
    const LinearImage rest = unexplained(h, light(h, RenderView::shaded));
    // Several highlights may be within the tolerance, and only one of them is theirs.
    const auto strictly = static_cast<std::uint8_t>(tolerance_ / 3);
    const auto fitted = [&](Highlight model, int index) -> Trial {
      if (index < 0 || index >= std::ssize(exponents)) return {};
      h.model = model;
      h.shininess = exponents[index];
      h.specular = 1;
      h.specular = std::round(100 * strength(rest, light(h, RenderView::specular))) / 100;
      return h.specular >= 0.03 && h.specular < 100 ? judge(h, strictly) : Trial();
    };
    for (const Highlight model : {Highlight::phong, Highlight::blinn}) {
      int at = 10;
      Trial nearest = fitted(model, at);
      for (int stride = 4; stride > 0 && nearest.cost < infinity;) {
        const Trial below = fitted(model, at - stride);
        const Trial above = below.cost < nearest.cost ? Trial() : fitted(model, at + stride);
        if (std::min(below.cost, above.cost) >= nearest.cost) {
          stride /= 2;
          continue;
        }
        at += below.cost < above.cost ? -stride : stride;
        nearest = below.cost < above.cost ? below : above;
      }
      if (nearest.cost == infinity) return;
      // People choose round numbers.
      Hypothesis rounder = nearest.hypothesis;
      rounder.specular = std::max(std::round(20 * rounder.specular) / 20, 0.05);
      improve(best, judge(rounder, strictly).cost < nearest.cost + cost_of_a_cause / 4 ? rounder : nearest.hypothesis);
      if (is_settled(best)) return;
    }
  }

  /// Those who let their lights fade mostly turn them up to make up for it.
  void fit_falloff(Trial& best) {
    Hypothesis h = best.hypothesis.has(Cause::falloff) ? best.hypothesis : best.hypothesis.toggled(Cause::falloff);
    h.light_gain = 1;
    const double gain = strength(unexplained(h, light(h, RenderView::ambient)), light(h, RenderView::diffuse));
    if (!(gain > 1e-6 && gain < 1e9)) return;
    for (const int digits : {2, 3}) {
      h.light_gain = rounded_to_digits(gain, digits);
      if (!is_settled(best)) improve(best, h);
    }
  }

  /// A cause that only happens to lower the loss is right about few of the pixels that it changes.
  Hypothesis borne_out(Hypothesis h) {
    for (int i = cause_count - 1; i >= 0; --i) {
      const auto cause = static_cast<Cause>(i);
      if (!h.has(cause)) continue;
      const Hypothesis without = h.toggled(cause);
      const Planes ours(studio_.draw(h, fine_));
      const double support = is_flip(cause) ? ours.support(target(h), target(without), tolerance_)
                                            : target(h).support(ours, Planes(studio_.draw(without, fine_)), tolerance_);
      const bool is_shading = cause >= Cause::shadows;
      if (support < (is_shading ? 0.7 : 0.45)) h = without;
    }
    return h;
  }

  Engine& engine_;
  Studio& studio_;
  const Image& picture_;
  std::uint8_t tolerance_;
  Lattice fine_;
  std::map<unsigned long, Planes> targets_;  ///< The picture on the fine lattice, by its flips.
};

}  // namespace

Hypothesis find_causes(Engine& engine, Studio& studio, const Image& picture, int tolerance) {
  return Search(engine, studio, picture, tolerance).run();
}

}  // namespace raydial
