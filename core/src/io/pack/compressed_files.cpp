#include "io/pack/compressed_files.hpp"

#include <libdeflate.h>

#include "io/foreign/unpacking.hpp"
#include "io/pack/zip_writer.hpp"
#include "io/threemf/package.hpp"

namespace raydial::io {
namespace {

void scrub_zip(PackedFile& file, const Scrubber& scrubber, const Report& report) {
  threemf::Package package(file.source);
  std::map<std::string, std::string> parts;
  bool has_changed = false;
  for (const std::string& name : package.names()) {
    report.keep_going();
    const std::optional<std::string> bytes = package.read(name);
    if (bytes) has_changed |= (parts[name] = scrubber.scrubbed(*bytes)) != *bytes;
  }
  if (has_changed) file.bytes = zip_of(parts, Report({}, false, [&] { report.keep_going(); }));
}

void scrub_gzip(std::string& bytes, const Scrubber& scrubber) {
  constexpr int level = 4;
  const std::string before = foreign::gunzipped(bytes);
  const std::string after = scrubber.scrubbed(before);
  if (after == before) return;
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  bytes.resize(libdeflate_gzip_compress_bound(compressor.get(), after.size()));
  bytes.resize(libdeflate_gzip_compress(compressor.get(), after.data(), after.size(), bytes.data(), bytes.size()));
}

}  // namespace

bool scrub_compressed(PackedFile& file, const Scrubber& scrubber, const Report& report) {
  const bool is_zip = file.bytes.starts_with(zip_signature);
  if (!is_zip && !file.bytes.starts_with(gzip_signature)) return false;
  try {
    is_zip ? scrub_zip(file, scrubber, report) : scrub_gzip(file.bytes, scrubber);
  } catch (const Error& /*a part that the model does not need is damaged*/) {
    return false;
  }
  return true;
}

}  // namespace raydial::io
