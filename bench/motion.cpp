// motion SCENE orbit|walk|light: moves through a scene in real time, as a hand would, through the public headers alone.
// Prints how far the live pictures were from the converged ones. See motion.py.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <iostream>
#include <map>
#include <raydial/files.hpp>
#include <raydial/render.hpp>
#include <thread>
#include <utility>

using namespace raydial;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

namespace {

constexpr Size window{1280, 720};
constexpr int tile = 16, tiles_across = 10, tiles_down = 6, true_samples = 1024, steps = 180;

struct Moment {
  std::shared_ptr<const Scene> scene;
  Camera camera;
  Clock::time_point asked;
};

Vec3 turned(const Vec3& v, double degrees) { return glm::angleAxis(glm::radians(degrees), Vec3(0, 1, 0)) * v; }

Moment moment_at(const std::shared_ptr<const Scene>& scene, const std::string& way, double seconds) {
  Moment now{scene, scene->camera, Clock::now()};
  if (!now.camera.look_at) {  // A model that is opened directly has its middle in focus.
    const Vec3 pitched = glm::angleAxis(glm::radians(now.camera.pitch), Vec3(1, 0, 0)) * Vec3(0, 0, -1);
    now.camera.look_at = now.camera.position + now.camera.focus * turned(pitched, now.camera.yaw);
  }
  const Vec3 ahead = *now.camera.look_at - now.camera.position;
  if (way == "orbit") {
    now.camera.position = *now.camera.look_at - turned(ahead, 30 * seconds);
  } else if (way == "walk") {
    now.camera.position += 0.4 * seconds * glm::normalize(ahead);
    now.camera.look_at = now.camera.position + turned(ahead, 15 * std::sin(2 * seconds));
  } else {
    auto edited = std::make_shared<Scene>(*scene);
    Light& light = edited->lights.front();
    light.rotation += 20 * seconds;
    light.position = turned(light.position, 20 * seconds);
    now.scene = edited;
  }
  return now;
}

/// The levels at a place in the window, blended as a screen enlarges a preview.
glm::dvec3 shown(const Image& image, double x, double y) {
  x = std::clamp(x * image.size.width / window.width - 0.5, 0.0, image.size.width - 1.001);
  y = std::clamp(y * image.size.height / window.height - 0.5, 0.0, image.size.height - 1.001);
  const int left = static_cast<int>(x), top = static_cast<int>(y);
  const auto at = [&](int i, int j) { return glm::dvec3(image.at(i, j).r, image.at(i, j).g, image.at(i, j).b); };
  return glm::mix(glm::mix(at(left, top), at(left + 1, top), x - left),
                  glm::mix(at(left, top + 1), at(left + 1, top + 1), x - left), y - top);
}

/// The RMS error of each picture, over blocks of 2 by 2 pixels in a grid of tiles.
std::vector<double> errors(const Moment& moment, const std::vector<Image>& pictures) {
  Scene scene = *moment.scene;
  for (const char* setting : {"render.denoise=false", "render.size=1280x720"}) apply_setting(scene, setting);
  scene.render.samples = true_samples;
  Renderer renderer(scene);
  std::vector<double> sums(pictures.size());
  for (int index = 0; index < tiles_across * tiles_down; ++index) {
    const int left = tile * (8 + 7 * (index % tiles_across)), top = tile * (4 + 7 * (index / tiles_across));
    const Image truth = renderer.render({.camera = moment.camera, .region = Region{left, top, {tile, tile}}});
    for (std::size_t p = 0; p < pictures.size(); ++p) {
      for (int block = 0; block < tile * tile / 4; ++block) {
        glm::dvec3 apart{0};
        for (int corner = 0; corner < 4; ++corner) {
          const int x = 2 * (block % (tile / 2)) + corner % 2, y = 2 * (block / (tile / 2)) + corner / 2;
          const Pixel wanted = truth.at(x, y);
          apart += shown(pictures[p], left + x + 0.5, top + y + 0.5) - glm::dvec3(wanted.r, wanted.g, wanted.b);
        }
        sums[p] += glm::dot(apart, apart) / 16 / 3;
      }
    }
  }
  for (double& sum : sums) sum = std::sqrt(sum / (tiles_across * tiles_down * tile * tile / 4.0));
  return sums;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  LoadOptions options;
  if (std::string(argv[1]).ends_with(".toml")) options.settings = {"render.denoise=true"};
  const auto scene = std::make_shared<const Scene>(load_scene(argv[1], options).scene);
  std::map<long, Moment> asked;
  std::vector<std::pair<Moment, Image>> moving;
  std::vector<Image> resting;
  std::vector<double> delays;
  int pictures = 0;
  {
    LiveRenderer live;
    asked[live.show(scene, scene->camera, window)] = moment_at(scene, argv[2], 0);
    while (!live.latest()) std::this_thread::sleep_for(1ms);
    std::this_thread::sleep_for(2s);  // A person looks before moving.
    long last = live.latest()->request;
    const auto start = Clock::now();
    for (int step = 1; step <= steps; ++step) {
      const Moment now = moment_at(scene, argv[2], step / 60.0);
      asked[live.show(now.scene, now.camera, window)] = now;
      std::this_thread::sleep_until(start + step * 16667us);
      const auto frame = live.latest();
      if (std::exchange(last, frame->request) != frame->request) {
        ++pictures;
        delays.push_back(std::chrono::duration<double, std::milli>(Clock::now() - asked.at(last).asked).count());
      }
      if (step == 80 || step == 160) moving.emplace_back(asked.at(last), frame->image);
    }
    const auto stop = Clock::now();
    for (const auto wait : {500ms, 2000ms, 8000ms}) {
      std::this_thread::sleep_until(stop + wait);
      resting.push_back(live.latest()->image);
    }
  }
  if (argc > 3) {
    save_image(moving.back().second, std::string(argv[3]) + "-moving.png");
    save_image(resting[1], std::string(argv[3]) + "-2s.png");
  }
  std::ranges::sort(delays);
  std::cout << pictures * 60.0 / steps << ' ' << (delays.empty() ? 3000 : delays[delays.size() / 2]) << ' '
            << (errors(moving[0].first, {moving[0].second})[0] + errors(moving[1].first, {moving[1].second})[0]) / 2;
  for (const double error : errors(asked.rbegin()->second, resting)) std::cout << ' ' << error;
  std::cout << '\n';
}
