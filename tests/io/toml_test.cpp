#include "io/toml/toml.hpp"

#include "placement/changes.hpp"
#include "platform/disk.hpp"
#include "scene/assets.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

using testing::HasSubstr;

schema::Value random_value(const schema::PropertyInfo& property, Dice& dice) {
  const double low = std::max(property.limits.low, -50.0);
  const double high = std::min(property.limits.high, std::max(50.0, 2 * low));
  switch (property.kind) {
    case schema::Kind::toggle: return dice.below(2) == 0;
    case schema::Kind::integer: return property.only_limits ? high : std::ceil(dice.between(low, high));
    case schema::Kind::number: return dice.between(low, high);
    case schema::Kind::choice: return std::string(property.choices[dice.below(property.choices.size())]);
    case schema::Kind::text: return fmt::format("a \"b\" \\ # 'c'\n\t%s ## é模 {}", dice.below(1 << 30));
    case schema::Kind::file: return std::string("/no where/ä#b.png");
    case schema::Kind::size: return glm::ceil(Vec2(dice.vector(low, high)));
    case schema::Kind::pair: return Vec2(dice.vector(low, high));
    case schema::Kind::points: return schema::Points{dice.vector(-1, 1), dice.vector(-1, 1), dice.vector(-1e-9, 1e-9)};
    case schema::Kind::name_list: return schema::NameSet{"Door, left", "Roof \"x\""};
    case schema::Kind::folders: return schema::NameSet{"/no where", "/ä, b"};
    case schema::Kind::names: return schema::NameMap{{"Paint.001 \"x\"", "default"}};
    case schema::Kind::mesh: return schema::MeshPointer();
    case schema::Kind::rotation: {
      const Vec3 v = dice.vector(-9, 9);
      return std::array<Rotation, 3>{EulerAngles{v.x, v.y, v.z}, AxisAngle{v, 1 / 3.0},
                                     Quaternion{v.x, v.y, v.z, 2}}[dice.below(3)];
    }
    default: return dice.vector(low, high);
  }
}

template <class Owner>
Owner randomised(Dice& dice) {
  Owner owner;
  for (const auto& property : schema::properties<Owner>()) {
    const bool is_kept = property.applies(owner) || std::is_same_v<Owner, Material>;
    if (is_kept && dice.below(4) > 0) property.set(owner, random_value(property, dice));
  }
  if constexpr (std::is_same_v<Owner, Material>) {
    for (const MapSlot& slot : map_slots) {
      if (dice.below(3) == 0) schema::set_mapping(owner, slot.key, randomised<Mapping>(dice));
    }
  }
  if constexpr (std::is_same_v<Owner, Camera>) {
    if (owner.look_at) owner.yaw = owner.pitch = 0;
  }
  return owner;
}

TEST(Toml, KeepsEveryPropertyExactly) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    Dice dice(seed);
    auto scene = randomised<Scene>(dice);
    scene.world = randomised<World>(dice);
    scene.camera = randomised<Camera>(dice);
    scene.render = randomised<RenderSettings>(dice);
    for (const char* name : {"default", "a.b \"c\"", ""}) {
      scene.materials[name] = randomised<Material>(dice);
      scene.lights.push_back(randomised<Light>(dice));
      scene.objects.push_back(randomised<Object>(dice));
      scene.views.push_back(randomised<View>(dice));
      scene.views.back().camera = randomised<Camera>(dice);
    }
    const std::string text = io::write_toml(scene, "/scenes");
    io::Report report("a.toml");
    const Scene again = io::read_toml(text, "/scenes", report);
    EXPECT_THAT(report.take(), testing::IsEmpty());
    EXPECT_TRUE(placement::same_content(scene, again) && scene.camera == again.camera) << text;
    EXPECT_FALSE(io::has_toml_comments(text));
  }
}

TEST(Toml, IsShortAndKeepsMeshes) {
  const TempFolder folder;
  EXPECT_EQ(io::write_toml({.objects = {{.scale = Vec3(2), .radius = 0.1}}}, {}),
            "version = 1\n\n[[objects]]\nshape = \"sphere\"\nscale = 2\nradius = 0.1\n");
  const Scene scene = random_scene(4, true);
  save_scene(scene, folder / "a.toml");
  EXPECT_EQ(load_scene(folder / "a.toml").scene.objects.back().mesh->points, scene.objects.back().mesh->points);
  EXPECT_EQ(Renderer(load_scene(folder / "a.toml").scene).render(), Renderer(scene).render());
}

TEST(Toml, ReadsLongListsLikeShortOnesAndKeepsCountingLines) {
  const TempFolder folder;
  std::string rows;
  for (int i = 0; i < 30; ++i) rows += fmt::format("[{}, -0.5, {}e-1],\r\n", i, i * i);
  const auto file = [&](const std::string& first) {
    return "version = 1\n[[objects]]\nshape = 'mesh'\nmesh.points = [" + first + rows + "]\n";
  };
  const auto points = [&](const std::string& first) {
    return folder.load("a.toml", file(first)).scene.objects[0].mesh->points;
  };
  EXPECT_EQ(points(""), points("# A comment leaves the list to toml++.\n"));
  EXPECT_THAT(folder.refusal("a.toml", file("") + "colour = 1"), HasSubstr("a.toml:35: error"));
  EXPECT_THAT(folder.refusal("a.toml", file("[1, 2],")), HasSubstr("a.toml:4: error"));
  EXPECT_THAT(folder.refusal("a.toml", file("[1, 2, nan], [0, 0, 0], [0, 0, 0],")), HasSubstr("no number"));
}

TEST(Toml, TakesPbrMaterialsAndEnvironments) {
  const TempFolder folder;
  save_image(Image({1, 1}), folder / "a.png");
  const LoadedScene loaded = folder.load("a.toml", R"(version = 1
    lights = [{ type = "environment", file = "studio" }, { type = "environment", file = "a.png" }]
    materials.forgetful.metallic = 1
    materials.default = { model = "pbr", specular = 0.5, texture = { file = "a.png", wrap_u = "clamp" } })",
                                         {{"materials.default.texture.offset=0.5,0"}});
  const Material& material = loaded.scene.materials.at("default");
  EXPECT_EQ(material.specular_factor, 0.5);
  EXPECT_EQ(material.specular, Material().specular);
  EXPECT_EQ(material.texture, folder / "a.png");
  EXPECT_EQ(material.mappings.at("texture"), (Mapping{.offset = {0.5, 0}, .wrap_u = Wrap::clamp}));
  EXPECT_EQ(loaded.scene.assets->environments.at(folder / "a.png")->size, (Size{1, 1}));
  EXPECT_THAT(io::write_toml(loaded.scene, folder.path()), HasSubstr("file = \"studio\""));
  ASSERT_EQ(loaded.warnings.size(), 1);
  EXPECT_THAT(loaded.warnings[0].hint, HasSubstr("pbr"));
}

TEST(Toml, ErrorsGiveLineAndCause) {
  const TempFolder folder;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[camera]\nfow = 3", "a.toml:3: error: unknown key 'fow'\n  hint: did you mean 'fov'?"},
      {"[camera]\nfov = nan", ":3: error: 'fov' must be from"},
      {"[camera]\nfov = 1,5", "decimals take a point"},
      {"[camera]\nposition = [1, 2]", ":3: error: 'position' must be three numbers"},
      {"[render]\nsize = [99999, 1]", "to 16384"},
      {"[camera]\nfov\u00A0= 3", "no-break space"},
      {"[lights]", "write [[lights]]"},
      {"[[objects]]\nshape = \"cylindre\"", "did you mean 'cylinder'?"},
      {"[[objects]]\ncolor = [255, 0, 0]", "divide by 255"},
      {"[[objects]]\nscale = 0", "must not be 0"},
      {"\n[[objects]]\nmaterial = \"defalt\"", ":3: error: there is no material"},
      {"[[objects]]\nname = \"a\"\nparent = \"b\"\n[[objects]]\nname = \"b\"\nparent = \"a\"", "its own ancestor"},
      {"[[objects]]\nshape = \"model\"\nfile = \"a.toml\"", "a scene cannot be a model"},
      {"[[objects]]\nshape = \"model\"\nfile = \"b.obj\"", ":2: error: cannot find the model"},
      {"[[objects]]\nshape = \"mesh\"\nmesh = { points = [[0, 0, 0]], faces = [[0, 1, 2]] }", "names point 2"}};
  for (const auto& [text, wanted] : cases) {
    EXPECT_THAT(folder.refusal("a.toml", "version = 1\n" + text), HasSubstr(wanted));
  }
  EXPECT_THAT(folder.refusal("a.toml", "version = 2\nnew_key = 1"),
              HasSubstr("a.toml:1: error: the file has version 2, which is newer"));
  EXPECT_THAT(folder.refusal("a.toml", ""), HasSubstr("no version"));
  EXPECT_EQ(
      folder.refusal("a.toml", "\xEF\xBB\xBFversion = 1\r\n[render]\r\n\tsize = [99999, 1]\r\n", {{"render.size=8x8"}}),
      "");
}

TEST(Toml, SavingOverCommentsKeepsABackup) {
  const TempFolder folder;
  const std::string original = "version = 1  # mine\n";
  EXPECT_EQ(save_scene(folder.load("a.toml", original).scene, folder / "a.toml").size(), 2);
  EXPECT_EQ(platform::read_bytes(folder / "a.toml.bak"), original);
  EXPECT_THAT(save_scene({}, folder / "a.toml"), testing::IsEmpty());
}

TEST(Toml, ExamplesAllOpenCleanly) {
  int count = 0;
  for (const auto& entry : fs::recursive_directory_iterator(asset(""))) {
    if (entry.path().extension() != ".toml") continue;
    EXPECT_FALSE(load_scene(entry.path(), {.strict = true}).scene.description.empty()) << entry.path();
    ++count;
  }
  EXPECT_GE(count, 15);
}

TEST(Settings, ReachItemsByIndexOrName) {
  Scene scene{.camera = {.look_at = Vec3(0, 1, -1)}, .lights = {{}, {.name = "key.light"}}, .objects = {{}, {}}};
  for (const char* setting :
       {"lights.0.position=1, 2,3", "lights.key.light.intensity=4", "objects.sphere-2.scale=3",
        "objects.0.rotation.angle=30", "materials.default.checker.size=2", "render.size=64x48", "camera.yaw=30"}) {
    apply_setting(scene, setting);
  }
  EXPECT_EQ(scene.lights[0].position, Vec3(1, 2, 3));
  EXPECT_EQ(scene.lights[1].intensity, 4);
  EXPECT_EQ(scene.objects[1].scale, Vec3(3));
  EXPECT_EQ(scene.objects[0].rotation, Rotation(AxisAngle{.angle = 30}));
  EXPECT_EQ(scene.materials["default"].checker, Checker{.size = 2});
  EXPECT_EQ(scene.render.size, (Size{64, 48}));
  EXPECT_DOUBLE_EQ(scene.camera.pitch, 45);
  for (const char* bad : {"camera.yaw", "camera.yew=1", "lights.2.radius=1", "render.samples=0", "render.view=nrmals",
                          "rt.caps=true", "camera=1"}) {
    EXPECT_THROW(apply_setting(scene, bad), UsageError) << bad;
  }
}

}  // namespace
}  // namespace raydial
