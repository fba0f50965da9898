#include "io/references/loose_search.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "io/archive/member_names.hpp"
#include "io/formats.hpp"
#include "io/references/file_finder.hpp"
#include "platform/disk.hpp"

namespace raydial::io {
namespace {

bool has_picture_extension(const fs::path& name) {
  static const std::vector<std::string_view> extensions =
      split(".png .jpg .jpeg .tga .tif .tiff .bmp .psd .webp .gif .exr .hdr .dds", ' ');
  return std::ranges::count(extensions, platform::extension_of(name)) > 0;
}

/// What stays of "Old Oak.tga" when a site has made it "Old_Oak.tga.png".
std::string picture_stem(fs::path name) {
  while (has_picture_extension(name)) name = name.stem();
  std::string stem = name.string();
  std::ranges::replace(stem, ' ', '_');
  return stem;
}

/// With a "?" for each accented Latin letter, be it one character or, as macOS writes it, a letter and a mark.
std::string without_accents(const std::string& name) {
  std::string plain;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const auto byte = static_cast<unsigned char>(name[i]);
    const bool is_mark = byte == 0xCC && !plain.empty();
    const bool is_accented = is_mark || (byte >= 0xC3 && byte <= 0xC5);
    if (is_mark) plain.pop_back();
    plain += is_accented ? '?' : name[i];
    i += is_accented ? 1 : 0;
  }
  return plain;
}

std::ptrdiff_t shared_parts(const fs::path& a, const fs::path& b) {
  return std::distance(a.begin(), std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first);
}

/// The outermost folder of `file` that `home` is not in, or empty.
fs::path branch_of(const fs::path& file, const fs::path& home) {
  fs::path branch;
  for (const fs::path& part : file.parent_path()) {
    if (!lies_in(home, branch /= part)) return branch;
  }
  return {};
}

}  // namespace

LooseSearch::LooseSearch(const Path& root, const Path& model) : home_(model.parent_path()) {
  std::set<Path> files;
  std::set<Path> of_others;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
    if (!entry.is_regular_file()) continue;
    const Path& file = *files.insert(entry.path()).first;
    const Format* format = format_of(file);
    // "FBX/chair.fbx" and "OBJ/chair.obj" are one model, whose pictures may lie with either.
    const bool is_ours =
        lower_case(file.stem().string()) == lower_case(model.stem().string()) && format != format_of(model);
    const bool is_model = format != nullptr && format->read_model != nullptr && !format->is_whole_scene;
    if (is_model && !is_ours) of_others.insert(branch_of(file, home_));
  }
  of_others.erase(Path());
  for (const Path& file : files) {
    if (of_others.contains(branch_of(file, home_))) continue;
    for (const std::string& key : keys_of(file)) files_[key].push_back(file);
    const std::string name = lower_case(file.filename().string());
    if (name.find('\xCC') != std::string::npos) files_[without_accents(name)].push_back(file);
  }
}

/// The surest come first.
std::vector<std::string> LooseSearch::keys_of(const Path& file) {
  std::vector<std::string> keys;
  for (const std::string& reading : code_pages_.readings(file.filename().string())) keys.push_back(lower_case(reading));
  const std::size_t readings = has_picture_extension(file) ? keys.size() : 0;
  for (std::size_t i = 0; i < readings; ++i) keys.push_back("/" + picture_stem(keys[i]));
  return keys;
}

std::optional<fs::path> LooseSearch::find(const std::string& name) {
  const Path wanted = with_slashes(name);
  std::vector<std::string> keys = keys_of(wanted);
  std::ranges::move(keys_of(tidied_name(name)), std::back_inserter(keys));
  keys.push_back(without_accents(lower_case(wanted.filename().string())));
  const auto fit = [&](const Path& file) {
    int folders = 0;
    for (Path a = file.parent_path(), b = wanted.parent_path();
         b.has_filename() && lower_case(a.filename().string()) == lower_case(b.filename().string());
         a = a.parent_path(), b = b.parent_path()) {
      ++folders;
    }
    return std::pair(folders, shared_parts(file, home_));
  };
  for (const std::string& key : keys) {
    if (const auto found = files_.find(key); found != files_.end()) return std::ranges::max(found->second, {}, fit);
  }
  return std::nullopt;
}

}  // namespace raydial::io
