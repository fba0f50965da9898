// Adding models, selecting several, duplicating, dropping and snapping.
#include "document/selection.hpp"
#include "edits/adding.hpp"
#include "edits/dropping.hpp"
#include "edits/inspecting.hpp"
#include "edits/lists.hpp"
#include "support/scenes.hpp"
#include "tools/snap_stops.hpp"

namespace raydial::ui {
namespace {

class Arranging : public testing::Test {
 protected:
  Arranging() {
    open({{.shape = Shape::plane, .name = "floor"},
          {.shape = Shape::box, .name = "table", .position = {0, 0.5, 0}, .size = {2, 1, 2}},
          {.name = "ball", .position = {0, 5, 0}, .radius = 0.25},
          {.shape = Shape::box, .name = "tag", .parent = "ball", .position = {0, 0.3, 0}, .size = Vec3(0.1)}});
  }

  void open(std::vector<Object> objects) { document.open(Contents({.objects = std::move(objects)}), {}); }
  [[nodiscard]] const Object& object(int index) const { return document.scene().objects.at(index); }

  double height_after_drop(int index) {
    document.selection = selection_of({index});
    drop_selection(document, {.threads = 1});
    return document.layout().placements[index].to_world[3].y;
  }

  Document document;
};

TEST_F(Arranging, AClickTogglesOneOfSeveral) {
  Selection selection = toggled(toggled(toggled({}, 1), 3), 2);
  EXPECT_EQ(selection.index, 2);
  EXPECT_THAT(selected_roots(document, selection), testing::ElementsAre(1, 2)) << "the tag follows the ball";
  selection = toggled(selection, 2);
  EXPECT_THAT(selected_objects(selection), testing::ElementsAre(1, 3));
  EXPECT_EQ(toggled(toggled(selection, 1), 3), Selection());
  EXPECT_THAT(selected_objects(all_shown(document)), testing::ElementsAre(1, 2));
}

TEST_F(Arranging, SeveralAreCopiedInARowAndDeletedAndBroughtBackTogether) {
  document.selection = selection_of({1, 2});
  duplicate_selection(document, {});
  duplicate_selection(document, {});
  EXPECT_THAT(std::vector(document.layout().names.begin() + 4, document.layout().names.end()),
              testing::ElementsAre("table-2", "ball-2", "tag-2", "table-3", "ball-3", "tag-3"));
  EXPECT_EQ(object(7).position, Vec3(4.6, 0.5, 0));
  EXPECT_EQ(object(8).position, Vec3(4.6, 5, 0));
  EXPECT_EQ(object(9).parent, "ball-3");
  document.finish_step();
  delete_selection(document);
  EXPECT_EQ(document.scene().objects.size(), 7);
  document.undo();
  EXPECT_THAT(selected_objects(document.selection), testing::ElementsAre(7, 8));
  show_alone(document, document.selection);
  EXPECT_TRUE(object(7).visible && object(8).visible && object(9).visible && !object(1).visible);
  toggle_shown(document, document.selection);
  EXPECT_FALSE(object(7).visible || object(8).visible);
}

TEST_F(Arranging, ABallFallsOntoATableOrPastItAndRisesOutOfAFloor) {
  EXPECT_NEAR(height_after_drop(2), 1.25, 1e-4);
  document.finish_step();
  EXPECT_NEAR(height_after_drop(2), 1.25, 1e-4);
  EXPECT_FALSE(document.in_step()) << "what rests is left alone";
  for (const double from : {3.0, 0.1, -0.15}) {
    document.edit([&](Scene& scene) { scene.objects[2].position = {4, from, 0}; });
    EXPECT_NEAR(height_after_drop(2), 0.25, 1e-4) << from;
  }
}

TEST_F(Arranging, ATiltedBoxLandsOnItsEdgeWhateverItsParent) {
  open({{Shape::plane},
        {.shape = Shape::group, .name = "g", .rotation = EulerAngles{.roll = 45}, .scale = Vec3(2)},
        {.shape = Shape::box, .parent = "g", .position = {-4, 5, 0}, .size = Vec3(1)}});
  EXPECT_NEAR(height_after_drop(2), std::sqrt(2), 1e-3);
}

TEST_F(Arranging, SeveralFallIntoAStackAndWithNothingBelowOneJoinsTheOthersLevel) {
  open({{.shape = Shape::box, .position = {0.5, 9, 0}},
        {.shape = Shape::box, .position = {0, 4, 0}},
        {.shape = Shape::box, .position = {7, -2, 0}}});
  document.selection = selection_of({0, 1});
  drop_selection(document, {.threads = 1});
  EXPECT_THAT(object(1).position, near({0, -2, 0}));
  EXPECT_THAT(object(0).position, near({0.5, 0, 0}));
}

TEST_F(Arranging, AMoveStopsAgainstANeighbourOrTheFloor) {
  document.selection = selection_of({2});
  const SnapStops stops(document);
  EXPECT_EQ(stops.nearest(1, -3.7, 0.1), -3.75);
  EXPECT_EQ(stops.nearest(1, -4.77, 0.1), -4.75);
  EXPECT_EQ(stops.nearest(0, 1.2, 0.1), 1.25);
  EXPECT_EQ(stops.nearest(0, 2, 0.1), std::nullopt);
}

TEST_F(Arranging, AModelKeepsItsSizeAndTakesItsFilesName) {
  const TempFolder folder;
  const Object model{.shape = Shape::model,
                     .file = folder.write("Ball joint.obj", "v 0 5 0\nv 300 5 0\nv 0 405 0\nf 1 2 3\n").string()};
  const Site site{{3, 0, 0}, 1};
  add_model(document, site, model);
  add_model(document, site, model);
  EXPECT_EQ(object(4).name, "Ball joint");
  EXPECT_EQ(object(5).name, "Ball joint-2");
  EXPECT_EQ(object(5).scale, Vec3(1));
  EXPECT_EQ(document.layout().placements[5].bounds.low, Vec3(-147, 0, 0));
  rescale_model(document, site, 5, fitting_factor(document, site, 5));
  EXPECT_NEAR(document.layout().placements[5].bounds.radius(), 1.7, 1e-9);
  EXPECT_NEAR(document.layout().placements[5].bounds.low.y, 0, 1e-9);
}

TEST_F(Arranging, MillimetresBecomeTheMetresOfTheScenesFirstModel) {
  const fs::path exports = asset("../tests/io/exports");
  add_model(document, {Vec3(0), 1}, {.shape = Shape::model, .file = (exports / "packed/control.glb").string()});
  add_model(document, {Vec3(0), 1}, {.shape = Shape::model, .file = (exports / "zip64/model.3mf").string()});
  EXPECT_EQ(object(4).scale, Vec3(1));
  EXPECT_EQ(object(5).scale, Vec3(0.001));
}

}  // namespace
}  // namespace raydial::ui
