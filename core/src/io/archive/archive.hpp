// An archive while it lies unpacked, and the way between its members' names and their places on the disk.
#pragma once

#include <filesystem>
#include <memory>

#include "io/report.hpp"
#include "platform/file_stamp.hpp"
#include "platform/scratch_folder.hpp"

namespace raydial::io {

class Archive {
 public:
  using Path = std::filesystem::path;

  /// The one that the name leads into. Of the report it only asks whether to go on.
  static std::shared_ptr<const Archive> holding(const Path& name, const Report& report);

  Archive(const Path& file, const Report& report);

  /// Where a member or a folder lies for now. Throws if the archive has none of that name.
  [[nodiscard]] Path on_disk(const Path& name) const;

  /// The text with the archive's name wherever it has that of the unpacked folder.
  [[nodiscard]] std::string named(std::string text) const;

  /// Has `read` read the member's file on the disk. Its warnings and errors come out with the members' names.
  void read_member(const Path& name, Report& report, const std::function<void(const Path&, Report&)>& read) const;

  [[nodiscard]] const Path& root() const { return root_; }

  /// Of the entries that were not unpacked.
  [[nodiscard]] const std::vector<Diagnostic>& warnings() const { return warnings_; }

 private:
  Path file_;
  platform::FileStamp stamp_;
  platform::ScratchFolder scratch_;
  Path root_;
  std::vector<Diagnostic> warnings_;
};

/// While one lives, each archive that its thread reads from is unpacked only once. None outlasts the job, so a scene
/// holds no folder on the disk.
class KeptArchives {
 public:
  KeptArchives();
  KeptArchives(const KeptArchives&) = delete;
  KeptArchives& operator=(const KeptArchives&) = delete;
  ~KeptArchives();

 private:
  friend class Archive;
  std::vector<std::shared_ptr<const Archive>> archives_;
};

/// The bytes of a file, which may be in an archive.
std::string read_named_file(const std::filesystem::path& name, const Report& report);

}  // namespace raydial::io
