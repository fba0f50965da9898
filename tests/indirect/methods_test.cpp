#include "integrators/radiosity/radiosity.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

Scene with(Scene scene, Indirect method, int samples) {
  scene.render.indirect = method;
  scene.render.samples = samples;
  scene.render.size = {16, 16};
  return scene;
}

class Methods : public testing::TestWithParam<Indirect> {};

TEST_P(Methods, ShowTwiceTheDirectLightInsideAGreySphere) {
  Scene scene{.lights = {{.intensity = 0.4}}, .objects = {{.color = Color(0.5), .radius = 3}}};
  scene.materials["default"].specular = 0;
  EXPECT_NEAR(light_of(with(scene, Indirect::none, 1)).r, 0.2, 1e-4);
  EXPECT_NEAR(light_of(with(scene, GetParam(), 8)).r, 0.4, 0.012);
}

TEST_P(Methods, BounceOnlyWhatALampsRangeLeaves) {
  Scene scene{.lights = {{.intensity = 3.6, .falloff = Falloff::square, .range = 4}},
              .objects = {{.color = Color(0.5), .radius = 3}}};
  scene.materials["default"].specular = 0;
  EXPECT_NEAR(light_of(with(scene, GetParam(), 8)).r, 0.4 * (1 - std::pow(0.75, 4)), 0.008);
}

TEST_P(Methods, LightAFloorUnderAGlowingSquare) {
  Scene scene = looking({0, 0.5, 3}, Vec3(0));
  scene.materials["lamp"] = {.color = Color(0), .specular = 0, .emission = Color(1)};
  scene.objects = {{Shape::plane}, {.shape = Shape::square, .position = {0, 1, 0}, .material = "lamp", .side = 1}};
  EXPECT_NEAR(light_of(with(scene, GetParam(), 8)).r, 0.2395, 0.007);
}

TEST_P(Methods, BounceTheLightOfAnAreaLight) {
  // In a sphere each bounce lights all points alike, by the light's area over the sphere's.
  Scene scene = looking({0, 0, 2}, {0, 2, 2});
  scene.lights = {{.type = LightType::area, .intensity = 20}};
  scene.objects = {{.color = Color(0.5), .radius = 3}};
  EXPECT_NEAR(light_of(with(scene, GetParam(), 8)).r, 0.5 * 20 * 4 / (36 * 3.1416), 0.015);
}

TEST_P(Methods, TakeAOneSidedGlowFromItsFrontAlone) {
  const auto upwards = std::make_shared<Mesh>(
      Mesh{{{-0.5, 0, 0.5}, {0.5, 0, 0.5}, {0.5, 0, -0.5}, {-0.5, 0, -0.5}}, {{0, 1, 2}, {0, 2, 3}}});
  Scene scene = looking({0, 0.5, 3}, Vec3(0));
  scene.materials["lamp"] = {.color = Color(0), .specular = 0, .emission = Color(1), .emission_sides = Sides::front};
  for (const Shape shape : {Shape::square, Shape::mesh}) {
    scene.objects = {{Shape::plane},
                     {.shape = shape, .position = {0, 1, 0}, .material = "lamp", .side = 1, .mesh = upwards}};
    EXPECT_EQ(light_of(with(scene, GetParam(), 1)).r, 0);
    scene.objects[1].scale.y = -1;
    EXPECT_NEAR(light_of(with(scene, GetParam(), 8)).r, 0.2395, 0.007);
  }
}

TEST_P(Methods, CarryOnlyTheGlowThatACoatLetsOut) {
  // A small ball in a grey sphere. Over all angles the coat keeps back 0.04 + 0.96 / 21, both bounced and direct.
  Scene scene = looking({0, 0, 2}, {0, 0, 3});
  scene.camera.fov = 60;
  scene.materials["lamp"] = {
      .color = Color(0), .emission = Color(50), .model = MaterialModel::pbr, .specular_factor = 0};
  scene.objects = {{.color = Color(0.7), .radius = 3}, {.material = "lamp", .radius = 0.3}};
  const double bare = light_of(with(scene, GetParam(), 8)).r;
  scene.materials["lamp"].clearcoat = 1;
  EXPECT_NEAR(light_of(with(scene, GetParam(), 8)).r / bare, 0.96 * 20 / 21, 0.008);
}

TEST_P(Methods, AgreeWithPathTracingUnderEveryKindOfLight) {
  Scene scene = looking({0, 0.4, 5}, {0, 1.2, 0.6});
  scene.camera.fov = 6;
  scene.render.view = RenderView::indirect;
  scene.objects = {{.shape = Shape::plane, .color = Color(0.8)}, {.position = {0, 2, 0}, .color = Color(0.8)}};
  using enum LightType;
  for (const Light& light :
       {Light{.position = {2, 3, 2}},
        Light{.type = spot, .intensity = 9, .position = {0, 3, 2}, .falloff = Falloff::square},
        Light{.type = directional, .direction = {1, -2, 0}}, Light{.type = hemisphere, .ground_color = Color(0.3)}}) {
    scene.lights = {light};
    const double wanted = light_of(with(scene, Indirect::path, 512)).r;
    EXPECT_NEAR(light_of(with(scene, GetParam(), GetParam() == Indirect::radiosity ? 4 : 48)).r, wanted, 0.02 * wanted)
        << static_cast<int>(light.type);
  }
}

TEST_P(Methods, StayFiniteInAWhiteRoomAndLetNoSkyIn) {
  Scene scene{.camera = {.yaw = 40, .pitch = -30, .fov = 100}, .lights = {{.type = LightType::ambient}}};
  for (const EulerAngles& turn : {EulerAngles{}, {0, 90, 0}, {0, 0, 90}}) {
    for (const double side : {-2.0, 2.1}) {
      scene.objects.push_back(
          {.shape = Shape::plane, .position = rotation_matrix(turn, Up::y)[1] * side, .rotation = turn});
    }
  }
  EXPECT_LT(light_of(with(scene, GetParam(), 2)).r, 1e-3);
  scene.lights.push_back({});
  EXPECT_THAT(light_of(with(scene, GetParam(), 2)).r, testing::AllOf(testing::Gt(5), testing::Lt(10)));
}

INSTANTIATE_TEST_SUITE_P(, Methods, testing::Values(Indirect::radiosity, Indirect::photons, Indirect::path));

TEST(CornellBox, IsTheSameByAllThreeMethods) {
  // Of the reflected light. How much of a pixel the lamp's edge covers depends on the number of samples, and the lamp
  // is so bright that this would drown all else.
  const auto blocks = [](Indirect method, int samples, Estimator estimator = Estimator::fast) {
    Scene scene = with(load_scene(asset("examples/11-cornell-box.toml")).scene, method, samples);
    scene.render.estimator = estimator;
    scene.render.size = {128, 128};
    const LinearImage all = Renderer(scene).render_linear();
    scene.render.bounces = 0;
    scene.render.indirect = Indirect::path;
    const LinearImage lamp = Renderer(scene).render_linear();
    std::array<double, 64> sums{};
    for (int i = 0; i < 128 * 128; ++i) {
      sums[i / 128 / 16 * 8 + i % 128 / 16] += glm::dot(all.pixels[i] - lamp.pixels[i], glm::vec3(1));
    }
    return sums;
  };
  const auto path = blocks(Indirect::path, 1024, Estimator::plain);
  for (const auto& [method, tolerance] :
       {std::pair(Indirect::radiosity, 0.03), {Indirect::photons, 0.02}, {Indirect::path, 0.02}}) {
    const auto other = blocks(method, method == Indirect::path ? 1024 : 64);
    for (std::size_t i = 0; i < path.size(); ++i) {
      EXPECT_NEAR(other[i] / path[i], 1, tolerance) << static_cast<int>(method) << ", block " << i;
    }
  }
}

TEST(Photons, FocusLightThroughGlass) {
  Scene scene = looking({0, 0.3, 4}, Vec3(0));
  scene.materials["glass"].transmission = 1;
  scene.objects = {{Shape::plane}, {.position = {0, 1.5, 0}, .material = "glass"}};
  for (const Light& light : {Light{.position = {0, 30, 0}}, Light{.type = LightType::spot, .position = {0, 30, 0}},
                             Light{.type = LightType::directional}}) {
    scene.lights = {light};
    EXPECT_GT(light_of(with(scene, Indirect::photons, 1)).r, 10);
  }
}

TEST(Radiosity, HasTheFormFactorsOfTheTextbook) {
  const Object floor{.shape = Shape::square, .side = 1};
  for (const auto& [other, wanted] :
       {std::pair(Object{.shape = Shape::square, .position = {0, 1, 0}, .side = 1}, 0.19982),
        {{.shape = Shape::square, .position = {0, 0.5, 0.5}, .rotation = EulerAngles{0, 90, 0}, .side = 1}, 0.20004}}) {
    Engine engine;
    Radiosity radiosity(render::prepare_on(engine, {.objects = {floor, other}}));
    radiosity.refine(engine, {});
    double factor = 0;
    for (const RadiosityElement& element : radiosity.coarse()) {
      std::vector<std::uint16_t> landings = element.landings;
      landings.insert(landings.end(), element.near_landings.begin(), element.near_landings.end());
      for (const std::uint16_t landing : landings) {
        const bool counts = element.patch.pieces->front().primitive == 0 &&
                            radiosity.coarse()[landing].patch.pieces->front().primitive == 1;
        factor += counts ? static_cast<double>(element.patch.area) / radiosity.rays_per_element() : 0;
      }
    }
    EXPECT_NEAR(factor, wanted, 0.01 * wanted);
  }
}

}  // namespace
}  // namespace raydial
