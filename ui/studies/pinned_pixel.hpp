// A pixel that stays explained while the camera moves on and the scene is edited.
#pragma once

#include <span>

#include "background/background_query.hpp"
#include "inspect/explain.hpp"

namespace raydial::ui {

class PinnedPixel {
 public:
  PinnedPixel(Simd simd, const Wake& wake) : query_(explain, simd, wake) {}

  void set(const CameraView& sight, glm::ivec2 pixel) {
    sight_ = sight;
    pixel_ = glm::clamp(pixel, glm::ivec2(0), glm::ivec2(sight.size.width - 1, sight.size.height - 1));
  }
  void clear() {
    sight_.reset();
    query_.forget();
  }

  /// Has the pixel explained again if it, the scene or its light has changed.
  void follow(const std::optional<Traceable>& scene) {
    if (sight_ && scene) query_.ask({*scene, *sight_, pixel_});
  }

  /// Nothing if no pixel is pinned.
  [[nodiscard]] const std::optional<CameraView>& sight() const { return sight_; }
  [[nodiscard]] glm::ivec2 pixel() const { return pixel_; }
  /// Null until there is one.
  [[nodiscard]] const inspect::Explanation* explanation() const {
    return query_.answer() ? &query_.answer()->explanation : nullptr;
  }
  /// The explanation in words. There must be one.
  [[nodiscard]] std::span<const inspect::Step> steps() const { return query_.answer()->steps; }

 private:
  struct Request {
    Traceable scene;
    CameraView sight;
    glm::ivec2 pixel;
    bool operator==(const Request&) const = default;
  };

  /// A pixel of glass can have thousands of rays, so even its words are left to the other thread.
  struct Answer {
    inspect::Explanation explanation;
    std::vector<inspect::Step> steps;
  };

  static Answer explain(Inspector& inspector, const Request& asked, const Progress& /*progress*/) {
    constexpr int digits = 3;
    const inspect::Explanation explanation =
        raydial::inspect::explain(inspector, asked.scene, asked.sight, asked.pixel);
    return {explanation, inspect::narrate(explanation, digits)};
  }

  std::optional<CameraView> sight_;
  glm::ivec2 pixel_{0};
  BackgroundQuery<Request, Answer> query_;
};

}  // namespace raydial::ui
