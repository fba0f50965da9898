#include <mutex>
#include <thread>

#include "scene/schema/property.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

std::shared_ptr<const Frame> finished(LiveRenderer& live, const Scene& scene) {
  const long request = live.show(std::make_shared<Scene>(scene), scene.camera, scene.render.size);
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    if (auto frame = live.latest(); frame && frame->request == request && frame->finished) return frame;
  }
}

/// Changes any one property, so that a wrong entry in the tables of what an edit makes stale shows.
template <class Owner>
void change_anything(Owner& owner, Dice& dice) {
  const auto& property = schema::properties<Owner>()[dice.below(schema::properties<Owner>().size())];
  const Owner before = owner;
  const schema::Range range = property.slider;
  if (property.kind == schema::Kind::toggle) property.set(owner, dice.below(3) > 0);
  if (property.kind == schema::Kind::number) property.set(owner, dice.between(range.low, range.high));
  if (property.kind == schema::Kind::integer) property.set(owner, std::max(1.0 + dice.below(4), range.low));
  if (property.kind == schema::Kind::pair) property.set(owner, Vec2(dice.vector(0.5, 4)));
  if (property.kind == schema::Kind::rotation) property.set(owner, Rotation(AxisAngle{dice.vector(-1, 1), 40}));
  if (property.kind == schema::Kind::vector || property.kind == schema::Kind::direction) {
    property.set(owner, dice.vector(std::max(property.limits.low, -4.0), 4));
  }
  if (property.kind == schema::Kind::color || property.kind == schema::Kind::scale) {
    property.set(owner, dice.vector(0.1, 1));
  }
  if (property.kind == schema::Kind::choice && property.key != "shape") {
    property.set(owner, std::string(property.choices[dice.below(property.choices.size())]));
  }
  if (property.kind == schema::Kind::file && property.key != "file") {
    property.set(owner, asset(dice.below(2) == 0 ? "raydial.png" : "textures/studs.png").string());
  }
  if constexpr (std::is_same_v<Owner, RenderSettings>) {
    if (owner.indirect == Indirect::radiosity || owner.indirect == Indirect::photons || owner.denoise) owner = before;
  }
}

TEST(Live, EqualsAFreshRenderAfterAnyEditsAndUndos) {
  for (unsigned seed = 0; seed < 3; ++seed) {
    Dice dice(seed);
    std::vector<Scene> history{random_scene(seed, true)};
    history[0].render.samples = 2;
    LiveRenderer live;
    for (int step = 0; step < 60; ++step) {
      Scene scene = history.back();
      switch (dice.below(10)) {
        case 0: scene = history[dice.below(history.size())]; break;
        case 1: change_anything(scene.objects[dice.below(scene.objects.size())], dice); break;
        case 2: change_anything(scene.render, dice); break;
        case 3: change_anything(scene.world, dice); break;
        case 4: change_anything(scene.camera, dice); break;
        case 5:
        case 6: change_anything(scene.lights[dice.below(scene.lights.size())], dice); break;
        default: change_anything(std::next(scene.materials.begin(), dice.below(scene.materials.size()))->second, dice);
      }
      history.push_back(scene);
      // Some requests are overtaken before they are done.
      if (dice.below(3) == 0) {
        live.show(std::make_shared<Scene>(scene), scene.camera, scene.render.size);
      } else {
        ASSERT_EQ(finished(live, scene)->image, Renderer(scene).render()) << "seed " << seed << ", step " << step;
      }
    }
  }
}

TEST(Live, EqualsAFreshRenderAsAStudioIsLit) {
  for (const Indirect method : {Indirect::none, Indirect::path}) {
    Scene scene = random_scene(3, true);
    scene.objects.erase(scene.objects.begin());
    scene.render.indirect = method;
    scene.render.samples = 2;
    LiveRenderer live;
    for (const char* setting :
         {"rig=soft", "world.floor=backdrop", "lights.0.size=3,9", "lights.1.shape=disk", "lights.0.position=0,2,-3",
          "lights.0.direction=0,0,1", "lights.0.seen=true", "lights.0.rotation=30", "world.floor_reflection=0.3",
          "world.floor=shadow", "lights.1.type=daylight", "lights.1.time=8", "lights.1.haze=8", "lights.1.time=23"}) {
      apply_setting(scene, setting);
      ASSERT_EQ(finished(live, scene)->image, Renderer(scene).render()) << setting;
    }
  }
}

TEST(Live, EndsWhereTheBlockingRendererDoesWithCachedLight) {
  Scene scene = looking({0, 2, 6}, Vec3(0));
  scene.camera.fov = 40;
  scene.render = {.size = {40, 30}, .samples = 2};
  scene.objects = {{.shape = Shape::square, .position = {0, -1, 0}, .side = 3}, {}};
  scene.lights = {{.position = {3, 9, 2}}};
  LiveRenderer live;
  for (const auto& [method, bounces] :
       {std::pair(Indirect::radiosity, 8), {Indirect::radiosity, 1}, {Indirect::photons, 8}}) {
    scene.render.indirect = method;
    scene.render.bounces = bounces;
    EXPECT_EQ(finished(live, scene)->image, Renderer(scene).render());
  }
}

/// Keeps every frame of one request.
class Watcher {
 public:
  std::vector<std::shared_ptr<const Frame>> frames_of(const Scene& scene) {
    const auto last = finished(live, scene);
    const std::scoped_lock lock(mutex_);
    std::erase_if(frames_, [&](const auto& frame) { return frame->request != last->request || frame == last; });
    frames_.push_back(last);
    return frames_;
  }

 private:
  std::mutex mutex_;
  std::vector<std::shared_ptr<const Frame>> frames_;

 public:
  LiveRenderer live{[this] {
    const std::scoped_lock lock(mutex_);
    frames_.push_back(live.latest());
  }};
};

Scene noisy_scene(Indirect method) {
  Scene scene = looking({0, 2, 6}, Vec3(0));
  scene.camera.fov = 40;
  scene.render = {.size = {48, 32}, .samples = 12, .indirect = method};
  scene.objects = {{.shape = Shape::box, .size = {8, 6, 14}}, {}};
  scene.lights = {{.intensity = 0.3, .position = {2, 2, 2}, .radius = 0.5}};
  return scene;
}

TEST(Live, KeepsItsFilmThroughEditsThatOnlyShowItAnotherWay) {
  for (const Indirect method : {Indirect::none, Indirect::path}) {
    Scene scene = noisy_scene(method);
    Watcher watcher;
    watcher.frames_of(scene);
    for (const char* setting :
         {"render.exposure=1", "render.transfer=agx", "render.bloom=0.2", "render.time=3", "render.samples=20"}) {
      const int had = scene.render.samples;
      apply_setting(scene, setting);
      const auto frames = watcher.frames_of(scene);
      EXPECT_EQ(frames.front()->samples, had) << setting;
      EXPECT_EQ(frames.back()->image, Renderer(scene).render()) << setting;
    }
    const Image noisy = watcher.frames_of(scene).back()->image;
    scene.render.denoise = true;
    const auto cleaning = watcher.frames_of(scene);
    EXPECT_EQ(cleaning.front()->samples, 20);
    EXPECT_NE(cleaning.back()->image, noisy);
    scene.render.denoise = false;
    scene.render.samples = 4;
    const auto fewer = watcher.frames_of(scene);
    EXPECT_EQ(fewer.size(), 1);
    EXPECT_EQ(fewer.back()->image, noisy);
  }
}

TEST(Live, TakesUpAFilmThatSuchEditsKeepStopping) {
  Scene scene = noisy_scene(Indirect::path);
  scene.render.samples = 300;
  LiveRenderer live;
  int samples = 0;
  for (int edit = 0; edit < 8; ++edit) {
    scene.render.exposure = 0.1 * edit;
    const long request = live.show(std::make_shared<Scene>(scene), scene.camera, scene.render.size);
    while (!live.latest() || live.latest()->request != request) std::this_thread::yield();
    EXPECT_GE(live.latest()->samples, samples);
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    samples = live.latest()->samples;
  }
  EXPECT_EQ(finished(live, scene)->image, Renderer(scene).render());
}

TEST(Live, SleepsWhenDoneAndSurvivesABadScene) {
  std::atomic<int> frames = 0;
  LiveRenderer live([&] { ++frames; });
  Scene scene = random_scene(0, false);
  const Image good = finished(live, scene)->image;
  scene.objects[0].parent = "nobody";
  const auto frame = finished(live, scene);
  EXPECT_THAT(frame->error, testing::HasSubstr("nobody"));
  EXPECT_EQ(frame->image, good);
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  const int so_far = frames;
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  EXPECT_EQ(frames, so_far);
}

}  // namespace
}  // namespace raydial
