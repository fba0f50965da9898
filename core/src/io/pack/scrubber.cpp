#include "io/pack/scrubber.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <cstdint>

namespace raydial::io {
namespace {

/// The next place where `name` starts a word, and so is not the end of another name or a stretch of base 64.
std::size_t next_mention(const std::string& bytes, const std::string& name, std::size_t from) {
  const auto is_letter = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
  };
  std::size_t at = bytes.find(name, from);
  while (at != std::string::npos && at > 0 && is_letter(bytes[at - 1])) at = bytes.find(name, at + 1);
  return at;
}

void refresh_png_checksums(std::string& bytes) {
  constexpr std::size_t frame = 12;  // A chunk's length, type and checksum.
  for (std::size_t at = 8; at + frame <= bytes.size();) {
    std::size_t length = 0;
    for (std::size_t i = 0; i < 4; ++i) length = length << 8U | static_cast<unsigned char>(bytes[at + i]);
    if (length > bytes.size() - at - frame) return;
    const std::uint32_t checksum = libdeflate_crc32(0, &bytes[at + 4], length + 4);
    at += frame + length;
    for (std::size_t i = 0; i < 4; ++i) bytes[at - 1 - i] = static_cast<char>(checksum >> (8 * i));
  }
}

}  // namespace

void Scrubber::add_folder(const std::filesystem::path& folder) {
  // One folder, such as /tmp, says nothing of anyone, and is short enough to turn up among numbers.
  const std::string path = (folder / "").string();
  const std::size_t first = path.find('/', 1);
  const std::size_t second = first == std::string::npos ? first : path.find('/', first + 1);
  if (second != std::string::npos) starts_.insert(path.substr(0, second + 1));
}

std::string Scrubber::scrubbed(std::string bytes) const {
  if (is_compressed(bytes)) return bytes;
  constexpr std::size_t longest_path = 4096;
  const auto ends_path = [](unsigned char c) { return c < ' ' || c == '"' || c == '\'' || c == '<' || c == '\\'; };
  bool has_changed = false;
  for (const std::string& start : starts_) {
    for (std::size_t at = next_mention(bytes, start, 0); at != std::string::npos; at = next_mention(bytes, start, at)) {
      const std::string_view rest = std::string_view(bytes).substr(at + start.size(), longest_path);
      const std::string_view below(rest.begin(), std::ranges::find_if(rest, ends_path));
      for (const std::size_t end = at + start.size() + (below.rfind('/') + 1); at < end; ++at) {
        if (bytes[at] != '/') bytes[at] = '_';
      }
      has_changed = true;
    }
  }
  if (has_changed && bytes.starts_with("\x89PNG")) refresh_png_checksums(bytes);
  return bytes;
}

bool is_compressed(std::string_view bytes) {
  return bytes.starts_with(zip_signature) || bytes.starts_with(gzip_signature) || bytes.starts_with(zstd_signature);
}

bool redirect(std::string& bytes, const std::string& name, const std::string& folder) {
  const std::size_t old_length = name.find_last_of("/\\") + 1;
  std::size_t at = is_compressed(bytes) ? std::string::npos : next_mention(bytes, name, 0);
  if (at == std::string::npos || folder.size() >= old_length) return false;
  std::string fresh = folder + '/';
  if (bytes.find('\0') != std::string::npos) {
    while (fresh.size() < old_length) fresh += fresh.size() + 1 < old_length ? "./" : "/";
  }
  std::string changed;
  changed.reserve(bytes.size());
  std::size_t copied = 0;
  for (; at != std::string::npos; at = next_mention(bytes, name, at + name.size())) {
    changed.append(bytes, copied, at - copied).append(fresh);
    copied = at + old_length;
  }
  bytes = std::move(changed.append(bytes, copied));
  return true;
}

}  // namespace raydial::io
