// A large OBJ file is read in pieces, and nothing may depend on where they are cut.
#include "io/obj/obj_parser.hpp"

#include <fmt/format.h>

#include "support/scenes.hpp"

namespace raydial {
namespace {

constexpr int strips = 12'000;
constexpr int lines_in_strip = 7;

/// Each strip has a face whose indices count back and whose line goes on in the next. Names change seldom.
std::string long_obj(std::string_view line_end) {
  std::string text;
  for (int i = 0; i < strips; ++i) {
    const std::string naming = i % 5000 == 1 ? fmt::format("usemtl m{}", i / 5000 % 2) : i == 7000 ? "o late" : "#";
    text += fmt::format("{2}{1}v {0} 0 0{1}v {0} 1 0{1}v {0} 0 1{3}{1}vt {0} 0{1}f -3/-1 -2/-1 \\{1}-1/-1{1}", i,
                        line_end, naming, i == 9000 ? " 1 0 0" : "");
  }
  return text;
}

TEST(ObjPieces, TakeOverCountsNamesAndLines) {
  for (const char* line_end : {"\n", "\r\n", "\r"}) {
    io::obj::ObjFile file = io::obj::parse_obj(long_obj(line_end), io::Report(""));
    ASSERT_EQ(file.faces.size(), strips);
    for (int i = 0; i < strips; ++i) {
      const io::obj::ObjFile::Face& face = file.faces[i];
      ASSERT_EQ(face.count, 3);
      ASSERT_EQ(face.line, lines_in_strip * i + 6);
      ASSERT_EQ(face.material, i == 0 ? -1 : (i - 1) / 5000 % 2);
      ASSERT_EQ(file.objects[face.object], i < 7000 ? "" : "late");
      const io::obj::ObjFile::Corner last = face.corners()[2];
      ASSERT_EQ(file.points[last.point], Vec3(i, 0, 1));
      ASSERT_EQ(file.uvs[last.uv].x, static_cast<float>(i));
      ASSERT_EQ(file.colors[last.point], i == 9000 ? glm::vec3(1, 0, 0) : glm::vec3(1));
    }
  }
}

TEST(ObjPieces, TellOfTheFirstErrorInTheFile) {
  const std::string good = long_obj("\n");
  try {
    io::obj::parse_obj(good + "v 1 x 0\n" + good + "v 1 y 0\n" + good, io::Report(""));
    ADD_FAILURE() << "it was read";
  } catch (const Error& error) {
    EXPECT_EQ(error.diagnostics().front().line, lines_in_strip * strips + 1);
  }
}

}  // namespace
}  // namespace raydial
