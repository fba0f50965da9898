#include <fmt/format.h>

#include <cereal/external/base64.hpp>
#include <utility>

#include "base/text.hpp"
#include "compare/marking/marks.hpp"

namespace raydial::compare {
namespace {

constexpr std::string_view page_head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 15px/1.45 Inter, system-ui, sans-serif; color: #1d1d20; background: #fff; max-width: 1280px;
       margin: 0 auto; padding: 28px 24px 160px; }
h1 { font-size: 26px; line-height: 1.2; margin: 0 0 6px; word-wrap: break-word; }
h2 { font-size: 18px; margin: 0 0 8px; padding-top: 30px; clear: both; }
h3 { font-size: 13px; margin: 16px 0 4px; color: #63636b; }
p { margin: 0 0 5px; }
a { color: #2160c4; text-decoration: none; }
img { display: block; max-width: 100%; max-height: 270px; border-radius: 3px; }
figure { float: right; width: 300px; margin: 0 0 0 36px; }
figcaption, .faint { color: #63636b; font-size: 13px; }
.hint { font: 12.5px/1.45 ui-monospace, "DejaVu Sans Mono", monospace; color: #2160c4; }
.tally { overflow: hidden; padding: 3px 0; }
.count { float: left; width: 70px; font-weight: 600; }
.bar { float: left; width: 110px; height: 10px; margin-top: 6px; background: #ececef; }
.bar span { display: block; height: 10px; background: #8b8b94; }
.bug .bar span { background: #d2453a; }
.doubt .bar span { background: #d99a1e; }
.what { margin-left: 196px; word-wrap: break-word; }
table { width: 100%; min-width: 900px; border-collapse: collapse; table-layout: fixed; }
th { text-align: left; font-size: 13px; color: #63636b; }
th, td { padding: 10px 6px; vertical-align: top; border-bottom: 1px solid #e2e2e6; word-wrap: break-word; }
tr { page-break-inside: avoid; }
tr:target { background: #fff8e1; }
td.name { font-weight: 600; white-space: pre-wrap; }
td img { cursor: zoom-in; }
td img:focus { position: relative; z-index: 1; transform: scale(2.2); transform-origin: 100% 0; outline: none;
               box-shadow: 0 2px 12px #000; }
.badge { display: inline-block; padding: 1px 9px; margin-bottom: 4px; border-radius: 11px; font-size: 13px;
         font-weight: 600; background: #ececef; color: #46464d; }
.match .badge, .convention .badge { background: #dcf3e1; color: #17652c; }
.bug .badge { background: #fde2df; color: #a3241a; }
.unsure .badge { background: #fdf0cf; color: #7a5200; }
</style>
)";

constexpr std::string_view table_head = R"(<h2>Each picture</h2>
<table>
<thead><tr><th style="width: 13%">Picture</th><th style="width: 10%">Correct</th><th>Findings</th>
<th style="width: 16%">Handed in</th><th style="width: 16%">Raydial's, as fitted</th>
<th style="width: 16%">What is left</th></tr></thead>
<tbody>
)";

/// For the page's text, and for an attribute in quotes.
std::string escaped(std::string_view text) {
  constexpr std::string_view special = "&<>\"'";
  constexpr std::array entities{"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
  std::string safe;
  for (const char c : printable(text)) {
    const std::size_t index = special.find(c);
    safe += index == std::string_view::npos ? std::string(1, c) : entities.at(index);
  }
  return safe;
}

/// A name that runs from right to left must not take its neighbours along.
std::string name_element(std::string_view name) { return "<bdi>" + escaped(name) + "</bdi>"; }

std::string image_element(const std::string& jpeg, std::string_view words) {
  if (jpeg.empty()) return "";
  return fmt::format(R"(<img alt="{}" tabindex="0" src="data:image/jpeg;base64,{}">)", words,
                     cereal::base64::encode(reinterpret_cast<const unsigned char*>(jpeg.data()), jpeg.size()));
}

/// At the size of a correct picture if there is one, since a screenshot may have any shape.
std::string scene_figure(std::span<const Mark> marks) {
  auto model = std::ranges::find(marks, true, &Mark::correct);
  if (model == marks.end()) {
    model = std::ranges::find_if(marks, [](const Mark& mark) { return mark.verdict.has_value(); });
  }
  if (model == marks.end()) return "";
  return fmt::format("<figure>{}<figcaption>The scene, as Raydial draws it</figcaption></figure>\n",
                     image_element(model->thumbnails.ours, "The scene"));
}

std::string tally_line(const Tally& tally, std::span<const Mark> marks) {
  constexpr std::size_t most_named = 12;
  std::vector<std::string> links;
  for (const std::size_t i : std::span(tally.marks).first(std::min(tally.marks.size(), most_named))) {
    links.push_back(fmt::format(R"(<a href="#picture-{}">{}</a>)", i + 1, name_element(marks[i].picture)));
  }
  if (tally.marks.size() > most_named) links.push_back(fmt::format("and {} more", tally.marks.size() - most_named));
  return fmt::format(R"(<div class="tally {}"><div class="count">{} of {}</div>)"
                     R"(<div class="bar"><span style="width: {}%"></span></div>)"
                     R"(<div class="what">{}.<div class="faint">{}</div></div></div>)"
                     "\n",
                     name_of(tally.finding.kind), tally.marks.size(), marks.size(),
                     100 * tally.marks.size() / marks.size(), escaped(capitalised(tally.finding.words)),
                     fmt::join(links, ", "));
}

std::string common_findings(std::span<const Mark> marks) {
  std::string section;
  std::optional<Finding::Kind> last;
  for (const Tally& tally : tally_findings(marks)) {
    const Finding::Kind kind = tally.finding.kind;
    if (std::exchange(last, kind) != kind) section += fmt::format("<h3>{}</h3>\n", class_heading(kind));
    section += tally_line(tally, marks);
  }
  return section;
}

std::string row_of(const Mark& mark, std::size_t number) {
  std::string findings;
  for (const Finding& finding : mark.findings) {
    findings += fmt::format(R"(<p title="{}">{}. <span class="faint">({})</span></p>)", finding.name,
                            escaped(capitalised(finding.words)), name_of(finding.kind));
    if (finding.kind == Finding::Kind::bug && !finding.hint.empty()) {
      findings += fmt::format(R"(<p class="hint">{}</p>)", escaped(finding.hint));
    }
  }
  const Thumbnails& small = mark.thumbnails;
  return fmt::format(R"(<tr id="picture-{}" class="{}" data-correct="{}"><td class="name">{}</td>)"
                     R"(<td><span class="badge">{}</span><p class="faint">{}</p></td>)"
                     R"(<td>{}<p class="faint">{}</p></td><td>{}</td><td>{}</td><td>{}</td></tr>)"
                     "\n",
                     number, mark.result(), mark.correct, name_element(mark.picture),
                     mark.correct                      ? "Yes"
                     : mark.verdict == Verdict::unsure ? "Look"
                                                       : "No",
                     escaped(mark.headline()), findings, escaped(mark.outcome),
                     image_element(small.theirs, "Handed in"), image_element(small.fitted, "As fitted"),
                     image_element(small.difference, "What is left"));
}

}  // namespace

std::string marks_html(const std::filesystem::path& scene, std::span<const Mark> marks) {
  const std::string name = scene.filename().string();
  std::string page =
      fmt::format("{}<title>Marks for {}</title>\n</head>\n<body>\n{}<h1>Marks for {}</h1>\n<p>{}</p>\n", page_head,
                  escaped(name), scene_figure(marks), name_element(name), class_summary(marks));
  page += common_findings(marks);
  page += table_head;
  for (std::size_t i = 0; i < marks.size(); ++i) page += row_of(marks[i], i + 1);
  page += "</tbody>\n</table>\n";
  page += R"(<p class="faint" style="margin-top: 12px">Raydial fits its own picture to each, by the findings. )"
          "What is left is grey where the two agree, and from yellow to red where they do not. "
          "Click a picture to enlarge it.</p>\n</body>\n</html>\n";
  return page;
}

}  // namespace raydial::compare
