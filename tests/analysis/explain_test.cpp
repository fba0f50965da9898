#include "support/scenes.hpp"

namespace raydial {
namespace {

Color sum_of_terms(const inspect::RayExplanation& ray) {
  if (!ray.hit) return ray.color;
  Color sum = ray.hit->emission + ray.hit->ambient + ray.hit->indirect;
  for (const inspect::LightExplanation& light : ray.hit->lights) sum += light.diffuse + light.specular;
  for (const auto& child : {ray.hit->reflected, ray.hit->refracted}) sum += child ? sum_of_terms(*child) : Color(0);
  return sum;
}

TEST(Explain, TermsAddUpToThePixelsFirstSample) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    Scene scene = random_scene(seed, true);
    scene.render.indirect = std::array{Indirect::none, Indirect::occlusion, Indirect::path,
                                       Indirect::none, Indirect::path,      Indirect::photons}[seed % 6];
    const LinearImage image = Renderer(scene).render_linear();
    Dice dice(seed);
    for (int i = 0; i < (scene.render.indirect == Indirect::photons ? 4 : 60); ++i) {
      const glm::ivec2 pixel(dice.below(image.size.width), dice.below(image.size.height));
      const inspect::RayExplanation ray = explained(scene, pixel).first;
      EXPECT_THAT(sum_of_terms(ray), near(image.at(pixel.x, pixel.y), 1e-4)) << "seed " << seed;
      EXPECT_THAT(ray.color, near(sum_of_terms(ray), 1e-4));
    }
  }
}

TEST(Explain, NamesTheNearestBlocker) {
  Scene scene = looking({0, 1, 4}, Vec3(0));
  scene.objects = {
      {.position = {0, 6, 0}}, {.shape = Shape::plane, .name = "floor", .line = {7}}, {.position = {0, 3, 0}}};
  scene.lights = {
      {.type = LightType::ambient}, {.position = {0, 9, 0}}, {.position = {4, 3, 0}}, {.position = {0, -1, 0}}};
  const inspect::HitExplanation hit = *explained(scene).first.hit;
  EXPECT_EQ(std::pair(hit.name, hit.line), std::pair(std::string("floor"), 7));
  ASSERT_EQ(hit.lights.size(), 3);
  EXPECT_EQ(hit.lights[0].blocked_by, "sphere-2");
  EXPECT_THAT(hit.lights[0].shadow_end, near({0, 2, 0}));
  EXPECT_EQ(hit.lights[1].name, "point-2");
  EXPECT_NEAR(hit.lights[1].n_dot_l, 0.6, 1e-5);
  EXPECT_EQ(hit.lights[2].blocked_by, std::nullopt);
  EXPECT_THROW(explained(scene, {1, 0}), UsageError);
}

}  // namespace
}  // namespace raydial
