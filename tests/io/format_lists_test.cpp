// The lists of formats outside the program are written from the table in io/formats.cpp.
#include "io/formats.hpp"
#include "model_fixture.hpp"

namespace raydial {
namespace {

/// Holds what lies between two marks in a file to `wanted`, or rewrites it.
void expect_list(const std::string& name, std::string_view before, std::string_view after, const std::string& wanted) {
  const fs::path file = asset("../" + name);
  std::string text = platform::read_bytes(file);
  ASSERT_THAT(text, HasSubstr(std::string(before)));
  const std::size_t start = text.find(before) + before.size();
  const std::size_t length = text.find(after, start) - start;
  if (std::getenv("RAYDIAL_REWRITE") != nullptr) {
    return platform::write_bytes(file, text.replace(start, length, wanted));
  }
  EXPECT_EQ(text.substr(start, length), wanted)
      << "To rewrite " << name << ": RAYDIAL_REWRITE=1 raydial_core_tests --gtest_filter='FormatLists.*'";
}

TEST(FormatLists, FollowTheTable) {
  std::string types;
  std::string thumbnailed;
  std::string definitions;
  std::string manual = "| Format | Extensions |\n|---|---|\n";
  std::string man_page;
  for (const io::Format& format : io::formats()) {
    manual += fmt::format("| {} | `{}` |\n", format.name, fmt::join(format.extensions, "`, `"));
    man_page += fmt::format(".TP\n.B {}\n{}\n", fmt::join(format.extensions, " "), format.name);
    if (format.mime_type.empty()) continue;
    types += fmt::format("{};", format.mime_type);
    // Looking at a folder must not unpack its archives or start Blender.
    if (&format != io::format_of("a.zip") && &format != io::format_of("a.blend")) {
      thumbnailed += fmt::format("{};", format.mime_type);
    }
    if (format.read_scene != nullptr) {  // These need more than a name to be told from other text.
      EXPECT_THAT(platform::read_bytes(asset("../packaging/raydial.xml")), HasSubstr(std::string(format.mime_type)));
      continue;
    }
    definitions += fmt::format("  <mime-type type=\"{}\">\n    <comment>{}{}</comment>\n", format.mime_type,
                               format.name, format.is_whole_scene ? "" : " model");
    for (const std::string_view end : format.extensions) {
      definitions += fmt::format("    <glob pattern=\"*{}\"/>\n", end);
    }
    definitions += "  </mime-type>\n";
  }
  expect_list("packaging/raydial.desktop", "MimeType=", "\n", types);
  expect_list("packaging/raydial.thumbnailer", "MimeType=", "\n", thumbnailed);
  expect_list("packaging/raydial.xml", "the table of formats. -->\n", "</mime-info>", definitions);
  expect_list("packaging/raydial.1", ".SH FORMATS\n", ".SH ", man_page);
  expect_list("docs/reference/formats.md", "<!-- formats -->\n", "<!-- end -->", manual);
}

TEST(FormatLists, GiveEachExtensionOneFormatAndEachFormatOneReader) {
  for (const io::Format& format : io::formats()) {
    EXPECT_NE(format.read_model == nullptr, format.read_scene == nullptr) << format.name;
    for (const std::string_view end : format.extensions) EXPECT_EQ(io::format_of(fmt::format("a{}", end)), &format);
  }
  EXPECT_EQ(io::format_of("PART.STL")->up, Up::z);
  EXPECT_EQ(io::format_of("notes.txt"), nullptr);
  EXPECT_THAT(io::model_extensions(), AllOf(testing::Contains(".glb"), testing::Not(testing::Contains(".rt"))));
}

}  // namespace
}  // namespace raydial
