#include "render/background_radiosity.hpp"

#include <utility>

#include "placement/changes.hpp"
#include "render/indirect_light.hpp"

namespace raydial::render {

void BackgroundRadiosity::follow(const std::shared_ptr<const PreparedScene>& prepared) {
  if (prepared == followed_) return;
  const std::scoped_lock lock(mutex_);
  thread_.request_stop();
  // The old light stands in until the new is there, if it lies on the same surfaces.
  const bool fits = uses_radiosity(*prepared) && followed_ && followed_->geometry == prepared->geometry;
  light_ = {fits ? light_.cache : nullptr, !uses_radiosity(*prepared)};
  followed_ = prepared;
  started_ = light_.final;
}

void BackgroundRadiosity::solve() {
  if (std::exchange(started_, true)) return;
  // The new thread waits for the old, which may be in a step that cannot stop.
  thread_ =
      std::jthread([this, prepared = followed_, earlier = std::move(thread_)](const std::stop_token& stop) mutable {
        if (earlier.joinable()) earlier.join();
        run(stop, prepared);
      });
}

void BackgroundRadiosity::run(const std::stop_token& stop, const std::shared_ptr<const PreparedScene>& prepared) {
  const auto publish = [&](Light light) {
    {
      const std::scoped_lock lock(mutex_);
      if (stop.stop_requested()) return;
      light_ = std::move(light);
    }
    on_better_();
  };
  if (stop.stop_requested()) return;
  try {
    auto solution = std::move(solution_);
    if (!solution || !solution->serves(*prepared)) {
      solution = std::make_unique<Radiosity>(fully_shaded(prepared));
    }
    do {
      if (!solution->finished() && !solution->refine(engine_, [&] { return stop.stop_requested(); })) return;
      publish({solution->light(prepared->scene->render), solution->finished()});
    } while (!solution->finished());
    solution_ = std::move(solution);
  } catch (const std::bad_alloc&) {
    publish({});  // The picture then has direct light only.
  }
}

BackgroundRadiosity::Light BackgroundRadiosity::light() const {
  const std::scoped_lock lock(mutex_);
  return light_;
}

}  // namespace raydial::render
