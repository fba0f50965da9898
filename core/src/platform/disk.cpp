#include "platform/disk.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>

#include "base/text.hpp"
#include "platform/descriptor.hpp"
#include "platform/pages.hpp"

namespace raydial::platform {
namespace {

[[noreturn]] void fail_on_disk(std::string_view action, const fs::path& file, int code = errno) {
  throw Error(fmt::format("cannot {}: {}", action, lower_case(std::generic_category().message(code))), file.string());
}

/// Where a write really goes: a link stays a link, even one to a file that is yet to be.
fs::path target_of(const fs::path& file) {
  std::error_code error;
  fs::path target = fs::weakly_canonical(fs::absolute(file), error);
  for (int links = 0; !error; ++links) {
    std::error_code is_no_link;
    const fs::path next = fs::read_symlink(target, is_no_link);
    if (is_no_link) return target;
    constexpr int most_links = 40;
    if (links == most_links) fail_on_disk("write", file, ELOOP);
    target = fs::weakly_canonical(target.parent_path() / next, error);
  }
  fail_on_disk("write", file, error.value());
}

/// Who may read a new file: the same as for `model`, if there is such a file, and otherwise what the umask says.
class Access {
 public:
  explicit Access(const fs::path& model) : is_copied_(stat(model.c_str(), &model_) == 0) {}

  [[nodiscard]] mode_t mode_at_first() const { return is_copied_ ? S_IRUSR | S_IWUSR : 0666; }

  void grant(const Descriptor& file) const {
    if (!is_copied_) return;
    // The rights of the model's group are not for another group.
    const bool has_group = fchown(file.get(), model_.st_uid, model_.st_gid) == 0 ||
                           fchown(file.get(), static_cast<uid_t>(-1), model_.st_gid) == 0;
    const mode_t others = model_.st_mode & S_IRWXO;
    fchmod(file.get(), (model_.st_mode & S_IRWXU) | (has_group ? model_.st_mode & S_IRWXG : others << 3U) | others);
  }

 private:
  struct stat model_ {};
  bool is_copied_;
};

bool write_draft(const Descriptor& out, std::string_view bytes, const Access& access) {
  if (!out.is_open() || !out.write_all(bytes)) return false;
  access.grant(out);
  return fsync(out.get()) == 0;
}

/// The file has no name until it is whole, so not even SIGKILL leaves part of one. Not every file system can do this.
bool write_unnamed([[maybe_unused]] const fs::path& draft, [[maybe_unused]] std::string_view bytes,
                   [[maybe_unused]] const Access& access) {
#ifdef O_TMPFILE
  const Descriptor out(open(draft.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, access.mode_at_first()));
  return write_draft(out, bytes, access) && linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", out.get()).c_str(),
                                                   AT_FDCWD, draft.c_str(), AT_SYMLINK_FOLLOW) == 0;
#else
  return false;
#endif
}

bool write_named(const fs::path& draft, std::string_view bytes, const Access& access) {
  const Descriptor out(open(draft.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, access.mode_at_first()));
  return write_draft(out, bytes, access);
}

void write_whole(const fs::path& file, std::string_view bytes, const Access& access) {
  static std::atomic<unsigned> drafts = 0;
  check_writable(file);
  const fs::path target = target_of(file);
  // Machines that share a folder may share a process number, but hardly a clock reading too.
  const fs::path draft =
      target.parent_path() / fmt::format(".raydial-{}-{}-{}.part", getpid(), drafts++,
                                         fs::file_time_type::clock::now().time_since_epoch().count());
  if (!write_unnamed(draft, bytes, access) && !write_named(draft, bytes, access)) {
    const int code = errno;
    unlink(draft.c_str());
    fail_on_disk("write", file, code);
  }
  // A file that is a mount of its own, or is another user's in a shared folder, can be written but not replaced.
  if (rename(draft.c_str(), target.c_str()) != 0) {
    throw Error("cannot replace: " + lower_case(std::generic_category().message(errno)), file.string(), 0,
                "the new file is whole, under the name " + draft.string());
  }
}

bool is_utf16(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return true;
  // With no mark, Latin letters show by every other byte being 0.
  constexpr std::size_t enough = 16;
  if (bytes.size() < enough) return false;
  for (std::size_t i = 0; i < enough; ++i) {
    if ((bytes[i] == '\0') != ((i % 2 == 0) == (bytes[0] == '\0'))) return false;
  }
  return true;
}

}  // namespace

std::string read_bytes(const fs::path& file, std::size_t limit) {
  const Descriptor in(open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (!in.is_open() || fstat(in.get(), &status) != 0) fail_on_disk("read", file);
  if (S_ISDIR(status.st_mode)) throw Error("this is a folder, not a file", file.string());
  if (!S_ISREG(status.st_mode)) throw Error("this is not an ordinary file", file.string());
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size > limit) {
    const std::size_t begun_mebibytes = ((size - 1) >> 20) + 1;
    throw Error(fmt::format("the file has {} MiB; the limit is {}", begun_mebibytes, limit >> 20), file.string());
  }
  std::string bytes;
  bytes.reserve(size + 16);  // Room for a reader to add a few.
  take_pages(bytes.data(), size);
  bytes.resize(size);
  const auto got = in.read_all(bytes);
  if (!got) fail_on_disk("read", file);
  bytes.resize(*got);
  return bytes;
}

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

void strip_byte_order_mark(std::string& text) { text.erase(0, text.size() - without_byte_order_mark(text).size()); }

void refuse_unless_text(std::string_view bytes, const std::string& file) {
  if (bytes.substr(0, 4096).find('\0') == std::string_view::npos) return;
  throw Error(is_utf16(bytes) ? "the file is UTF-16 text" : "the file is binary, and not plain text", file, 1,
              "save it as UTF-8 text");
}

void refuse_utf16(std::string_view bytes) {
  if (is_utf16(bytes)) refuse_unless_text(bytes, {});
}

std::string read_text(const fs::path& file, std::size_t limit) {
  std::string text = read_bytes(file, limit);
  strip_byte_order_mark(text);
  refuse_unless_text(text, file.string());
  return text;
}

void check_writable(const fs::path& file) {
  const fs::path target = target_of(file);
  if (access(target.parent_path().c_str(), W_OK) != 0) fail_on_disk("write", file);
  struct stat old {};
  if (stat(target.c_str(), &old) != 0) return;
  if (!S_ISREG(old.st_mode)) throw Error("cannot write: this is not an ordinary file", file.string());
  if (access(target.c_str(), W_OK) != 0) fail_on_disk("write", file);
}

void write_bytes(const fs::path& file, std::string_view bytes) { write_whole(file, bytes, Access(file)); }

fs::path free_backup_name(const fs::path& file) {
  fs::path backup = file.string() + ".bak";
  for (int number = 2; is_taken(backup); ++number) backup = fmt::format("{}.{}.bak", file.string(), number);
  return backup;
}

fs::path keep_backup(const fs::path& file) {
  fs::path backup = free_backup_name(file);
  write_whole(backup, read_bytes(file), Access(file));
  return backup;
}

bool is_taken(const fs::path& file) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(file, ignored));
}

std::optional<FileIdentity> identity_of(const fs::path& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return std::nullopt;
  return FileIdentity{status.st_dev, status.st_ino};
}

Error out_of_memory(const fs::path& file) { return Error("there is not enough memory to read it", file.string()); }

void rethrow_in(const Error& error, const fs::path& file) {
  std::vector<Diagnostic> diagnostics = error.diagnostics();
  for (Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.file.empty()) diagnostic.file = file.string();
  }
  throw Error(std::move(diagnostics));
}

std::string extension_of(const fs::path& file) { return lower_case(file.extension().string()); }

}  // namespace raydial::platform
