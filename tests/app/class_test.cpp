// `compare` with several pictures, with --report and with --watch.
#include <nlohmann/json.hpp>

#include "app/window_fixture.hpp"
#include "base/utf8.hpp"

namespace raydial {
namespace {

using CsvRow = std::map<std::string, std::string>;

/// By RFC 4180.
std::vector<std::vector<std::string>> csv_cells(std::string_view text, char separator = ',') {
  std::vector<std::vector<std::string>> rows{{""}};
  bool is_quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    std::string& cell = rows.back().back();
    if (is_quoted && text.substr(i, 2) == "\"\"") {
      cell += text[++i];
    } else if (text[i] == '"' && (is_quoted || cell.empty())) {
      is_quoted = !is_quoted;
    } else if (!is_quoted && text[i] == separator) {
      rows.back().emplace_back();
    } else if (!is_quoted && text[i] == '\n') {
      rows.push_back({""});
    } else if (is_quoted || text[i] != '\r') {
      cell += text[i];
    }
  }
  rows.pop_back();
  return rows;
}

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

class Class : public testing::Test {
 protected:
  Class() {
    folder.write("a.rt", scene_lines);
    draw("ada.png", {});
  }

  void draw(const std::string& name, std::vector<std::string> settings) const {
    settings.emplace_back("render.size=160x120");
    save_image(Renderer(load_scene(folder / "a.rt", {.settings = settings}).scene).render(), folder / "drawn.png");
    folder.write(name, platform::read_bytes(folder / "drawn.png"));
  }

  [[nodiscard]] Outcome compare(std::vector<std::string> words) const {
    words.insert(words.begin(), {RAYDIAL_PROGRAM, "compare", "--threads", "2", "a.rt"});
    return run(folder.path(), words);
  }

  [[nodiscard]] std::vector<CsvRow> table() const {
    const auto cells = csv_cells(platform::read_bytes(folder / "marks.csv"));
    std::vector<CsvRow> rows(cells.size() - 1);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      EXPECT_EQ(cells[i + 1].size(), cells[0].size());
      for (std::size_t k = 0; k < cells[0].size(); ++k) rows[i][cells[0][k]] = cells[i + 1].at(k);
    }
    return rows;
  }

  [[nodiscard]] std::vector<std::string> column(const std::string& name) const {
    std::vector<std::string> cells;
    for (const CsvRow& row : table()) cells.push_back(row.at(name));
    return cells;
  }

  const std::string scene_lines =
      "A 0.2 255,255,255\nC 0,2,-7 0,0,1 70\nL -5,7,-3 0.7 255,255,255\npl 0,0,0 0,1,0 200,200,200\n"
      "sp -1,1.5,0 3 255,40,40\nsp 2.2,0.8,-1 1.6 40,90,255\n";
  TempFolder folder;
};

TEST_F(Class, GetsARowForEachPictureInOrderAndATallyOfItsMistakes) {
  draw("bob.png", {"render.shadows=false"});
  draw("cy.png", {"world.handedness=right"});
  folder.write("dee.png", "my dog ate it");
  const Outcome outcome =
      compare({"dee.png", "bob.png", "ada.png", "gone.png", "cy.png", "bob.png", "--report", "marks.csv"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  using testing::ElementsAre;
  EXPECT_THAT(column("picture"), ElementsAre("dee.png", "bob.png", "ada.png", "gone.png", "cy.png", "bob.png"));
  EXPECT_THAT(column("correct"), ElementsAre("false", "false", "true", "false", "true", "false"));
  EXPECT_THAT(column("findings"), ElementsAre("unreadable", "no_shadows", "", "unreadable", "mirrored", "no_shadows"));
  EXPECT_EQ(column("bugs")[1], "no_shadows (2 of 6)");
  EXPECT_THAT(column("remarks")[3], testing::HasSubstr("no such file"));
  EXPECT_THAT(outcome.out, testing::HasSubstr("6 pictures: 2 correct, 2 with a bug, 2 unreadable."));
  EXPECT_THAT(outcome.out, testing::HasSubstr("2  Your picture has no shadows."));
}

TEST_F(Class, KeepsNamesAsTextInATable) {
  const std::vector<std::pair<std::string, std::string>> names{{"=1+1.png", "'=1+1.png"},
                                                               {"@SUM(A1).png", "'@SUM(A1).png"},
                                                               {"+1.png", "'+1.png"},
                                                               {"-1.png", "'-1.png"},
                                                               {"\t=2.png", "'\t'=2.png"},
                                                               {"a;=1+1;.png", "a;'=1+1;.png"},
                                                               {"a,\"b\"\nc.png", "a,\"b\"\nc.png"},
                                                               {"007", "'007"},
                                                               {"王芳.png", "王芳.png"},
                                                               {"é/caf\xE9.png", "é/café.png"}};
  std::vector<std::string> words{"--report", "marks.csv", "--"};
  std::vector<std::string> wanted;
  for (const auto& [name, cell] : names) {
    folder.write(name, platform::read_bytes(folder / "ada.png"));
    words.push_back(name);
    wanted.push_back(cell);
  }
  ASSERT_EQ(compare(words).status, 0);
  EXPECT_EQ(column("picture"), wanted);
  EXPECT_THAT(column("correct"), testing::Each("true"));
  const std::string bytes = platform::read_bytes(folder / "marks.csv");
  EXPECT_THAT(bytes, testing::StartsWith("\xEF\xBB\xBF"));
  for (const auto& row : csv_cells(bytes, ';')) EXPECT_THAT(row, testing::Each(testing::Not(testing::StartsWith("="))));
}

TEST_F(Class, GetsOnePageWithItsPicturesAndNoMarkupFromNames) {
  draw("<img src=x onerror='a'>\"&\xE9.png", {"render.shadows=false"});
  ASSERT_EQ(compare({"ada.png", "<img src=x onerror='a'>\"&\xE9.png", "<b>", "--report", "marks.HTML"}).status, 0);
  const std::string page = platform::read_bytes(folder / "marks.HTML");
  EXPECT_TRUE(is_utf8(page));
  EXPECT_EQ(occurrences(page, "&lt;img src=x onerror=&#39;a&#39;&gt;&quot;&amp;é.png"), 2);  // Also in the tally.
  EXPECT_EQ(occurrences(page, "<b>"), 0);
  EXPECT_EQ(occurrences(page, "data-correct=\"true\""), 1);
  EXPECT_EQ(occurrences(page, "data-correct=\"false\""), 2);
  EXPECT_EQ(occurrences(page, "<img"), 7);
  EXPECT_EQ(occurrences(page, "src=\"data:image/jpeg;base64,/9j/"), 7);
}

TEST_F(Class, NeverWritesOverAnInputOrLeavesHalfAReport) {
  const std::string picture = platform::read_bytes(folder / "ada.png");
  fs::create_symlink("ada.png", folder / "marks.csv");
  fs::create_hard_link(folder / "a.rt", folder / "marks.html");
  for (const char* report : {"marks.csv", "marks.html", "no/where.csv"}) {
    const Outcome outcome = compare({"ada.png", "--report", report});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "");  // Before any work is done.
  }
  EXPECT_EQ(platform::read_bytes(folder / "ada.png"), picture);
  EXPECT_EQ(platform::read_bytes(folder / "a.rt"), scene_lines);

  folder.write("old.html", "old");
  const std::vector<std::string> limited{"prlimit", "--fsize=2000", RAYDIAL_PROGRAM, "compare",
                                         "a.rt",    "ada.png",      "--report",      "old.html"};
  EXPECT_EQ(run(folder.path(), limited).status, 1);
  EXPECT_EQ(platform::read_bytes(folder / "old.html"), "old");
}

TEST_F(Class, PrintsALineForEachPictureOfAFolder) {
  for (const char* name :
       {"in/Bob/out.PNG", "in/ada\n\x1B[2J.png", "in/.hidden.png", "in/__MACOSX/a.png", "in/main.c"}) {
    folder.write(name, platform::read_bytes(folder / "ada.png"));
  }
  const Outcome outcome = compare({"in"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(split(trim(outcome.out), '\n'), testing::ElementsAre(testing::StartsWith("in/ada\\n\\x1b[2J.png: Right."),
                                                                   testing::StartsWith("in/Bob/out.PNG: Right.")));
  fs::create_directory(folder / "empty");
  const Outcome listed = compare({"ada.png", "empty", "--json"});
  EXPECT_EQ(listed.status, 1);
  const nlohmann::json rows = nlohmann::json::parse(listed.out).at("pictures");
  EXPECT_EQ(nlohmann::json({rows[0]["picture"], rows[0]["correct"], rows[1]["result"], rows[1]["verdict"]}),
            nlohmann::json({"ada.png", true, "unreadable", "This folder holds no picture."}));
}

TEST_F(Class, AWatchedPairIsJudgedAgainOnEachSave) {
  const Process watcher(folder.path(), {RAYDIAL_PROGRAM, "compare", "a.rt", "mine.png", "--watch", "--threads", "2"});
  std::size_t read = 0;
  const auto then_says = [&](std::string_view words) {
    const bool is_said = eventually([&] { return watcher.out().find(words, read) != std::string::npos; });
    read = watcher.out().find(words, read) + words.size();
    return is_said;
  };
  ASSERT_TRUE(then_says("mine.png is not there yet"));
  folder.write("mine.png", platform::read_bytes(folder / "ada.png").substr(0, 500));
  ASSERT_TRUE(then_says("After save 1:\n\nWatching"));
  fs::rename(folder / "ada.png", folder / "mine.png");
  ASSERT_TRUE(then_says("Right.\n"));
  draw("mine.png", {"render.shadows=false"});
  ASSERT_TRUE(then_says("Your picture has no shadows"));

  folder.write("a.rt", "sp 0,0");
  ASSERT_TRUE(then_says(":\n\nWatching"));
  folder.write("a.rt", scene_lines);
  ASSERT_TRUE(then_says("Your picture has no shadows"));
  EXPECT_TRUE(watcher.running());
}

}  // namespace
}  // namespace raydial
