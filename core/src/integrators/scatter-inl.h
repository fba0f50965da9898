// The rays that go on from a wave's surfaces.
#pragma once

#include "integrators/cache/guiding-inl.h"
#include "integrators/queue-inl.h"
#include "integrators/vertices-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct DirectionSample {
  Vector direction;
  Float pdf;
};

constexpr float usual_throughput = 0.25F;
/// A guided ray counts for little just because it will find much, so Russian roulette must spare it.
constexpr float guided_throughput = 0.02F;

class Scatterer {
 public:
  /// Below `kept_throughput`, a ray that plays Russian roulette may be ended, and counts for that much if it is not.
  Scatterer(const FlatScene& scene, const Wave& wave, Scratch& scratch, RayQueue& queue,
            float kept_throughput = usual_throughput)
      : scene_(scene),
        materials_(*scene.materials),
        wave_(wave),
        scratch_(scratch),
        queue_(queue),
        kept_throughput_(kept_throughput),
        last_(wave.depth >= scene.method.bounces) {}

  /// Phong's mirrors and glass, which `Bsdf::sample` leaves out.
  HWY_NOINLINE void follow_delta_lobes() {
    if (!materials_.has_phong_mirrors) return;
    if (materials_.has_book_models()) return follow_with_book_lobes(nullptr, false);
    follow([&](int i) HWY_ATTR { return wave_.bsdf(materials_, i, false).delta_lobes(wave_.details[i]); }, false);
  }

  /// All lobes that show a clear image. If they are to `gamble`, even rays that the camera sees along play roulette.
  HWY_NOINLINE void follow_sharp_lobes(bool gamble = false) {
    if (!materials_.has_phong_mirrors && !(materials_.has_pbr && materials_.shown.others > 0)) return;
    const Random random = wave_.random(Dimension::bsdf, 1 << 10);
    if (materials_.has_book_models()) return follow_with_book_lobes(&random, gamble);
    follow(
        [&](int i)
            HWY_ATTR { return wave_.bsdf(materials_, i).sharp_lobes(wave_.details[i], random.square(wave_.seed(i))); },
        gamble);
  }

  /// The lobes that `lobes_of(packet)` gives.
  template <class LobesOf>
  HWY_INLINE void follow_lobes(const LobesOf& lobes_of) {
    follow(lobes_of, false);
  }

  /// One ray from each BSDF. `finds_surroundings` is false if the sky and the environment are not to count for it.
  HWY_NOINLINE void sample_bsdfs(const BounceSampler& bounces, bool finds_surroundings) {
    using namespace path_flag;
    const Random roulette = wave_.random(Dimension::roulette);
    for (int i = 0; i < wave_.rays.count && !last_; ++i) {
      if (none(wave_.surfaces[i].hit)) continue;
      const Bsdf bsdf = wave_.bsdf(materials_, i);
      BsdfSample sample = bounces.draw(i, bsdf);
      Int before = wave_.path(i).flags;
      Int flags = select(sample.sharp, before & scattered, Int(scattered)) | relayed_after(before) |
                  select(sample.wide, Int(diffused), before & diffused) | select(sample.has_pdf, Int(has_pdf), Int(0)) |
                  select(sample.sharp & sample.transmitted, before & backdrop_through_glass(), Int(0));
      flags = flags | (finds_surroundings ? select(bsdf.samples_find_sky(), Int(sees_sky), Int(0)) | sees_environment
                                          : Int(misses_lamps));
      Int bounce = select(sample.transmitted, id(Bounce::refracted), id(Bounce::scattered));
      // Phong's delta lobes have these numbers too, but no surface has both.
      bounce = select(sample.sharp & ~sample.transmitted, id(Bounce::reflected), bounce);
      push(i, roulette,
           {bounce, sample.direction, sample.weight, sample.transmitted, sample.pdf, flags, mask_of(false),
            sample.favour},
           mask_of(true));
    }
  }

  /// One ray from each matte lobe, whose albedo is `albedo(packet)`. It finds nothing if it escapes.
  template <class Albedo>
  HWY_INLINE void sample_matte_lobes(const Albedo& albedo) {
    sample_matte_lobes(albedo, [](const Surface& surface, const Pair& random) HWY_ATTR {
      Vector direction = sample_cosine(surface.normal, random);
      return DirectionSample{direction, cosine_pdf(max(dot(direction, surface.normal), 1e-6F))};
    });
  }

  /// The same, along the directions that `draw(surface, random)` gives.
  template <class Albedo, class Draw>
  HWY_NOINLINE void sample_matte_lobes(const Albedo& albedo, const Draw& draw) {
    const Random random = wave_.random(Dimension::bsdf);
    const Random roulette = wave_.random(Dimension::roulette);
    for (int i = 0; i < wave_.rays.count && !last_; ++i) {
      const Surface& surface = wave_.surfaces[i];
      if (none(surface.hit)) continue;
      DirectionSample drawn = draw(surface, random.square(wave_.seed(i)));
      Vector weight = albedo(i) * (cosine_pdf(max(dot(drawn.direction, surface.normal), 0.0F)) / drawn.pdf);
      push(i, roulette,
           {id(Bounce::scattered), drawn.direction, weight, mask_of(false), drawn.pdf,
            path_flag::scattered | path_flag::has_pdf},
           mask_of(true));
    }
  }

 private:
  /// A ray that the camera sees along is followed while it can still change a level of 8 bits.
  static constexpr float least_throughput = 1 / 1024.0F;

  struct Child {
    Int bounce;
    Vector direction;
    Vector weight;
    Mask transmitted;
    Float pdf;
    Int flags;
    Mask is_glass = mask_of(false);
    Float favour = 1.0F;
  };

  static HWY_INLINE Int id(Bounce bounce) { return static_cast<std::uint32_t>(bounce); }

  static HWY_INLINE Int relayed_after(Int flags) {
    return select(has_bits(flags, path_flag::diffused), Int(path_flag::relayed), Int(0));
  }

  /// All sharp lobes if it is given the numbers for those, and otherwise the delta lobes.
  HWY_NOINLINE void follow_with_book_lobes(const Random* for_sharp_lobes, bool gamble) {
    const Random direction = wave_.random(fuzz_dimension);
    const Random depth = wave_.random(fuzz_dimension, 1);
    const auto lobes_of = [&](int i) HWY_ATTR {
      Seed seed = wave_.seed(i);
      DeltaLobes lobes = for_sharp_lobes != nullptr
                             ? wave_.bsdf(materials_, i).sharp_lobes(wave_.details[i], for_sharp_lobes->square(seed))
                             : wave_.bsdf(materials_, i, false).delta_lobes(wave_.details[i]);
      wave_.add_schlick_lobes(materials_, i, lobes);
      if (any(wave_.books[i].fuzz > 0.0F)) {
        lobes.reflected = FuzzedMirrorBsdf::sample(wave_.surfaces[i], wave_.books[i], lobes.reflected,
                                                   direction.square(seed), depth.square(seed).x);
      }
      return lobes;
    };
    follow(lobes_of, gamble);
  }

  /// Glass shows what is seen around it. If nothing is, it shows the environment.
  [[nodiscard]] std::int32_t backdrop_through_glass() const {
    return scene_.transparent() && !scene_.lights.environments.empty() ? 0 : path_flag::sees_backdrop;
  }

  /// All reflected rays come before all refracted ones, so that neighbours in the queue go much the same way.
  template <class LobesOf>
  HWY_INLINE void follow(const LobesOf& lobes_of, bool gamble) {
    using namespace path_flag;
    const Random roulette = wave_.random(Dimension::roulette);
    const auto handed_on = [&](int i, std::int32_t also_kept) HWY_ATTR {
      Int before = wave_.path(i).flags;
      return (before & (scattered | diffused | sees_environment | also_kept)) | relayed_after(before);
    };
    const std::int32_t in_mirrors = scene_.lights.environments.empty() ? sees_backdrop : 0;
    const auto gambles = [&](int i) HWY_ATTR { return ~wave_.seen(i) | mask_of(gamble); };
    PacketSet refracting = PacketSet::none();
    for (int i = 0; i < wave_.rays.count; ++i) {
      Mask hit = wave_.surfaces[i].hit;
      if (none(hit)) continue;
      DeltaLobes lobes = lobes_of(i);
      if (any(hit & lobes.is_glass)) {
        thin_out(i, roulette, lobes);
        scratch_.refracted[i] = lobes.refracted;
        scratch_.is_glass[i] = lobes.is_glass;
        refracting.add(i, 1);
      }
      push(i, roulette,
           {id(Bounce::reflected), lobes.reflected.direction, lobes.reflected.weight, mask_of(false), 0.0F,
            handed_on(i, in_mirrors), lobes.is_glass},
           gambles(i));
    }
    refracting.for_each([&](int i) HWY_ATTR {
      const DeltaLobe& lobe = scratch_.refracted[i];
      push(i, roulette,
           {id(Bounce::refracted), lobe.direction, lobe.weight, dot(lobe.direction, wave_.surfaces[i].normal) < 0.0F,
            0.0F, handed_on(i, backdrop_through_glass()), scratch_.is_glass[i]},
           gambles(i));
    });
  }

  /// Splitting at every surface would double the rays with each bounce. So the deeper a ray is, the more it must count
  /// for to be split. Otherwise one lobe is picked at random, and carries both.
  HWY_INLINE void thin_out(int packet, const Random& random, DeltaLobes& lobes) const {
    constexpr int deepest = 8;
    const float worth_splitting = static_cast<float>(1 << std::min(wave_.depth, deepest)) / 2048;
    Float reflected = largest(lobes.reflected.weight);
    Float both = reflected + largest(lobes.refracted.weight);
    Float worth = both * largest(wave_.path(packet).throughput) * (1 / worth_splitting);
    Mask picks = (worth < 1.0F) & (both > 0.0F);
    // Beyond that the dim rays are thinned out too, so that a pixel has about eight at any depth.
    Float survival = wave_.depth > deepest ? clamp(worth, tiny, 1.0F) : 1.0F;
    Float share = reflected / both * survival;
    Float choice = random.square(wave_.seed(packet)).y;
    Mask reflects = choice < share;
    Mask refracts = ~reflects & (choice < survival);
    lobes.reflected.weight = lobes.reflected.weight * select(picks, only(reflects, 1.0F / share), 1.0F);
    lobes.refracted.weight = lobes.refracted.weight * select(picks, only(refracts, 1.0F / (survival - share)), 1.0F);
  }

  HWY_NOINLINE void push(int packet, const Random& roulette, const Child& child, Mask gambles) {
    const Surface& surface = wave_.surfaces[packet];
    const Ray& parent = wave_.rays.packets[packet];
    PathState path = wave_.path(packet);
    Mask alive = surface.hit & (largest(child.weight) > 0.0F);
    if (none(alive)) return;
    path.throughput = min(path.throughput * child.weight, grey(1e12F));
    path.travelled = path.travelled + parent.far;
    path.pdf = child.pdf;
    path.flags = child.flags;
    if (materials_.glass.has_panes()) {
      carry_through_panes(materials_.glass, wave_, packet, alive & child.transmitted, child.direction, path);
    }
    path.path = path.path * path_multiplier + child.bounce;

    Float throughput = only(alive, largest(path.throughput));
    Mask keep = ~gambles & (throughput >= least_throughput) & mask_of(!last_);
    // Glass whose bounces are used up shows the backdrop, where it would otherwise have black spots.
    Mask spent = ~gambles & ~keep & child.is_glass & (throughput > 0.0F);
    if (any(gambles) && !last_) {
      Float survival = select(gambles, min(throughput * child.favour * (1 / kept_throughput_), 1.0F), 1.0F);
      Seed seed = wave_.seed(packet);
      keep = keep | (gambles & (roulette.square({seed.path + path.path, seed.sample}).x < survival));
      path.throughput = path.throughput * (1.0F / max(survival, tiny));
    }
    Vector origin = select(child.transmitted, hit_point(parent) * 2.0F - surface.origin, surface.origin);
    queue_.push(keep | spent, {origin, normalize(child.direction), 0.0F, select(spent, 0.0F, infinity), no_primitive},
                0, path);
  }

  const FlatScene& scene_;
  const Materials& materials_;
  const Wave& wave_;
  Scratch& scratch_;
  RayQueue& queue_;
  float kept_throughput_;
  bool last_;  ///< The bounces are used up.
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
