// A program written against the public headers of 0.1.0. It must keep compiling and passing, so never edit it.
#include <chrono>
#include <iostream>
#include <raydial/files.hpp>
#include <raydial/render.hpp>
#include <thread>

using namespace raydial;

namespace {

int failures = 0;

void expect(bool holds, const char* what) {
  if (holds) return;
  std::cerr << "broken: " << what << "\n";
  ++failures;
}

Scene ball_scene() {
  Scene scene{.world = {.up = Up::y, .handedness = Handedness::right, .sky = {0, 0, 1}, .floor = Floor::none},
              .camera = {.position = {0, 0, 5}, .look_at = Vec3(0), .projection = Projection::perspective, .fov = 60},
              .render = {.size = {33, 33}, .samples = 1, .indirect = Indirect::none, .transfer = Transfer::linear}};
  scene.lights.push_back({.type = LightType::ambient, .name = "all", .color = Color(1), .intensity = 1});
  scene.materials["red"] = {.color = {1, 0.2, 0}, .specular = 0, .model = MaterialModel::phong, .roughness = 0.3};
  scene.objects.push_back({.shape = Shape::sphere, .rotation = AxisAngle{{0, 1, 0}, 30}, .material = "red"});
  const Mesh sheet{.points = {{5, 5, 0}, {6, 5, 0}, {5, 6, 0}}, .faces = {{0, 1, 2}}};
  scene.objects.push_back({.shape = Shape::mesh, .mesh = std::make_shared<const Mesh>(sheet)});
  scene.views = {{"start", {.position = {0, 0, 5}}, 0}, {"end", {.position = {2, 0, 5}}, 2}};
  return scene;
}

void draw(const Scene& scene) {
  Renderer renderer(scene, Hardware{.threads = 1, .simd = Simd::best});
  double done = 0;
  const Image image = renderer.render({.camera = scene.camera, .progress = [&](double share) { done = share; }});
  expect(image.at(16, 16) == Pixel{0, 51, 255, 255} && image.at(0, 0).b == 255 && done == 1, "render");
  expect(renderer.render({.region = Region{16, 16, {1, 1}}}).pixels.at(0) == image.at(16, 16), "a region");
  renderer.set_scene(scene);
  const LinearImage light = renderer.render_linear();
  const LinearRgbaImage with_alpha = renderer.render_linear_rgba();
  expect(light.at(0, 0).z == 1 && with_alpha.at(0, 0).w == 1, "linear light");
  expect(camera_at(scene, 2).position == Vec3(2, 0, 5), "camera_at");
  save_image(image, "program.png");
  save_image(light, "program.exr");
  save_rgba_image(with_alpha, "program.exr");
  expect(load_image("program.png") == image, "a picture's file");

  LiveRenderer live([] {}, {});
  const long request = live.show(std::make_shared<const Scene>(scene), scene.camera, image.size);
  std::shared_ptr<const Frame> frame;
  while (!(frame = live.latest()) || !frame->finished) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  expect(frame->request == request && frame->samples == 1 && frame->error.empty() && frame->image == image, "live");
}

void use_files(Scene scene) {
  apply_setting(scene, "lights.0.intensity=0.5");
  expect(load_assets(scene).empty() && save_scene(scene, "program.toml").empty(), "saving");
  const LoadedScene loaded = load_scene("program.toml", {.settings = {"camera.fov=30"}, .strict = true});
  expect(loaded.warnings.empty() && loaded.scene.lights == scene.lights && loaded.scene.camera.fov == 30, "loading");
  try {
    apply_setting(scene, "camera.nothing=1");
    expect(false, "a bad setting");
  } catch (const UsageError& error) {
    expect(error.diagnostics().at(0).severity == Severity::error, "a bad setting");
  }
  try {
    load_scene("missing.toml");
    expect(false, "a missing file");
  } catch (const Error& error) {
    const Diagnostic& first = error.diagnostics().at(0);
    expect(first.file == "missing.toml" && to_string(first).find(first.message) != std::string::npos, "a missing file");
  }
}

}  // namespace

int main() {
  draw(ball_scene());
  use_files(ball_scene());
  return failures;
}
