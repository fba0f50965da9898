#include "io/pack/zip_writer.hpp"

#include <fmt/format.h>
#include <zip.h>

#include "platform/disk.hpp"
#include "platform/scratch_folder.hpp"

namespace raydial::io {
namespace {

/// libzip is C, so nothing may be thrown through it.
struct ZipWatcher {
  const Report& report;
  double share = 0;
  std::exception_ptr reason;

  static void note(zip_t* /*zip*/, double done, void* watcher) { static_cast<ZipWatcher*>(watcher)->share = done; }

  static int wants_to_stop(zip_t* /*zip*/, void* watcher) {
    auto& self = *static_cast<ZipWatcher*>(watcher);
    try {
      if (!self.reason) self.report.progress(self.share);
    } catch (...) {
      self.reason = std::current_exception();
    }
    return self.reason ? 1 : 0;
  }
};

bool is_compressed_picture(std::string_view bytes) {
  return bytes.starts_with("\x89PNG") || bytes.starts_with("\xFF\xD8") || bytes.starts_with("RIFF");
}

}  // namespace

std::string zip_of(const std::map<std::string, std::string>& files, const Report& report) {
  constexpr std::time_t start_of_2000 = 946'728'000;
  constexpr zip_uint32_t level = 4;  // The best takes several times as long, for a few per cent.
  constexpr zip_uint32_t readable_file = 0100644U << 16U;
  const platform::ScratchFolder scratch;
  const fs::path draft = scratch.path() / "pack.zip";
  ZipWatcher watcher{report};
  std::unique_ptr<zip_t, void (*)(zip_t*)> zip(zip_open(draft.c_str(), ZIP_CREATE, nullptr), zip_discard);
  const auto require = [&](bool holds) {
    if (watcher.reason) std::rethrow_exception(watcher.reason);
    if (!holds) throw Error(fmt::format("cannot write the archive: {}", zip ? zip_strerror(zip.get()) : "no room"));
  };
  require(zip != nullptr);
  for (const auto& [name, bytes] : files) {
    zip_source_t* source = zip_source_buffer(zip.get(), bytes.data(), bytes.size(), 0);
    const zip_int64_t added = zip_file_add(zip.get(), name.c_str(), source, ZIP_FL_ENC_GUESS);
    if (added < 0) zip_source_free(source);
    require(added >= 0);
    const auto index = static_cast<zip_uint64_t>(added);
    zip_set_file_compression(zip.get(), index, is_compressed_picture(bytes) ? ZIP_CM_STORE : ZIP_CM_DEFLATE, level);
    zip_file_set_mtime(zip.get(), index, start_of_2000, 0);
    zip_file_set_external_attributes(zip.get(), index, 0, ZIP_OPSYS_UNIX, readable_file);
  }
  zip_register_progress_callback_with_state(zip.get(), 0.005, ZipWatcher::note, nullptr, &watcher);
  zip_register_cancel_callback_with_state(zip.get(), ZipWatcher::wants_to_stop, nullptr, &watcher);
  const bool is_closed = zip_close(zip.get()) == 0;
  if (is_closed) std::ignore = zip.release();
  require(is_closed);
  return platform::read_bytes(draft);
}

}  // namespace raydial::io
