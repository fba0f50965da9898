#include <bit>
#include <condition_variable>

#include "base/parallel.hpp"
#include "base/stopwatch.hpp"
#include "integrators/cache/learner.hpp"
#include "render/background_radiosity.hpp"
#include "render/denoise.hpp"
#include "render/indirect_light.hpp"

namespace raydial {
namespace {

constexpr double preview_ms = 12;  // Leaves the window a little of each sixtieth of a second.
constexpr double slow_preview_ms = 28;
constexpr double hopeless_ms = 300;
constexpr double least_scale = 0.04;
constexpr int fading_samples = 16;
constexpr double slowest_relight_ms = 90;  // Beyond this a small picture now is better than a full one late.
constexpr double refining_step_ms = 60;
constexpr auto pause_before_refining = std::chrono::milliseconds(40);

/// Leaves `share` of the picture, and takes the rest from the one that it follows.
void fade_in(Image& image, const Image& before, float share) {
  const auto own = static_cast<int>(256 * share);
  auto* levels = reinterpret_cast<std::uint8_t*>(image.pixels.data());
  const auto* old_levels = reinterpret_cast<const std::uint8_t*>(before.pixels.data());
  parallel_runs(image.pixels.size() * sizeof(Pixel), [=](std::size_t first, std::size_t end) {
#pragma omp simd
    for (std::size_t i = first; i < end; ++i) {
      levels[i] = static_cast<std::uint8_t>((levels[i] * own + old_levels[i] * (256 - own) + 128) >> 8);
    }
  });
}

}  // namespace

struct LiveRequest {
  std::shared_ptr<const Scene> scene;
  Camera camera;
  Size size;
  bool operator==(const LiveRequest&) const = default;
};

/// Frames come back here when the last holder lets go, since a fresh 8 MB picture costs as much as tracing it.
class FramePool {
 public:
  std::shared_ptr<Frame> take() {
    const std::scoped_lock lock(shelf_->mutex);
    auto frame = std::make_unique<Frame>();
    frame->image = std::move(shelf_->spare);
    return {frame.release(), [shelf = shelf_](Frame* done) {
              const std::unique_ptr<Frame> owned(done);
              const std::scoped_lock returning(shelf->mutex);
              shelf->spare = std::move(done->image);
            }};
  }

 private:
  struct Shelf {
    std::mutex mutex;
    Image spare;
  };
  std::shared_ptr<Shelf> shelf_ = std::make_shared<Shelf>();
};

class LiveRenderer::Worker {
 public:
  Worker(std::function<void()> on_frame, const Hardware& hardware)
      : on_frame_(std::move(on_frame)),
        engine_(hardware),
        radiosity_(hardware, [this] { wake([] {}); }),
        thread_([this] { run(); }) {}

  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() {
    wake([&] { quitting_ = true; });
    thread_.join();
  }

  long show(const LiveRequest& request) {
    const std::scoped_lock lock(mutex_);
    if (request == wanted_) return wanted_number_;
    wanted_ = request;
    interrupted_ = true;
    changed_.notify_all();
    return ++wanted_number_;
  }

  std::shared_ptr<const Frame> latest() const {
    const std::scoped_lock lock(mutex_);
    return latest_;
  }

 private:
  void wake(const auto& change) {
    const std::scoped_lock lock(mutex_);
    change();
    interrupted_ = true;
    changed_.notify_all();
  }

  bool take_request() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return interrupted_.load(); });
    interrupted_ = false;
    is_new_ = number_ != wanted_number_;
    request_ = wanted_;
    number_ = wanted_number_;
    return !quitting_;
  }

  void run() {
    while (take_request()) {
      try {
        serve();
      } catch (const std::exception& error) {
        auto frame = std::make_shared<Frame>();
        if (const auto last = latest()) *frame = *last;
        frame->error =
            dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "error: there is not enough memory" : error.what();
        frame->finished = true;
        publish(frame);
      }
    }
  }

  void serve() {
    if (!request_.scene || request_.size.width < 1 || request_.size.height < 1) return;
    Stopwatch watch;
    const bool is_first = !prepared_;
    if (request_.scene != prepared_from_) {
      engine_.execute([&] { prepared_ = render::prepare(request_.scene, prepared_.get()); });
      prepared_from_ = request_.scene;
      learned_.reset();
    }
    radiosity_.follow(prepared_);
    const render::Shot quick(engine_, prepared_, {.camera = request_.camera, .size = request_.size, .in_motion = true});
    memory_.update(engine_.kernels(), quick, request_.camera);
    if (is_first) watch = {};  // Building the BVHs is part of loading.
    if (is_new_) {
      auto frame = answer_at_once(quick);
      while (!frame && !interrupted_) frame = answer_at_once(quick);
      if (!frame) return;
      first_picture_ms_ = watch.milliseconds();
      publish(frame);
      std::unique_lock lock(mutex_);
      if (changed_.wait_for(lock, pause_before_refining, [&] { return interrupted_.load(); })) return;
    }
    radiosity_.solve();
    const Stop stop = [this] { return interrupted_.load(std::memory_order_relaxed); };
    std::shared_ptr<Frame> stand_in;
    if (render::has_stand_in(prepared_->flat)) {
      stand_in = frames_.take();
      if (!render::sweep(engine_, quick, {.image = &stand_in->image, .memory = &memory_, .stop = stop})) return;
      publish(stand_in);
    }
    refine(render::Shot(engine_, prepared_, {request_.camera, request_.size}), stand_in.get(), stop);
  }

  /// If every move of the mouse cancelled the picture, none would ever be seen. So it is only given up, and null
  /// returned, once it has proved far slower than was thought. The next is then smaller.
  std::shared_ptr<Frame> answer_at_once(const render::Shot& shot) {
    if (!render::uses_photons(*prepared_)) first_photons_.reset();
    const auto cache = render::uses_photons(*prepared_) ? first_photons_ : radiosity_.light().cache;
    auto frame = frames_.take();
    const Stopwatch watch;
    const int full_samples = render::has_stand_in(prepared_->flat) ? 0 : 1;
    bool smallest = false;
    const Stop hopeless = [&] {
      return quitting_.load(std::memory_order_relaxed) || (!smallest && watch.milliseconds() > hopeless_ms);
    };
    if (memory_.has_hits() && relight_ms_ < slowest_relight_ms) {
      const bool done = render::sweep(
          engine_, shot, {.image = &frame->image, .cache = cache.get(), .memory = &memory_, .stop = hopeless});
      relight_ms_ = watch.milliseconds();
      frame->samples = full_samples;
      return done ? frame : nullptr;
    }
    if (!memory_.has_hits()) relight_ms_ = 0;
    const Size full = request_.size;
    const double pixels = static_cast<double>(full.width) * full.height;
    // A picture of under half the size is so blurred that it is better to have fewer of them.
    const double fit = std::max(std::sqrt(preview_ms / (ms_per_pixel_ * pixels)),
                                std::min(std::sqrt(slow_preview_ms / (ms_per_pixel_ * pixels)), 0.5));
    smallest = fit <= least_scale;
    // In steps, so that the picture does not swim.
    const double scale = fit > 0.85 ? 1 : std::exp2(std::round(4 * std::log2(std::max(fit, least_scale))) / 4);
    const Size size{std::max(1, static_cast<int>(full.width * scale)),
                    std::max(1, static_cast<int>(full.height * scale))};
    const render::Shot preview(engine_, prepared_,
                               {.camera = request_.camera, .size = size, .stands_for = full, .in_motion = true});
    const bool keeps_its_light = preview.flat.method.integrator == Integrator::path && !preview.flat.lights.camera_yaw;
    const bool done = render::sweep(engine_, preview,
                                    {.image = &frame->image,
                                     .cache = cache.get(),
                                     .stop = hopeless,
                                     .radiance = keeps_its_light ? learned_.get() : nullptr});
    const double measured = std::max(watch.milliseconds(), 0.01) / (size.width * size.height);
    ms_per_pixel_ = done ? std::sqrt(ms_per_pixel_ * measured) : 2 * measured;
    frame->samples = size == full ? full_samples : 0;
    return done ? frame : nullptr;
  }

  void refine(const render::Shot& shot, const Frame* stand_in, const Stop& stop) {
    const render::BackgroundRadiosity::Light solved = radiosity_.light();
    const bool photons = render::uses_photons(*prepared_);
    // More samples of a radiosity solution that is about to be replaced would only slow its solving.
    const int wanted = solved.final ? prepared_->scene->render.samples : 1;
    RadianceLearner learner(shot.flat, shot.camera);
    for (int done = 0, step = 1; done < wanted;) {
      const auto stage = learner.stage_for(engine_, done, stop);
      if (!stage) return;
      learned_ = stage->cache;
      const Stopwatch watch;
      const auto cache = photons ? photons_.for_sample(engine_, prepared_, done, stop) : solved.cache;
      if (photons && !cache) return;
      if (photons && done == 0) first_photons_ = cache;
      auto frame = frames_.take();
      const render::Sweep plan{.first_sample = done,
                               .samples = std::min({step, wanted - done, stage->end - done}),
                               .film = &film_,
                               .image = &frame->image,
                               .cache = cache.get(),
                               .memory = &memory_,
                               .stop = stop,
                               .radiance = learned_.get()};
      if (!render::sweep(engine_, shot, plan)) return;
      const bool doubled =
          std::bit_width(static_cast<unsigned>(done)) < std::bit_width(static_cast<unsigned>(done + plan.samples));
      done += plan.samples;
      if (!photons) {
        // Paths are quicker several samples at a time, and the later a picture is, the less it differs from the last.
        const int least = shot.flat.method.integrator == Integrator::path ? std::clamp(done / 3, 1, 8) : 1;
        step = std::clamp(static_cast<int>(plan.samples * refining_step_ms / std::max(watch.milliseconds(), 0.1)),
                          least, 2 * done);
      }
      if (render::wants_denoising(shot)) {
        if (!doubled && done < wanted) continue;
        const auto show = [&](const TileJob& job, const TileColors& tile) {
          render::write_tile(engine_, shot, job, tile, 1, frame->image);
        };
        if (!render::denoise(engine_, shot, film_, done, stop, show)) return;
      }
      if (stand_in != nullptr && done < std::min(wanted, fading_samples)) {
        engine_.execute(
            [&] { fade_in(frame->image, stand_in->image, 1.0F * done / std::min(wanted, fading_samples)); });
      }
      frame->samples = done;
      frame->finished = solved.final && done == wanted;
      publish(frame);
    }
  }

  void publish(const std::shared_ptr<Frame>& frame) {
    frame->request = number_;
    frame->milliseconds = first_picture_ms_;
    frame->prepared = prepared_;
    if (prepared_) frame->light = render::uses_photons(*prepared_) ? first_photons_ : radiosity_.light().cache;
    {
      const std::scoped_lock lock(mutex_);
      latest_ = frame;
    }
    if (on_frame_) on_frame_();
  }

  // Shared with the callers.
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<bool> interrupted_ = false;
  std::atomic<bool> quitting_ = false;
  LiveRequest wanted_;
  long wanted_number_ = 0;
  std::shared_ptr<const Frame> latest_;

  // The thread's own.
  std::function<void()> on_frame_;
  Engine engine_;
  LiveRequest request_;
  long number_ = 0;
  bool is_new_ = false;  ///< Otherwise only the radiosity has got better.
  std::shared_ptr<const Scene> prepared_from_;
  std::shared_ptr<const PreparedScene> prepared_;
  render::RelightMemory memory_;
  render::Film film_;
  FramePool frames_;
  render::IndirectLight photons_;
  std::shared_ptr<const LightCache> first_photons_;  ///< Possibly those of the scene before an edit.
  std::shared_ptr<const RadianceCache> learned_;     ///< For the last camera at rest. It holds for others too.
  double ms_per_pixel_ = 5e-5;
  double relight_ms_ = 0;
  double first_picture_ms_ = 0;
  render::BackgroundRadiosity radiosity_;
  std::thread thread_;
};

LiveRenderer::LiveRenderer(std::function<void()> on_frame, const Hardware& hardware)
    : worker_(std::make_unique<Worker>(std::move(on_frame), hardware)) {}

LiveRenderer::~LiveRenderer() = default;

long LiveRenderer::show(std::shared_ptr<const Scene> scene, const Camera& camera, Size size) {
  return worker_->show({std::move(scene), camera, size});
}

std::shared_ptr<const Frame> LiveRenderer::latest() const { return worker_->latest(); }

}  // namespace raydial
