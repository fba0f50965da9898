#include "io/references/references.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "image/pictures.hpp"
#include "io/archive/member_names.hpp"
#include "io/formats.hpp"
#include "io/references/loose_search.hpp"
#include "platform/disk.hpp"

namespace raydial::io {
namespace {

bool is_texture_folder(const fs::path& folder) {
  constexpr std::array<std::string_view, 4> names{"textures", "maps", "images", "materials"};
  return std::ranges::count(names, lower_case(folder.filename().string())) > 0;
}

/// With every link resolved. Empty if one leads nowhere.
fs::path real_path(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(path, error);
  for (fs::path part = real; part.has_relative_path(); part = part.parent_path()) {
    if (fs::is_symlink(part, error)) return {};
  }
  return real;
}

/// The loader of pictures takes "a.png#linear" and "a.glb#2" to mean other files, which have not been checked.
bool has_fragment(const std::string& file) {
  const std::size_t mark = file.rfind('#');
  return !image::levels_suffix_of(file).empty() || (mark != std::string::npos && parse_number(file.substr(mark + 1)));
}

}  // namespace

References::References(const Path& model, const std::set<std::string>& allow) : named_folder_(model.parent_path()) {
  std::error_code ignored;
  const Path file = fs::is_symlink(model, ignored) ? real_path(model) : model;
  home_ = file.parent_path();
  real_home_ = real_path(home_);
  model_ = file;
  archive_root_ = unpacked_root_of(real_home_);
  stem_ = lower_case(file.stem().string());
  for (const std::string& folder : allow) {
    if (!folder.empty()) allowed_.push_back(real_path(absolute_path(folder)));
  }
}

bool References::permits(const Path& file, Referent referent) const {
  const Path real = real_path(file);
  const auto holds_it = [&](const Path& folder) { return lies_in(real, folder); };
  if (holds_it(real_home_) || holds_it(archive_root_) || std::ranges::any_of(allowed_, holds_it)) return true;
  const Path above = real_home_.parent_path();
  return referent == Referent::picture && lies_in(real.parent_path(), above) &&
         is_texture_folder(*real.parent_path().lexically_relative(above).begin());
}

Lookup References::find(const std::string& name, Referent referent, const Path& from) {
  const std::string tidied = tidied_name(name);
  if (name.empty() || tidied.find('\0') != std::string::npos) return {};
  const FileFinder::Test takes = [&](const Path& file) {
    return is_file(file) && !has_fragment(file.string()) && permits(file, referent);
  };
  const Path& start = from.empty() ? home_ : from;
  Lookup refusal;
  for (const Path& folder : {start, from.empty() ? named_folder_ : from}) {
    const Path file = finder_.resolve(name, folder);
    if (takes(file)) return {file};
    if (is_file(file) && !permits(file, referent)) refusal.refused_folder = real_path(file).parent_path().string();
  }
  if (auto file = elsewhere(tidied, start, takes)) return {std::move(file)};
  if (!archive_root_.empty()) {
    if (!loose_search_) loose_search_ = std::make_shared<LooseSearch>(archive_root_, model_);
    if (auto file = loose_search_->find(name); file && takes(*file)) return {std::move(file)};
  }
  refusal.is_refused =
      !permits(finder_.resolve(name, start), referent) || !permits(absolute_path(start / tidied), referent);
  return refusal;
}

/// Files get moved, and their names stay as they were on the author's machine. But many models have a "diffuse.png", so
/// the search keeps out of what belongs to others.
std::optional<fs::path> References::elsewhere(const Path& name, const Path& from, const FileFinder::Test& takes) {
  const bool is_absolute = is_absolute_anywhere(name);
  const bool is_shared = holds_other_model(home_);
  const Path bare = name.filename();
  const Path above = real_home_.parent_path();
  const Path own_folder = name.lexically_normal().parent_path();
  // Such a name says that the model came with a folder of its own for the file.
  const bool points_down = !is_absolute && !own_folder.empty() && *own_folder.begin() != "..";
  const bool takes_bare = !(is_shared && points_down);
  const bool looks_beside = is_absolute || !holds_other_model(above);

  std::vector<Path> places{from, home_};
  if (looks_beside) places.push_back(above);
  places.insert(places.end(), allowed_.begin(), allowed_.end());
  if (auto file = by_tail(name, takes_bare ? 1 : 2, places, takes)) return file;

  const auto enters = [&](const Path& folder) {
    const bool is_ours = !is_shared || is_named_for_model(folder) || (takes_bare && is_texture_folder(folder));
    return is_ours && permits(folder, Referent::data) && !holds_model(folder, FileFinder::search_depth);
  };
  const auto takes_below = [&](const Path& file) { return (takes_bare || file.parent_path() != home_) && takes(file); };
  if (auto file = finder_.search(bare, home_, FileFinder::search_depth, enters, takes_below)) return file;
  const auto enters_beside = [&](const Path& folder) {
    return is_texture_folder(folder) && !holds_other_model(folder);
  };
  return looks_beside && takes_bare ? finder_.search(bare, above, 1, enters_beside, takes) : std::nullopt;
}

/// The longest tail wins.
std::optional<fs::path> References::by_tail(const Path& name, std::size_t fewest_parts, std::span<const Path> places,
                                            const FileFinder::Test& takes) {
  constexpr std::size_t most_parts = 16;
  std::vector<Path> tails;
  for (Path rest = name.lexically_normal(); rest.has_filename() && rest.filename() != ".." && tails.size() < most_parts;
       rest = rest.parent_path()) {
    tails.push_back(tails.empty() ? rest.filename() : rest.filename() / tails.back());
  }
  for (; tails.size() >= fewest_parts; tails.pop_back()) {
    for (const Path& place : places) {
      if (Path file = finder_.resolve(tails.back().string(), place / "."); takes(file)) return file;
    }
  }
  return std::nullopt;
}

const std::set<std::string>& References::model_stems(const Path& folder) {
  const auto [place, is_new] = model_stems_.try_emplace(folder);
  if (!is_new) return place->second;
  for (const auto& entry : finder_.listing(folder).names) {
    const Format* format = format_of(entry.first);
    // An archive keeps its files to itself, and most XML files are no scenes.
    if (format == nullptr || format->read_model == nullptr || is_archive(entry.first)) continue;
    if (format->is_whole_scene) continue;
    place->second.insert(Path(entry.first).stem().string());
  }
  return place->second;
}

bool References::holds_model(const Path& folder, int depth) {
  // In a huge tree the search gives up, and takes nothing from what it has not seen.
  constexpr std::size_t most_folders_seen = 2000;
  if (model_stems_.size() > most_folders_seen && !model_stems_.contains(folder)) return true;
  return !model_stems(folder).empty() ||
         (depth > 0 && std::ranges::any_of(finder_.listing(folder).folders, [&](const std::string& below) {
            std::error_code ignored;
            return !fs::is_symlink(folder / below, ignored) && holds_model(folder / below, depth - 1);
          }));
}

/// "chair.fbx" beside "chair.obj" is the same model.
bool References::holds_other_model(const Path& folder) {
  return model_stems(folder).size() > model_stems(folder).count(stem_);
}

/// Like "chair", "chair.fbm" or "chair_textures".
bool References::is_named_for_model(const Path& folder) const {
  const std::string name = lower_case(folder.filename().string());
  if (!name.starts_with(stem_)) return false;
  const std::string rest = name.substr(std::min(stem_.size() + 1, name.size()));
  return name == stem_ || rest == "fbm" || is_texture_folder(rest);
}

std::optional<std::string> References::only_file_of_type(std::string_view extension) {
  std::vector<std::string> names;
  for (const auto& [lower, name] : finder_.listing(home_).names) {
    if (lower.ends_with(extension)) names.push_back(name);
  }
  return names.size() == 1 && !holds_other_model(home_) ? std::optional(names[0]) : std::nullopt;
}

}  // namespace raydial::io
