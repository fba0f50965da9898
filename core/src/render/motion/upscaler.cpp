#include "render/motion/upscaler.hpp"

namespace raydial::render {
namespace {

/// The same view, for a picture of another size.
FlatCamera resized(FlatCamera camera, Size from, Size to) {
  const float across = static_cast<float>(to.width) / static_cast<float>(from.width);
  const float down = static_cast<float>(to.height) / static_cast<float>(from.height);
  camera.center_x *= across;
  camera.center_y *= down;
  camera.shift_y *= down;
  camera.step_x /= across;
  camera.step_y /= down;
  return camera;
}

}  // namespace

// The middles of a pixel's quarters, so that at half the size each large pixel has its turn.
std::array<float, 2> Upscaler::offset() const {
  return {(frames_ & 1U) != 0 ? 0.25F : -0.25F, ((frames_ ^ frames_ >> 1) & 1U) != 0 ? 0.25F : -0.25F};
}

void Upscaler::shift(FlatCamera& camera) const {
  camera.center_x -= offset()[0];
  camera.center_y -= offset()[1];
}

void Upscaler::enlarge(Engine& engine, const GainPicture& picture, const Image& small, const FlatCamera& whole,
                       Size size, const Image* last, bool is_edited, Image& large) {
  constexpr double most_growth = 3;  // Beyond this a pixel would wait too long for its turn.
  constexpr int least_side = 4;
  const Shot& shot = *picture.shot;
  const int stride = shot.columns * tile_side;
  nearness_.resize(static_cast<std::size_t>(shot.tile_count()) * tile_pixels);
  pixels_.resize(small.pixels.size());
  const bool is_whole = size.width <= most_growth * small.size.width;
  resize(large, is_whole ? size : Size{2 * small.size.width, 2 * small.size.height});
  const bool remembers = last != nullptr && last_view_ && last_view_->perspective == whole.perspective &&
                         std::min(last->size.width, last->size.height) >= least_side;
  // The larger the small frames are, the more often a pixel has its turn, and the less each must count.
  const float turns = static_cast<float>(large.pixels.size()) / static_cast<float>(small.pixels.size());
  const Upscaling how{.small = &small,
                      .camera = shot.camera,
                      .offset = offset(),
                      .nearness = nearness_.data(),
                      .stride = stride,
                      .pixels = pixels_.data(),
                      .last = remembers ? last : nullptr,
                      .last_camera = remembers ? resized(*last_view_, last_size_, last->size) : whole,
                      .new_share = is_edited ? 0.65F : std::min(0.35F * turns, 0.65F),
                      .gloss_share = remembers && last_view_->position != whole.position ? 0.5F : 0,
                      .large = &large};
  engine.for_each(shot.tile_count(), {}, [&](Tracer& /*tracer*/, int tile) {
    const TileJob job = shot.job(tile);
    engine.kernels().upscale.note_nearness(picture.tiles[tile],
                                           &nearness_[static_cast<std::size_t>(job.y) * stride + job.x], stride);
  });
  engine.for_each(small.size.height, {},
                  [&](Tracer& /*tracer*/, int y) { engine.kernels().upscale.survey_row(how, y); });
  engine.for_each(large.size.height, {},
                  [&](Tracer& /*tracer*/, int y) { engine.kernels().upscale.enlarge_row(how, y); });
  last_view_ = whole;
  last_size_ = size;
  ++frames_;
}

}  // namespace raydial::render
