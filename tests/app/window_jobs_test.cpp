// The manual's jobs in the studio, done with the mouse from the bare file to the finished pictures.
#include <glm/gtc/color_space.hpp>

#include "app/window_fixture.hpp"
#include "image/pictures.hpp"

namespace raydial {
namespace {

class StudioJob : public Desktop {
 protected:
  static constexpr Size size{96, 54};

  /// A wedge with three unlike sides, on the ground.
  void start_with_part() {
    constexpr std::array<std::string_view, 4> corners{"-10 -10 0", "12 -8 0", "0 14 0", "2 0 16"};
    std::string text = "solid part\n";
    for (const auto& [a, b, c] : {std::array{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}}) {
      text += fmt::format("facet normal 0 0 0\nouter loop\nvertex {}\nvertex {}\nvertex {}\nendloop\nendfacet\n",
                          corners.at(a), corners.at(b), corners.at(c));
    }
    folder.write("part.stl", text + "endsolid part\n");
    start_small("part.stl");
  }

  /// The live picture has one sample, so that it leaves the cores to the window.
  void start_small(const std::string& file) {
    start({file, "--size", fmt::format("{}x{}", size.width, size.height), "--samples", "1", "--set",
           "render.denoise=false"});
  }

  void keep_look(const std::string& name) const {
    click("New look");
    click("Look/name");
    type(name);
    press("Return");
  }

  /// Takes the names that the dialog offers. Returns the new files with this extension, by their stems.
  std::map<std::string, fs::path> export_with(std::initializer_list<const char*> choices, const char* extension,
                                              std::size_t count) const {
    click("panel/Export…");
    wait_for_dialog();
    for (const std::string choice : choices) click("dialog/" + choice);
    type_in("dialog/Samples/0", "8");
    click("dialog/Export…");
    click("dialog/Save");
    std::map<std::string, fs::path> files;
    EXPECT_TRUE(eventually([&] {
      for (const auto& entry : fs::directory_iterator(folder.path())) {
        if (entry.path().extension() == extension && !entry.path().stem().string().starts_with('.')) {
          files[entry.path().stem()] = entry.path();
        }
      }
      return files.size() >= count;
    }));
    return files;
  }

  /// In levels from 0 to 255.
  static Vec3 mean_of(const Image& image) {
    Vec3 sum(0);
    for (const Pixel& pixel : image.pixels) sum += Vec3(pixel.r, pixel.g, pixel.b);
    return sum / static_cast<double>(image.pixels.size());
  }

  static Vec3 middle_of(const Image& image) {
    return mean_of(part_of(image, {size.width / 2 - 3, size.height / 2 - 3, {6, 6}}));
  }
};

TEST_F(StudioJob, ABareStlBecomesAnAnodisedPartOnAWhiteSweepUnderTwoSoftLights) {
  start_with_part();
  for (const char* name : {"Library/Anodised aluminium", "panel/Lighting", "Rigs/Two soft", "Floor/Backdrop"}) {
    click(name);
  }
  const Image picture = load_image(export_with({}, ".png", 1).at("part"));
  ASSERT_EQ(picture.size, size);
  EXPECT_GT(middle_of(picture).b, middle_of(picture).r + 30) << "the part is dyed blue";
  for (const int x : {0, size.width - 8}) {
    const Vec3 corner = mean_of(part_of(picture, {x, 0, {8, 8}}));
    EXPECT_GT(corner.r, 215);
    EXPECT_NEAR(corner.r, corner.b, 4);
  }

  press("ctrl+s");
  click("dialog/Save");
  ASSERT_TRUE(eventually([&] { return fs::exists(folder / "part.toml"); }));
  const Scene scene = load_scene(folder / "part.toml").scene;
  EXPECT_EQ(std::ranges::count(scene.lights, LightType::area, &Light::type), 2);
  EXPECT_EQ(scene.world.floor, Floor::backdrop);
}

TEST_F(StudioJob, AProductIsDeliveredInThreeColoursFromFourViews) {
  start_with_part();
  for (const auto& [material, look] : {std::pair("Anodised aluminium", "b"), {"Gold", "y"}, {"Anodised black", "k"}}) {
    click(std::string("Library/") + material);
    keep_look(look);
  }
  click("panel/Camera");
  for (int view = 0; view < 4; ++view) {
    orbit();
    click("Views/Save");
  }
  const auto files = export_with({"Look", "View"}, ".png", 12);
  EXPECT_EQ(files.size(), 12);
  std::vector<Image> earlier;
  for (const std::string view : {"view", "view-2", "view-3", "view-4"}) {
    const Image blue = load_image(files.at("part-b-" + view));
    const Vec3 gold = middle_of(load_image(files.at("part-y-" + view)));
    const Vec3 black = middle_of(load_image(files.at("part-k-" + view)));
    EXPECT_GT(middle_of(blue).b, middle_of(blue).r + 20) << view;
    EXPECT_GT(gold.r, gold.b + 20) << view;
    EXPECT_LT(black.r, 0.7 * gold.r) << view;
    EXPECT_EQ(std::ranges::count(earlier, blue), 0) << view;
    earlier.push_back(blue);
  }
}

TEST_F(StudioJob, ARoomIsShownAtNineAtOneAndAtSix) {
  // A room with a skylight, whose floor is seen from above with north at the top.
  std::string room =
      "version = 1\n[camera]\nposition = [0, 1.9, 0]\npitch = -90\nfov = 110\n[render]\nbounces = 1\n[[lights]]\n";
  for (const auto& [position, extent] : {std::pair("0, -0.1, 0", "12, 0.2, 8"),
                                         {"0, 2.1, 2.5", "12, 0.2, 3"},
                                         {"0, 2.1, -2.5", "12, 0.2, 3"},
                                         {"3.5, 2.1, 0", "5, 0.2, 2"},
                                         {"-3.5, 2.1, 0", "5, 0.2, 2"},
                                         {"6, 1, 0", "0.2, 2, 8"},
                                         {"-6, 1, 0", "0.2, 2, 8"}}) {
    room += fmt::format("[[objects]]\nshape = \"box\"\nposition = [{}]\nsize = [{}]\n", position, extent);
  }
  folder.write("a.toml", room);
  start_small("a.toml");
  for (const char* name : {"panel/Studio", "panel/Lighting", "Rigs/Daylight"}) click(name);
  type_in("North/0", "0");
  type_in("Day/0", "1 7 2");
  for (const auto& [hour, keys] : {std::pair("9", "9"), {"13", "1 3"}, {"18", "1 8"}}) {
    type_in("Time/0", keys);
    keep_look(hour);
  }
  const auto files = export_with({"Look"}, ".png", 3);
  const auto east_over_west = [&](const char* name) {
    const Image picture = load_image(files.at(name));
    const Size half{size.width / 2, size.height};
    return mean_of(part_of(picture, {half.width, 0, half})).r - mean_of(part_of(picture, {0, 0, half})).r;
  };
  EXPECT_LT(east_over_west("a-9"), -5) << "the morning sun falls on the west of the floor";
  EXPECT_GT(east_over_west("a-13"), 5);
  EXPECT_LT(mean_of(load_image(files.at("a-18"))).r, mean_of(load_image(files.at("a-13"))).r);
}

TEST_F(StudioJob, AnObjectWithItsShadowGoesOverAPhotograph) {
  Image photograph(size);
  std::ranges::fill(photograph.pixels, Pixel{60, 200, 120});
  save_image(photograph, folder / "lawn.bmp");
  start_with_part();
  for (const char* name : {"panel/Camera", "Show one behind…", "dialog/lawn.bmp", "dialog/Open"}) click(name);
  EXPECT_TRUE(eventually([&] { return color_at(in("picture", {0.1, 0.25})) == photograph.at(0, 0); }));
  const fs::path file = export_with({"EXR", "Passes/"}, ".exr", 1).at("part");
  const std::string bytes = platform::read_bytes(file);
  EXPECT_THAT(bytes, testing::AllOf(testing::HasSubstr("shadow.Y"), testing::HasSubstr("light.studio.R")));

  const LinearRgbaImage layer = std::get<image::FloatImage>(image::decode_picture(bytes, "part.exr", {})).values;
  const glm::vec3 lawn = glm::convertSRGBToLinear(glm::vec3(120, 200, 60) / 255.0F);
  const auto over_lawn = [&](const glm::vec4& pixel) { return glm::vec3(pixel) + lawn * (1 - pixel.a); };
  EXPECT_NEAR(over_lawn(layer.at(0, 0)).g, lawn.g, 0.01);
  EXPECT_GT(over_lawn(layer.at(size.width / 2, size.height / 2)).r,
            over_lawn(layer.at(size.width / 2, size.height / 2)).g)
      << "the part is beige";
  const auto is_shaded_lawn = [&](const glm::vec4& pixel) { return pixel.r == 0 && over_lawn(pixel).g < 0.9 * lawn.g; };
  EXPECT_GT(std::ranges::count_if(layer.pixels, is_shaded_lawn), 20);
}

}  // namespace
}  // namespace raydial
