// The steps of `explain` are worked out apart from the kernels, and must come to what those found.
#include <nlohmann/json.hpp>

#include "support/scenes.hpp"

namespace raydial {
namespace {

template <class Value = double>
Value worked(const inspect::Working& working, std::string_view name) {
  const inspect::Equation* line = inspect::find_line(working, name);
  if (line == nullptr) throw std::runtime_error("no step is named " + std::string(name));
  return std::get<Value>(line->value);
}

std::string notes_of(const inspect::Working& working) {
  std::string all;
  for (const inspect::Equation& line : working) all += line.note + '\n';
  return all;
}

/// Returns how many hits it has checked.
int expect_steps_agree(const inspect::RayExplanation& ray) {
  if (!ray.hit || ray.hit->intersection.empty()) return 0;
  const inspect::HitExplanation& hit = *ray.hit;
  SCOPED_TRACE(hit.name);
  // A t with no formula would be the kernels' own.
  EXPECT_EQ(inspect::find_line(hit.intersection, "t")->note, "the nearest that is above 0");
  EXPECT_NEAR(worked(hit.intersection, "t"), hit.distance, 1e-4 * (1 + hit.distance));
  EXPECT_THAT(worked<Vec3>(hit.intersection, "N"), near(hit.normal, 2e-3));
  EXPECT_TRUE(hit.name.starts_with("mesh") || hit.name.starts_with("triangle") ||
              notes_of(hit.intersection).find("bent") == std::string::npos);
  int count = 1;
  for (const auto& [name, child] : {std::pair("R", hit.reflected), std::pair("T", hit.refracted)}) {
    if (!child) continue;
    EXPECT_THAT(worked<Vec3>(hit.scattering, name), near(child->ray.direction, 1e-3));
    count += expect_steps_agree(*child);
  }
  return count;
}

TEST(ExplainSteps, ComeToTheKernelsRaysDistancesAndNormalsForEveryShape) {
  Inspector inspector;
  std::set<Shape> met;
  int hits = 0;
  for (unsigned seed = 0; seed < 6; ++seed) {
    Scene scene = random_scene(seed, true);
    scene.objects.push_back({.shape = Shape::torus, .position = {0, 2, 1}, .rotation = EulerAngles{10, 60, 0}});
    for (Object& object : scene.objects) object.scale = seed % 2 == 0 ? Vec3(1) : object.scale;
    if (seed >= 4) scene.world.up = Up::z;
    const Traceable traceable = inspector.prepare(scene);
    Dice dice(seed);
    for (int i = 0; i < 120; ++i) {
      const glm::ivec2 pixel(15 + dice.below(53), 10 + dice.below(31));
      const auto explanation = inspect::explain(inspector, traceable, {scene.camera, scene.render.size}, pixel);
      EXPECT_THAT(worked<Vec3>(explanation.camera, "D"), near(explanation.first.ray.direction, 1e-6));
      hits += expect_steps_agree(explanation.first);
      if (explanation.first.hit) met.insert(scene.objects[explanation.first.hit->object].shape);
    }
  }
  EXPECT_EQ(met.size(), 10);
  EXPECT_GT(hits, 500);
}

TEST(ExplainSteps, GiveASpheresQuadraticAsOnPaper) {
  Scene scene = looking({0, 0, 5}, Vec3(0));
  scene.objects = {{.position = {0, 3, -7}, .radius = 5}};
  const inspect::Explanation explanation = explained(scene);
  for (const auto& [name, value] :
       {std::pair("a", 1), {"b", -24}, {"c", 128}, {"discriminant", 64}, {"t1", 8}, {"t2", 16}, {"t", 8}}) {
    EXPECT_NEAR(worked(explanation.first.hit.value().intersection, name), value, 1e-4) << name;
  }
  EXPECT_THAT(inspect::narrate(explanation, 3).at(1).working,
              testing::Contains(testing::Field(&inspect::Step::text, "= b² − 4 × a × c\n= (-24)² − 4 × 1 × 128 = 64")));
  const auto json = inspect::explanation_json(explanation);
  EXPECT_EQ(json["hit"]["steps"][6]["formula"], "b² − 4 × a × c");
  EXPECT_EQ(json["camera_steps"].back()["name"], "D");
}

TEST(ExplainSteps, MakeTheRayOfEveryKindOfCamera) {
  const Camera aimed{.position = {1, 2, 3}, .look_at = Vec3(0, 1, -1)};
  std::vector<Camera> cameras(7, aimed);
  cameras[1].fov_axis = FovAxis::horizontal;
  cameras[2].projection = Projection::orthographic;
  cameras[3].roll = 30;
  cameras[4].upright = true;
  cameras[5].aperture = 0.3;
  cameras[6].look_at = {1, -5, 3};
  for (const Camera& camera : cameras) {
    for (const Handedness handedness : {Handedness::right, Handedness::left}) {
      const Scene scene{.world = {.handedness = handedness}, .camera = camera, .render = {.size = {40, 20}}};
      const inspect::Explanation explanation = explained(scene, {29, 4});
      EXPECT_DOUBLE_EQ(worked(explanation.camera, "u"), 0.475);
      EXPECT_DOUBLE_EQ(worked(explanation.camera, "v"), 0.55);
      EXPECT_THAT(worked<Vec3>(explanation.camera, "O"), near(explanation.first.ray.origin, 1e-5));
      EXPECT_THAT(worked<Vec3>(explanation.camera, "D"), near(explanation.first.ray.direction, 1e-5));
    }
  }
}

TEST(ExplainSteps, GiveTheReflectanceThatEachGlassUses) {
  using enum MaterialModel;
  for (const MaterialModel model : {phong, pbr, schlick_glass}) {
    Scene scene = looking({0.9, 0, 5}, {0.9, 0, 0});
    scene.materials["default"] = {.specular = 0, .transmission = 1, .model = model, .roughness = 0};
    scene.objects = {{Shape::sphere}};
    const inspect::RayExplanation outside = explained(scene).first;
    for (const inspect::RayExplanation* ray : {&outside, outside.hit.value().refracted.get()}) {
      const inspect::HitExplanation& hit = ray->hit.value();
      EXPECT_NEAR(worked(hit.scattering, "eta"), ray == &outside ? 1 / 1.5 : 1.5, 1e-9);
      EXPECT_NEAR(worked(hit.scattering, "reflectance"), 1 - hit.refracted->weight.r / ray->weight.r, 2e-3);
    }
  }
}

TEST(ExplainSteps, TellOfABubbleAndOfTotalInternalReflection) {
  Scene scene = looking({0.7, 0, 5}, {0.7, 0, 0});
  scene.materials["default"] = {.model = MaterialModel::schlick_glass};
  scene.materials["air"] = {.ior = 1, .model = MaterialModel::schlick_glass};
  scene.objects = {{Shape::sphere}, {.material = "air", .radius = 0.6}};
  const inspect::HitExplanation bubble = explained(scene).first.hit.value().refracted->hit.value();
  EXPECT_NEAR(worked(bubble.scattering, "sin_t"), 0.7 / 0.6, 1e-4);
  EXPECT_EQ(worked(bubble.scattering, "reflectance"), 1);
  EXPECT_EQ(bubble.refracted, nullptr);
}

TEST(ExplainSteps, SayWhyAFartherRootCountsInACombinedOrACutSolid) {
  Scene scene = looking({0, 0, 5}, Vec3(0));
  scene.objects = {{.shape = Shape::difference, .name = "bitten"},
                   {.parent = "bitten"},
                   {.parent = "bitten", .position = {0, 0, 1}, .radius = 0.5}};
  inspect::Working steps = explained(scene).first.hit.value().intersection;
  EXPECT_NEAR(worked(steps, "t"), 4.5, 1e-5);
  EXPECT_THAT(notes_of(steps), testing::HasSubstr("cut away"));
  scene.world.section = Section{Vec3(0), {0, 0, 1}};
  EXPECT_THAT(notes_of(explained(scene).first.hit.value().intersection), testing::HasSubstr("the section has cut"));
}

TEST(ExplainSteps, SayWhyTheNearestShapeIsMissed) {
  Scene scene = looking({0, 0, 5}, Vec3(0));
  scene.objects = {{.shape = Shape::cylinder, .name = "pole", .position = {2, 0, 0}, .radius = 0.1, .height = 20},
                   {.name = "ball", .position = {0, 1.25, 0}}};
  inspect::MissExplanation miss = explained(scene).miss.value();
  EXPECT_EQ(miss.name, "ball");
  EXPECT_NEAR(worked(miss.working, "discriminant"), 4 * (1 - 1.25 * 1.25), 1e-4);
  scene.objects[0].position = {0, -10.1, 0};
  miss = explained(scene).miss.value();
  EXPECT_EQ(miss.name, "pole");
  EXPECT_THAT(notes_of(miss.working), testing::HasSubstr("off the side"));
  scene.objects = {{.position = {0, 0, 9}}};
  EXPECT_THAT(notes_of(explained(scene).miss.value().working), testing::HasSubstr("behind"));
  scene.objects.clear();
  EXPECT_FALSE(explained(scene).miss);
}

}  // namespace
}  // namespace raydial
