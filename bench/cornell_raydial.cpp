// cornell_raydial SCENE times the three methods; with a second argument it prints the scene's faces for cornell_ospray.
#include <raydial/files.hpp>
#include <raydial/render.hpp>

#include "base/text.hpp"
#include "convergence.hpp"
#include "scene/assets.hpp"
#include "shapes/dimensions.hpp"

namespace raydial {
namespace {

void print_faces(const Scene& scene) {
  for (const Object& object : scene.objects) {
    const Mat4 matrix = local_matrix(object, Up::y) * Mat4(shape_matrix(object, Up::y));
    const Material& material = material_of(scene, object);
    for (int face = 0; face < (object.shape == Shape::box ? 6 : 1); ++face) {
      const Vec3 middle = object.shape == Shape::box ? Mat3(face < 3 ? 1 : -1)[(face + 1) % 3] : Vec3(0);
      for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
        const Vec3 point = middle + Mat3(1)[face % 3] * corner.x + Mat3(1)[(face + 2) % 3] * corner.y;
        std::printf("%s ", exact_text(transform_point(matrix, point), " ").c_str());
      }
      std::printf("%s %s\n", exact_text(object.color * material.color, " ").c_str(),
                  exact_text(material.emission, " ").c_str());
    }
  }
}

convergence::Strips strips_of(Scene scene, int samples) {
  scene.render.samples = samples;
  const LinearImage image = Renderer(scene).render_linear();
  convergence::Strips values;
  for (int strip = 0; strip < convergence::strips; ++strip) {
    const float* first = &image.at(0, convergence::strip_top(strip)).x;
    values.insert(values.end(), first, first + std::ptrdiff_t{3} * convergence::side * convergence::strip_height);
  }
  return values;
}

void time_methods(Scene scene) {
  const convergence::Strips converged = strips_of(scene, 2048);
  for (const auto& [name, method] :
       {std::pair("path", Indirect::path), {"radiosity", Indirect::radiosity}, {"photons", Indirect::photons}}) {
    scene.render.indirect = method;
    scene.render.estimator = Estimator::plain;
    const auto draw = [&](int samples) { return strips_of(scene, samples); };
    convergence::report(name, converged, draw, draw);
  }
}

}  // namespace
}  // namespace raydial

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  const raydial::Scene scene = raydial::load_scene(argv[1], {{"render.size=512x512", "render.indirect=path"}}).scene;
  argc > 2 ? raydial::print_faces(scene) : raydial::time_methods(scene);
}
