// The files in exports/ each have one trait of a real exporter, and CASES.tsv says what must hold for it.
#include <fstream>
#include <set>

#include "base/text.hpp"
#include "compare/pixels/likeness.hpp"
#include "io/model/read_model.hpp"
#include "model_fixture.hpp"
#include "scene/schema/validate.hpp"

namespace raydial {
namespace {

const fs::path exports = asset("../tests/io/exports");

bool is_color(Pixel pixel, std::string_view name) {
  static const std::map<std::string_view, glm::bvec3> colors{{"red", {1, 0, 0}},  {"green", {0, 1, 0}},
                                                             {"blue", {0, 0, 1}}, {"yellow", {1, 1, 0}},
                                                             {"sky", {1, 0, 1}},  {"grey", {1, 1, 1}}};
  const Vec3 levels(pixel.r, pixel.g, pixel.b);
  const double top = std::max({levels.r, levels.g, levels.b});
  return top > 80 && glm::greaterThan(levels, Vec3(0.85 * top)) == colors.at(name) &&
         glm::greaterThan(levels, Vec3(0.4 * top)) == colors.at(name);
}

Image view_of(const fs::path& file, const std::string& view) {
  return Renderer(load_scene(file, {{"render.size=100x100", "render.samples=1", "render.view=" + view}}).scene)
      .render();
}

Image outline_of(const fs::path& file) {
  Image image = view_of(file, "normals");
  for (int y = 0; y < image.size.height; ++y) {
    const Pixel sky = image.at(0, y);
    for (int x = 0; x < image.size.width; ++x) {
      image.at(x, y) = compare::level_difference(image.at(x, y), sky) > 8 ? Pixel{.r = 255} : Pixel();
    }
  }
  return image;
}

/// A model of 2 by 2, head on, on a magenta sky.
Image front_of(const fs::path& file, const std::string& view) {
  const TempFolder folder;
  return view_of(folder.write("front.toml", fmt::format(R"(version = 1
    world.sky = [1, 0, 1]
    camera = {{ position = [0, 0, 5], projection = "orthographic", extent = 2 }}
    lights = [{{ type = "ambient" }}]
    objects = [{{ shape = "model", file = '{}' }}])",
                                                        file.string())),
                 view);
}

void check_case(const fs::path& file, const std::vector<std::string_view>& words) {
  const auto count_of = [&](std::string_view color) {
    return std::ranges::count_if(view_of(file, "albedo").pixels, [&](Pixel p) { return is_color(p, color); });
  };
  const auto number = [](std::string_view word) { return static_cast<int>(parse_number(word).value()); };
  const std::string_view kind = words[0];
  if (kind == "front") {
    const Image image = front_of(file, "albedo");
    for (int i = 0; i < 4; ++i) EXPECT_PRED2(is_color, image.at(18 + i % 2 * 63, 18 + i / 2 * 63), words.at(i + 1));
  } else if (kind == "at") {
    const auto place = split(words[1], ',');
    EXPECT_PRED2(is_color, front_of(file, "albedo").at(number(place[0]), number(place[1])), words[2]);
  } else if (kind == "lit") {
    EXPECT_PRED2(is_color, front_of(file, "shaded").at(50, 45), words[1]);
  } else if (kind == "shows") {
    for (const std::string_view color : std::span(words).subspan(1)) EXPECT_GT(count_of(color), 20) << color;
  } else if (kind == "lacks") {
    EXPECT_EQ(count_of(words[1]), 0);
  } else if (kind == "like") {
    EXPECT_GT(share_alike(outline_of(file), outline_of(file.parent_path() / words[1]), 0), 0.998);
  } else if (kind == "lights") {
    EXPECT_EQ(load_scene(file).scene.assets->models.begin()->second->lights.size(), number(words[1]));
  } else {
    EXPECT_EQ(kind, "triangles");
    EXPECT_EQ(count_triangles(load_scene(file).scene), number(words[1]));
  }
}

TEST(Exports, EachHasItsRightValue) {
  int cases = 0;
  platform::for_each_line(platform::read_text(exports / "CASES.tsv"), [&](std::string_view line, int number) {
    if (number == 1) return;
    SCOPED_TRACE(line);
    const auto fields = split(line, '\t');
    check_case(exports / fields.at(0), split(fields.at(2), ' '));
    ++cases;
  });
  EXPECT_GE(cases, 29);
}

/// One small change of the kinds that damage makes. A digit becomes another number, so that text stays readable.
std::string mutated(std::string bytes, Dice& dice) {
  constexpr std::array numbers{"0", "1", "2", "7", "-1", "255", "65536", "4294967295", "1e30", "0.5", "[]", "null"};
  const std::size_t at = dice.below(bytes.size());
  const std::size_t digit = bytes.find_first_of("0123456789", at);
  const int kind = dice.below(8);
  if (kind == 0) return bytes.substr(0, at);
  if (kind == 1) return bytes.erase(at, dice.below(9));
  if (kind < 4 || digit == std::string::npos) return bytes.replace(at, 1, 1, static_cast<char>(dice.below(256)));
  if (kind < 6) return bytes.replace(digit, 1, 1, static_cast<char>('0' + dice.below(10)));
  return bytes.replace(digit, 1, numbers.at(dice.below(numbers.size())));
}

// Under `./dev sanitize` this also finds reads out of bounds. `./dev fuzz` goes much further.
TEST(Exports, OpenOrAreRefusedByNameWhenDamaged) {
  const TempFolder folder;
  fs::copy(exports, folder.path(), fs::copy_options::recursive);
  std::set<fs::path> files(fs::recursive_directory_iterator(folder.path()), {});
  Dice dice(1);
  int opened = 0;
  int refused = 0;
  for (const fs::path& file : files) {
    const std::string type = platform::extension_of(file);
    if (type.empty() || type == ".tsv" || type == ".mtl" || type == ".fbx") continue;
    const bool is_picture = type == ".png" || type == ".tga" || type == ".tif" || type == ".webp";
    const std::string whole = platform::read_bytes(file);
    const fs::path copy = file.parent_path() / ("damaged" + type);
    for (int turn = 0; turn < 60; ++turn) {
      std::ofstream(copy, std::ios::binary) << mutated(whole, dice);
      try {
        io::Report report(copy.string());
        EXPECT_GT(is_picture ? load_image(copy).pixels.size() : io::read_model(copy, report).parts.size(), 0);
        ++opened;
      } catch (const Error& error) {
        EXPECT_EQ(error.diagnostics().front().file, copy.string()) << file;
        ++refused;
      }
    }
  }
  EXPECT_GT(opened, 200);
  EXPECT_GT(refused, 200);
}

TEST(Exports, ScenesAndCloudsOpenOrAreRefusedByNameWhenDamaged) {
  const TempFolder folder;
  Dice dice(2);
  for (const std::string name : {"seed.pbrt", "seed.xml", "seed.xyz", "seed.pts"}) {
    const std::string whole = platform::read_bytes(asset("../tests/fuzz/" + name));
    int opened = 0;
    for (int turn = 0; turn < 150; ++turn) {
      const fs::path copy = folder.write(name, turn == 0 ? whole : mutated(whole, dice));
      try {
        schema::validate(load_scene(copy).scene);
        ++opened;
      } catch (const Error& error) {
        EXPECT_NE(turn, 0) << error.what();
        EXPECT_EQ(error.diagnostics().front().file, copy.string()) << error.what();
      }
    }
    EXPECT_THAT(opened, testing::AllOf(testing::Gt(50), testing::Lt(150))) << name;
  }
}

}  // namespace
}  // namespace raydial
