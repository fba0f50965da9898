// The scene as the timeline shows it. The document keeps its own time, so playing leaves nothing to undo or to save.
#pragma once

#include "facade/scene.hpp"

namespace raydial::ui {

class SceneAtTime {
 public:
  /// The same question gives the same snapshot, which the live renderer then goes on refining.
  std::shared_ptr<const Scene> of(const std::shared_ptr<const Scene>& scene, double time) {
    if (scene == scene_ && time == time_) return shown_;
    scene_ = shown_ = scene;
    time_ = time;
    if (time != 0 && animation::clip_seconds(*scene) > 0) {
      const auto later = std::make_shared<Scene>(*scene);
      later->render.time += time;
      shown_ = later;
    }
    return shown_;
  }

 private:
  std::shared_ptr<const Scene> scene_;
  double time_ = 0;
  std::shared_ptr<const Scene> shown_;
};

}  // namespace raydial::ui
