#include "compare/marking/marks.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "platform/disk.hpp"

namespace raydial::compare {
namespace {

/// A name from an old archive may lie in a folder whose own name is in UTF-8, so each step is taken by itself.
std::string name_in_utf8(std::string_view path) {
  std::vector<std::string> steps;
  for (const std::string_view step : split(path, '/')) steps.push_back(as_utf8(step));
  return fmt::format("{}", fmt::join(steps, "/"));
}

/// Fitted numbers and objects differ from one student to the next, so those of the first would be untrue of the rest.
std::string words_for_several(const Finding& finding) {
  std::string words = finding.name;
  std::ranges::replace(words, '_', ' ');
  return words;
}

/// The gravest first.
int rank_of(Finding::Kind kind) { return kind == Finding::Kind::bug ? 0 : kind == Finding::Kind::doubt ? 1 : 2; }

}  // namespace

std::string_view Mark::result() const { return verdict ? name_of(*verdict) : "unreadable"; }

std::string_view Mark::headline() const { return verdict ? compare::headline(*verdict) : "Unreadable"; }

Mark mark_of(const fs::path& picture, const Comparison& comparison) {
  Mark mark{.picture = name_in_utf8(picture.string()),
            .verdict = comparison.verdict,
            .correct = comparison.correct(),
            .findings = comparison.findings,
            .outcome = as_utf8(outcome(comparison))};
  for (Finding& finding : mark.findings) finding.words = as_utf8(finding.words);
  std::ranges::stable_sort(mark.findings, {}, [](const Finding& finding) { return rank_of(finding.kind); });
  if (comparison.verdict == Verdict::unsure && !comparison.leftovers.empty()) {
    mark.outcome += fmt::format(" Look first at {}.", as_utf8(describe(comparison.leftovers.front())));
  }
  return mark;
}

Mark mark_of(const fs::path& picture, const Error& failure) {
  return {.picture = name_in_utf8(picture.string()),
          .outcome = capitalised(as_utf8(failure.diagnostics().front().message)) + "."};
}

std::vector<Tally> tally_findings(std::span<const Mark> marks) {
  std::vector<Tally> all;
  for (std::size_t i = 0; i < marks.size(); ++i) {
    for (const Finding& finding : marks[i].findings) {
      const auto known = std::ranges::find_if(all, [&](const Tally& tally) {
        return tally.finding.name == finding.name && tally.finding.kind == finding.kind;
      });
      Tally& tally = known != all.end() ? *known : all.emplace_back(Tally{finding, {}});
      if (tally.finding.words != finding.words) tally.finding.words = words_for_several(finding);
      if (tally.marks.empty() || tally.marks.back() != i) tally.marks.push_back(i);
    }
  }
  std::ranges::stable_sort(
      all, {}, [](const Tally& tally) { return std::pair(rank_of(tally.finding.kind), -std::ssize(tally.marks)); });
  return all;
}

std::string_view class_heading(Finding::Kind kind) {
  switch (kind) {
    case Finding::Kind::bug: return "Mistakes, the most common first";
    case Finding::Kind::doubt: return "Mistake or choice, I cannot tell";
    case Finding::Kind::choice: break;
  }
  return "Choices, which count as correct";
}

std::string class_summary(std::span<const Mark> marks) {
  std::string text =
      fmt::format("{}: {} correct", counted(marks.size(), "picture"), std::ranges::count(marks, true, &Mark::correct));
  const auto add = [&](std::optional<Verdict> verdict, std::string_view words) {
    const auto count = std::ranges::count(marks, verdict, &Mark::verdict);
    if (count > 0) text += fmt::format(", {} {}", count, words);
  };
  add(Verdict::bug, "with a bug");
  add(Verdict::unsure, "to judge by eye");
  add(Verdict::unrelated, "unrelated");
  add(std::nullopt, "unreadable");
  return text + ".";
}

std::string printable(std::string_view name) {
  constexpr unsigned char delete_code = 0x7F, high_controls_lead = 0xC2, high_controls_end = 0xA0;
  const std::string text = name_in_utf8(name);
  std::string shown;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
    const bool is_high = byte(i) == high_controls_lead && byte(i + 1) < high_controls_end;
    if (is_high) ++i;
    const bool is_control = is_high || byte(i) < ' ' || byte(i) == delete_code;
    shown += !is_control ? std::string(1, text[i]) : text[i] == '\n' ? "\\n" : fmt::format("\\x{:02x}", byte(i));
  }
  return shown;
}

ReportFormat report_format(const fs::path& file) {
  const std::string extension = platform::extension_of(file);
  if (extension == ".csv") return ReportFormat::csv;
  if (extension == ".html" || extension == ".htm") return ReportFormat::html;
  throw UsageError("a report is written as .csv or .html", file.string());
}

}  // namespace raydial::compare
