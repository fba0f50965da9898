#include <atomic>
#include <iostream>
#include <raydial/files.hpp>
#include <raydial/render.hpp>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const auto scene = std::make_shared<const raydial::Scene>(raydial::load_scene(argv[1]).scene);
  std::atomic<int> frames = 0;
  raydial::LiveRenderer live([&] {
    ++frames;
    frames.notify_one();  // A real program would wake its event loop.
  });

  raydial::Camera camera = scene->camera;
  long request = 0;
  for (int step = 0; step < 30; ++step) {
    camera.position.x += 0.05;
    request = live.show(scene, camera, {640, 360});  // Returns at once.
  }
  for (int seen = 0;; seen = frames) {
    const auto frame = live.latest();
    if (frame && frame->request == request && frame->finished) {
      std::cout << frame->samples << " samples\n";
      raydial::save_image(frame->image, "live.png");
      return 0;
    }
    frames.wait(seen);
  }
}
