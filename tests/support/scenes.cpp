#include "support/scenes.hpp"

#include <numbers>

#include "compare/pixels/likeness.hpp"
#include "platform/disk.hpp"

namespace raydial {

void PrintTo(const Pixel& pixel, std::ostream* out) { *out << +pixel.r << ',' << +pixel.g << ',' << +pixel.b; }

Scene looking(const Vec3& from, const Vec3& to) {
  Scene scene{.camera = {.position = from, .look_at = to, .fov = 0.01},
              .render = {.size = {1, 1}, .samples = 1, .transfer = Transfer::linear}};
  scene.materials["default"].specular = 0;
  return scene;
}

Color light_of(const Scene& scene) {
  const LinearImage image = Renderer(scene).render_linear();
  Color sum(0);
  for (const glm::vec3& pixel : image.pixels) sum += pixel;
  return sum / static_cast<double>(image.pixels.size());
}

inspect::Explanation explained(const Scene& scene, glm::ivec2 pixel) {
  Inspector inspector;
  return inspect::explain(inspector, inspect::with_indirect_light(inspector, inspector.prepare(scene)),
                          {scene.camera, scene.render.size}, pixel);
}

Scene random_scene(unsigned seed, bool rich) {
  using enum Shape;
  Dice dice(seed);
  Scene scene = looking(Vec3(0, 3, 9) + dice.vector(-1, 1), Vec3(0));
  scene.camera.fov = 50;
  scene.render.size = {83, 51};
  scene.world.sky = dice.vector(0, 0.5);
  scene.materials["default"] = {
      .specular = 0.4, .shininess = dice.between(5, 60), .highlight = static_cast<Highlight>(dice.below(2))};
  scene.lights = {{.type = LightType::ambient, .intensity = 0.15}};
  for (int i = 0; i < 2; ++i) {
    scene.lights.push_back(
        {.color = dice.vector(0.3, 1), .intensity = 0.6, .position = Vec3(0, 7, 3) + dice.vector(-4, 4)});
  }
  scene.objects = {{.shape = plane, .position = {0, -2.5, 0}, .color = Color(0.7)}};
  for (const Shape shape : {sphere, sphere, square, disk, cylinder, cylinder, cone, cone, box, triangle}) {
    Object object{.shape = shape, .position = dice.vector(-1, 1) * Vec3(4, 1.5, 2), .color = dice.vector(0.2, 1)};
    object.rotation = EulerAngles{dice.between(-180, 180), dice.between(-90, 90), dice.between(-180, 180)};
    object.scale = dice.below(2) == 0 ? Vec3(0.8) : dice.vector(0.4, 1.1);
    if (shape == cylinder || shape == cone) object.caps = dice.below(2) == 0;
    scene.objects.push_back(object);
  }
  if (!rich) return scene;
  scene.world.ground = dice.vector(0, 1);
  scene.objects.push_back(
      {.shape = mesh, .position = dice.vector(-2, 2), .mesh = std::make_shared<Mesh>(ball_mesh(8, true))});
  scene.materials["mirror"] = {.reflection = 0.7};
  scene.materials["glass"] = {.color = {0.8, 1, 0.9}, .transmission = 0.9};
  scene.materials["chequered"] = {.emission = Color(0.1), .checker = Checker{}};
  for (const char* name : {"mirror", "glass", "glass", "chequered"}) {
    scene.objects[dice.below(scene.objects.size())].material = name;
  }
  scene.lights.push_back({.type = LightType::hemisphere, .intensity = 0.1, .ground_color = {1, 0, 0}});
  scene.lights.push_back({.type = LightType::directional, .intensity = 0.2, .direction = {1, -2, -1}, .radius = 0.1});
  scene.lights.push_back(
      {.type = LightType::spot, .intensity = 9, .position = {0, 5, 0}, .falloff = Falloff::square, .radius = 0.3});
  return scene;
}

Mesh ball_mesh(int rings, bool smooth) {
  const int around = 2 * rings;
  Mesh mesh;
  for (int ring = 0; ring <= rings; ++ring) {
    for (int i = 0; i < around; ++i) {
      const double down = std::numbers::pi * ring / rings;
      const double turn = 2 * std::numbers::pi * i / around;
      const double radius = ring % rings == 0 ? 0 : std::sin(down);
      mesh.points.emplace_back(radius * std::cos(turn), std::cos(down), radius * std::sin(turn));
      const glm::ivec4 quad = glm::ivec4(i, (i + 1) % around, (i + 1) % around + around, i + around) + ring * around;
      if (ring > 0 && ring < rings) mesh.faces.emplace_back(quad.x, quad.y, quad.z);
      if (ring == 0) mesh.faces.emplace_back(quad.x, quad.z, quad.w);
      if (ring > 0 && ring + 1 < rings) mesh.faces.emplace_back(quad.x, quad.z, quad.w);
    }
  }
  if (smooth) mesh.normals = mesh.points;
  return mesh;
}

double share_alike(const Image& a, const Image& b, int levels) {
  double alike = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    alike += compare::level_difference(a.pixels[i], b.pixels.at(i)) <= levels ? 1 : 0;
  }
  return alike / static_cast<double>(a.pixels.size());
}

TempFolder::TempFolder() {
  std::string name = (fs::temp_directory_path() / "raydial тест XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
  path_ = name;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TempFolder::write(const std::string& name, std::string_view bytes) const {
  fs::create_directories((path_ / name).parent_path());
  platform::write_bytes(path_ / name, bytes);
  return path_ / name;
}

LoadedScene TempFolder::load(const std::string& name, std::string_view bytes, const LoadOptions& options) const {
  return load_scene(write(name, bytes), options);
}

std::string TempFolder::refusal(const std::string& name, std::string_view bytes, const LoadOptions& options) const {
  std::string text;
  try {
    load_scene(write(name, bytes), options);
  } catch (const Error& error) {
    for (Diagnostic diagnostic : error.diagnostics()) {
      diagnostic.file = fs::path(diagnostic.file).filename().string();
      text += to_string(diagnostic) + "\n";
    }
  }
  return text;
}

}  // namespace raydial
