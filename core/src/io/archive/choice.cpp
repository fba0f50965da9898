#include "io/archive/choice.hpp"

#include <fmt/format.h>

#include <fstream>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "io/archive/archive.hpp"
#include "io/archive/member_names.hpp"
#include "io/formats.hpp"
#include "io/references/references.hpp"
#include "platform/disk.hpp"

namespace raydial::io {
namespace {

/// Sites offer one model in several formats. These bring the most of it, best first, and the others follow.
std::size_t rank_of_format(const std::string& extension) {
  static const std::vector<std::string_view> order = split(
      ".toml .rt .pbrt .xml .glb .gltf .vrm .fbx .obj .dae .step .stp .3mf .blend .iges .igs .3ds .x3d .wrl .vrml .ply "
      ".stl",
      ' ');
  return static_cast<std::size_t>(std::ranges::find(order, extension) - order.begin());
}

bool has_scene_version(std::string_view text) {
  bool found = false;
  platform::for_each_line(platform::without_byte_order_mark(text), [&](std::string_view line, int /*number*/) {
    if (found) return;
    const std::vector<std::string_view> sides = split(line.substr(0, line.find('#')), '=');
    found = sides.size() == 2 && trim(sides[0]) == "version" && parse_number(trim(sides[1]));
  });
  return found;
}

/// Other things than scenes end in .toml and .xml, and most .pbrt files are pieces that another includes.
bool is_whole_scene(const fs::path& file) {
  std::string start(std::min<std::size_t>(fs::file_size(file), std::size_t{1} << 20), '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  const auto says = [&](std::string_view word) { return start.find(word) != std::string::npos; };
  const std::string extension = platform::extension_of(file);
  if (extension == ".toml") return has_scene_version(start);
  if (extension == ".xml") return says("<scene") && (says("<sensor") || says("<shape") || says("<include"));
  return extension != ".pbrt" || says("WorldBegin");
}

struct Candidate {
  fs::path name;  ///< From the folder that was searched.
  bool is_scene;
  std::size_t rank;
  std::intmax_t size;

  /// The scene that includes the others lies at the top, and is often called so. Of models the largest is the finest.
  [[nodiscard]] auto order() const {
    const auto depth = is_scene ? std::distance(name.begin(), name.end()) : 0;
    return std::tuple(rank, depth, is_scene && lower_case(name.stem().string()) != "scene", -size, name);
  }
};

std::vector<Candidate> candidates_in(const fs::path& folder, Wanted wanted, const Report& report) {
  std::vector<Candidate> found;
  std::string other_archive;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    report.keep_going();
    const fs::path& file = entry.path();
    const std::string extension = platform::extension_of(file);
    if (extension == ".rar" || extension == ".7z") other_archive = file.filename().string();
    const Format* format = format_of(file);
    if (format == nullptr || !entry.is_regular_file() || entry.file_size() == 0) continue;
    const bool is_scene = format->read_scene != nullptr || format->is_whole_scene;
    if ((wanted == Wanted::model && format->read_model == nullptr) || (is_scene && !is_whole_scene(file))) continue;
    found.push_back({file.lexically_relative(folder), is_scene, rank_of_format(extension),
                     static_cast<std::intmax_t>(entry.file_size())});
  }
  if (found.empty()) {
    throw Error(wanted == Wanted::model ? "the archive holds no model" : "the archive holds no model and no scene", {},
                0,
                other_archive.empty() ? "'raydial --help' lists the types that can be opened"
                                      : "unpack " + in_quotes(as_utf8(other_archive)) + " yourself, which is in it");
  }
  std::ranges::sort(found, {}, &Candidate::order);
  // The models beside a scene are its parts. To a scene of our own, another program's is such a model.
  const auto is_model = [](const Candidate& other) { return format_of(other.name)->read_model != nullptr; };
  if (!is_model(found.front())) std::erase_if(found, is_model);
  if (found.front().is_scene) std::erase_if(found, [](const Candidate& other) { return !other.is_scene; });
  return found;
}

std::string printable(const fs::path& name) {
  std::string text = as_utf8(name.string());
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
  return text;
}

void tell_of_others(const fs::path& archive, std::vector<Candidate> others, const Candidate& chosen, Report& report) {
  constexpr std::size_t most_told = 12;
  std::erase_if(others, [&](const Candidate& other) { return other.name == chosen.name; });
  if (others.empty()) return;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(others.size(), most_told); ++i) names.push_back(printable(others[i].name));
  report.warn(0,
              fmt::format("{} is opened; the archive also holds {}{}", printable(chosen.name), fmt::join(names, ", "),
                          others.size() > most_told ? fmt::format(" and {} more", others.size() - most_told) : ""),
              "to open another, name it as in " + printable(archive.filename() / others.front().name));
}

}  // namespace

void open_best(const fs::path& name, Wanted wanted, Report& report,
               const std::function<void(const fs::path&, Report&)>& open) {
  if (!leads_into_archive(name)) return open(name, report);
  const KeptArchives kept;
  const auto archive = Archive::holding(name, report);
  const fs::path folder = archive->on_disk(name);
  if (is_file(folder)) return open(name, report);

  for (const Diagnostic& warning : archive->warnings()) report.add(warning);
  const std::vector<Candidate> candidates = candidates_in(folder, wanted, report);
  std::vector<Diagnostic> failures;
  std::optional<std::size_t> failed_rank;
  for (const Candidate& candidate : candidates) {
    if (candidate.rank == failed_rank) continue;
    Report own = report.for_file((name / candidate.name).string());
    try {
      open(name / candidate.name, own);
    } catch (const Error& error) {
      const bool is_users_call =
          dynamic_cast<const UsageError*>(&error) != nullptr || dynamic_cast<const RefusedFile*>(&error) != nullptr;
      if (candidate.is_scene || is_users_call) throw;
      failures.push_back(error.diagnostics().front());
      if (failures.back().file.empty()) failures.back().file = own.file();
      failed_rank = candidate.rank;
      continue;
    }
    tell_of_others(name, candidates, candidate, report);
    for (Diagnostic& failure : failures) {
      failure.severity = Severity::warning;
      report.add(std::move(failure));
    }
    for (Diagnostic& diagnostic : own.take()) report.add(std::move(diagnostic));
    return;
  }
  throw Error(std::move(failures));
}

}  // namespace raydial::io
