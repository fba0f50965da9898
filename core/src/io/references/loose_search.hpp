// The last resort for a name in a model that came in an archive. The sites move files, rename them and convert them,
// and the archive's names may be in another code page than the model's.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <vector>

#include "platform/code_pages.hpp"

namespace raydial::io {

class LooseSearch {
 public:
  using Path = std::filesystem::path;

  /// It takes the files below `root`, but for those in the folders of other models.
  LooseSearch(const Path& root, const Path& model);

  /// Of several that fit, the one with the most of the name's folders, and then the nearest.
  std::optional<Path> find(const std::string& name);

 private:
  std::vector<std::string> keys_of(const Path& file);

  Path home_;
  platform::CodePages code_pages_;
  std::map<std::string, std::vector<Path>> files_;  ///< By each of their keys.
};

}  // namespace raydial::io
