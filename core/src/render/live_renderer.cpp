#include <bit>
#include <condition_variable>

#include "base/stopwatch.hpp"
#include "render/background_radiosity.hpp"
#include "render/denoise.hpp"
#include "render/indirect_light.hpp"

namespace raydial {
namespace {

constexpr double preview_ms = 12;          // Leaves the window a little of each sixtieth of a second.
constexpr double slowest_relight_ms = 90;  // Beyond this a small picture now is better than a full one late.
constexpr double refining_step_ms = 60;
constexpr auto pause_before_refining = std::chrono::milliseconds(40);

struct Request {
  std::shared_ptr<const Scene> scene;
  Camera camera;
  Size size;
  bool operator==(const Request&) const = default;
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

}  // namespace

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

  long show(const Request& request) {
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
    const Stopwatch watch;
    if (request_.scene != prepared_from_) {
      engine_.execute([&] { prepared_ = prepare(request_.scene, prepared_.get()); });
      prepared_from_ = request_.scene;
    }
    radiosity_.follow(prepared_);
    const Shot shot(engine_, prepared_, {request_.camera, request_.size});
    memory_.update(engine_.kernels(), shot, request_.camera);
    if (is_new_) {
      auto frame = answer_at_once(shot);
      first_picture_ms_ = watch.milliseconds();
      publish(frame);
      std::unique_lock lock(mutex_);
      if (changed_.wait_for(lock, pause_before_refining, [&] { return interrupted_.load(); })) return;
    }
    radiosity_.solve();
    refine(shot);
  }

  /// Never cancelled: if every move of the mouse cancelled the picture, none would ever be seen.
  std::shared_ptr<Frame> answer_at_once(const Shot& shot) {
    if (!uses_photons(*prepared_)) first_photons_.reset();
    const auto cache = uses_photons(*prepared_) ? first_photons_ : radiosity_.light().cache;
    auto frame = frames_.take();
    const Stopwatch watch;
    if (memory_.has_hits() && relight_ms_ < slowest_relight_ms) {
      sweep(engine_, shot, {.image = &frame->image, .cache = cache.get(), .memory = &memory_});
      relight_ms_ = watch.milliseconds();
      frame->samples = 1;
      return frame;
    }
    if (!memory_.has_hits()) relight_ms_ = 0;
    const Size full = request_.size;
    const double fit = std::sqrt(preview_ms / (ms_per_pixel_ * full.width * full.height));
    // In steps, so that the picture does not swim.
    const double scale = fit > 0.85 ? 1 : std::exp2(std::round(4 * std::log2(std::max(fit, 0.04))) / 4);
    const Size size{std::max(1, static_cast<int>(full.width * scale)),
                    std::max(1, static_cast<int>(full.height * scale))};
    sweep(engine_, Shot(engine_, prepared_, {request_.camera, size, {}, full}),
          {.image = &frame->image, .cache = cache.get()});
    ms_per_pixel_ = std::sqrt(ms_per_pixel_ * std::max(watch.milliseconds(), 0.01) / (size.width * size.height));
    frame->samples = size == full ? 1 : 0;
    return frame;
  }

  void refine(const Shot& shot) {
    const Stop stop = [this] { return interrupted_.load(std::memory_order_relaxed); };
    const BackgroundRadiosity::Light solved = radiosity_.light();
    const bool photons = uses_photons(*prepared_);
    // More samples of a radiosity solution that is about to be replaced would only slow its solving.
    const int wanted = solved.final ? prepared_->scene->render.samples : 1;
    std::optional<Guides> guides;
    for (int done = 0, step = 1; done < wanted;) {
      const Stopwatch watch;
      const auto cache = photons ? photons_.for_sample(engine_, prepared_, done, stop) : solved.cache;
      if (photons && !cache) return;
      if (photons && done == 0) first_photons_ = cache;
      auto frame = frames_.take();
      const Sweep plan{done, std::min(step, wanted - done), &film_, &frame->image, cache.get(), &memory_, stop};
      if (!sweep(engine_, shot, plan)) return;
      const bool doubled =
          std::bit_width(static_cast<unsigned>(done)) < std::bit_width(static_cast<unsigned>(done + plan.samples));
      done += plan.samples;
      if (!photons) {
        step = std::clamp(static_cast<int>(plan.samples * refining_step_ms / std::max(watch.milliseconds(), 0.1)), 1,
                          2 * done);
      }
      if (wants_denoising(shot)) {
        if (!doubled && done < wanted) continue;
        if (!guides) guides = trace_guides(engine_, shot, stop);
        LinearImage linear = mean_of(shot, film_, done);
        if (!guides || !denoise(engine_, linear, *guides, stop)) return;
        develop(engine_, shot, linear, frame->image);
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
    if (prepared_) frame->light = uses_photons(*prepared_) ? first_photons_ : radiosity_.light().cache;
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
  bool quitting_ = false;
  Request wanted_;
  long wanted_number_ = 0;
  std::shared_ptr<const Frame> latest_;

  // The thread's own.
  std::function<void()> on_frame_;
  Engine engine_;
  Request request_;
  long number_ = 0;
  bool is_new_ = false;  ///< Otherwise only the radiosity has got better.
  std::shared_ptr<const Scene> prepared_from_;
  std::shared_ptr<const PreparedScene> prepared_;
  RelightMemory memory_;
  Film film_;
  FramePool frames_;
  IndirectLight photons_;
  std::shared_ptr<const LightCache> first_photons_;  ///< Possibly those of the scene before an edit.
  double ms_per_pixel_ = 5e-5;
  double relight_ms_ = 0;
  double first_picture_ms_ = 0;
  BackgroundRadiosity radiosity_;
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
