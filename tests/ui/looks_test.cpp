// Making looks in the window, and switching between them.
#include "edits/looks.hpp"

#include "support/scenes.hpp"

namespace raydial::ui {
namespace {

class LookEdits : public testing::Test {
 protected:
  void open(std::vector<Look> looks) {
    Scene scene{.lights = {Light()}, .objects = {Object()}, .looks = std::move(looks)};
    document.open(Contents(std::move(scene)), {});
  }

  void set(const std::string& setting) {
    document.edit([&](Scene& scene) { apply_setting(scene, setting); });
    document.finish_step();
  }

  [[nodiscard]] Color color() const { return document.scene().materials.at("default").color; }

  Document document;
};

TEST_F(LookEdits, HoldOnlyWhatTellsThemApart) {
  open({});
  set("lights.0.intensity=2");
  set("camera.fov=20");
  set("materials.default.color=1,0,0");
  keep_as_look(document, "red");
  set("materials.default.color=0,0,1");
  keep_as_look(document, "blue");
  EXPECT_THAT(document.scene().looks, testing::ElementsAre(Look{"red", {"materials.default.color=1,0,0"}},
                                                           Look{"blue", {"materials.default.color=0,0,1"}}));
  set("materials.default.shininess=5");
  keep_as_look(document, "dull blue");
  wear_look(document, 0);
  EXPECT_EQ(color(), Color(1, 0, 0));
  EXPECT_EQ(document.scene().materials.at("default").shininess, 32);
  EXPECT_TRUE(wears_look(document.scene(), 0));
  set("materials.default.color=0.5,0,0");
  EXPECT_FALSE(wears_look(document.scene(), 0));
  keep_as_look(document, "red");
  wear_look(document, 2);
  EXPECT_EQ(color(), Color(0, 0, 1));
  wear_look(document, 0);
  EXPECT_EQ(color(), Color(0.5, 0, 0));
  EXPECT_EQ(document.scene().looks.size(), 3);
}

TEST_F(LookEdits, WearingOneChangesNoOthersPictures) {
  open({{"red", {"materials.default.color=1,0,0"}}, {"dim", {"lights.0.intensity=0.5"}}});
  wear_look(document, 0);
  EXPECT_EQ(with_look(document.scene(), 1).materials.at("default").color, Color(1));
  wear_look(document, 1);
  EXPECT_EQ(with_look(document.scene(), 0).lights[0].intensity, 1);
  wear_no_look(document);
  EXPECT_EQ(color(), Color(1));
  EXPECT_EQ(document.scene().lights[0].intensity, 1);
}

}  // namespace
}  // namespace raydial::ui
