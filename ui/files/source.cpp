#include "files/source.hpp"

#include "facade/files.hpp"
#include "facade/scene.hpp"

namespace raydial::ui {

void Source::attach(const fs::path& file, const platform::FileStamp& version) {
  path = file;
  stamp = version;
  is_untitled = false;
  watch = {};
  watch.add(path, stamp);
  watched_assets.reset();
}

bool Source::takes_edits() const {
  return io::scene_format(path) != io::SceneFormat::model && !io::leads_into_archive(path) && !is_example() &&
         !is_untitled;
}

fs::path whole_name(const fs::path& file) { return fs::absolute(file).lexically_normal(); }

std::optional<io::RtSettings> rt_of(const fs::path& file, std::span<const std::string> settings) {
  return io::scene_format(file) == io::SceneFormat::rt ? std::optional(io::rt_settings(settings)) : std::nullopt;
}

/// The file itself if there is none yet, or else the first free one of "a-2.toml", "a-3.toml" and so on.
fs::path free_name(const fs::path& file) {
  const auto named = [&](const std::string& stem) { return file.parent_path() / (stem + file.extension().string()); };
  return named(unused_name(file.stem().string(),
                           [&](const std::string& stem) { return platform::file_stamp(named(stem)).has_value(); }));
}

}  // namespace raydial::ui
