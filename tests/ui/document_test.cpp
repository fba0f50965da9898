#include "document/edits.hpp"
#include "support/scenes.hpp"
#include "viewport/navigation.hpp"

namespace raydial::ui {
namespace {

class Editing : public testing::Test {
 protected:
  Editing() {
    document.open({.objects = {{.shape = Shape::group,
                                .name = "table",
                                .position = {1, 2, 3},
                                .rotation = EulerAngles{30, 20, 10},
                                .scale = Vec3(2)},
                               {.name = "ball", .parent = "table"},
                               {Shape::box}}},
                  {});
  }
  void move_box(double x) {
    document.edit([&](Scene& scene) { scene.objects[2].position.x = x; });
  }
  Document document;
};

TEST_F(Editing, ADragIsOneStepAndTheCameraNone) {
  document.camera.yaw = 5;
  EXPECT_FALSE(document.modified());
  for (const double x : {1, 2, 3}) move_box(x);
  document.finish_step();
  move_box(4);
  document.undo();
  EXPECT_EQ(document.scene().objects[2].position.x, 3);
  document.undo();
  EXPECT_FALSE(document.modified() || document.can_undo());
  document.redo();
  EXPECT_EQ(document.scene().objects[2].position.x, 3);
  EXPECT_EQ(document.for_saving().camera.yaw, 5);
}

TEST_F(Editing, ChildrenFollowTheirParent) {
  rename_object(document, 0, "desk");
  EXPECT_EQ(document.scene().objects[1].parent, "desk");
  EXPECT_THROW(rename_object(document, 0, "ball"), Error);
  EXPECT_THROW(set_parent(document, 0, 1), Error);
  document.selection = {Selection::Kind::object, 0};
  duplicate_selection(document);
  EXPECT_THAT(document.layout().names, testing::ElementsAre("desk", "ball", "box-1", "desk-2", "ball-2"));
  EXPECT_EQ(document.scene().objects[4].parent, "desk-2");
  delete_selection(document);
  EXPECT_EQ(document.scene().objects.size(), 3);
}

TEST_F(Editing, ANewParentMovesNothing) {
  set_parent(document, 2, 0);
  EXPECT_THAT(transform_point(document.layout().placements[2].to_world, {1, 2, 3}), near({1, 2, 3}, 1e-9));
}

TEST_F(Editing, AnOwnMaterialLeavesTheOthersAlone) {
  document.selection = {Selection::Kind::object, 1};
  give_own_material(document);
  set_shown_material(document, {.specular = 0.9});
  EXPECT_EQ(document.scene().materials.at("ball").specular, 0.9);
  EXPECT_EQ(document.scene().materials.at("default"), Material());
}

TEST_F(Editing, AReloadKeepsTheCameraUnlessTheFilesChanged) {
  Scene file = document.scene();
  document.camera.yaw = 5;
  move_box(7);
  document.reload(file);
  EXPECT_EQ(document.camera.yaw, 5);
  document.undo();
  EXPECT_EQ(document.scene().objects[2].position.x, 7);
  file.camera.yaw = 9;
  document.reload(file);
  EXPECT_EQ(document.camera.yaw, 9);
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
