// The verdicts on a whole class's pictures of one scene, as a table or a page.
#pragma once

#include "compare/compare.hpp"

namespace raydial::compare {

/// Small JPEG files. Nothing is fitted to an unrelated picture, so the last two are then empty.
struct Thumbnails {
  std::string theirs, ours, fitted, difference;
};

/// All that is kept of one comparison. Its text is UTF-8.
struct Mark {
  std::string picture;             ///< The file's name.
  std::optional<Verdict> verdict;  ///< Nothing if the picture could not be read.
  bool correct = false;
  std::vector<Finding> findings;  ///< The bugs first.
  std::string outcome;            ///< What follows the findings, or why the picture could not be read.
  Thumbnails thumbnails;

  /// The verdict's name, or "unreadable".
  [[nodiscard]] std::string_view result() const;
  /// The same in a few words.
  [[nodiscard]] std::string_view headline() const;
};

Mark mark_of(const std::filesystem::path& picture, const Comparison& comparison);
Mark mark_of(const std::filesystem::path& picture, const Error& failure);
Thumbnails thumbnails_of(const Comparison& comparison);

/// One finding, and all who have it.
struct Tally {
  Finding finding;                 ///< Its words are true of them all.
  std::vector<std::size_t> marks;  ///< Indices, in order.
};

/// The bugs first, and the commonest first within each kind.
std::vector<Tally> tally_findings(std::span<const Mark> marks);

/// For the tallies of one kind.
std::string_view class_heading(Finding::Kind kind);

/// Such as "24 pictures: 15 correct, 7 with a bug, 2 unreadable."
std::string class_summary(std::span<const Mark> marks);

/// In UTF-8, and with any control character spelt out, so that it takes one line and cannot steer a terminal.
std::string printable(std::string_view name);

enum class ReportFormat { csv, html };

/// By the extension. Throws `UsageError` for any other.
ReportFormat report_format(const std::filesystem::path& file);

/// One row for each mark. No cell is a formula or a number to a spreadsheet unless it is meant to be one.
std::string marks_csv(std::span<const Mark> marks);

/// One page that needs no other file, and runs no script.
std::string marks_html(const std::filesystem::path& scene, std::span<const Mark> marks);

}  // namespace raydial::compare
