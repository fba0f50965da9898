#include "render/relight_memory.hpp"

#include "placement/changes.hpp"

namespace raydial::render {

void RelightMemory::Block::reserve(std::size_t wanted) {
  constexpr std::size_t alignment = 64;
  if (wanted <= size) return;
  size = 0;
  bytes.reset(static_cast<std::byte*>(std::aligned_alloc(alignment, (wanted / alignment + 1) * alignment)));
  if (!bytes) throw std::bad_alloc();
  size = wanted;
}

void RelightMemory::forget_stale(const PreparedScene& now) {
  const Scene& before = *prepared_->scene;
  const schema::Effect effect = prepared_->geometry == now.geometry ? placement::effect_on_surfaces(before, *now.scene)
                                                                    : schema::Effect::geometry;
  has_hits_ = has_hits_ && effect < schema::Effect::visibility;
  const std::vector<Lamp>& old_lamps = prepared_->flat.lights.lamps;
  const std::vector<Lamp>& lamps = now.flat.lights.lamps;
  if (effect >= schema::Effect::shadows || lamps.size() != old_lamps.size()) return has_shadows_.clear();
  for (std::size_t i = 0; i < lamps.size() && !has_shadows_.empty(); ++i) {
    const schema::Effect own =
        schema::effect_of_change(before.lights[old_lamps[i].source], now.scene->lights[lamps[i].source]);
    if (own >= schema::Effect::shadows) has_shadows_[occlusion_rays + i] = 0;
  }
}

void RelightMemory::update(const Kernels& kernels, const Shot& shot, const Camera& camera) {
  has_hits_ = has_hits_ && camera == camera_ && shot.region.size == size_;
  if (has_hits_ && shot.prepared != prepared_) forget_stale(*shot.prepared);
  if (!has_hits_) has_shadows_.clear();
  prepared_ = shot.prepared;
  camera_ = camera;
  size_ = shot.region.size;
  has_shadows_.resize(occlusion_rays + prepared_->flat.lights.lamps.size());
  hit_stride_ = kernels.hit_bytes;
  shadow_stride_ = kernels.shadow_bytes * has_shadows_.size();
  hits_.reserve(hit_stride_ * shot.tile_count());
  shadows_.reserve(shadow_stride_ * shot.tile_count());
}

int RelightMemory::stale_lights() const {
  return static_cast<int>(std::count(has_shadows_.begin() + occlusion_rays, has_shadows_.end(), 0));
}

TileMemory RelightMemory::tile(int index) const {
  return {hits_.bytes.get() + hit_stride_ * index, shadows_.bytes.get() + shadow_stride_ * index, has_hits_,
          has_shadows_};
}

void RelightMemory::mark_filled() {
  const FlatScene& flat = prepared_->flat;
  const bool shades = flat.pass == Pass::light && !flat.method.indirect_only;
  has_hits_ = true;
  if (shades && flat.traces_sky()) std::fill_n(has_shadows_.begin(), occlusion_rays, 1);
  if ((shades || flat.pass == Pass::shadows) && flat.method.shadows && !flat.chooses_lamps(true)) {
    std::fill(has_shadows_.begin() + occlusion_rays, has_shadows_.end(), 1);
  }
}

}  // namespace raydial::render
