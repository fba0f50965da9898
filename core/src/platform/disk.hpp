// Whole files, in and out. Failures throw `Error` with the file's name and the system's reason.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <raydial/error.hpp>
#include <string>

#include <string_view>

#include "base/limits.hpp"
#include "base/paths.hpp"

namespace raydial::platform {

std::string read_bytes(const fs::path& file, std::size_t limit = limits::file_bytes);

/// Takes off a UTF-8 byte order mark, and refuses what is not text in an 8-bit encoding.
std::string read_text(const fs::path& file, std::size_t limit = limits::file_bytes);

/// Throws unless the bytes are text in an 8-bit encoding.
void refuse_unless_text(std::string_view bytes, const std::string& file);

/// For formats that may be either text or binary.
void refuse_utf16(std::string_view bytes);

/// That of UTF-8, which editors on Windows put in front.
std::string_view without_byte_order_mark(std::string_view text);
void strip_byte_order_mark(std::string& text);

/// Replaces the file at one stroke. Whatever happens, it holds either all of the old bytes or all of the new.
void write_bytes(const fs::path& file, std::string_view bytes);

/// Throws the error that `write_bytes` would, if it can be foreseen.
void check_writable(const fs::path& file);

/// NAME.bak or NAME.2.bak and so on: an older one may be the only copy of something.
fs::path free_backup_name(const fs::path& file);

/// Copies the file to such a name, no less private, and returns that.
fs::path keep_backup(const fs::path& file);

/// Whether anything has this name, be it a link that leads nowhere.
bool is_taken(const fs::path& file);

/// The same under all of a file's names.
struct FileIdentity {
  std::uint64_t device = 0;
  std::uint64_t node = 0;
  auto operator<=>(const FileIdentity&) const = default;
};

/// Nothing if there is no such file.
std::optional<FileIdentity> identity_of(const fs::path& file);

Error out_of_memory(const fs::path& file);

/// Throws the error again, with the file's name wherever it has none.
[[noreturn]] void rethrow_in(const Error& error, const fs::path& file);

/// In lower case, with its dot.
std::string extension_of(const fs::path& file);

/// Calls `visit(line, number)` for each line, whether lines end in LF, CRLF or CR.
void for_each_line(std::string_view text, const auto& visit) {
  const char end_of_line = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  for (int number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find(end_of_line), text.size());
    visit(text.substr(0, end), number);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

}  // namespace raydial::platform
