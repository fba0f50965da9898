#include "platform/disk.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>

#include "base/text.hpp"
#include "platform/descriptor.hpp"

namespace raydial {
namespace {

[[noreturn]] void fail_on_disk(std::string_view action, const fs::path& file, int code = errno) {
  throw Error(fmt::format("cannot {}: {}", action, lower_case(std::generic_category().message(code))), file.string());
}

/// Where a write really goes: a link stays a link.
fs::path target_of(const fs::path& file) {
  std::error_code error;
  fs::path target = fs::weakly_canonical(fs::absolute(file), error);
  if (error) fail_on_disk("write", file, error.value());
  return target;
}

/// With the permissions of the file that it is to replace.
bool write_draft(const Descriptor& out, std::string_view bytes, const fs::path& target) {
  if (!out.is_open() || !out.write_all(bytes)) return false;
  struct stat old {};
  if (stat(target.c_str(), &old) == 0) fchmod(out.get(), old.st_mode & 0777U);
  return fsync(out.get()) == 0;
}

/// The file has no name until it is whole, so not even SIGKILL leaves part of one. Not every file system can do this.
bool write_unnamed([[maybe_unused]] const fs::path& draft, [[maybe_unused]] std::string_view bytes,
                   [[maybe_unused]] const fs::path& target) {
#ifdef O_TMPFILE
  const Descriptor out(open(target.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
  return write_draft(out, bytes, target) && linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", out.get()).c_str(),
                                                   AT_FDCWD, draft.c_str(), AT_SYMLINK_FOLLOW) == 0;
#else
  return false;
#endif
}

bool write_named(const fs::path& draft, std::string_view bytes, const fs::path& target) {
  const Descriptor out(open(draft.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666));
  return write_draft(out, bytes, target);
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
    throw Error(fmt::format("the file has {} MiB; the limit is {}", size >> 20, limit >> 20), file.string());
  }
  std::string bytes;
  bytes.reserve(size + 16);  // Room for a reader to add a few.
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

void write_bytes(const fs::path& file, std::string_view bytes) {
  static std::atomic<unsigned> drafts = 0;
  check_writable(file);
  const fs::path target = target_of(file);
  // Machines that share a folder may share a process number, but hardly a clock reading too.
  const fs::path draft =
      target.parent_path() / fmt::format(".raydial-{}-{}-{}.part", getpid(), drafts++,
                                         fs::file_time_type::clock::now().time_since_epoch().count());
  if ((write_unnamed(draft, bytes, target) || write_named(draft, bytes, target)) &&
      rename(draft.c_str(), target.c_str()) == 0) {
    return;
  }
  const int code = errno;
  unlink(draft.c_str());
  fail_on_disk("write", file, code);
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

}  // namespace raydial
