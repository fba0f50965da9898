// Every kind that the property rows name must be in the kernels' lists. A new one is tried here with no further line.
#include "placement/solids.hpp"
#include "render/prepare.hpp"
#include "scene/schema/property.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

TEST(Kinds, OfShapeAreAllListed) {
  std::vector<Shape> named;
  for (std::size_t i = 0; i < schema::find_property<Object>("shape")->choices.size(); ++i) {
    const auto shape = static_cast<Shape>(i);
    if (!is_group(shape) && shape != Shape::mesh && shape != Shape::model) named.push_back(shape);
  }
  EXPECT_THAT(simple_shapes(), testing::UnorderedElementsAreArray(named));
}

TEST(Kinds, OfShapeLieInTheirBoundsAndEncloseTheirVolume) {
  constexpr int steps = 24;
  for (const Shape shape : simple_shapes()) {
    SCOPED_TRACE(schema::word_for(shape));
    const Object object{.shape = shape, .rotation = EulerAngles{20, 30, 40}, .scale = {1, 2, 0.5}};
    const Scene scene{.world = {.up = Up::z}, .objects = {object}};
    const Geometry geometry = build_geometry(scene, nullptr);
    if (geometry.flat.primitives.at(0).traits.endless) continue;
    const PrimitiveSurface surface = surface_of(scene, geometry, {}, 0);
    Bounds reached;
    double volume = 0;  // By the divergence theorem.
    for (int face = 0; face < surface.face_count(); ++face) {
      for (int i = 0; i < steps * steps; ++i) {
        const auto [row, column] = std::div(i, steps);
        const SurfacePoint at = surface.at(face, (row + 0.5F) / steps, (column + 0.5F) / steps);
        reached.add(to_vec3(at.point) + geometry.origin);
        volume += dot(at.point, at.normal) * at.area / (3.0 * steps * steps);
      }
    }
    const Bounds& bounds = geometry.placements[0].bounds;
    EXPECT_NEAR(reached.within(bounds).radius(), reached.radius(), 1e-5);
    EXPECT_GT(reached.radius(), 0.7 * bounds.radius());
    EXPECT_EQ(unit_volume(object).has_value(), geometry.flat.primitives[0].traits.solid);
    if (const auto own = unit_volume(object)) {
      EXPECT_NEAR(*own * glm::determinant(Mat3(primitive_matrix(scene, geometry, {}))), volume, 0.01 * volume);
    }
  }
}

TEST(Kinds, OfLightAllShineAndAreLampsIfTheirRowsSaySo) {
  for (const LightType type : schema::light_types()) {
    SCOPED_TRACE(schema::word_for(type));
    Scene scene = looking({0, 4, 4}, Vec3(0));
    scene.world.sky = Color(1);
    scene.objects = {{Shape::plane}};
    scene.lights = {{.type = type, .position = {0, 1, 0}}};
    EXPECT_GT(light_of(scene).r, 0.1);
    EXPECT_EQ(render::prepare(std::make_shared<Scene>(scene), nullptr)->flat.lights.lamps.size(),
              schema::is_lamp(scene.lights[0]) || type == LightType::daylight);  // Its sun is one.
  }
}

TEST(Kinds, OfMapEachHaveAPlaceOfTheirOwn) {
  const Material material;
  const FlatMaps maps({}, material);
  std::set<const MaterialMap*> places;
  std::vector<std::string_view> in_srgb;
  for (const MapSlot& slot : map_slots) {
    EXPECT_TRUE(places.insert(&maps[slot.file]).second) << slot.key;
    if (slot.encoding == Encoding::srgb) in_srgb.push_back(slot.key);
  }
  EXPECT_THAT(in_srgb, testing::IsSupersetOf({"texture", "emission_map", "specular_color_map", "sheen_color_map"}));
  EXPECT_THAT(in_srgb, testing::Not(testing::Contains("normal_map")));
}

}  // namespace
}  // namespace raydial
