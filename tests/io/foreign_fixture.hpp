// What the tests of other renderers' scenes share.
#pragma once

#include "model_fixture.hpp"

namespace raydial {

class ForeignScene : public ModelFixture {
 protected:
  /// The mean light in a square of 4 by 4 pixels, of a picture that is 16 pixels high. `at` runs from 0 to 1.
  [[nodiscard]] Color light_at(const Vec2& at, int samples = 16) const {
    Scene scene = loaded.scene;
    scene.render.size = {16 * scene.render.size.width / scene.render.size.height, 16};
    scene.render.samples = samples;
    scene.render.estimator = Estimator::plain;
    const LinearImage image = Renderer(scene).render_linear();
    const glm::ivec2 corner(glm::round(at * Vec2(image.size.width, image.size.height)) - 2.0);
    Color sum(0);
    for (int i = 0; i < 16; ++i) sum += image.at(corner.x + i % 4, corner.y + i / 4);
    return sum / 16.0;
  }

  [[nodiscard]] const Camera& camera() const { return loaded.scene.camera; }
  [[nodiscard]] const Light& light(std::size_t index = 0) const { return loaded.scene.lights.at(index); }

  /// Saves what is open as TOML, and holds the picture of that against its own.
  void expect_to_reopen_alike() const {
    Scene scene = loaded.scene;
    scene.render.size = {16, 16};
    scene.render.samples = 2;
    scene.render.estimator = Estimator::plain;
    save_scene(scene, folder / "saved.toml");
    const Image before = Renderer(scene).render();
    EXPECT_LT(std::ranges::count(before.pixels, before.pixels.front()), 255) << "the picture is blank";
    EXPECT_EQ(Renderer(load_scene(folder / "saved.toml").scene).render(), before);
  }

  static constexpr Vec2 middle{0.5};
};

}  // namespace raydial
