// Changes are made on another thread, in order.
#include "session/editor.hpp"

#include <latch>

#include "support/scenes.hpp"

namespace raydial::ui {
namespace {

class BusyEditor : public testing::Test {
 protected:
  BusyEditor() { document.open(Contents({.objects = std::vector<Object>(3)}), {}); }

  /// Starts a change that lasts until the test lets it end.
  void start_slow(const std::function<void(Scene&)>& edit) {
    editor.edit([this, edit](Scene& scene) {
      may_end.wait();
      edit(scene);
    });
    editor.finish_frame(0);
  }

  void finish() {
    may_end.count_down();
    while (!editor.is_idle()) editor.finish_frame(0);
  }

  std::latch may_end{1};
  Document document;
  Messages messages;
  Editor editor{document, messages, [] {}};
};

TEST_F(BusyEditor, LeavesTheWindowFreeAndMakesOnlyTheLastMoveOfADrag) {
  start_slow([](Scene& scene) { scene.objects[0].radius = 2; });
  int made = 0;
  for (const double x : {1, 2, 3}) {
    editor.edit([x, &made](Scene& scene) {
      scene.objects[1].position.x = x;
      ++made;
    });
    editor.finish_frame(7);
  }
  double found = 0;
  editor.later([&] { found = document.scene().objects[1].position.x; });
  EXPECT_FALSE(document.modified());
  finish();
  EXPECT_EQ(made, 1);
  EXPECT_EQ(found, 3);
  document.undo();
  EXPECT_EQ(document.scene().objects[1].position.x, 0);
  EXPECT_EQ(document.scene().objects[0].radius, 2) << "each gesture is a step of its own";
}

TEST_F(BusyEditor, DropsAChangeWhoseObjectHasBeenRenumbered) {
  start_slow([](Scene& scene) { scene.objects.erase(scene.objects.begin()); });
  editor.edit([](Scene& scene) { scene.objects[1].radius = 2; });
  finish();
  EXPECT_EQ(document.scene().objects, std::vector<Object>(2));
}

TEST_F(BusyEditor, AChangeThatFailsHalfwayLeavesNothingButItsMessage) {
  editor.change([](Document& edited) {
    edited.edit([](Scene& scene) { scene.objects[0].radius = 2; });
    edited.edit([](Scene& scene) { scene.objects[1].radius = -1; });
  });
  finish();
  EXPECT_FALSE(document.modified() || document.can_undo());
  EXPECT_THAT(messages.error, testing::HasSubstr("radius"));
}

}  // namespace
}  // namespace raydial::ui
