#include "io/archive/member_names.hpp"

#include "base/utf8.hpp"
#include "io/references/file_finder.hpp"
#include "platform/disk.hpp"
#include "platform/scratch_folder.hpp"

namespace raydial::io {

bool is_archive(const fs::path& file) { return platform::extension_of(file) == ".zip"; }

fs::path outer_file(const fs::path& name) {
  fs::path start;
  for (const fs::path& part : name) {
    start /= part;
    if (is_archive(part) && is_file(start)) return start;
  }
  return name;
}

fs::path unpacked_root_in(const fs::path& scratch) { return scratch / "unpacked"; }

fs::path unpacked_root_of(const fs::path& file) {
  for (fs::path folder = file; folder.has_relative_path(); folder = folder.parent_path()) {
    const fs::path above = folder.parent_path();
    if (folder == unpacked_root_in(above) && platform::ScratchFolder::is_one(above)) return folder;
  }
  return {};
}

std::string with_slashes(std::string name) {
  const bool may_have_pairs = !is_utf8(name);
  bool is_second_half = false;
  for (char& byte : name) {
    if (byte == '\\' && !is_second_half) byte = '/';
    is_second_half = may_have_pairs && !is_second_half && static_cast<unsigned char>(byte) >= 0x80;
  }
  return name;
}

}  // namespace raydial::io
