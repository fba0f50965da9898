// glTF against its specification. The files are built here, a few lines each.
#include <draco/compression/encode.h>
#include <meshoptimizer.h>

#include <numbers>

#include "gltf_fixture.hpp"
#include "mesh/mesh_tools.hpp"

namespace raydial {
namespace {

TEST_F(Gltf, ReadsEveryTypeOfComponent) {
  const auto last_point = [&](int accessor) {
    read(fmt::format(R"("attributes": {{"POSITION": {}}})", accessor));
    return Vec3(mesh().points.at(2));
  };
  const std::string normalized = R"(, "normalized": true)";
  EXPECT_THAT(last_point(add<std::int8_t>({0, 0, 0, 9, 0, 0, -128, 127, 0}, 3, normalized)), near({-1, 1, 0}, 0));
  EXPECT_THAT(last_point(add<std::uint8_t>({0, 0, 0, 9, 0, 0, 51, 255, 0}, 3, normalized)), near({0.2, 1, 0}));
  EXPECT_THAT(last_point(add<std::int16_t>({0, 0, 0, 9, 0, 0, -32767, 0, 32767}, 3, normalized)), near({-1, 0, 1}, 0));
  EXPECT_THAT(last_point(add<std::uint16_t>({0, 0, 0, 9, 0, 0, 0, 65535, 7}, 3)), near({0, 65535, 7}, 0));
  for (const int indices :
       {add<std::uint8_t>({1, 3, 2}, 1), add<std::uint16_t>({1, 3, 2}, 1), add<std::uint32_t>({1, 3, 2}, 1)}) {
    read(fmt::format(R"("attributes": {{"POSITION": 0}}, "indices": {})", indices));
    EXPECT_THAT(mesh().points[mesh().faces.at(0).y], near({1, 1, 0}));
  }
}

TEST_F(Gltf, FollowsStridesAndSparseChanges) {
  const int mixed = add_view(bytes_of(Floats{9, 0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0}), R"(, "byteStride": 16)");
  const int places = add_view("\1\2");
  const int changes = add_view(bytes_of(Floats{5, 0, 0, 0, 6, 0}));
  const std::string common = R"("componentType": 5126, "count": 3, "type": "VEC3")";
  accessors.push_back(fmt::format(R"({{"bufferView": {}, "byteOffset": 4, {}}})", mixed, common));
  accessors.push_back(fmt::format(R"({{{}, "sparse": {{"count": 2, "values": {{"bufferView": {}}},
    "indices": {{"bufferView": {}, "componentType": 5121}}}}}})",
                                  common, changes, places));
  read(R"("attributes": {"POSITION": 1})");
  EXPECT_THAT(mesh().points, ElementsAre(near({0, 0, 0}), near({1, 0, 0}), near({0, 1, 0})));
  read(R"("attributes": {"POSITION": 2})");
  EXPECT_THAT(mesh().points, ElementsAre(near({0, 0, 0}), near({5, 0, 0}), near({0, 6, 0})));
}

TEST_F(Gltf, KeepsTheWindingOfStripsAndFansAndDrawsPoints) {
  read(strip);
  EXPECT_THAT(mesh().faces, ElementsAre(glm::uvec3(0, 1, 2), glm::uvec3(1, 3, 2)));
  read(fmt::format(R"("mode": 6, "attributes": {{"POSITION": 0}}, "indices": {})", add<std::uint8_t>({0, 1, 3, 2}, 1)));
  EXPECT_THAT(mesh().faces, ElementsAre(glm::uvec3(0, 1, 3), glm::uvec3(0, 3, 2)));
  read(with(strip, "5", "0") + "}, {" + with(strip, "5", "3"));
  EXPECT_EQ(mesh().points.size(), 4);
  EXPECT_THAT(mesh().faces, IsEmpty());
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("lines")));
}

TEST_F(Gltf, BringsTwoSetsOfCoordinatesColoursAndTangents) {
  add(Floats{0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}, 3);
  add(Floats{0, 1, 1, 1, 0, 0, 1, 0}, 2);
  add(Floats{1, 1, 0, 1, 1, 0, 0, 0}, 2);  // Mirrored.
  add(std::vector<std::uint8_t>(16, 51), 4, R"(, "normalized": true)");
  add(Floats{0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1}, 4);
  const std::string rich = with(painted, "0}", R"(0, "NORMAL": 1, "TEXCOORD_0": 2, "TEXCOORD_1": 3, "COLOR_0": 4})");
  read(rich, one_material(R"("normalTexture": {"index": 1})"));
  EXPECT_EQ(mesh().uvs[2], glm::vec2(0, 1));
  EXPECT_THAT(mesh().colors[0], near(Color(0.2)));
  EXPECT_FLOAT_EQ(mesh().alphas.at(0), 0.2F);
  EXPECT_EQ(mesh().tangents.at(0), glm::vec4(1, 0, 0, 1));
  read(rich, one_material(R"("normalTexture": {"index": 1, "texCoord": 1})"));
  EXPECT_EQ(schema::mapping_of(material(), "normal_map").uv_set, 1);
  EXPECT_EQ(mesh().second_uvs.at(0), glm::vec2(1, 0));
  EXPECT_EQ(mesh().tangents.at(0), glm::vec4(-1, 0, 0, -1));
  read(with(rich, "4}", R"(4, "TANGENT": 5})"), one_material(R"("normalTexture": {"index": 1})"));
  EXPECT_EQ(mesh().tangents.at(0), glm::vec4(0, 1, 0, -1));
}

TEST_F(Gltf, TurnsTextureTransformsToOurCoordinates) {
  read(painted, one_material(R"("emissiveTexture": {"index": 0, "extensions": {"KHR_texture_transform":
    {"offset": [0.1, 0.2], "rotation": 0.5, "scale": [2, 3]}}})"));
  const Mapping mapping = schema::mapping_of(material(), "emission_map");
  const auto turned = [](const Vec2& p, double a) {
    return Vec2(std::cos(a) * p.x - std::sin(a) * p.y, std::sin(a) * p.x + std::cos(a) * p.y);
  };
  const Vec2 theirs = Vec2(0.1, 0.2) + turned(Vec2(0.3, 0.9) * Vec2(2, 3), -0.5);
  const Vec2 ours = mapping.offset + turned(Vec2(0.3, 1 - 0.9) * mapping.scale, glm::radians(mapping.rotation));
  EXPECT_THAT(Vec3(ours, 0), near({theirs.x, 1 - theirs.y, 0}, 1e-9));
  EXPECT_EQ(std::tuple(mapping.wrap_u, mapping.wrap_v, mapping.filter),
            std::tuple(Wrap::clamp, Wrap::mirror, Filter::nearest));
}

TEST_F(Gltf, GivesEachValueOfAMaterialItsKey) {
  read(strip);
  EXPECT_EQ(std::tuple(material().model, material().metallic, material().roughness, material().sides, material().alpha),
            std::tuple(MaterialModel::pbr, 1, 1, Sides::front, Alpha::opaque));
  read(painted, one_material(R"("alphaMode": "MASK", "alphaCutoff": 0.3, "doubleSided": true,
    "emissiveFactor": [1, 0.5, 0], "occlusionTexture": {"index": 1, "strength": 0.7},
    "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 1, 0.4], "metallicFactor": 0.2, "roughnessFactor": 0.6,
                             "metallicRoughnessTexture": {"index": 0}},
    "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}, "KHR_materials_ior": {"ior": 1.3},
      "KHR_materials_unlit": {}, "KHR_materials_transmission": {"transmissionFactor": 0.8},
      "KHR_materials_specular": {"specularFactor": 0.1, "specularColorFactor": [2, 1, 0]},
      "KHR_materials_volume": {"thicknessFactor": 2, "attenuationDistance": 3, "attenuationColor": [0, 1, 0]},
      "KHR_materials_clearcoat": {"clearcoatFactor": 0.9, "clearcoatRoughnessFactor": 0.25},
      "KHR_materials_sheen": {"sheenColorFactor": [0, 0, 1], "sheenRoughnessFactor": 0.35},
      "KHR_materials_iridescence": {"iridescenceFactor": 1, "iridescenceIor": 2, "iridescenceThicknessMaximum": 500},
      "KHR_materials_anisotropy": {"anisotropyStrength": 0.45, "anisotropyRotation": 1}})"));
  const Material& m = material();
  EXPECT_EQ(std::tuple(m.alpha, m.sides, m.unlit), std::tuple(Alpha::cutout, Sides::both, true));
  EXPECT_THAT((std::array{m.color, m.emission, m.specular_color, m.attenuation_color, m.sheen_color}),
              ElementsAre(Color(1, 0, 1), Color(4, 2, 0), Color(2, 1, 0), Color(0, 1, 0), Color(0, 0, 1)));
  EXPECT_EQ((std::vector{m.alpha_cutoff, m.opacity, m.metallic, m.roughness, m.occlusion_strength, m.ior,
                         m.transmission, m.specular_factor, m.thickness, *m.attenuation_distance, m.clearcoat,
                         m.clearcoat_roughness, m.sheen_roughness, m.iridescence, m.iridescence_ior,
                         m.iridescence_thickness_maximum, m.anisotropy_strength, m.anisotropy_rotation}),
            (std::vector<double>{0.3, 0.4, 0.2, 0.6, 0.7, 1.3, 0.8, 0.1, 2, 3, 0.9, 0.25, 0.35, 1, 2, 500, 0.45,
                                 glm::degrees(1.0)}));
  EXPECT_THAT(picture(m.roughness_map).pixels, ElementsAre(red));
  EXPECT_THAT(picture(m.occlusion_map).pixels, ElementsAre(green));
  EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(Gltf, TurnsGlossinessIntoRoughness) {
  const std::string old = R"("extensions": {"KHR_materials_pbrSpecularGlossiness":
    {"diffuseFactor": [1, 0, 0, 1], "specularFactor": [0, 0.5, 0], "glossinessFactor": 0.75}})";
  read(painted, one_material(old));
  EXPECT_EQ(std::tuple(material().color, material().specular_color, material().metallic, material().roughness,
                       material().ior),
            std::tuple(Color(1, 0, 0), Color(0, 0.5, 0), 0, 0.25, 1000));
  read(painted, one_material(with(old, "0.75", R"(0.75, "specularGlossinessTexture": {"index": 0})")));
  EXPECT_EQ(material().roughness * picture(material().roughness_map).at(0, 0).g, 64);
}

TEST_F(Gltf, ChoosesMaterialsByVariant) {
  read(painted + R"(, "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [1]}]}})",
       R"("materials": [{"name": "a"}, {"name": "a", "emissiveFactor": [0, 1, 0]}],
          "extensions": {"KHR_materials_variants": {"variants": [{"name": "day"}, {"name": "night"}]}})");
  EXPECT_THAT(model().variants, ElementsAre("day", "night"));
  EXPECT_EQ(material_name({.variant = "day"}, model().parts[0]), "a");
  EXPECT_EQ(model().materials.at(material_name({.variant = "night"}, model().parts[0])).emission, Color(0, 1, 0));
}

TEST_F(Gltf, PosesMorphsAndSkins) {
  add(Floats{0, 0, 2, 0, 0, 2, 0, 0, 2, 0, 0, 2}, 3);
  read(strip + R"(, "targets": [{"POSITION": 1}])", "", R"([{"mesh": 0, "weights": [0.25]}, {"mesh": 0}])");
  EXPECT_THAT(mesh(0).points[3], near({1, 1, 0.5}));
  EXPECT_THAT(mesh(1).points[3], near({1, 1, 0}));
  add<std::uint8_t>({0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0}, 4);
  add(Floats{1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0, 0, 1, 0, 0}, 4);
  add(Floats{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1}, 16);
  // The transform of a skinned mesh's own node does not count.
  read(with(strip, "0}", R"(0, "JOINTS_0": 2, "WEIGHTS_0": 3})"),
       R"("skins": [{"joints": [1, 2], "inverseBindMatrices": 4}])",
       R"([{"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"children": [2]}, {"translation": [0, 0, 5]}])");
  EXPECT_THAT(mesh().points, ElementsAre(near({0, 0, 0}), near({1, 0, 0}), near({0, 1, 2}), near({1, 1, 4})));
  EXPECT_THAT(bounds().high, near({1, 1, 4}));
}

TEST_F(Gltf, KeepsTheOutsideOfAMirroredSkin) {
  add(std::vector<std::uint8_t>(16, 0), 4);
  add(Floats{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 4);
  for (const int sign : {1, -1}) {
    read(with(strip, "0}", R"(0, "JOINTS_0": 1, "WEIGHTS_0": 2})"), R"("skins": [{"joints": [1]}])",
         fmt::format(R"([{{"mesh": 0, "skin": 0}}, {{"scale": [{}, 1, 1]}}])", sign));
    for (const glm::uvec3& face : mesh().faces) EXPECT_THAT(mesh::face_normal(mesh(), face), near({0, 0, 1}));
  }
}

TEST_F(Gltf, LightsPointsOnlyIfTheyHaveNormals) {
  const std::string points = with(painted, "5", "0");
  const std::string paint =
      one_material(R"("emissiveFactor": [0, 0.5, 0], "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]})");
  read(points, paint);
  EXPECT_EQ(std::tuple(material().unlit, material().color), std::tuple(true, Color(1, 0.5, 0)));
  read(with(points, "0}", R"(0, "NORMAL": 0})"), paint);
  EXPECT_FALSE(material().unlit);
}

TEST_F(Gltf, ShowsAVolumeFromInsideAndNothingAboveAFullCutoff) {
  const std::string glass =
      R"("extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}, "KHR_materials_volume": {"thicknessFactor": 2}})";
  read(painted, one_material(glass));
  EXPECT_EQ(material().sides, Sides::both);
  read(painted, one_material(with(glass, "2", "0")));
  EXPECT_EQ(material().sides, Sides::front);
  read(painted, one_material(R"("alphaMode": "MASK", "alphaCutoff": 1.1)"));
  EXPECT_LT(material().opacity, material().alpha_cutoff);
}

TEST_F(Gltf, GivesALightItsRange) {
  read(strip, R"("extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "range": 3}]}})",
       R"([{"mesh": 0}, {"scale": [2, 2, 2], "extensions": {"KHR_lights_punctual": {"light": 0}}}])");
  EXPECT_EQ(model().lights.at(0).range, 3) << "a node's scale leaves it alone";
  EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(Gltf, PlacesInstancesOfTheDefaultScene) {
  add(Floats{0, 0, 0, 10, 0, 0}, 3);
  add(Floats{1, 1, 1, 2, 3, 1}, 3);
  read(strip, R"("scene": 1, "scenes": [{"nodes": [0]}, {"nodes": [1]}])",
       R"([{"mesh": 0, "scale": [99, 99, 99]}, {"children": [2], "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,7,1]},
           {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1, "SCALE": 2}}}}])");
  ASSERT_EQ(model().parts.size(), 2);
  EXPECT_EQ(&mesh(0), &mesh(1));
  EXPECT_THAT(bounds().high, near({12, 3, 7}));
  EXPECT_THAT(warnings(), testing::IsEmpty());
}

TEST_F(Gltf, KeepsAMirroredMeshFacingItsFront) {
  for (const double side : {1, -1}) {
    read(strip, "", R"([{"mesh": 0, "scale": [-1, 1, 1]}])");
    Scene scene = looking({-0.3, 0.4, side}, {-0.3, 0.4, 0});
    scene.objects = loaded.scene.objects;
    scene.assets = loaded.scene.assets;
    EXPECT_EQ(explained(scene).first.hit.has_value(), side > 0);
  }
}

TEST_F(Gltf, BringsCamerasAndLightsInOurUnits) {
  read(strip, R"("cameras": [{"type": "orthographic", "orthographic": {"xmag": 5, "ymag": 3}}], "extensions":
    {"KHR_lights_punctual": {"lights": [{"type": "spot", "intensity": 6, "spot": {"outerConeAngle": 0.5}}]}})",
       R"([{"mesh": 0}, {"camera": 0, "rotation": [-0.7071068, 0, 0, 0.7071068], "translation": [0, 4, 0],
           "extensions": {"KHR_lights_punctual": {"light": 0}}}])");
  const Camera& camera = loaded.scene.views.at(0).camera;
  EXPECT_EQ(std::tuple(camera.projection, camera.extent), std::tuple(Projection::orthographic, 6));
  EXPECT_NEAR(camera.pitch, -90, 0.1);
  const Light& light = model().lights.at(0);
  EXPECT_THAT(light.direction, near({0, -1, 0}));
  EXPECT_THAT(Vec3(light.intensity, light.inner_angle, light.outer_angle), near({6 / std::numbers::pi, 0, 28.648}));
}

TEST_F(Gltf, UnpacksDracoWithTangentsAndTwoSetsOfCoordinates) {
  draco::Mesh source;
  source.set_num_points(3);
  source.AddFace({draco::PointIndex(0), draco::PointIndex(1), draco::PointIndex(2)});
  using Kind = draco::GeometryAttribute;
  for (const auto& [kind, values] : {std::pair(Kind::POSITION, Floats{0, 0, 0, 1, 0, 0, 0, 2, 0}),
                                     {Kind::NORMAL, {0, 0, 1, 0, 0, 1, 0, 0, 1}},
                                     {Kind::TEX_COORD, Floats(6, 0.25)},
                                     {Kind::TEX_COORD, Floats(6, 0.5)},
                                     {Kind::GENERIC, {0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1}}}) {
    const int width = static_cast<int>(values.size() / 3);
    Kind layout;
    layout.Init(kind, nullptr, width, draco::DT_FLOAT32, false, std::int64_t{4} * width, 0);
    source.attribute(source.AddAttribute(layout, true, 3))->buffer()->Write(0, values.data(), 4 * values.size());
    accessors.push_back(fmt::format(R"({{"componentType": 5126, "count": 3, "type": "VEC{}"}})", width));
  }
  draco::EncoderBuffer packed;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(source, &packed).ok());
  const std::string primitive = fmt::format(R"("material": 0,
    "attributes": {{"POSITION": 1, "NORMAL": 2, "TEXCOORD_0": 3, "TEXCOORD_1": 4, "TANGENT": 5}},
    "extensions": {{"KHR_draco_mesh_compression": {{"bufferView": {},
      "attributes": {{"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2, "TEXCOORD_1": 3, "TANGENT": 4}}}}}})",
                                            add_view({packed.data(), packed.size()}));
  read(primitive, one_material(R"("normalTexture": {"index": 0, "texCoord": 1})"));
  EXPECT_EQ(area_of(mesh()), 1);
  EXPECT_EQ(mesh().uvs.at(2), glm::vec2(0.25, 0.75));
  EXPECT_EQ(mesh().second_uvs.at(2), glm::vec2(0.5));
  EXPECT_EQ(mesh().tangents.at(2), glm::vec4(0, 1, 0, -1));
}

TEST_F(Gltf, UnpacksMeshoptThroughItsFilters) {
  Floats points{0, 0, 0, 1.5, 0, 0, 0, -3, 0};
  std::vector<std::uint32_t> filtered(points.size());
  meshopt_encodeFilterExp(filtered.data(), 3, 12, 15, points.data()
#if MESHOPTIMIZER_VERSION >= 200
                                                          ,
                          meshopt_EncodeExpSeparate
#endif
  );
  std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(3, 12));
  meshopt_encodeVertexVersion(0);
  packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), filtered.data(), 3, 12));
  add_view(bytes_of(packed));
  views[0] = fmt::format(
      R"({{"buffer": 1, "byteLength": 36, "extensions": {{"EXT_meshopt_compression": {}}}}})",
      with(views[1], "}", R"(, "mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "count": 3, "byteStride": 12})"));
  accessors[0] = with(accessors[0], R"("count": 4)", R"("count": 3)");
  read(strip);
  EXPECT_THAT(mesh().points, ElementsAre(near({0, 0, 0}), near({1.5, 0, 0}), near({0, -3, 0})));
}

TEST_F(Gltf, NamesTheExtensionsThatItLacks) {
  read(painted, R"("extensionsRequired": ["KHR_texture_basisu"], "extensionsUsed": ["KHR_texture_basisu"],
    "materials": [{"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0}}], "images": [{"uri": "a.ktx2"}],
    "textures": [{"extensions": {"KHR_texture_basisu": {"source": 0}}}])");
  EXPECT_THAT(warnings(), ElementsAre(AllOf(HasSubstr("KTX2"), HasSubstr("KHR_texture_basisu"))));
  EXPECT_EQ(material().emission, Color(0));
  EXPECT_THAT(folder.refusal("a.glb", with(file(strip), "\2", "\1")), HasSubstr("glTF 1, which is too old"));
  EXPECT_THAT(folder.refusal("a.glb", file(strip, R"("extensionsRequired": ["ACME_squeeze"])")),
              HasSubstr("needs the extension 'ACME_squeeze'"));
}

TEST_F(Gltf, SaysWhereItIsDamaged) {
  const auto expect = [&](const std::string& bytes, const std::string& cause) {
    EXPECT_THAT(folder.refusal("a.glb", bytes), AllOf(HasSubstr("a.glb"), HasSubstr(cause)));
  };
  add<std::uint8_t>({0, 1, 4}, 1);
  expect(file(strip + R"(, "indices": 1)"), "meshes[0].primitives[0].indices names point 4 of only 4");
  expect(file(strip + R"(, "indices": 0)"), "accessors[0].type must be SCALAR");
  expect(file(painted), "meshes[0].primitives[0].material is 0, but the list materials has only 0");
  expect(file(painted, R"("materials": [{"emissiveFactor": [1, "x", 1]}])"),
         "materials[0].emissiveFactor[1] must be a number");
  expect(with(file(strip), R"("count": 4)", R"("count": 5)"), "accessors[0] runs past the end");
  expect(with(file(strip), R"("byteLength": 48)", R"("byteLength": 99)"), "bufferViews[0] ends at byte 99");
  expect(with(file(strip), "5126", "5124"), "accessors[0].componentType is unknown");
  expect(file(strip, "", R"([{"children": [1]}, {"mesh": 0, "children": [0]}])"), "nodes[0] lies on a loop");
  EXPECT_THAT(folder.refusal("a.gltf", "{\n\"asset\": {},\n}"), HasSubstr("a.gltf:3: error"));
  const std::string whole = file(strip);
  for (std::size_t length = 1; length < whole.size(); length += 7) expect(whole.substr(0, length), "error");
}

}  // namespace
}  // namespace raydial
