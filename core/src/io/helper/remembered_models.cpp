// Tessellating a CAD file can take minutes, so the helper's answer is kept in the user's cache.
#include <fmt/format.h>
#include <libdeflate.h>

#include "io/helper/helpers.hpp"
#include "platform/disk.hpp"
#include "platform/file_stamp.hpp"
#include "platform/helper_process.hpp"
#include "platform/user_folders.hpp"

namespace raydial::io {
namespace {

std::string digest_of(std::string_view bytes) {
  return fmt::format("{:016x}{:08x}", std::hash<std::string_view>()(bytes),
                     libdeflate_crc32(0, bytes.data(), bytes.size()));
}

/// It goes by the file's bytes, so a copy or an archive's member finds it too, and by the build of the helper, so an
/// entry is never read by a program that would have made another.
fs::path entry_for(const fs::path& model, const platform::FileVersion& helper) {
  return platform::cache_folder() / "meshes" /
         digest_of(fmt::format("{} {} {} {}", digest_of(platform::read_bytes(model)), platform::extension_of(model),
                               helper.size, helper.changed.time_since_epoch().count()));
}

/// An entry is this line and then the message. It fits only while the message and the model's other files are the same.
std::string seal_of(std::string_view packed, std::span<const Reference> references) {
  std::string seal = digest_of(packed);
  for (const Reference& reference : references) seal += digest_of(platform::read_bytes(reference.file));
  return seal + '\n';
}

std::optional<ModelMessage> recall(const fs::path& entry, ModelBuilder& builder) {
  try {
    std::string bytes = platform::read_bytes(entry);
    const std::string seal = bytes.substr(0, bytes.find('\n') + 1);
    bytes.erase(0, seal.size());
    if (!seal.starts_with(digest_of(bytes))) return std::nullopt;
    auto message = unpack(bytes);
    const auto leads_there_still = [&](const Reference& reference) {
      return builder.look_up(reference.name, reference.referent, reference.from).file == reference.file;
    };
    if (!message || !message->model || !std::ranges::all_of(message->references, leads_there_still) ||
        seal != seal_of(bytes, message->references)) {
      return std::nullopt;
    }
    std::error_code ignored;
    fs::last_write_time(entry, fs::file_time_type::clock::now(), ignored);
    message->model->allowed = builder.model.allowed;
    for (Diagnostic& warning : message->diagnostics) warning.file.clear();
    return message;
  } catch (const Error& /*there is no such entry*/) {
    return std::nullopt;
  }
}

void forget_oldest(const fs::path& folder) {
  constexpr std::uintmax_t most_bytes = std::uintmax_t{1} << 30;
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    entries.emplace_back(entry.last_write_time(), entry.path());
  }
  std::ranges::sort(entries, std::greater());
  std::uintmax_t bytes = 0;
  for (const auto& entry : entries) {
    bytes += fs::file_size(entry.second);
    if (bytes > most_bytes && &entry != entries.data()) fs::remove(entry.second);
  }
}

void remember(const fs::path& entry, const ModelMessage& message) {
  try {
    const std::string packed = pack(message);
    const std::string seal = seal_of(packed, message.references);
    fs::create_directories(entry.parent_path());
    fs::permissions(entry.parent_path(), fs::perms::owner_all);  // A design may be confidential.
    platform::write_bytes(entry, seal + packed);
    forget_oldest(entry.parent_path());
  } catch (const std::runtime_error& /*a file of the model is missing, or the cache cannot be written*/) {
    return;
  }
}

}  // namespace

namespace cad {

void read_file(ModelBuilder& builder) {
  const std::string name = "raydial-cad";
  const platform::FileStamp helper = platform::file_stamp(platform::find_helper(name).value_or(""));
  const platform::FileStamp stamp = platform::settled_file_stamp(builder.file());
  const fs::path entry = entry_for(builder.file(), helper.value_or(platform::FileVersion()));
  std::optional<ModelMessage> message = recall(entry, builder);
  if (!message) {
    message = ask_helper(name, builder);
    if (!message->model->parts.empty() && platform::file_stamp(builder.file()) == stamp) remember(entry, *message);
  }
  take_answer(std::move(*message), builder);
}

}  // namespace cad
}  // namespace raydial::io
