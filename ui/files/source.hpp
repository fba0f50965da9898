// The file that the document stands for, and how it was read.
#pragma once

#include "document/document.hpp"
#include "document/overrides.hpp"
#include "facade/system.hpp"

namespace raydial::ui {

struct Settings {
  std::vector<std::string> overrides;  ///< From the command line. They are not saved.
  std::vector<std::string> chosen;     ///< In the window. They are.
  std::vector<fs::path> allow;         ///< Folders that the models may read too.
  std::vector<io::FoundFile> found;
};

struct Source {
  /// The document now stands for this version of this file.
  void attach(const fs::path& file, const platform::FileStamp& version);
  [[nodiscard]] std::string name() const { return path.filename().string(); }
  [[nodiscard]] bool is_example() const { return path.string().starts_with((examples / "").string()); }
  /// Whether Save may write the file itself. A model or an example is never saved over.
  [[nodiscard]] bool takes_edits() const;

  fs::path examples;
  fs::path path;
  platform::FileStamp stamp;  ///< Of the version that was last read or written.
  bool is_untitled = false;
  Settings settings;
  Overrides overrides;
  platform::FileWatch watch;  ///< The file, and all that it names.
  std::weak_ptr<const Assets> watched_assets;
};

fs::path whole_name(const fs::path& file);
/// The file itself if there is none yet, or else the first free one of "a-2.toml", "a-3.toml" and so on.
fs::path free_name(const fs::path& file);
/// What the file is read with, if it is a .rt file.
std::optional<io::RtSettings> rt_of(const fs::path& file, std::span<const std::string> settings);

}  // namespace raydial::ui
