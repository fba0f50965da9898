// denoiser_gather PREFIX VIEWS SAMPLES SCENE [SETTING...]: draws examples of a scene from cameras chosen by chance,
// with 1, 2, 4 and so on up to SAMPLES samples. Their truth has three times as many others.
#include <fmt/format.h>

#include <random>
#include <raydial/files.hpp>
#include <raydial/inspect.hpp>

#include "example.hpp"
#include "integrators/cache/learner.hpp"
#include "render/denoise.hpp"
#include "scene/camera.hpp"

namespace raydial::training {
namespace {

constexpr int side = Example::tiles_across * tile_side;

class CameraChooser {
 public:
  CameraChooser(Inspector& inspector, const Traceable& scene, const std::string& seed)
      : inspector_(inspector), scene_(scene) {
    std::seed_seq sequence(seed.begin(), seed.end());
    engine_.seed(sequence);
  }

  /// A close look at something that the scene's own camera sees, so that pixels are as small as in a real picture.
  Camera next() {
    const Scene& scene = scene_.scene();
    Camera camera = with_angles(scene.camera, scene.world.up);
    std::optional<Pick> seen;
    while (!seen) seen = inspector_.pick(scene_, {camera, {160, 100}}, {between(0, 160), between(0, 100)});
    const Mat3 axes = orientation(camera, scene.world.up);
    const double distance = glm::distance(camera.position, seen->point);
    if (scene.world.floor != Floor::none) {
      camera.position += (axes[0] * between(-1, 1) + axes[1] * between(0, 0.4)) * distance;
    }
    camera.position = glm::mix(camera.position, seen->point, between(0, 0.4));
    camera.look_at = seen->point;
    camera.roll = between(0, 1) < 0.5 ? 0 : between(-45, 45);
    camera.fov *= std::exp2(between(-2.6, -0.3));
    if (between(0, 1) < 0.15) {
      camera.focus = distance * between(0.4, 1.2);
      camera.aperture = camera.focus * camera.fov * between(0.0003, 0.002);
    }
    return camera;
  }

 private:
  double between(double low, double high) { return std::uniform_real_distribution(low, high)(engine_); }

  Inspector& inspector_;
  const Traceable& scene_;
  std::mt19937 engine_;
};

void gather_view(Engine& engine, const render::Shot& shot, int most, const std::string& prefix) {
  RadianceLearner learner(shot.flat, shot.camera);
  render::Film film;
  render::FilmGuides guides;
  int done = 0;
  const auto take_up_to = [&](int end) {
    while (done < end) {
      const auto stage = learner.stage_for(engine, done, {});
      const int samples = std::min(end, stage->end) - done;
      sweep(
          engine, shot,
          {.first_sample = done, .samples = samples, .film = &film, .radiance = stage->cache.get(), .guides = &guides});
      done += samples;
    }
  };
  std::vector<Example> examples(std::bit_width(static_cast<unsigned>(most)));
  for (Example& example : examples) {
    take_up_to(std::max(2 * done, 1));
    render::FilmGuides complete = guides;
    complete_guides(engine, shot, done, {}, complete);
    std::ranges::copy(film, example.film.begin());
    std::ranges::copy(complete, example.guides.begin());
    example.samples = done;
    example.exposure = static_cast<float>(std::exp2(shot.prepared->scene->render.exposure));
    example.has_alpha = shot.flat.transparent();
  }
  const int others = 3 * done;
  take_up_to(done + others);
  for (int tile = 0; tile < Example::tiles; ++tile) {
    const TileColors& earlier = examples.back().film[tile];
    for (int slot = 0; slot < tile_pixels; ++slot) {
      film[tile].set(slot, (film[tile].at(slot) - earlier.at(slot)) * (1 / static_cast<float>(others)));
      film[tile].alpha[slot] = (film[tile].alpha[slot] - earlier.alpha[slot]) / static_cast<float>(others);
    }
  }
  // The truth of a room, which is slow to draw, is too grainy as it is.
  render::Film truth = film;
  if (most < most_guide_samples) {
    const auto keep = [&](const TileJob& job, const TileColors& tile) { truth[shot.tile_of(job)] = tile; };
    denoise(engine, shot, film, 1, {}, keep, {.guides = &guides});
  }
  for (Example& example : examples) {
    std::ranges::copy(truth, example.truth.begin());
    example.save(fmt::format("{}-{}.example", prefix, example.samples));
  }
}

}  // namespace
}  // namespace raydial::training

int main(int count, char** words) {
  using namespace raydial;
  if (count < 5) return 2;
  if (render::denoiser_name() != "Open Image Denoise") throw Error("the truths need Open Image Denoise");
  Inspector inspector;
  const Traceable scene = inspector.prepare(load_scene(words[4], {.settings = {words + 5, words + count}}).scene);
  training::CameraChooser cameras(inspector, scene, std::filesystem::path(words[1]).filename());
  for (int view = 0; view < std::stoi(words[2]); ++view) {
    const render::Shot shot(inspector.engine(), scene.prepared, {cameras.next(), {training::side, training::side}});
    training::gather_view(inspector.engine(), shot, std::stoi(words[3]), fmt::format("{}-{}", words[1], view));
  }
}
