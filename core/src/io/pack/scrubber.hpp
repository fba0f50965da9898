// Takes the sender's folders out of the files that are sent. Exporters note them in comments, headers and references.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace raydial::io {

class Scrubber {
 public:
  /// From now on, every path that starts with the same two folders as this one counts as the sender's.
  void add_folder(const std::filesystem::path& folder);

  /// With underscores for the letters of those paths' folders. Nothing moves, so binary files stay whole.
  [[nodiscard]] std::string scrubbed(std::string bytes) const;

 private:
  std::set<std::string> starts_;
};

constexpr std::string_view zip_signature = "PK\3\4";
constexpr std::string_view gzip_signature = "\x1F\x8B";
constexpr std::string_view zstd_signature = "\x28\xB5\x2F\xFD";

/// Nothing can be changed in such a file, nor seen, without unpacking it.
bool is_compressed(std::string_view bytes);

/// Makes each mention of `name` in a model's file say `folder` and then the name's last part. A binary file keeps its
/// length. False if there is no mention, or the new name is the longer.
bool redirect(std::string& bytes, const std::string& name, const std::string& folder);

}  // namespace raydial::io
