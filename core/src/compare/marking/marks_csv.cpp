#include <fmt/format.h>

#include "base/text.hpp"
#include "compare/marking/marks.hpp"

namespace raydial::compare {
namespace {

/// Without it, Excel reads the file in the system's old code page.
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool starts_formula(std::string_view text) {
  constexpr std::array signs{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n\""), text.size()));
  return std::ranges::any_of(signs, [&](std::string_view sign) { return text.starts_with(sign); });
}

/// Such as 007 or 1-2, which would come out as 7 and as a date.
bool looks_like_number(std::string_view text) {
  return text.find_first_not_of("0123456789 .,:/-+eE%") == std::string_view::npos &&
         text.find_first_of("0123456789") != std::string_view::npos;
}

/// An apostrophe in front makes a cell text. Where a comma is the decimal point, spreadsheets split at semicolons and
/// so miss our quotes: there a cell may also start in the middle of ours.
std::string text_cell(std::string_view text) {
  constexpr std::string_view separators = ";\t\r\n";
  std::string cell = looks_like_number(text) ? "'" : "";
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool may_start = i == 0 || separators.find(text[i - 1]) != std::string_view::npos;
    if (may_start && !cell.ends_with('\'') && starts_formula(text.substr(i))) cell += '\'';
    cell.append(text[i] == '"' ? 2 : 1, text[i]);
  }
  return text.empty() ? "" : '"' + cell + '"';
}

/// The findings' names, and for the bugs how many of the class have them.
std::pair<std::string, std::string> finding_cells(std::size_t mark, std::span<const Tally> tallies, std::size_t marks) {
  std::vector<std::string> names;
  std::vector<std::string> bugs;
  for (const auto& [finding, holders] : tallies) {
    if (!std::ranges::binary_search(holders, mark)) continue;
    names.push_back(finding.name);
    if (finding.kind != Finding::Kind::bug) continue;
    bugs.push_back(fmt::format("{} ({} of {})", finding.name, holders.size(), marks));
  }
  return {text_cell(fmt::format("{}", fmt::join(names, ", "))), text_cell(fmt::format("{}", fmt::join(bugs, ", ")))};
}

}  // namespace

std::string marks_csv(std::span<const Mark> marks) {
  const std::vector<Tally> tallies = tally_findings(marks);
  // A reader that does not know the mark takes it for a part of the first name, so no script needs that column.
  std::string table = fmt::format("{}number,picture,correct,result,findings,bugs,remarks\r\n", byte_order_mark);
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const Mark& mark = marks[i];
    const auto [findings, bugs] = finding_cells(i, tallies, marks.size());
    std::string remarks;
    for (const Finding& finding : mark.findings) remarks += capitalised(finding.words) + ". ";
    table += fmt::format("{},{},{},{},{},{},{}\r\n", i + 1, text_cell(mark.picture), mark.correct, mark.result(),
                         mark.verdict ? findings : mark.result(), bugs, text_cell(remarks + mark.outcome));
  }
  return table;
}

}  // namespace raydial::compare
