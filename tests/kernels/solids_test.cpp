// Unions, intersections and differences.
#include <numbers>

#include <raydial/inspect.hpp>
#include "scene/schema/property.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

using Objects = std::vector<Object>;

/// Operands without a parent become children of the combination, which is called `name`.
Objects combined(Shape shape, Objects operands, const std::string& name = "solid") {
  for (Object& operand : operands) {
    if (operand.parent.empty()) operand.parent = name;
  }
  operands.insert(operands.begin(), {.shape = shape, .name = name});
  return operands;
}

/// Red from x = -1.5 to 0.5, and blue from -0.5 to 1.5.
Objects two_balls(Shape shape) {
  return combined(shape, {{.name = "red", .position = {-0.5, 0, 0}, .color = {1, 0, 0}},
                          {.name = "blue", .position = {0.5, 0, 0}, .color = {0, 0, 1}}});
}

Scene seen_along(const Objects& objects, const Vec3& from, const Vec3& direction) {
  Scene scene = looking(from, from + direction);
  scene.objects = objects;
  return scene;
}

using Crossings = std::vector<std::pair<std::string, double>>;

/// Each surface on a line, and how far along it is to three decimals, as a ray through glass that bends nothing finds.
Crossings crossings(const Objects& objects, const Vec3& from, const Vec3& direction) {
  Scene scene = seen_along(objects, from, direction);
  for (Object& object : scene.objects) object.color = Color(1);
  scene.materials["default"] = {.transmission = 1, .ior = 1};
  scene.render.bounces = 16;
  Crossings all;
  const inspect::Explanation explanation = explained(scene);
  for (const inspect::RayExplanation* ray = &explanation.first; ray != nullptr && ray->hit;
       ray = ray->hit->refracted.get()) {
    all.emplace_back(ray->hit->name, std::round(1000 * glm::distance(ray->hit->point, from)) / 1000);
  }
  return all;
}

TEST(Solids, HaveOnlyTheSurfacesThatTheyHaveOnPaper) {
  const auto along_x = [](Shape shape) { return crossings(two_balls(shape), {-5, 0, 0}, {1, 0, 0}); };
  EXPECT_EQ(along_x(Shape::union_), (Crossings{{"red", 3.5}, {"blue", 6.5}}));
  EXPECT_EQ(along_x(Shape::intersection), (Crossings{{"blue", 4.5}, {"red", 5.5}}));
  EXPECT_EQ(along_x(Shape::difference), (Crossings{{"red", 3.5}, {"blue", 4.5}}));
}

TEST(Solids, TakeEverySolidShapeAndAllButTheFirstAway) {
  const Objects block =
      combined(Shape::difference, {{.shape = Shape::box, .name = "block", .size = {12, 4, 4}},
                                   {.shape = Shape::cone, .name = "cone", .position = {-4, 0, 0}},
                                   {.shape = Shape::torus, .name = "torus"},
                                   {.shape = Shape::cylinder, .name = "pipe", .position = {4, 0, 0}}});
  EXPECT_EQ(crossings(block, {-7, 0, 0}, {1, 0, 0}), (Crossings{{"block", 1},
                                                                {"cone", 2.5},
                                                                {"cone", 3.5},
                                                                {"torus", 5.75},
                                                                {"torus", 6.25},
                                                                {"torus", 7.75},
                                                                {"torus", 8.25},
                                                                {"pipe", 10},
                                                                {"pipe", 12},
                                                                {"block", 13}}));
}

TEST(Solids, NestAndTakeAGroupAsAUnion) {
  Objects operands = combined(Shape::difference, {{.name = "hollow", .radius = 2}, {.name = "core"}}, "shell");
  operands.insert(operands.begin(), {.name = "outer", .radius = 3});
  EXPECT_EQ(crossings(combined(Shape::difference, operands), {0, 0, 5}, {0, 0, -1}),
            (Crossings{{"outer", 2}, {"hollow", 3}, {"core", 4}, {"core", 6}, {"hollow", 7}, {"outer", 8}}));
  Objects grouped = two_balls(Shape::group);
  grouped.push_back({.shape = Shape::box, .name = "box", .position = {2, 0, 0}, .size = Vec3(6)});
  EXPECT_EQ(crossings(combined(Shape::intersection, grouped, "all"), {-5, 0, 0}, {1, 0, 0}),
            (Crossings{{"box", 4}, {"blue", 6.5}}));
}

TEST(Solids, LeaveOutHiddenOperandsButAreNothingWithoutTheFirstOfADifference) {
  Objects objects = two_balls(Shape::intersection);
  objects[1].visible = false;
  EXPECT_EQ(crossings(objects, {-5, 0, 0}, {1, 0, 0}), (Crossings{{"blue", 4.5}, {"blue", 6.5}}));
  objects[0].shape = Shape::difference;
  EXPECT_EQ(crossings(objects, {-5, 0, 0}, {1, 0, 0}), Crossings());
}

// A lens of two spheres with radius 1 whose centres are 1 apart, and a ray 0.3 from its axis.
TEST(Solids, OfGlassRefractBySnellsLaw) {
  for (const MaterialModel model : {MaterialModel::phong, MaterialModel::pbr}) {
    for (const Shape shape : {Shape::intersection, Shape::difference}) {
      Scene scene = seen_along(two_balls(shape), {5, 0.3, 0}, {-1, 0, 0});
      for (Object& object : scene.objects) object.color = Color(1);
      scene.materials["default"] = {.transmission = 1, .model = model, .roughness = 0};
      const inspect::Explanation explanation = explained(scene);
      // The difference turns its hollow side to the ray, and so bends it the other way.
      const double bend = (std::asin(0.3) - std::asin(0.2)) * (shape == Shape::intersection ? -1 : 1);
      EXPECT_THAT(explanation.first.hit->refracted->ray.direction, near({-std::cos(bend), std::sin(bend), 0}));
    }
  }
}

/// Turned and moved, so that faces which are flush on paper are not in floats.
Scene askew(const Objects& objects, const Vec3& from) {
  Scene scene = seen_along(objects, from, -from);
  scene.objects[0].rotation = EulerAngles{17, 23, 5};
  scene.objects[0].position = {0.1, 0.2, 0.3};
  scene.camera.fov = 2 * glm::degrees(std::atan(2.2 / glm::length(from)));
  scene.render.size = {150, 150};
  scene.lights = {{.position = {3, 9, 5}}, {.type = LightType::ambient, .intensity = 0.2}};
  return scene;
}

TEST(Solids, TreatFacesThatLieFlushAsOne) {
  const Object left{.shape = Shape::box, .position = {-0.5, 0, 0}, .color = {1, 0.5, 0.5}, .size = {1, 2, 2}};
  const Object right{.shape = Shape::box, .position = {0.5, 0, 0}, .color = left.color, .size = left.size};
  const Object whole{.shape = Shape::box, .color = left.color};
  const Object green{.shape = Shape::box, .position = right.position, .color = {0, 1, 0}, .size = left.size};
  Objects inlaid = combined(Shape::difference, {whole, right}, "cut");
  inlaid.push_back(green);
  for (const auto& [solid, plain] : {std::pair(combined(Shape::difference, {whole, right}), Objects{left}),
                                     {combined(Shape::intersection, {whole, green}), {right}},
                                     {combined(Shape::union_, {whole, green}), {whole}},
                                     {combined(Shape::union_, {left, right}), {whole}},
                                     {combined(Shape::union_, inlaid), {left, green}},
                                     {combined(Shape::difference, {whole, whole}), {}}}) {
    for (const Vec3& from : {Vec3(-2, 3, 5), Vec3(-300, 40, 200)}) {
      Scene wanted = askew(combined(Shape::group, plain), from);
      Scene scene = askew(solid, from);
      // The face that an intersection has from its second operand alone keeps that one's colour.
      if (solid[0].shape == Shape::intersection) scene.objects[2].color = left.color;
      EXPECT_GT(share_alike(Renderer(scene).render(), Renderer(wanted).render(), 1), 0.9995)
          << schema::word_for(solid[0].shape);
    }
  }
  EXPECT_EQ(crossings(combined(Shape::union_, {left, right}), {-5, 0.1, 0.2}, {1, 0, 0}),
            (Crossings{{"box-1", 4}, {"box-2", 6}}));
}

Objects drilled_die() {
  Objects operands = combined(Shape::intersection, {{Shape::box}, {.radius = 1.35}}, "die");
  operands.push_back({.shape = Shape::cylinder, .radius = 0.5});
  operands.push_back({.shape = Shape::torus, .tube_radius = 0.2});
  operands.push_back({.shape = Shape::cone, .position = {1, 0, 1}, .radius = 0.5});
  return combined(Shape::difference, operands);
}

TEST(Solids, HaveNoCracksWhereTheirSurfacesMeet) {
  for (const Vec3& towards : {Vec3(1, 0, 0), Vec3(-1, 1, 1), Vec3(0.2, -1, -0.5)}) {
    Scene scene = seen_along(drilled_die(), {0.7, 0.5, 0.1}, towards);
    scene.camera.fov = 130;
    scene.render.size = {400, 400};
    scene.world.sky = Color(1);
    scene.lights = {{.position = {5, 9, 5}}, {.position = {-5, -4, -5}}};
    EXPECT_EQ(light_of(scene), Color(0));
  }
}

TEST(Solids, AreTheSameOnEverySimdTargetAndAtAnyScale) {
  Scene scene = askew(drilled_die(), {2, 3, 5});
  const Image narrowest = Renderer(scene, {.simd = available_simd().back()}).render();
  for (const Simd simd : available_simd()) {
    EXPECT_GT(share_alike(Renderer(scene, {.simd = simd}).render(), narrowest, 1), 0.999);
  }
  for (const double factor : {1e-3, 1e7}) {
    for (Vec3* length :
         {&scene.camera.position, &scene.objects[0].position, &scene.objects[0].scale, &scene.lights[0].position}) {
      *length *= factor;
    }
    EXPECT_GT(share_alike(Renderer(scene).render(), narrowest, 1), 0.998) << factor;
  }
}

// A bowl that is half a unit sphere. Each point of it sees the light of every other alike, and sky for half its view.
TEST(Solids, AreLitAsOnPaperUnderEveryMethod) {
  Scene scene = looking({0.1, 3, 0.2}, {0, -1, 0});
  scene.camera.fov = 12;
  scene.render = {.size = {16, 16}, .samples = 32, .bounces = 12, .occlusion_distance = 10};
  scene.materials["default"].color = Color(0.5);
  scene.lights = {{.type = LightType::ambient}};
  scene.objects =
      combined(Shape::difference, {{.shape = Shape::box, .position = {0, -1, 0}, .size = {3, 2, 3}}, {Shape::sphere}});
  for (const auto& [method, wanted] : {std::pair(Indirect::none, 0.5),
                                       {Indirect::occlusion, 0.25},
                                       {Indirect::path, 0.25 / 0.75},
                                       {Indirect::radiosity, 0.25 / 0.75},
                                       {Indirect::photons, 0.25 / 0.75}}) {
    scene.render.indirect = method;
    EXPECT_NEAR(light_of(scene).r, wanted, 0.012 * wanted) << static_cast<int>(method);
  }
}

TEST(Solids, AndToriGlowOnlyWhereTheyHaveASurface) {
  // Seen from below, the lens fills a disk of the sky, and the torus a band.
  const Objects lens = combined(Shape::intersection, {{.position = {0, 1.2, 0}}, {.position = {0, 2.8, 0}}});
  const double band = std::pow(std::sin(std::numbers::pi / 4 + std::asin(0.25 / std::numbers::sqrt2)), 2) -
                      std::pow(std::sin(std::numbers::pi / 4 - std::asin(0.25 / std::numbers::sqrt2)), 2);
  for (auto [objects, wanted] :
       {std::pair(lens, 0.36 / (0.36 + 4)), {{{.shape = Shape::torus, .position = {0, 1, 0}}}, band}}) {
    Scene scene = looking({0.3, 0.1, 0}, Vec3(0));
    scene.render = {.size = {16, 16}, .samples = 32, .bounces = 1};
    scene.materials["glow"] = {.color = Color(0), .emission = Color(1)};
    for (Object& object : objects) object.material = "glow";
    objects.push_back({Shape::plane});
    scene.objects = objects;
    for (const Indirect method : {Indirect::path, Indirect::radiosity, Indirect::photons}) {
      scene.render.indirect = method;
      // Paths are quick enough for the noise of so small a light to average out.
      scene.render.samples = method == Indirect::path ? 4096 : 32;
      EXPECT_NEAR(light_of(scene).r, wanted, (method == Indirect::path ? 0.004 : 0.02) * wanted)
          << static_cast<int>(method);
    }
  }
}

TEST(Solids, AndToriAreFilledWhereTheSectionPlaneCutsThem) {
  const auto seen_at = [](const Objects& objects, double x) {
    Scene scene = seen_along(objects, {x, 0, 5}, {0, 0, -1});
    scene.world.section = Section{{0, 0, 0}, {0, 0, 1}};
    const auto hit = explained(scene).first.hit;
    return hit && std::abs(hit->distance - 5) < 1e-4 ? hit->name : "open";
  };
  EXPECT_EQ(seen_at(two_balls(Shape::union_), 0), "red");
  EXPECT_EQ(seen_at(two_balls(Shape::union_), 1), "blue");
  EXPECT_EQ(seen_at(two_balls(Shape::intersection), 0), "red");
  EXPECT_EQ(seen_at(two_balls(Shape::intersection), -0.7), "open");
  EXPECT_EQ(seen_at(two_balls(Shape::difference), -1), "red");
  EXPECT_EQ(seen_at(two_balls(Shape::difference), 0), "open");
  EXPECT_EQ(seen_at({{Shape::torus}}, 1.1), "torus-1");
  EXPECT_EQ(seen_at({{Shape::torus}}, 0.5), "open");
}

TEST(Solids, AndToriMeasureWhatTheyDoOnPaper) {
  constexpr double pi = std::numbers::pi;
  constexpr double lens = 5 * pi / 12;
  const double root3 = std::numbers::sqrt3;
  const Object thick{.shape = Shape::torus, .tube_radius = 2};
  const double thick_volume = 2 * pi * (8 * pi / 3 + 3 * root3);
  for (const auto& [objects, size, volume] :
       {std::tuple(two_balls(Shape::union_), Vec3(3, 2, 2), 8 * pi / 3 - lens),
        {two_balls(Shape::intersection), {1, root3, root3}, lens},
        {two_balls(Shape::difference), {1.5, 2, 2}, 4 * pi / 3 - lens},
        {combined(Shape::difference, {{Shape::box}, {.shape = Shape::box, .position = {0, 1, 0}}}), {2, 1, 2}, 4},
        {{{Shape::torus}}, {2.5, 0.5, 2.5}, pi * pi / 8},
        {{thick}, {6, 4, 6}, thick_volume},
        {combined(Shape::union_, {thick}), {6, 4, 6}, thick_volume}}) {
    const Measurements metrics = measure({.objects = objects});
    EXPECT_THAT(metrics.size(), near(size));
    EXPECT_NEAR(metrics.volume.value_or(0), volume, 1e-3 * volume);
  }
  EXPECT_NEAR(*measure({.objects = two_balls(Shape::difference)}, {.object = 2}).volume, 4 * pi / 3, 1e-9);
}

// Each ball is the one before it less the next, so the solid is 125 shells.
TEST(Solids, AreMeasuredWhenNestedDeep) {
  Scene scene;
  double volume = 0;
  for (int i = 0; i < 250; ++i) {
    const double radius = 1 - i / 250.0;
    scene.objects.push_back(
        {.shape = Shape::difference, .name = std::to_string(i), .parent = i > 0 ? std::to_string(i - 1) : ""});
    scene.objects.push_back({.parent = std::to_string(i), .radius = radius});
    volume += (i % 2 == 0 ? 4 : -4) * std::numbers::pi * std::pow(radius, 3) / 3;
  }
  EXPECT_NEAR(measure(scene).volume.value_or(0), volume, 1e-3 * volume);
}

TEST(Solids, RefuseAnOperandWithNoInside) {
  const TempFolder folder;
  const std::string start = "version = 1\n[[objects]]\nshape = 'union'\nname = 'u'\n[[objects]]\nparent = 'u'\n";
  EXPECT_THAT(folder.refusal("a.toml", start + "shape = 'plane'"),
              testing::HasSubstr("a.toml:5: error: the plane 'plane-1' cannot be an operand of the union 'u'"));
  EXPECT_THAT(folder.refusal("a.toml", start + "shape = 'cone'\ncaps = false"), testing::HasSubstr("without its caps"));
}

TEST(Solids, AndToriAreKeptByTomlAndLeftOutOfRtWithAWarning) {
  const TempFolder folder;
  Scene scene{.objects = drilled_die()};
  scene.objects.push_back({.shape = Shape::torus, .radius = 3, .tube_radius = 0.125});
  scene.objects.push_back({Shape::union_});
  EXPECT_THAT(save_scene(scene, folder / "a.toml"), testing::IsEmpty());
  EXPECT_EQ(load_scene(folder / "a.toml").scene.objects, scene.objects);
  std::string losses;
  for (const Diagnostic& loss : save_scene(scene, folder / "a.rt")) losses += loss.message;
  EXPECT_THAT(losses, testing::AllOf(testing::HasSubstr("torus"), testing::HasSubstr("unions")));
  EXPECT_THAT(load_scene(folder / "a.rt").scene.objects, testing::IsEmpty());
}

}  // namespace
}  // namespace raydial
