#include "render/denoise.hpp"

#include <mutex>

#include "render/denoising/oidn.hpp"

namespace raydial::render {
namespace {

/// A sheet is large, so there are only as many as are in use at once.
class SheetShelf {
 public:
  void lend(const std::function<void(denoising::Sheet&)>& work) {
    std::unique_ptr<denoising::Sheet> sheet;
    if (const std::scoped_lock lock(mutex_); !spare_.empty()) {
      sheet = std::move(spare_.back());
      spare_.pop_back();
    }
    if (!sheet) sheet = std::make_unique<denoising::Sheet>();
    work(*sheet);
    const std::scoped_lock lock(mutex_);
    spare_.push_back(std::move(sheet));
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<denoising::Sheet>> spare_;
};

bool denoise_with_own_filter(Engine& engine, const denoising::NoisyPicture& picture, const Stop& stop,
                             SheetShelf& sheets, std::span<TileColors> smooth) {
  using namespace denoising;
  const FilterKernels& kernels = engine.kernels().denoiser;
  Pyramid pyramid(picture);
  for (int level = 1; level < level_count; ++level) {
    const int bands = (pyramid.levels[level].height + band_height - 1) / band_height;
    if (!engine.for_each(bands, stop, [&](Tracer& /*unused*/, int band) { kernels.shrink(pyramid, level, band); })) {
      return false;
    }
  }
  pyramid.find_key();
  for (int level = level_count - 2; level >= 0; --level) {
    const std::vector<Block> blocks = blocks_of(pyramid, level);
    const bool done = engine.for_each(static_cast<int>(blocks.size()), stop, [&](Tracer& /*unused*/, int i) {
      sheets.lend([&](Sheet& sheet) { kernels.filter(pyramid, blocks[i], sheet, smooth); });
    });
    if (!done) return false;
  }
  return true;
}

}  // namespace

bool complete_guides(Engine& engine, const Shot& shot, int samples, const Stop& stop, FilmGuides& guides) {
  constexpr int enough = 16;
  // What is out of focus makes the guides as noisy as the film, but their rays are far cheaper.
  const int wanted = shot.camera.aperture > 0 ? std::min(4 * samples, most_guide_samples) : std::min(samples, enough);
  guides.resize(shot.tile_count());
  return engine.for_each(shot.tile_count(), stop, [&](Tracer& tracer, int tile) {
    TileJob job = shot.job(tile);
    job.guides = &guides[tile];
    job.first_sample = guides[tile].samples;
    job.samples = wanted - job.first_sample;
    tracer.trace_guides(job);
  });
}

bool denoise(Engine& engine, const Shot& shot, const Film& film, int samples, const Stop& stop, const TileSink& sink,
             const Denoising& how) {
  using namespace denoising;
  FilmGuides own_guides;
  FilmGuides& guides = how.guides != nullptr ? *how.guides : own_guides;
  if (!complete_guides(engine, shot, samples, stop, guides)) return false;
  const NoisyPicture color{.film = film,
                           .guides = guides,
                           .columns = shot.columns,
                           .rows = shot.rows,
                           .samples = samples,
                           .has_alpha = shot.flat.transparent(),
                           .has_floor = shot.flat.floor != nullptr};
  NoisyPicture alpha = color;
  alpha.layer = Layer::alpha;

  const auto memory = std::make_unique_for_overwrite<TileColors[]>(film.size());
  const std::span smooth(memory.get(), film.size());
  SheetShelf sheets;
  bool done = false;
  if (how.denoiser == Denoiser::best && has_oidn()) {
    engine.execute([&] { done = denoise_with_oidn(color, engine.hardware().threads, stop, smooth); });
  } else {
    done = denoise_with_own_filter(engine, color, stop, sheets, smooth);
  }
  if (!done || (color.has_alpha && !denoise_with_own_filter(engine, alpha, stop, sheets, smooth))) return false;
  return engine.for_each(shot.tile_count(), stop, [&](Tracer& /*unused*/, int tile) {
    engine.kernels().denoiser.fade(color, tile, smooth[tile]);
    if (color.has_alpha) {
      engine.kernels().denoiser.fade(alpha, tile, smooth[tile]);
    } else {
      smooth[tile].alpha.fill(1);
    }
    sink(shot.job(tile), smooth[tile]);
  });
}

std::string_view denoiser_name() {
  try {
    return denoising::has_oidn() ? "Open Image Denoise" : "built-in filter";
  } catch (const Error&) {
    return "RAYDIAL_OIDN is wrong";  // `denoise` says why.
  }
}

}  // namespace raydial::render
