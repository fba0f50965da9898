#include "io/archive/unpacking.hpp"

#include <fmt/format.h>
#include <zip.h>

#include <deque>
#include <fstream>
#include <set>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "io/archive/archive_limits.hpp"
#include "io/archive/member_names.hpp"
#include "io/references/file_finder.hpp"
#include "platform/disk.hpp"

namespace raydial::io {
namespace {

using OpenZip = std::unique_ptr<zip_t, void (*)(zip_t*)>;

/// Null unless it is a whole ZIP file.
OpenZip open_zip(const fs::path& file) { return {zip_open(file.c_str(), ZIP_RDONLY, nullptr), zip_discard}; }

std::string quoted_member(const fs::path& name) { return in_quotes(as_utf8(name.filename().string())); }

/// What macOS adds to an archive. Its files have the names of the real ones, and would be taken for models.
bool is_litter(const fs::path& name) {
  return name.filename().string().starts_with("._") || std::count(name.begin(), name.end(), "__MACOSX") > 0;
}

bool is_link(zip_t* zip, zip_uint64_t index) {
  constexpr zip_uint32_t type_bits = 0170000;
  constexpr zip_uint32_t link_type = 0120000;
  zip_uint8_t system = 0;
  zip_uint32_t attributes = 0;
  return zip_file_get_external_attributes(zip, index, 0, &system, &attributes) == 0 && system == ZIP_OPSYS_UNIX &&
         ((attributes >> 16U) & type_bits) == link_type;
}

/// Why no file can have this relative and normal name, or empty.
std::string_view fault_of_name(const fs::path& name) {
  constexpr std::size_t longest_part = 255;
  constexpr std::size_t longest = 700;  // Those of nested archives add up, and a path may have 4096 bytes.
  if (*name.begin() == "..") return "its name leads out of the archive";
  const auto is_too_long = [](const fs::path& part) { return part.native().size() > longest_part; };
  return name.native().size() > longest || std::any_of(name.begin(), name.end(), is_too_long) ? "its name is too long"
                                                                                              : "";
}

class Unpacker {
 public:
  Unpacker(const fs::path& scratch, Report& report) : scratch_(scratch), report_(report) {}

  void unpack(const fs::path& archive) {
    const OpenZip outermost = open_zip(archive);
    if (!outermost) throw Error("the archive is damaged or cut short: it is not a whole ZIP file");
    fs::create_directory(unpacked_root_in(scratch_));
    survey(outermost.get(), zips_.emplace_back(Zip{archive, unpacked_root_in(scratch_)}), 1);
    for (const Zip& zip : zips_) {
      const OpenZip opened = open_zip(zip.file);
      if (!opened) throw Error("the archive changed while it was being read");
      for (const Entry& entry : zip.entries) {
        std::error_code error;
        fs::create_directories((zip.folder / entry.name).parent_path(), error);
        extract(opened.get(), entry, zip.folder / entry.name);
      }
    }
  }

 private:
  struct Entry {
    zip_uint64_t index;
    fs::path name;
    std::size_t size;
  };

  struct Zip {
    fs::path file;
    fs::path folder;
    std::vector<Entry> entries;  ///< Less the archives among them.
  };

  void leave_out(const fs::path& name, std::string_view reason) {
    report_.warn(0, fmt::format("{} is left out: {}", quoted_member(name), reason));
  }

  void count_entries(std::size_t more) {
    if ((entries_ += more) > limits::archive_entries) {
      throw Error(fmt::format("the archive holds too many files; the limit is {}", limits::archive_entries));
    }
  }

  void count_bytes(std::size_t more) {
    if (more > limits::unpacked_bytes - bytes_) {
      throw Error(fmt::format("the archive is too large unpacked; the limit is {} MiB", limits::unpacked_bytes >> 20),
                  {}, 0, "if you trust it, unpack it yourself and open the model");
    }
    bytes_ += more;
  }

  /// False if another entry has the name, or needs it or one of its folders to be of the other kind.
  bool claim(const fs::path& name, const fs::path& top) {
    if (folders_.contains((top / name).native()) || files_.contains((top / name).native())) return false;
    for (fs::path folder = name.parent_path(); !folder.empty(); folder = folder.parent_path()) {
      if (files_.contains((top / folder).native())) return false;
    }
    files_.insert((top / name).native());
    std::size_t added = 0;
    for (fs::path folder = name.parent_path(); !folder.empty() && folders_.insert((top / folder).native()).second;
         folder = folder.parent_path()) {
      ++added;
    }
    count_entries(added);
    return true;
  }

  void survey(zip_t* opened, Zip& zip, int depth) {
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(opened, 0));
    count_entries(count);
    std::vector<Entry> archives;
    for (zip_uint64_t index = 0; index < count; ++index) {
      report_.keep_going(index);
      zip_stat_t info{};
      // A name keeps its bytes, since the model beside it most likely spells it in the same code page.
      if (zip_stat_index(opened, index, ZIP_FL_ENC_RAW, &info) != 0) throw Error("the archive's list is damaged");
      const fs::path name = fs::path(with_slashes(info.name)).relative_path().lexically_normal();
      if (!name.has_filename() || name == "." || is_litter(name)) continue;
      count_bytes(info.size);
      if (const std::string_view fault = fault_of_name(name); !fault.empty()) {
        leave_out(name, fault);
      } else if (is_link(opened, index)) {
        leave_out(name, "it is a link");
      } else if (!claim(name, zip.folder)) {
        leave_out(name, "something else in the archive has its name");
      } else {
        (is_archive(name) ? archives : zip.entries).push_back({index, name, info.size});
      }
    }
    for (const Entry& entry : archives) survey_nested(opened, entry, zip.folder, depth + 1);
  }

  void survey_nested(zip_t* outer, const Entry& entry, const fs::path& top, int depth) {
    if (depth > limits::archive_nesting) {
      throw Error(fmt::format("the archives within it nest too deep; the limit is {}", limits::archive_nesting));
    }
    const fs::path file = scratch_ / fmt::format("{}.zip", zips_.size());
    extract(outer, entry, file);
    const OpenZip opened = open_zip(file);
    if (!opened) return leave_out(entry.name, "it is not a whole ZIP file");
    survey(opened.get(), zips_.emplace_back(Zip{file, top / entry.name}), depth);
  }

  void extract(zip_t* zip, const Entry& entry, const fs::path& target) {
    const auto refuse = [&](int code) {
      const std::string name = quoted_member(entry.name);
      if (code == ZIP_ER_NOPASSWD || code == ZIP_ER_ENCRNOTSUPP) {
        return Error("the archive needs a password", {}, 0, "unpack it yourself and open the model");
      }
      if (code == ZIP_ER_COMPNOTSUPP) {
        return Error(name + " is compressed in a way that cannot be read", {}, 0,
                     "unpack the archive yourself and open the model");
      }
      return Error(fmt::format("the archive is damaged or cut short: {} cannot be unpacked", name));
    };
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> in(zip_fopen_index(zip, entry.index, 0), zip_fclose);
    if (!in) throw refuse(zip_error_code_zip(zip_get_error(zip)));
    std::ofstream out(target, std::ios::binary);
    // The size that the limits were checked against may be a lie. Meeting the end is what checks the checksum.
    for (std::size_t left = entry.size; out;) {
      report_.keep_going();
      const zip_int64_t got = zip_fread(in.get(), piece_.data(), piece_.size());
      if (got == 0 && left == 0) break;
      if (got <= 0 || static_cast<std::size_t>(got) > left) throw refuse(ZIP_ER_CRC);
      left -= static_cast<std::size_t>(got);
      out.write(piece_.data(), got);
    }
    if (!out.flush()) {
      throw Error(fmt::format("cannot unpack {} in {}", quoted_member(entry.name), scratch_.parent_path().string()), {},
                  0, "make room there, or set TMPDIR to another folder");
    }
  }

  const fs::path& scratch_;
  Report& report_;
  std::deque<Zip> zips_;
  std::set<std::string> files_;
  std::set<std::string> folders_;
  std::size_t entries_ = 0;
  std::size_t bytes_ = 0;
  std::vector<char> piece_ = std::vector<char>(std::size_t{1} << 18);
};

}  // namespace

void unpack_archive(const fs::path& archive, const fs::path& scratch, Report& report) {
  if (!is_file(archive) || !std::ifstream(archive)) platform::read_bytes(archive);  // It says why.
  Unpacker(scratch, report).unpack(archive);
}

}  // namespace raydial::io
