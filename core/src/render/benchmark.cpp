#include "render/benchmark.hpp"

#include "animation/clips.hpp"
#include "base/stopwatch.hpp"
#include "render/indirect_light.hpp"
#include "render/motion/moving_picture.hpp"
#include "scene/camera.hpp"

namespace raydial::render {
namespace {

/// `step(run)` is timed after one run to warm up.
double median_ms(int repeat, const std::function<void(int)>& step) {
  std::vector<double> times;
  for (int run = 0; run <= repeat; ++run) {
    const Stopwatch watch;
    step(run);
    if (run > 0) times.push_back(watch.milliseconds());
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

class Bench {
 public:
  Bench(Engine& engine, std::shared_ptr<const PreparedScene> prepared, int repeat)
      : engine_(engine), prepared_(std::move(prepared)), repeat_(repeat) {}

  double camera_moved() {
    const Camera start = with_angles(scene().camera, scene().world.up);
    return median_ms(repeat_, [&](int run) {
      Camera camera = start;
      camera.yaw += 0.01 * (run % 16);
      draw(camera, nullptr);
    });
  }

  double material_changed() {
    return edited([](Scene& scene, int run) { scene.materials.at("default").diffuse *= run % 2 == 0 ? 0.5 : 2; });
  }

  double light_moved() {
    const double step = 0.01 * prepared_->geometry->subject.radius();
    return edited([&](Scene& scene, int run) {
      if (prepared_->flat.lights.lamps.empty()) return;
      Light& light = scene.lights[prepared_->flat.lights.lamps.front().source];
      const Vec3 nudge = Vec3(1, 0, 0.5) * (run % 2 == 0 ? 1.0 : -1.0);
      light.position += nudge * step;
      if (light.type == LightType::directional) light.direction = unit_vector(light.direction) + nudge * 0.01;
    });
  }

  double time_changed(bool draws) {
    if (animation::clip_seconds(scene()) == 0) return 0;
    return median_ms(repeat_, [&](int /*run*/) {
      Scene later = scene();
      later.render.time += 1 / later.render.fps;
      prepared_ = prepare_on(engine_, std::move(later), prepared_.get());
      if (draws) draw(scene().camera, nullptr);
    });
  }

 private:
  [[nodiscard]] const Scene& scene() const { return *prepared_->scene; }

  double edited(const std::function<void(Scene&, int)>& edit) {
    return median_ms(repeat_, [&](int run) {
      Scene changed = scene();
      edit(changed, run);
      prepared_ = prepare_on(engine_, std::move(changed), prepared_.get());
      draw(scene().camera, &memory_);
    });
  }

  void draw(const Camera& camera, RelightMemory* memory) {
    if (moves_by_paths(*prepared_)) {
      std::swap(image_, last_image_);
      moving_.move(prepared_, camera, scene().render.size, {}, &last_image_, image_);
      return;
    }
    const Shot shot(engine_, prepared_, {.camera = camera, .size = scene().render.size, .in_motion = true});
    if (memory != nullptr) memory->update(engine_.kernels(), shot, camera);
    // After an edit the window shows the old indirect light until the new is worked out.
    if (!cache_) cache_ = IndirectLight().for_sample(engine_, prepared_, 0);
    sweep(engine_, shot, {.image = &image_, .cache = cache_.get(), .memory = memory});
  }

  Engine& engine_;
  std::shared_ptr<const PreparedScene> prepared_;
  int repeat_;
  std::shared_ptr<const LightCache> cache_;
  RelightMemory memory_;
  MovingPicture moving_{engine_, {.frame_ms = 0, .edit_frame_ms = 0, .may_shrink = false}};
  Image image_, last_image_;
};

}  // namespace

Timings benchmark(Scene scene, const Hardware& hardware, int repeat) {
  Engine engine(hardware);
  const Stopwatch watch;
  Bench bench(engine, prepare_on(engine, std::move(scene)), repeat);
  return {watch.milliseconds(), bench.camera_moved(),      bench.material_changed(), bench.light_moved(),
          engine.hardware(),    bench.time_changed(false), bench.time_changed(true)};
}

}  // namespace raydial::render
