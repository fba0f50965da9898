// ZIP archives, as the model sites pack them and as nobody should.
#include <fstream>
#include <raydial/inspect.hpp>

#include "io/assets/asset_loader.hpp"
#include "sent_fixture.hpp"

namespace raydial {
namespace {

class Archives : public SentFixture {
 protected:
  /// Makes the list at the archive's end claim this size for each entry.
  static std::string claiming(std::string zip, std::uint32_t size) {
    for (std::size_t at = zip.find("PK\1\2"); at != std::string::npos; at = zip.find("PK\1\2", at + 1)) {
      zip.replace(at + 24, 4, bytes_of(std::vector{size}));
    }
    return zip;
  }

  const std::string stl =
      "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 "
      "0\nendloop\nendfacet\nendsolid\n";
};

TEST_F(Archives, FindTexturesHoweverTheSiteHasMovedOrRenamedThem) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"oak.png", "chair/oak.png"},
      {"Maps\\OAK.PNG", "chair\\maps\\oak.png"},
      {"C:\\Users\\ann\\oak.png", "stuff/far/below/the/top/oak.png"},
      {"Old Oak.tga", "textures/Old_Oak.tga.png"},
      {"oak.jpg", "textures/oak.jpeg"},
      {"дуб.png", "chair/\xA4\xE3\xA1.png"},            // DOS's Cyrillic.
      {"\xE4\xF3\xE1.png", "chair/\xA4\xE3\xA1.png"},   // The model has that of Windows.
      {"表.png", "chair/\x95\\.png"},                   // Shift JIS, whose second byte is a backslash.
      {"ch\xC3\xAAne.png", "chair/che\xCC\x82ne.png"},  // As macOS writes it.
  };
  for (const auto& [written, stored] : cases) {
    open("A.ZIP", zipped(joined(square_with(written, "chair/a"),
                                {{stored, png_row({red})}, {"chair/\xA5\xAB\xEC.png", png_row({blue})}})));
    EXPECT_THAT(warnings(), IsEmpty()) << written;
    EXPECT_EQ(middle_of(loaded.scene), red) << written;
  }
}

TEST_F(Archives, OpenOneWithinAnotherAndPassOverLitter) {
  open("a.zip", zipped({{"source/inner.zip", zipped(square_with("oak.png"))},
                        {"textures/oak.png", png_row({green})},
                        {"__MACOSX/source/._a.glb", "litter"},
                        {"._b.glb", "litter"},
                        {"Cargo.toml", "version = \"1.0\"\n"}}));
  EXPECT_THAT(warnings(), IsEmpty());
  EXPECT_EQ(loaded.scene.objects[0].file, folder / "a.zip/source/inner.zip/a.obj");
  EXPECT_EQ(material().texture, folder / "a.zip/textures/oak.png");
  EXPECT_EQ(middle_of(loaded.scene), green);
  EXPECT_THAT(io::asset_files(loaded.scene), ElementsAre(folder / "a.zip"));
}

TEST_F(Archives, TakeNoTextureFromAnotherModel) {
  open("a.zip", zipped(joined(square_with("oak.png", "a/a"), {{"b/b.stl", stl}, {"b/oak.png", png_row({red})}})));
  EXPECT_THAT(warnings(), testing::Contains(HasSubstr("cannot find the texture")));
}

TEST_F(Archives, ChooseTheBestModelAndNameTheOthers) {
  open("a.zip", zipped({{"a.stl", stl}, {"low.obj", square}, {"obj/high.obj", square + "f 1 2 3\n"}}));
  EXPECT_THAT(warnings(), ElementsAre("obj/high.obj is opened; the archive also holds low.obj, a.stl"));
  loaded = load_scene(folder / "a.zip/a.stl");
  EXPECT_THAT(warnings(), IsEmpty());
  EXPECT_EQ(loaded.scene.world.up, Up::z);

  open("a.zip", zipped({{"a.glb", "damaged"}, {"a.stl", stl}}));
  EXPECT_EQ(loaded.scene.objects[0].file, folder / "a.zip/a.stl");
  EXPECT_THAT(loaded.warnings, testing::Contains(testing::Field(&Diagnostic::file, folder / "a.zip/a.glb")));
  EXPECT_THAT(folder.refusal("a.zip", zipped({{"a.rar", "Rar!"}})), AllOf(HasSubstr("no model"), HasSubstr("a.rar")));
}

TEST_F(Archives, ServeASavedSceneAndFollowAChange) {
  open("a.zip", zipped(joined(square_with("oak.png"), {{"oak.png", png_row({red})}, {"b.png", png_row({blue})}})));
  save_scene(loaded.scene, folder / "saved.toml");
  EXPECT_THAT(platform::read_bytes(folder / "saved.toml"), HasSubstr("file = \"a.zip/a.obj\""));
  EXPECT_EQ(albedo_of(load_scene(folder / "saved.toml").scene), albedo_of(loaded.scene));
  const std::string with_picture = "materials.default.texture = \"a.zip/b.png\"\nobjects = [{}]\n";
  EXPECT_EQ(middle_of(folder.load("b.toml", facing_square + with_picture).scene), blue);

  loaded = folder.load("c.toml", facing_square + "objects = [{ shape = \"model\", file = \"a.zip\" }]\n");
  EXPECT_EQ(middle_of(loaded.scene), red);
  folder.write("a.zip", zipped(joined(square_with("oak.png"), {{"oak.png", png_row({green})}})));
  load_assets(loaded.scene);
  EXPECT_EQ(middle_of(loaded.scene), green);
  EXPECT_THAT(folder.refusal("d.toml", "version = 1\nobjects = [{ shape = \"model\", file = \"a.zip/b.obj\" }]\n"),
              HasSubstr("b.obj: error: the archive holds no such file"));
}

TEST_F(Archives, KeepEmbeddedPicturesAndUnits) {
  const fs::path model = asset("../tests/io/exports/packed/control.glb");
  folder.write("a.zip", zipped({{"a.glb", platform::read_bytes(model)}}));
  const auto scene_with = [&](const std::string& file) {
    return folder.load("a.toml", facing_square + "objects = [{ shape = \"model\", file = '" + file + "' }]\n");
  };
  loaded = scene_with("a.zip");
  EXPECT_THAT(warnings(), IsEmpty());
  EXPECT_EQ(length_unit(loaded.scene), "m");
  EXPECT_EQ(albedo_of(loaded.scene), albedo_of(scene_with(model).scene));
}

TEST_F(Archives, LetNothingInThemReadOutside) {
  const std::string secret = folder.write("private/secret.png", png_row({red}));
  const std::string model = folder.write("private/secret.obj", square);
  const auto scene = [&](const std::string& rest) { return zipped({{"s.toml", facing_square + rest}}); };
  const std::vector<std::string> archives{
      zipped(square_with(secret)),
      zipped(square_with(repeated("../", 20) + secret)),
      scene("materials.default.texture = '" + secret + "'\nobjects = [{}]\n"),
      scene("materials.default.texture = '" + secret + "#linear'\nobjects = [{}]\n"),
      scene("lights = [{ type = 'environment', file = '" + secret + "' }]\n"),
      zipped(joined(square_with(secret), {{"s.toml", facing_square + "objects = [{ shape = 'model', file = 'a.obj', " +
                                                         "allow = ['" + folder.path().string() + "'] }]\n"}})),
      zipped({{"s.rt", "A 1 255,255,255\nC 0,0,3 0,0,-1 60\nsp 0,0,0 2 255,255,255 texture:" + repeated("../", 2) +
                           "secret.png\n"}}),
  };
  // Where a .rt scene on the disk would find it.
  scratch.write("secret.png", png_row({red}));
  for (const std::string& archive : archives) {
    loaded = folder.load("private/a.zip", archive);
    EXPECT_THAT(warnings(), testing::Contains(HasSubstr("secret.png")));
    EXPECT_THAT(io::asset_files(loaded.scene), testing::Each(folder / "private/a.zip"));
  }
  fs::remove(scratch / "secret.png");
  loaded = folder.load("a.zip", scene("objects = [{ name = 'materials' }]\n[[looks]]\nname = 'a'\nset = ["
                                      "'materials.default.texture=" +
                                      secret +
                                      "', 'objects.0.allow=/', "
                                      "'objects.materials.file=" +
                                      model + "']\n"));
  EXPECT_THAT(loaded.scene.looks.at(0).set, ElementsAre("materials.default.texture="));
  EXPECT_THAT(folder.refusal("a.zip", scene("objects = [{ shape = 'model', file = '" + model + "' }]\n")),
              HasSubstr("outside the folders"));
  EXPECT_EQ(middle_of(folder.load("a.zip", archives[2], {.allow = {folder / "private"}}).scene), red);
}

TEST_F(Archives, UnpackNoLinkAndNothingOutside) {
  write_zip(folder / "a.zip",
            {{"a.obj", square}, {"../../out.png", "x"}, {"b.obj", "/etc/hostname"}, {"a.obj/c", "x"}});
  zip_t* zip = zip_open((folder / "a.zip").c_str(), 0, nullptr);
  zip_file_set_external_attributes(zip, zip_name_locate(zip, "b.obj", 0), 0, ZIP_OPSYS_UNIX, 0120777U << 16U);
  zip_close(zip);
  loaded = load_scene(folder / "a.zip");
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("leads out"), HasSubstr("has its name"), HasSubstr("a link")));
}

TEST_F(Archives, AreRefusedPastTheirLimits) {
  const std::string small = zipped({{"a.obj", square}});
  EXPECT_THAT(folder.refusal("a.zip", claiming(small, 3'000'000'000)), HasSubstr("the limit is 2048 MiB"));
  const std::string half = claiming(small, 1'200'000'000);
  EXPECT_THAT(folder.refusal("a.zip", zipped({{"a.zip", half}, {"b.zip", half}})), HasSubstr("the limit is 2048 MiB"));
  EXPECT_THAT(folder.refusal("a.zip", claiming(small, 10)), HasSubstr("damaged"));
  std::string deep = small;
  for (int depth = 2; depth <= 4; ++depth) deep = zipped({{"a.zip", deep}});
  EXPECT_EQ(folder.refusal("a.zip", deep), "");
  EXPECT_THAT(folder.refusal("a.zip", zipped({{"a.zip", deep}})), HasSubstr("nest too deep"));

  zip_t* zip = zip_open(folder.write("locked.zip", small).c_str(), 0, nullptr);
  zip_file_set_encryption(zip, 0, ZIP_EM_TRAD_PKWARE, "word");
  zip_close(zip);
  EXPECT_THAT(folder.refusal("a.zip", platform::read_bytes(folder / "locked.zip")), HasSubstr("needs a password"));
}

TEST_F(Archives, OpenOrAreRefusedByNameWhenDamaged) {
  const std::string whole = zipped({{"in/b.zip", zipped(square_with("oak.png"))}, {"oak.png", png_row({red})}});
  Dice dice(1);
  int opened = 0;
  int refused = 0;
  for (int turn = 0; turn < 200; ++turn) {
    std::string bytes = whole;
    bytes[dice.below(bytes.size())] = static_cast<char>(dice.below(256));
    if (turn % 10 == 0) bytes.erase(dice.below(bytes.size()), dice.below(40));
    std::ofstream(folder / "a.zip", std::ios::binary) << bytes;
    try {
      Scene scene{.objects = {{.shape = Shape::model, .file = folder / "a.zip"}}};
      load_assets(scene);
      EXPECT_EQ(count_triangles(scene), 2);
      ++opened;
    } catch (const Error& error) {
      EXPECT_THAT(error.diagnostics().front().file, testing::StartsWith(folder / "a.zip"));
      ++refused;
    }
  }
  EXPECT_GT(opened, 20);
  EXPECT_GT(refused, 20);
}

}  // namespace
}  // namespace raydial
