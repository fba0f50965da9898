#include <condition_variable>

#include "base/stopwatch.hpp"
#include "render/background_radiosity.hpp"
#include "render/previews.hpp"
#include "render/refinement.hpp"
#include "render/same_film.hpp"

namespace raydial {
namespace {

constexpr double hopeless_ms = 300;
constexpr auto pause_before_refining = std::chrono::milliseconds(40);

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
    if (request_.scene != prepared_from_) prepare();
    const render::Shot quick(engine_, prepared_, {.camera = request_.camera, .size = request_.size, .in_motion = true});
    memory_.update(engine_.kernels(), quick, request_.camera);
    if (is_first) watch = {};  // Building the BVHs is part of loading.
    const render::BackgroundRadiosity::Light solved = radiosity_.light();
    // More samples of a radiosity solution that is about to be replaced would only slow its solving.
    const int wanted = solved.final ? prepared_->scene->render.samples : 1;
    film_.follow(prepared_, request_.camera, request_.size, solved.cache);
    const auto film_frame = [&](const std::shared_ptr<Frame>& frame) {
      frame->samples = film_.samples();
      frame->finished = solved.final && film_.is_finished(quick, wanted);
      return frame;
    };
    // Otherwise only the radiosity has got better.
    if (const auto last = latest(); !last || last->request != number_ || !last->error.empty()) {
      auto frame = frames_.take();
      if (film_.has_picture()) {
        film_.show(quick, wanted, frame->image);
        film_frame(frame);
      } else {
        while (!answer_at_once(quick, solved.cache.get(), *frame)) {
          if (interrupted_) return;
        }
      }
      first_picture_ms_ = watch.milliseconds();
      publish(frame);
      std::unique_lock lock(mutex_);
      if (changed_.wait_for(lock, pause_before_refining, [&] { return interrupted_.load(); })) return;
    }
    radiosity_.solve();
    const Stop stop = [this] { return interrupted_.load(std::memory_order_relaxed); };
    const render::Shot shot(engine_, prepared_, {request_.camera, request_.size});
    while (!film_.is_finished(shot, wanted)) {
      const auto frame = frames_.take();
      if (!film_.improve(shot, wanted, memory_, stop, frame->image)) return;
      publish(film_frame(frame));
    }
  }

  void prepare() {
    const auto before = prepared_;
    engine_.execute([&] { prepared_ = render::prepare(request_.scene, before.get()); });
    prepared_from_ = request_.scene;
    if (!before || !render::same_film(*before->scene, *prepared_->scene)) radiosity_.follow(prepared_);
    if (!render::moves_by_paths(*prepared_)) moving_.forget();
  }

  /// If every move of the mouse cancelled the picture, none would ever be seen. So it is only given up, and false
  /// returned, once it has proved far slower than was thought. The next is then smaller.
  bool answer_at_once(const render::Shot& shot, const LightCache* radiosity, Frame& frame) {
    const bool by_paths = render::moves_by_paths(*prepared_);
    const Stopwatch watch;
    const Stop hopeless = [&] {
      const bool is_smallest = by_paths ? moving_.is_smallest() : previews_.is_smallest();
      return quitting_.load(std::memory_order_relaxed) || (!is_smallest && watch.milliseconds() > hopeless_ms);
    };
    if (by_paths) {
      const auto last = latest();
      return moving_.move(prepared_, request_.camera, request_.size, hopeless, last ? &last->image : nullptr,
                          frame.image);
    }
    const LightCache* cache = render::uses_photons(*prepared_) ? film_.first_photons().get() : radiosity;
    const bool done = previews_.draw(shot, request_.camera,
                                     {.image = &frame.image, .cache = cache, .memory = &memory_, .stop = hopeless});
    frame.samples = frame.image.size == request_.size ? 1 : 0;
    return done;
  }

  void publish(const std::shared_ptr<Frame>& frame) {
    frame->request = number_;
    frame->milliseconds = first_picture_ms_;
    frame->prepared = prepared_;
    if (prepared_) frame->light = render::uses_photons(*prepared_) ? film_.first_photons() : radiosity_.light().cache;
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
  std::shared_ptr<const Scene> prepared_from_;
  std::shared_ptr<const PreparedScene> prepared_;
  render::RelightMemory memory_;
  render::Previews previews_{engine_};
  render::MovingPicture moving_{engine_};
  render::Refinement film_{engine_, moving_};
  FramePool frames_;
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
