// The rays that go on from a wave's surfaces, packed so that their lanes are full.
#if defined(RAYDIAL_SCATTER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_SCATTER_INL_H
#undef RAYDIAL_SCATTER_INL_H
#else
#define RAYDIAL_SCATTER_INL_H
#endif

#include "kernels/lights-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Rays that wait for their turn, one column for each number.
class RayQueue {
 public:
  [[nodiscard]] int size() const { return size_; }
  void clear() { size_ = 0; }

  HWY_INLINE void push(Mask keep, const Vector& origin, const Vector& direction, Float far, const Lineage& lineage) {
    if (none(keep)) return;
    if (size_ + lanes > capacity_) grow();
    const std::array<Float, columns> values{origin.x,
                                            origin.y,
                                            origin.z,
                                            direction.x,
                                            direction.y,
                                            direction.z,
                                            far,
                                            lineage.weight.x,
                                            lineage.weight.y,
                                            lineage.weight.z,
                                            lineage.travelled,
                                            lineage.scatter,
                                            from_bits(lineage.slot),
                                            from_bits(lineage.path)};
    const auto order =
        hn::IndicesFromVec(FloatTag(), hn::Compress(count_from(0).raw, hn::RebindMask(IntTag(), keep.raw)));
    float* end = column(0) + size_;
    for (int c = 0, stride = capacity_; c < columns; ++c, end += stride) {
      store(hn::TableLookupLanes(values[c].raw, order), end);
    }
    size_ += static_cast<int>(hn::CountTrue(FloatTag(), keep.raw));
  }

  /// Fills a wave with the rays from `first` on.
  HWY_NOINLINE void take(int first, Wave& wave) {
    const int count = std::min(size_ - first, tile_pixels);
    wave.rays.count = (count + lanes - 1) / lanes;
    for (int packet = 0; packet < wave.rays.count; ++packet) {
      Mask in_use = first_lanes(count - packet * lanes);
      const auto at = [&](int c) HWY_ATTR {
        return only(in_use, load(column(c) + first + static_cast<std::ptrdiff_t>(packet) * lanes));
      };
      wave.rays.packets[packet] = {
          {at(0), at(1), at(2)}, {at(3), at(4), at(5)}, 0.0F, select(in_use, at(6), out_of_use), -1};
      wave.lineages[packet] = {
          {at(7), at(8), at(9)}, at(10), at(11), select(in_use, bits_of(at(12)), Int(-1)), bits_of(at(13))};
    }
  }

 private:
  static constexpr int columns = 14;

  float* column(int c) { return numbers_.data() + static_cast<std::ptrdiff_t>(c) * capacity_; }

  HWY_NOINLINE void grow() {
    const int capacity = 2 * capacity_ + tile_pixels + 16;
    std::vector<float> numbers(static_cast<std::size_t>(capacity) * columns);
    for (int c = 0; c < columns; ++c) {
      std::copy_n(column(c), size_, numbers.data() + static_cast<std::ptrdiff_t>(c) * capacity);
    }
    numbers_ = std::move(numbers);
    capacity_ = capacity;
  }

  std::vector<float> numbers_;
  int capacity_ = 0;
  int size_ = 0;
};

struct ScatterRules {
  bool specular = false;
  bool diffuse = false;
  bool only_once = false;      ///< Rays that have scattered from a diffuse surface do not do so again.
  bool last = false;           ///< The bounces are used up.
  bool photons = false;        ///< Every ray plays roulette, and to keep its weight near 1.
  bool takes_ambient = false;  ///< The first diffuse bounce goes by the material's `ambient`.
};

class Scatterer {
 public:
  Scatterer(const FlatScene& scene, const Wave& wave, ScatterRules rules, RayQueue& queue)
      : scene_(scene), wave_(wave), rules_(rules), queue_(queue), roulette_(wave.random(Dimension::roulette)) {}

  /// One lobe after the other, so that neighbours in the queue go much the same way.
  HWY_NOINLINE void scatter() {
    if (rules_.specular) {
      scatter_specular<Lobe::mirror>();
      scatter_specular<Lobe::glass>();
    }
    if (rules_.diffuse && !rules_.last) scatter_diffuse();
  }

 private:
  /// A ray that the camera sees along is followed while it can still change a level of 8 bits.
  static constexpr float least_weight = 1 / 1024.0F;

  template <Lobe lobe>
  HWY_INLINE void scatter_specular() {
    for (int i = 0; i < wave_.rays.count; ++i) {
      const Surface& surface = wave_.surfaces[i];
      if (none(surface.hit)) continue;
      const Coefficients material(scene_, wave_, i);
      Float glass = material[&FlatMaterial::glass];
      Float mirror = lobe == Lobe::mirror ? material[&FlatMaterial::mirror] : 0.0F;
      if (none(surface.hit & (glass + mirror > 0.0F))) continue;
      const Ray& ray = wave_.rays.packets[i];
      const SurfaceDetail& detail = wave_.details[i];
      Float slant = -dot(surface.normal, ray.direction);
      Float cosine = clamp(slant, 0.0F, 1.0F);
      Float ior = material[&FlatMaterial::ior];
      Float ratio = select(detail.entering | ~detail.solid, 1.0F / ior, ior);
      Refraction split = any(glass > 0.0F) ? refraction(cosine, ratio) : Refraction{0.0F, 1.0F};
      if constexpr (lobe == Lobe::mirror) {
        push(i, lobe, surface.origin, mul_add(surface.normal, 2.0F * abs(slant), ray.direction),
             mul_add(surface.base, mirror, Vector(glass * split.reflectance)), glass > 0.0F);
      } else {
        // A sheet has two faces so close that the ray goes straight on.
        Vector bent = mul_add(surface.normal, ratio * cosine - split.cosine, ray.direction * ratio);
        push(i, lobe, hit_point(ray) * 2.0F - surface.origin, select(detail.solid, bent, ray.direction),
             surface.base * (glass * (1.0F - split.reflectance)), glass > 0.0F);
      }
    }
  }

  HWY_INLINE void scatter_diffuse() {
    const Random random = wave_.random(Dimension::scatter);
    for (int i = 0; i < wave_.rays.count; ++i) {
      const Surface& surface = wave_.surfaces[i];
      if (none(surface.hit)) continue;
      const Coefficients material(scene_, wave_, i);
      Mask first = equal(wave_.lineage(i).scatter, 0.0F);
      Float reflectance = material[&FlatMaterial::diffuse];
      if (rules_.takes_ambient) reflectance = select(first, material[&FlatMaterial::ambient], reflectance);
      if (rules_.only_once) reflectance = only(first, reflectance);
      push(i, Lobe::diffuse, surface.origin, random.around(surface.normal, wave_.seed(i)), surface.base * reflectance,
           mask_of(false));
    }
  }

  HWY_INLINE void push(int packet, Lobe lobe, const Vector& origin, const Vector& heading, const Vector& share,
                       Mask is_glass) {
    const Surface& surface = wave_.surfaces[packet];
    Vector direction = normalize(heading);
    Lineage child = wave_.lineage(packet);
    child.weight = min(child.weight * share, Vector(Float(1e12F)));
    child.travelled = child.travelled + wave_.rays.packets[packet].far;
    child.path = child.path * path_multiplier + static_cast<std::uint32_t>(lobe);
    child.scatter = lobe == Lobe::diffuse ? max(dot(direction, surface.normal), 1e-6F) * (1 / pi)
                                          : only(~equal(child.scatter, 0.0F), -1.0F);

    Float weight = only(surface.hit, largest(child.weight));
    Mask gambles = rules_.photons ? surface.hit : ~equal(child.scatter, 0.0F);
    Mask keep = ~gambles & (weight >= least_weight) & mask_of(!rules_.last);
    // Glass whose bounces are used up shows the background, where it would otherwise have black spots.
    Mask spent = ~gambles & ~keep & is_glass & (weight > 0.0F);
    if (any(gambles) && !rules_.last) {
      Float chance = select(gambles, min(weight * (rules_.photons ? 1.0F : 4.0F), 1.0F), 1.0F);
      keep = keep | (gambles & (roulette_.square(wave_.seed(packet) + child.path).x < chance));
      child.weight = child.weight * (1.0F / max(chance, tiny));
    }
    queue_.push(keep | spent, origin, direction, select(spent, 0.0F, infinity), child);
  }

  const FlatScene& scene_;
  const Wave& wave_;
  ScatterRules rules_;
  RayQueue& queue_;
  Random roulette_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
