// `compare` with several pictures, or with --report. Only one picture is in memory at a time.
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "commands/compare.hpp"
#include "compare/marking/marks.hpp"
#include "terminal.hpp"

namespace raydial::app {
namespace {

/// By name, with those of the folders within, since a learning platform gives each student one. A folder with none
/// stands for itself, and so gets a row that says so.
std::vector<fs::path> pictures_meant_by(const fs::path& name) {
  const std::vector<std::string> extensions = image::readable_picture_extensions();
  std::vector<fs::path> found;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(name, fs::directory_options::skip_permission_denied, error);
       !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    const std::string own = entry->path().filename().string();
    if (own.starts_with('.') || own == "__MACOSX") {
      entry.disable_recursion_pending();
    } else if (std::ranges::count(extensions, platform::extension_of(own)) > 0) {
      found.push_back(entry->path());
    }
  }
  std::ranges::sort(found, {}, [](const fs::path& file) { return std::pair(lower_case(file.string()), file); });
  return found.empty() ? std::vector{name} : found;
}

std::string line_for(const compare::Mark& mark) {
  std::vector<std::string> causes;
  for (const compare::Finding& finding : mark.findings) causes.push_back(capitalised(finding.words) + ".");
  if (causes.empty()) causes.push_back(mark.outcome);
  return compare::printable(mark.picture) + ": " +
         compare::printable(fmt::format("{}. {}", mark.headline(), fmt::join(causes, " ")));
}

void print_common_findings(std::span<const compare::Mark> marks) {
  std::optional<compare::Finding::Kind> last;
  for (const auto& [finding, holders] : compare::tally_findings(marks)) {
    if (std::exchange(last, finding.kind) != finding.kind) fmt::print("\n{}:\n", compare::class_heading(finding.kind));
    fmt::print("{:>5}  {}.\n", holders.size(), compare::printable(capitalised(finding.words)));
  }
}

Json common_findings_json(std::span<const compare::Mark> marks) {
  Json all = Json::array();
  for (const auto& [finding, holders] : compare::tally_findings(marks)) {
    all.push_back({{"name", finding.name}, {"kind", compare::name_of(finding.kind)}, {"count", holders.size()}});
  }
  return all;
}

class ClassCommand {
 public:
  explicit ClassCommand(const Options& options) : options_(options), judge_(options, load(options)) {
    if (!options.report.empty()) format_ = compare::report_format(options.report);
    for (const std::string& name : options.pictures) {
      std::ranges::move(pictures_meant_by(name), std::back_inserter(pictures_));
    }
    if (format_) judge_.check_output(options.report, pictures_);
  }

  ExitStatus run() {
    mark_all();
    if (format_) {
      platform::write_bytes(options_.report, format_ == compare::ReportFormat::csv
                                                 ? compare::marks_csv(marks_)
                                                 : compare::marks_html(options_.files.front(), marks_));
    }
    if (options_.json) {
      print(Json{{"pictures", std::move(rows_)}, {"common", common_findings_json(marks_)}});
    } else if (format_ || platform::is_terminal(stdout)) {
      print_summary();  // Otherwise a script is reading, and gets just one line for each picture.
    }
    const auto matches = [](const compare::Mark& mark) { return mark.verdict == compare::Verdict::match; };
    return format_ || std::ranges::all_of(marks_, matches) ? done : failed;
  }

 private:
  void mark_all() {
    ProgressBar bar("Marking " + counted(pictures_.size(), "picture"));
    for (const fs::path& picture : pictures_) {
      marks_.push_back(mark(picture));
      bar.erase();
      if (!options_.json) fmt::print("{}\n", line_for(marks_.back()));
      std::fflush(stdout);
      bar.show(static_cast<double>(marks_.size()) / static_cast<double>(pictures_.size()));
    }
  }

  compare::Mark mark(const fs::path& picture) {
    try {
      if (std::error_code ignored; fs::is_directory(picture, ignored)) throw Error("this folder holds no picture");
      const Stopwatch watch;
      const compare::Comparison comparison = judge_.judge(picture);
      compare::Mark mark = compare::mark_of(picture, comparison);
      if (format_ == compare::ReportFormat::html) mark.thumbnails = compare::thumbnails_of(comparison);
      if (options_.json) add_row(mark, compare::comparison_json(comparison, watch.milliseconds()));
      return mark;
    } catch (const Error& error) {
      return unreadable(picture, error);
    } catch (const std::bad_alloc&) {
      return unreadable(picture, platform::out_of_memory(picture));
    } catch (const std::exception& error) {
      return unreadable(picture, Error(error.what()));
    }
  }

  compare::Mark unreadable(const fs::path& picture, const Error& error) {
    compare::Mark mark = compare::mark_of(picture, error);
    add_row(mark,
            {{"correct", false}, {"result", mark.result()}, {"findings", Json::array()}, {"verdict", mark.outcome}});
    return mark;
  }

  void add_row(const compare::Mark& mark, const Json& fields) {
    rows_.push_back({{"picture", mark.picture}});
    rows_.back().update(fields);
  }

  void print_summary() const {
    fmt::print("\n{}\n", compare::class_summary(marks_));
    print_common_findings(marks_);
    if (format_) fmt::print("\nThe marks are in {}.\n", compare::printable(options_.report));
  }

  const Options& options_;
  Judge judge_;
  std::optional<compare::ReportFormat> format_;
  std::vector<fs::path> pictures_;
  std::vector<compare::Mark> marks_;
  Json rows_ = Json::array();  ///< For --json.
};

}  // namespace

ExitStatus compare_class(const Options& options) { return ClassCommand(options).run(); }

}  // namespace raydial::app
