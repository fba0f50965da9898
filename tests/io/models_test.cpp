#include "animation/camera_path.hpp"
#include "io/references/file_finder.hpp"
#include "model_fixture.hpp"
#include "scene/names.hpp"

namespace raydial {
namespace {

const std::string obj_corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
const std::string ply_header =
    "element vertex 3\nproperty float x\nproperty float y\nproperty float z\nelement face 1\nproperty list uchar int "
    "vertex_indices\nend_header\n";

std::string cube(double size, double offset) {
  std::string text;
  for (int i = 0; i < 8; ++i) {
    text +=
        fmt::format("v {} {} {}\n", offset + size * (i & 1), offset + size * (i >> 1 & 1), offset + size * (i >> 2));
  }
  return text + "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n";
}

class Models : public testing::Test {
 protected:
  [[nodiscard]] Image picture(const std::string& name, const std::string& bytes) const {
    return Renderer(folder.load(name, bytes, {{"render.size=64x48", "render.samples=1", "world.up=y"}}).scene).render();
  }
  static const Model& model(const LoadedScene& loaded) { return *model_of(loaded.scene, loaded.scene.objects[0]); }

  TempFolder folder;
  // Its first byte is a line feed.
  const std::string corners = bytes_of<std::int32_t>({10}) + bytes_of<float>({0, 0, 1, 0, 0, 0, 1, 0});
  const std::string binary_ply =
      "ply\nformat binary_little_endian 1.0\n" + ply_header + corners + "\3" + bytes_of<std::int32_t>({0, 1, 2});
  const std::string binary_stl =
      "solid" + std::string(75, ' ') + bytes_of<std::int32_t>({1, 0, 0, 0}) + corners + std::string(2, '\0');
};

TEST_F(Models, OneTriangleLooksTheSameInEveryAwkwardForm) {
  const Image wanted = picture("a.obj", obj_corners + "f 1 2 3\n");
  EXPECT_LT(share_alike(wanted, picture("b.obj", cube(1, 0)), 3), 0.95);
  const std::vector<std::pair<std::string, std::string>> forms{
      {"A.OBJ", "\xEF\xBB\xBFv 0 0 0\r\nv\t1 0 0\r\n\r\nv 0 1 \\\r\n0\r\nf -3 -2 -1"},
      {"a.obj", "mtllib gone.mtl\nusemtl red\n" + obj_corners + "vn 0 0 0\nf 1//1 2//1 3//1\n"},
      {"a.ply", "ply\r\nformat ascii 1.0\r\n" + ply_header + "0 0 0\n1 0 0\n0 1 0\n3 0 1 2"},
      {"a.ply", binary_ply},
      {"a.stl", binary_stl + "\n"},
      {"a.stl",
       " SOLID a\nFACET NORMAL 0 0 0\nOUTER LOOP\nVERTEX 0 0 0\nVERTEX 1 0 0\nVERTEX 0 1 "
       "0\nENDLOOP\nENDFACET\nENDSOLID"}};
  for (const auto& [name, bytes] : forms) EXPECT_GT(share_alike(picture(name, bytes), wanted, 1), 0.999) << bytes;
  EXPECT_EQ(folder.load("a.stl", binary_stl).scene.world.up, Up::z);
}

TEST_F(Models, LookTheSameAtAnySizeOrDistance) {
  for (const auto& [size, offset] : {std::pair(1e-4, 0.0), {1e5, 0.0}, {1.0, 5e6 + 0.3}}) {
    EXPECT_GT(share_alike(picture("a.obj", cube(size, offset)), picture("a.obj", cube(1, 0)), 1), 0.998) << size;
  }
}

TEST_F(Models, FlatOnesAreNeverSeenEdgeOn) {
  for (int degrees = 0; degrees < 180; degrees += 15) {
    const Vec3 along = rotation_matrix(EulerAngles{static_cast<double>(degrees)}, Up::y)[0];
    const Scene scene =
        folder.load("a.obj", fmt::format("v 0 0 0\nv {} 0 {}\nv 0 1 0\nf 1 2 3\n", along.x, along.z)).scene;
    EXPECT_GT(
        std::abs(glm::dot(Projector(scene.camera, scene.world, {1, 1}).forward, glm::cross(along, Vec3(0, 1, 0)))), 0.4)
        << degrees;
  }
}

TEST_F(Models, WideOnesFitBesideTheWindowsPanel) {
  const Scene scene = folder.load("a.obj", "v -9 0 0\nv 9 0 0\nv 0 1 0\nf 1 2 3\n").scene;
  const Projector view(scene.camera, scene.world, {920, 672});
  for (const double x : {-9, 9}) EXPECT_LT(std::abs(view.project({x, 0, 0}).value_or(Vec2(-1)).x - 460), 460);
}

TEST_F(Models, StayInThePictureOnATurntableWithAirAboveAndBelowAlike) {
  // A shoe: long and low.
  const Scene scene =
      folder.load("a.obj", "v -3 0 -1\nv -3 0 1\nv 3 0 0\nv -3 2.5 0\nf 1 2 3\nf 1 4 2\nf 2 4 3\nf 1 3 4\n").scene;
  const Vec3 pivot = placement::place_objects(scene)[0].bounds.center();
  Bounds seen;
  for (int angle = 0; angle < 360; angle += 5) {
    const Projector view(animation::carried_around(scene.camera, pivot, angle, Up::y), scene.world, {160, 90});
    for (const glm::vec3& point : model_of(scene, scene.objects[0])->parts[0].mesh->points) {
      seen.add(Vec3(view.project(point).value(), 0));
    }
  }
  EXPECT_GT(seen.low.y, 2);
  EXPECT_LT(seen.high.y, 88);
  EXPECT_NEAR(seen.center().y, 45, 3);
  EXPECT_GT(seen.high.y - seen.low.y, 70);
}

TEST_F(Models, AreFramedForTheFovThatIsAskedFor) {
  const auto distance_with = [&](const std::string& fov) {
    return folder.load("a.obj", cube(1, 0), {{"camera.fov=" + fov}}).scene.camera.focus;
  };
  EXPECT_NEAR(distance_with("60"), distance_with("60.001"), 1e-3) << "60 is also the default of other scenes";
  EXPECT_LT(distance_with("60"), 0.7 * distance_with("35"));
}

TEST_F(Models, ConcaveFacesKeepTheirArea) {
  const LoadedScene loaded =
      folder.load("a.obj", "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6\n");
  EXPECT_EQ(area_of(*model(loaded).parts[0].mesh), 3);
}

TEST_F(Models, FacesMayHaveHundredsOfCorners) {
  std::string text;
  std::string face = "f";
  for (int i = 1; i <= 512; ++i) {
    text += fmt::format("v {} {} 0\r\n", std::cos(i / 82.0), std::sin(i / 82.0));
    face += fmt::format(" {}", i);
  }
  text += "f 1 2 3\r\n" + face + "\r\nf 1 2 3\r\n" + face + "\r\n";
  EXPECT_EQ(count_triangles(folder.load("a.obj", text).scene), 2 + 2 * 510);
  EXPECT_THAT(folder.refusal("a.obj", text + "f 0 1 2\n"), HasSubstr("a.obj:517: error"));
}

TEST_F(Models, DoWithoutAMaterialFileThatCannotBeRead) {
  folder.write("a.mtl", std::string(9, '\0'));
  folder.write("old", std::string(9, '\0'));
  for (const char* library : {"a.mtl", "old gone.mtl"}) {
    const LoadedScene loaded =
        folder.load("a.obj", fmt::format("mtllib {}\nusemtl a\n{}f 1 2 3\n", library, obj_corners));
    EXPECT_THAT(loaded.warnings.at(0).message, testing::AllOf(HasSubstr("a.mtl"), HasSubstr("binary")));
    EXPECT_EQ(model(loaded).files, std::vector{(folder / "a.mtl").string()});
  }
}

TEST_F(Models, FindTheirMaterialsAndTexturesWhereverTheyWere) {
  const fs::path texture = folder.write("Maps/Old Wood.PNG", platform::read_bytes(asset("textures/planks.png")));
  folder.write("materials/my paint.mtl",
               "newmtl a\nKd 1 1 1\nmap_Kd ..\\maps\\old wood.png\nnewmtl b\nmap_Kd C:\\Users\\me\\gone.png\n");
  const LoadedScene loaded =
      folder.load("a.obj", "mtllib My Paint.mtl\n" + obj_corners + "usemtl a\nf 1 2 3\nusemtl b\nf 3 2 1\n");
  EXPECT_EQ(model(loaded).materials.at("a").texture, texture);
  ASSERT_EQ(loaded.warnings.size(), 1);
  EXPECT_THAT(loaded.warnings[0].message, HasSubstr("gone.png"));
  folder.write("b.mtl", "newmtl a\nKd 1 0 0\n");
  EXPECT_EQ(model(folder.load("b.obj", "mtllib old name.mtl\nusemtl a\n" + obj_corners + "f 1 2 3\n"))
                .materials.at("a")
                .color,
            Color(1, 0, 0));
}

TEST_F(Models, GltfKeepsInstancesCamerasLightsAndEdits) {
  folder.write("a b.bin", corners);
  LoadedScene loaded =
      folder.load("a.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1, 2, 3]}], "scene": 0,
    "extensionsUsed": ["KHR_lights_punctual"], "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 500}]}},
    "nodes": [{"mesh": 0}, {"mesh": 0, "translation": [3, 0, 0]}, {"camera": 0, "translation": [3.2, 0.2, 5]},
              {"translation": [0, 0, 9], "extensions": {"KHR_lights_punctual": {"light": 0}}}],
    "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "aspectRatio": 2, "znear": 0.1}}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "materials": [{"name": "Paint", "pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1], "metallicFactor": 0}}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "a%20b.bin", "byteLength": 36}]})");
  Scene& scene = loaded.scene;
  EXPECT_EQ(model(loaded).parts[0].mesh, model(loaded).parts[1].mesh);
  EXPECT_THAT(model(loaded).lights.back().position, near({0, 0, 9}));
  ASSERT_EQ(scene.views.size(), 1);
  EXPECT_NEAR(scene.views[0].camera.fov, glm::degrees(0.5), 1e-3);
  scene.camera = scene.views[0].camera;
  scene.render.size = {1, 1};
  EXPECT_THAT(explained(scene).first.hit->point, near({3.2, 0.2, 0}));
  EXPECT_EQ(explained(scene).first.hit->base, Color(0, 1, 0));
  scene.materials["red"].color = {1, 0, 0};
  scene.objects[0].materials["Paint"] = "red";
  save_scene(scene, folder / "a.toml");
  EXPECT_THAT(platform::read_bytes(folder / "a.toml"), HasSubstr("file = \"a.gltf\""));
  EXPECT_EQ(explained(load_scene(folder / "a.toml").scene).first.hit->base, Color(1, 0, 0));
}

TEST_F(Models, AreFoundAgainThroughLinksAndUnderNamesThatAreNotUtf8) {
  fs::create_directories(folder / "far/down/here");
  fs::create_directory_symlink(folder / "far/down/here", folder / "link");
  for (const char* name : {"models/a.obj", "models/caf\xE9 100%.obj"}) {
    const Scene scene = folder.load(name, obj_corners + "f 1 2 3\n").scene;
    for (const char* copy : {"link/a.toml", "caf\xE9.toml"}) {
      save_scene(scene, folder / copy);
      EXPECT_EQ(count_triangles(load_scene(folder / copy).scene), 1) << name << ' ' << copy;
    }
  }
}

TEST_F(Models, ListAFolderOnceAndNumberNamesakesInTurn) {
  io::FileFinder finder;
  EXPECT_FALSE(finder.find("gone.png", folder.path()));
  folder.write("LATE.png", "");
  EXPECT_FALSE(finder.find("late.png", folder.path()));
  EXPECT_TRUE(io::FileFinder().find("late.png", folder.path()));
  // Were each to count up from 2, these would take many minutes.
  UniqueNames names;
  names.take("a-7");
  for (int i = 1; i < 100'000; ++i) names.take("a");
  EXPECT_EQ(names.take("a"), "a-100001");
}

TEST_F(Models, StopBeingReadOnceTheLoadIsAbandoned) {
  struct Abandoned {};
  // Each has a fault at its end, which is never reached.
  for (const auto& [name, text] :
       {std::pair("a.obj", repeated("v 0 0 0\n", 20'000) + "v x"),
        {"a.stl", "solid\n" + repeated("vertex 0 0 0\n", 20'000)},
        {"a.ply",
         "ply\nformat ascii 1.0\nelement vertex 20001\nproperty float x\nend_header\n" + repeated("0\n", 20'000)}}) {
    int calls = 0;
    const LoadOptions options{.progress = [&](double /*share*/) {
      if (++calls > 2) throw Abandoned();
    }};
    EXPECT_THROW(load_scene(folder.write(name, text), options), Abandoned) << name;
  }
}

TEST_F(Models, BadOnesSayWhatIsWrong) {
  EXPECT_THAT(folder.refusal("a.obj", obj_corners + "l 1 2 3\n"), HasSubstr("nothing to draw"));
  for (const char* name : {"a.obj", "a.stl", "a.ply", "a.glb", "a.3mf", "a.fbx"}) {
    EXPECT_THAT(folder.refusal(name, ""), HasSubstr("the file is empty"));
  }
  for (const char* name : {"a.obj", "a.stl", "a.ply", "a.gltf", "a.toml", "a.rt"}) {
    EXPECT_THAT(folder.refusal(name, "\xFF\xFE" + repeated({"v\0", 2}, 99)), HasSubstr("UTF-16")) << name;
  }
  EXPECT_THAT(folder.refusal("a.toml", "version = \"1\""), HasSubstr("version must be a number, not text"));
  EXPECT_THAT(folder.refusal("a.obj", obj_corners + "f 1 2 3\nf 1 2"),
              HasSubstr("a.obj:5: error: the file is cut short"));
  EXPECT_THAT(folder.refusal("a.obj", obj_corners + "f 1 2 3\nf 1 2 9\n"),
              HasSubstr("a.obj:5: error: a face's index is out of range"));
  EXPECT_THAT(folder.refusal("a.obj", obj_corners + "f 0 1 2\n"), HasSubstr("a.obj:4: error"));
  EXPECT_THAT(folder.refusal("a.obj", "v 0,5 0 0\n"), HasSubstr("decimals take a point"));
  EXPECT_THAT(folder.refusal("a.obj", "v nan 0 0\n" + obj_corners + "f 1 2 3\n"), HasSubstr("a.obj:1: error"));
  EXPECT_THAT(
      folder.refusal("a.ply", "ply\nformat ascii 1.0\nelement vertex 4000000000\nproperty float x\nend_header\n1"),
      HasSubstr("cut short"));
  EXPECT_THAT(folder.refusal("a.glb", "glTF" + bytes_of<std::int32_t>({2, 1 << 30, 1 << 29, 0})),
              HasSubstr("cut short"));
  for (const auto& [name, whole] : {std::pair("a.ply", binary_ply), {"a.stl", binary_stl}}) {
    for (std::size_t length = 0; length < whole.size(); length += 3) {
      EXPECT_THAT(folder.refusal(name, whole.substr(0, length)), HasSubstr("error"));
    }
  }
}

}  // namespace
}  // namespace raydial
