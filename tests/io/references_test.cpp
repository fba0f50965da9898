// Which files a model may read, and how those that have moved are found.
#include "io/references/references.hpp"
#include "io/assets/asset_loader.hpp"
#include "model_fixture.hpp"

namespace raydial {
namespace {

class OwnFiles : public ModelFixture {
 protected:
  /// The texture that download/chair.obj gets when it asks for this one, named from the top folder.
  std::string texture_for(const std::string& name, const LoadOptions& options = {}) {
    folder.write("download/chair.mtl", "newmtl m\nmap_Kd " + name);
    loaded = folder.load("download/chair.obj", chair, options);
    return fs::path(material().texture).lexically_relative(folder.path()).string();
  }

  fs::path add(const std::string& name) { return folder.write(name, png_row({green})); }

  const std::string chair = "mtllib chair.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n";
};

TEST_F(OwnFiles, AreBelowTheModelOrInTextureFoldersBesideIt) {
  for (const std::string name : {"download/a.png", "download/x/y/z/w/b.png", "textures/c.png", "MAPS/4k/d.png",
                                 "Images/e.png", "materials/f.png"}) {
    add(name);
    EXPECT_EQ(texture_for("../" + name), name);
    EXPECT_THAT(warnings(), IsEmpty());
    EXPECT_THAT(io::asset_files(loaded.scene),
                testing::IsSupersetOf({(folder / name).string(), (folder / "download/chair.mtl").string()}));
  }
}

TEST_F(OwnFiles, AreNowhereElse) {
  for (const std::string name :
       {"photo.png", "private/photo.png", "download2/photo.png", "maple/photo.png", "private/textures/photo.png"}) {
    for (const std::string& way :
         {add(name).string(), "../" + name, "..\\" + name, "%2e%2e/" + name, "../textures/../" + name}) {
      EXPECT_EQ(texture_for(way), "") << way;
      EXPECT_THAT(warnings(), ElementsAre(AllOf(HasSubstr(way), HasSubstr("outside"))));
      EXPECT_THAT(model().refused_folders, ElementsAre(fs::canonical(folder / name).parent_path().string()));
    }
  }
}

TEST_F(OwnFiles, AreJudgedByWhereLinksLead) {
  const fs::path photo = add("private/photo.png");
  add("download/real/wood.png");
  fs::create_symlink(photo, folder / "download/a.png");
  fs::create_directory_symlink(photo.parent_path(), folder / "download/inner");
  fs::create_directory_symlink(photo.parent_path(), folder / "textures");
  add("download/a.png#linear");
  for (const char* name :
       {"a.png", "A.PNG", "C:/a.png", "a.png#linear", "inner/photo.png", "../textures/photo.png", "photo.png"}) {
    EXPECT_EQ(texture_for(name), "") << name;
  }
  fs::create_symlink("real/wood.png", folder / "download/b.png");
  EXPECT_EQ(texture_for("b.png"), "download/b.png");
  // A link to the model does not make the link's folder the model's own.
  fs::create_symlink(folder / "download/chair.obj", folder / "shortcut.obj");
  loaded = load_scene(folder / "shortcut.obj");
  EXPECT_THAT(material().texture, testing::EndsWith("b.png"));
  texture_for(photo.string());
  loaded = load_scene(folder / "shortcut.obj");
  EXPECT_EQ(material().texture, "");
}

TEST_F(OwnFiles, AWarningDoesNotTellWhetherARefusedFileExists) {
  fs::create_directories(folder / "download");
  fs::create_symlink(folder / "private/photo.png", folder / "download/link.png");
  for (const char* name : {"../private/photo.png", "../PRIVATE/photo.png", "link.png"}) {
    fs::remove_all(folder / "private");
    texture_for(name);
    const std::string absent = to_string(loaded.warnings.at(0));
    EXPECT_THAT(model().refused_folders, IsEmpty());
    add("private/photo.png");
    texture_for(name);
    EXPECT_EQ(to_string(loaded.warnings.at(0)), absent);
  }
}

TEST_F(OwnFiles, AreFoundByTheLongestTailOfAnAbsolutePath) {
  for (const char* name : {"download/oak.png", "download/dark/oak.png", "textures/elm.png", "download/a/b/ash.png"}) {
    add(name);
  }
  EXPECT_EQ(texture_for("C:\\art\\Dark\\oak.png"), "download/dark/oak.png");
  EXPECT_EQ(texture_for("/home/artist/oak.png"), "download/oak.png");
  EXPECT_EQ(texture_for("/home/artist/elm.png"), "textures/elm.png");
  EXPECT_EQ(texture_for("ash.png"), "download/a/b/ash.png");
}

TEST_F(OwnFiles, AreNeverThoseOfAnotherModel) {
  const auto expect_none = [&](const std::string& model, const std::string& picture, const std::string& name) {
    for (const auto& entry : fs::directory_iterator(folder.path())) fs::remove_all(entry);
    add(picture);
    EXPECT_EQ(texture_for(name), picture);
    folder.write(model, chair);
    EXPECT_EQ(texture_for(name), "") << model;
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("cannot find")));
  };
  expect_none("download/table/chair.obj", "download/table/textures/diffuse.png", "diffuse.png");
  expect_none("download/table/source/table.fbx", "download/table/textures/diffuse.png", "C:/art/diffuse.png");
  expect_none("download/table.obj", "download/table_textures/diffuse.png", "diffuse.png");
  expect_none("download/table.obj", "download/diffuse.png", "chair_textures/diffuse.png");
  expect_none("table.obj", "textures/diffuse.png", "diffuse.png");
  folder.write("download/table.obj", chair);
  add("download/chair.fbm/diffuse.png");
  EXPECT_EQ(texture_for("diffuse.png"), "download/chair.fbm/diffuse.png");
  fs::rename(folder / "download/chair.mtl", folder / "download/table.mtl");
  open("download/chair.obj", chair);
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("a plain material is used")));
}

TEST_F(OwnFiles, TheRuleHoldsForEveryKindOfReference) {
  add("private/photo.png");
  folder.write("materials/chair.mtl", "newmtl m\nKd 0 1 0");
  open("download/chair.obj", with(chair, "chair.mtl", "../materials/chair.mtl"));
  EXPECT_THAT(warnings(), ElementsAre(AllOf(HasSubstr("../materials/chair.mtl"), HasSubstr("outside"))));
  open("download/scan.ply",
       "ply\nformat ascii 1.0\ncomment TextureFile ../private/photo.png\nelement vertex 2\nproperty float x\n"
       "property float u\nend_header\n0 0\n1 1\n");
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("outside")));
  open("download/old.ac",
       "AC3Db\nMATERIAL \"m\" rgb 1 1 1 amb 0 0 0 emis 0 0 0 spec 0 0 0 shi 9 trans 0\nOBJECT poly\n"
       "texture \"../private/photo.png\"\nnumvert 3\n0 0 0\n1 0 0\n0 1 0\nnumsurf 1\nSURF 0x10\nmat 0\nrefs 3\n"
       "0 0 0\n1 1 0\n2 0 1\nkids 0\n");
  EXPECT_EQ(material().texture, "");
  EXPECT_THAT(warnings(), testing::Contains(HasSubstr("outside")));

  const fs::path points = folder.write("textures/points.bin", bytes_of<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}));
  const fs::path file = folder.write("download/a.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "buffers": [{"uri": "../textures/points.bin", "byteLength": 36}]})");
  EXPECT_THAT([&] { load_scene(file); },
              testing::Throws<io::RefusedFile>(
                  AllOf(testing::Field(&io::RefusedFile::folder, fs::canonical(points).parent_path().string()),
                        testing::Property(&Error::what, HasSubstr("../textures/points.bin")))));
  EXPECT_THAT(io::asset_files(load_scene(file, {.allow = {folder / "textures"}}).scene),
              testing::Contains(points.string()));
}

TEST_F(OwnFiles, AllowOpensAFolderAndASavedSceneRemembersIt) {
  add("library/oak.png");
  add("private/photo.png");
  const LoadOptions options{.allow = {folder / "library"}};
  EXPECT_EQ(texture_for("../private/photo.png", options), "");
  EXPECT_EQ(texture_for("D:/wood/oak.png", options), "library/oak.png");
  EXPECT_EQ(texture_for("../library/oak.png", options), "library/oak.png");
  save_scene(loaded.scene, folder / "a.toml");
  const std::string text = platform::read_bytes(folder / "a.toml");
  EXPECT_THAT(text, HasSubstr("allow = [\"library\"]"));
  loaded = load_scene(folder / "a.toml");
  EXPECT_NE(material().texture, "");

  open("b.toml", with(text, "allow = [\"library\"]", ""));
  EXPECT_EQ(material().texture, "");
  loaded.scene.objects[0].allow = model().refused_folders;
  EXPECT_THAT(load_assets(loaded.scene), IsEmpty());
  EXPECT_NE(material().texture, "");
  for (const LoadOptions& how : {options, LoadOptions{.settings = {"objects.0.allow=library"}}}) {
    loaded = load_scene(folder / "b.toml", how);
    EXPECT_NE(material().texture, "");
  }
}

}  // namespace
}  // namespace raydial
