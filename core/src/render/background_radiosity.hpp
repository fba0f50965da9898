// Solves radiosity on a thread of its own, so that the live renderer can go on following the camera meanwhile.
#pragma once

#include <mutex>
#include <thread>

#include "integrators/radiosity/radiosity.hpp"
#include "render/engine.hpp"

namespace raydial::render {

class BackgroundRadiosity {
 public:
  struct Light {
    std::shared_ptr<const LightCache> cache;  ///< Null until the first level is solved.
    bool final = true;
  };

  /// `on_better` is called on the solving thread whenever `light` has something new.
  BackgroundRadiosity(const Hardware& hardware, std::function<void()> on_better)
      : engine_(hardware), on_better_(std::move(on_better)) {}

  /// Stops any solution that does not serve this scene. It never waits.
  void follow(const std::shared_ptr<const PreparedScene>& prepared);

  /// Starts solving the scene last followed, unless that is done or under way.
  void solve();

  [[nodiscard]] Light light() const;

 private:
  void run(const std::stop_token& stop, const std::shared_ptr<const PreparedScene>& prepared);

  Engine engine_;
  std::function<void()> on_better_;
  std::shared_ptr<const PreparedScene> followed_;
  bool started_ = false;
  std::unique_ptr<Radiosity> solution_;  ///< The thread's own, while it runs.
  mutable std::mutex mutex_;
  Light light_;
  std::jthread thread_;
};

}  // namespace raydial::render
