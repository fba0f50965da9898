#include "document/overrides.hpp"
#include "document/selection.hpp"
#include "edits/combining.hpp"
#include "edits/lists.hpp"
#include "edits/materials.hpp"
#include "edits/model_extras.hpp"
#include "placement/changes.hpp"
#include "scene/assets.hpp"
#include "session/navigation.hpp"
#include "studies/terms.hpp"
#include "studies/tour.hpp"
#include "support/scenes.hpp"

namespace raydial::ui {
namespace {

class Editing : public testing::Test {
 protected:
  Editing() {
    document.open(Contents({.objects = {{.shape = Shape::group,
                                         .name = "table",
                                         .position = {1, 2, 3},
                                         .rotation = EulerAngles{30, 20, 10},
                                         .scale = Vec3(2)},
                                        {.name = "ball", .parent = "table"},
                                        {Shape::box}}}),
                  {});
  }
  void move_box(double x) {
    document.edit([&](Scene& scene) { scene.objects[2].position.x = x; });
  }
  Document document;
};

TEST_F(Editing, ADragIsOneStep) {
  for (const double x : {1, 2, 3}) move_box(x);
  document.finish_step();
  move_box(4);
  document.undo();
  EXPECT_EQ(document.scene().objects[2].position.x, 3);
  document.undo();
  EXPECT_FALSE(document.modified() || document.can_undo());
  document.redo();
  EXPECT_EQ(document.scene().objects[2].position.x, 3);
}

TEST_F(Editing, ChildrenFollowTheirParent) {
  rename_object(document, 0, "desk");
  EXPECT_EQ(document.scene().objects[1].parent, "desk");
  EXPECT_THROW(rename_object(document, 0, "ball"), Error);
  EXPECT_THROW(set_parent(document, 0, 1), Error);
  document.selection = {Selection::Kind::object, 0};
  duplicate_selection(document, {});
  EXPECT_THAT(document.layout().names, testing::ElementsAre("desk", "ball", "box-1", "desk-2", "ball-2"));
  EXPECT_EQ(document.scene().objects[4].parent, "desk-2");
  delete_selection(document);
  EXPECT_EQ(document.scene().objects.size(), 3);
}

TEST_F(Editing, ANewParentMovesNothing) {
  set_parent(document, 2, 0);
  EXPECT_THAT(transform_point(document.layout().placements[2].to_world, {1, 2, 3}), near({1, 2, 3}, 1e-9));
}

TEST_F(Editing, WhatJoinsADifferenceIsTakenFromItUnlessItIsNoSolid) {
  document.open(Contents({.objects = {{.name = "drill"},
                                      {Shape::plane},
                                      {.shape = Shape::difference, .name = "cut"},
                                      {.shape = Shape::box, .name = "block", .parent = "cut"}}}),
                {});
  EXPECT_THROW(set_parent(document, 1, 2), Error);
  set_parent(document, 0, 2);
  EXPECT_THAT(document.layout().names, testing::ElementsAre("plane-1", "cut", "block", "drill"));
  EXPECT_EQ(document.selection.index, 3);
  document.undo();
  EXPECT_FALSE(document.modified());
}

TEST_F(Editing, OneSolidIsSubtractedFromAnotherWhereBothStand) {
  document.open(Contents({.objects = {{.name = "drill", .position = {3, 0, 1}, .radius = 0.5},
                                      {Shape::plane},
                                      {.name = "far", .position = {9, 9, 9}},
                                      {.shape = Shape::box, .name = "block", .position = {3, 0, 0}}}}),
                {});
  EXPECT_THAT(solids_near(document, 0), testing::ElementsAre(3, 2));
  EXPECT_THAT(solids_near(document, 1), testing::IsEmpty());
  combine(document, Shape::difference, 3, 0);
  EXPECT_EQ(selection_name(document, document.selection), "drill");
  const auto hit_from_the_front = [](Scene scene) {
    scene.camera.position = {3, 0.001, 5};
    scene.render.size = {1, 1};
    return explained(scene).first.hit.value().point;
  };
  EXPECT_THAT(hit_from_the_front(document.scene()), near({3, 0.001, 0.5}));
  const Scene drill = operand_alone(document.scene(), document.layout().placements, document.selection.index);
  EXPECT_THAT(hit_from_the_front(drill), near({3, 0.001, 1.5}));
  document.undo();
  EXPECT_FALSE(document.modified());
}

TEST_F(Editing, AnAddedShapeKeepsItsNameAndTakesItsOwnMaterialWithIt) {
  add_object(document, {.position = {0.1 + 0.2, 0, 0}}, Material{.specular = 0.9});
  EXPECT_EQ(document.scene().objects[3].position.x, 0.3);
  duplicate_selection(document, {});
  document.selection = {Selection::Kind::object, 1};
  delete_selection(document);
  EXPECT_THAT(document.layout().names, testing::ElementsAre("table", "box-1", "sphere-2", "sphere-3"));
  for (const bool is_shared : {true, false}) {
    add_object(document, {Shape::cone}, Material());
    if (is_shared) assign_material(document, {Selection::Kind::object, 1}, "cone-1");
    const std::size_t before = document.scene().materials.size();
    delete_selection(document);
    EXPECT_EQ(document.scene().materials.size(), is_shared ? before : before - 1);
    assign_material(document, {Selection::Kind::object, 1}, "default");
    document.edit([](Scene& scene) { scene.materials.erase("cone-1"); });
  }
}

TEST_F(Editing, AnOwnMaterialLeavesTheOthersAlone) {
  document.selection = {Selection::Kind::object, 1};
  give_own_material(document, document.selection);
  set_shown_material(document, document.selection, {.specular = 0.9});
  EXPECT_EQ(document.scene().materials.at("ball").specular, 0.9);
  EXPECT_EQ(document.scene().materials.at("default"), Material());
}

TEST_F(Editing, AReloadCanBeUndoneButItsHistoryKeepsNoOldAssets) {
  Scene file = document.scene();
  std::vector<std::weak_ptr<const Assets>> read;
  for (const double x : {1, 2, 3}) {
    file.objects[2].position.x = x;
    read.emplace_back(file.assets = std::make_shared<const Assets>());
    document.reload(Contents(file));
  }
  EXPECT_TRUE(read[0].expired() && read[1].expired());
  document.undo();
  EXPECT_EQ(document.scene().objects[2].position.x, 2);
  EXPECT_EQ(document.scene().assets, file.assets);
}

TEST_F(Editing, UndoReadsAModelAgainThatAReloadHasDropped) {
  const TempFolder folder;
  document.open(Contents(folder.load("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").scene), {});
  document.reload(Contents(Scene()));
  document.undo();
  EXPECT_EQ(count_triangles(document.scene()), 1);
}

TEST(Overrides, ComeOutAgainUnlessTheyWereEdited) {
  const Scene written{.camera = {.position = {0, 0, 5}, .look_at = Vec3(1, 0, 0)},
                      .lights = {{.line = {3}}, {.line = {5}}},
                      .objects = {{.line = {7}}},
                      .views = {{"front"}}};
  Scene shown = written;
  for (const char* setting :
       {"render.samples=2", "render.size=8x8", "camera.yaw=30", "world.section.normal=0,1,0", "lights.1.intensity=9",
        "objects.0.radius=3", "materials.default.checker.color=1,0,0", "views.front.fov=20", "description=x"}) {
    apply_setting(shown, setting);
  }
  const Overrides overrides(written, shown);
  EXPECT_TRUE(placement::same_content(overrides.taken_out_of(shown), written));

  Scene wanted = written;
  for (Scene* scene : {&shown, &wanted}) {
    scene->render.samples = 5;
    scene->camera.fov = 20;
    scene->world.sky = scene->materials["default"].color = scene->objects[0].position = Vec3(0.5);
    scene->lights.erase(scene->lights.begin());
  }
  EXPECT_TRUE(placement::same_content(overrides.taken_out_of(shown), wanted));
  EXPECT_EQ(overrides.taken_out_of(shown).camera, wanted.camera);
  shown.camera.pitch = 10;
  EXPECT_EQ(overrides.taken_out_of(shown).camera, shown.camera) << "a pose is saved whole";
}

TEST_F(Editing, AnEditDuringASaveStaysUnsaved) {
  move_box(1);
  const auto saved = document.snapshot();
  move_box(2);
  document.mark_saved(saved, {});
  EXPECT_TRUE(document.modified());
  move_box(1);
  EXPECT_FALSE(document.modified());
}

TEST(Undo, KeepsAHundredStepsOfALargeScene) {
  Document document;
  document.open(Contents({.objects = std::vector<Object>(8000)}), {});
  for (int step = 0; step < 100; ++step) {
    document.edit([&](Scene& scene) { scene.objects[step].color.r = 0.5; });
    document.finish_step();
  }
  for (int step = 0; step < 100; ++step) document.undo();
  EXPECT_FALSE(document.modified());
}

TEST(Undo, AStepHoldsOnlyWhatItChanged) {
  Dice dice(1);
  Scene before;
  for (int i = 0; i < 200; ++i) before.objects.push_back({.position = Vec3(i)});
  for (int round = 0; round < 200; ++round) {
    Scene after = before;
    const int kinds = round % 4;  // The last mixes the other three.
    for (int change = 0; change < 5; ++change) {
      const auto at = after.objects.begin() + dice.below(after.objects.size());
      const int kind = kinds < 3 ? kinds : dice.below(3);
      if (kind == 0) at->radius = 2;
      if (kind == 1) after.objects.erase(at);
      if (kind == 2) after.objects.insert(at, {.shape = Shape::box});
    }
    after.materials["new"].ior = 2;
    for (const auto& [from, to] : {std::tie(before, after), std::tie(after, before)}) {
      const Patch patch(from, to);
      ASSERT_TRUE(placement::same_content(patch.applied_to(from), to));
      ASSERT_LE(patch.weight(), kinds < 3 ? 6 : 206);
    }
  }
}

TEST(ModelExtras, LightsAndCamerasGoWhereTheObjectStands) {
  const auto mesh = std::make_shared<const Mesh>(ball_mesh(4, false));
  const Model model{.parts = {{mesh, Mat4(1), bounds_of(*mesh), "paint"}},
                    .materials = {{"paint", {}}},
                    .lights = {{.intensity = 3, .position = {0, 0, 1}, .falloff = Falloff::square}},
                    .viewpoints = {{{.camera = {.position = {0, 0, 5}}}, Mat3(1)}}};
  const Object object{.shape = Shape::model, .rotation = EulerAngles{90, 0, 0}, .scale = Vec3(2), .file = "a"};
  const auto assets = std::make_shared<const Assets>(Assets{{{"a", std::make_shared<const Model>(model)}}});
  Document document;
  document.open(Contents({.objects = {object}, .assets = assets}), {});
  EXPECT_THAT(model_camera(document, 0, 0).position, near({10, 0, 0}));
  EXPECT_NEAR(model_camera(document, 0, 0).yaw, 90, 1e-9);
  toggle_model_lights(document, 0);
  ASSERT_TRUE(has_model_lights(document, 0));
  EXPECT_THAT(document.scene().lights.at(0).position, near({2, 0, 0}));
  EXPECT_NEAR(document.scene().lights.at(0).intensity, 4, 1e-6) << "it shows white at the middle, 2 away";
  toggle_model_lights(document, 0);
  EXPECT_THAT(document.scene().lights, testing::IsEmpty());
}

TEST(TermsSideBySide, LetGoOfTheirScenesOnceClosed) {
  Terms terms({.threads = 1}, [] {});
  const auto assets = std::make_shared<const Assets>();
  terms.shown = true;
  terms.show(std::make_shared<const Scene>(Scene{.assets = assets}), {}, {8, 8});
  const auto soon = [](const std::function<bool()>& holds) {
    for (const Stopwatch watch; !holds() && watch.seconds() < 30;) std::this_thread::yield();
    return holds();
  };
  ASSERT_TRUE(soon([&] { return terms.are_sharp(); }));
  terms.shown = false;
  terms.show(std::make_shared<const Scene>(), {}, {8, 8});
  EXPECT_TRUE(soon([&] { return assets.use_count() == 1; }));
}

TEST(TourSteps, FollowTheRecordedRaysInOrder) {
  using enum TourStep::Kind;
  Scene scene = looking({0, 1, 1}, {0, 0, 0});
  scene.materials["default"].reflection = 0.5;
  scene.objects = {{.shape = Shape::plane}, {.name = "ball", .position = {4, 4, 0}}};
  scene.lights = {{.position = {0, 5, 0}}, {.position = {8, 8, 0}}, {.position = {0, -5, 0}}};
  const inspect::Explanation explanation = explained(scene);
  const std::vector<TourStep> steps = tour_steps(explanation, std::sqrt(2));
  std::vector<TourStep::Kind> kinds;
  for (const TourStep& step : steps) kinds.push_back(step.kind);
  ASSERT_THAT(kinds, testing::ElementsAre(camera_ray, hit, lit, blocked, unlit, reflected, color));
  EXPECT_THAT(steps[1].to, near({0, 1, 0}));
  EXPECT_THAT(steps[3].to, near(Vec3(4, 4, 0) - glm::normalize(Vec3(1, 1, 0))));
  EXPECT_THAT(steps[3].caption, testing::HasSubstr("ball"));
  EXPECT_THAT(steps[5].to, near({0, 1, -1}));
  EXPECT_EQ(steps[6].color, explanation.shown);
}

TEST(Navigation, KeepsItsPointUnderTheCursorInEitherHand) {
  for (const World& world : {World(), World{.up = Up::z, .handedness = Handedness::left}}) {
    for (const Projection projection : {Projection::perspective, Projection::orthographic}) {
      Camera camera{.yaw = 20, .pitch = -30, .projection = projection};
      Navigator navigator(camera, world, {200, 100});
      const auto view = [&] { return Projector(camera, world, {200, 100}); };
      const Vec3 point = view().ray({150, 30}).origin + view().ray({150, 30}).direction * 5.0;
      const auto seen_at = [&] { return Vec3(view().project(point).value_or(Vec2(0)), 0); };
      navigator.orbit(point, {40, 15});
      navigator.approach(point, 3, 0.1);
      EXPECT_THAT(seen_at(), near({150, 30, 0}));
      navigator.pan(point, {-20, 10});
      EXPECT_THAT(seen_at(), near({130, 40, 0}));
      navigator.toggle_projection(point);
      EXPECT_THAT(seen_at(), near({130, 40, 0}));
    }
  }
}

}  // namespace
}  // namespace raydial::ui
