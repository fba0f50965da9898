#include "io/archive/archive.hpp"

#include "io/archive/member_names.hpp"
#include "io/archive/unpacking.hpp"
#include "io/references/references.hpp"
#include "platform/disk.hpp"

namespace raydial::io {
namespace {

thread_local KeptArchives* outermost_keeper = nullptr;

}  // namespace

KeptArchives::KeptArchives() {
  if (outermost_keeper == nullptr) outermost_keeper = this;
}

KeptArchives::~KeptArchives() {
  if (outermost_keeper == this) outermost_keeper = nullptr;
}

std::shared_ptr<const Archive> Archive::holding(const Path& name, const Report& report) {
  const Path file = absolute_path(outer_file(name));
  if (outermost_keeper == nullptr) return std::make_shared<const Archive>(file, report);
  auto& kept = outermost_keeper->archives_;
  for (const auto& archive : kept) {
    if (archive->file_ == file && archive->stamp_ == platform::file_stamp(file)) return archive;
  }
  return kept.emplace_back(std::make_shared<const Archive>(file, report));
}

Archive::Archive(const Path& file, const Report& report)
    : file_(file), stamp_(platform::file_stamp(file)), root_(unpacked_root_in(scratch_.path())) {
  Report own(file.string(), false, [&] { report.keep_going(); });
  try {
    unpack_archive(file, scratch_.path(), own);
  } catch (const Error& error) {
    platform::rethrow_in(error, file);
  }
  warnings_ = own.take();
}

fs::path Archive::on_disk(const Path& name) const {
  const Path inner = absolute_path(name).lexically_relative(file_);
  Path place = FileFinder().resolve(inner.string(), root_);
  if (!lies_in(place, root_) || !platform::is_taken(place)) {
    throw Error("the archive holds no such file", name.string());
  }
  return place;
}

std::string Archive::named(std::string text) const {
  const std::string& root = root_.native();
  for (std::size_t at = text.find(root); at != std::string::npos; at = text.find(root, at + file_.native().size())) {
    text.replace(at, root.size(), file_.native());
  }
  return text;
}

void Archive::read_member(const Path& name, Report& report,
                          const std::function<void(const Path&, Report&)>& read) const {
  const Path file = on_disk(name);
  const auto renamed = [&](std::vector<Diagnostic> diagnostics) {
    for (Diagnostic& diagnostic : diagnostics) {
      if (diagnostic.file.empty()) diagnostic.file = file.string();
      for (std::string* text : {&diagnostic.file, &diagnostic.message, &diagnostic.hint}) *text = named(*text);
    }
    return diagnostics;
  };
  Report own = report.for_file(file.string());
  try {
    read(file, own);
  } catch (const UsageError&) {
    throw;
  } catch (const RefusedFile& error) {
    throw RefusedFile(renamed(error.diagnostics()).front(), error.folder);
  } catch (const Error& error) {
    throw Error(renamed(error.diagnostics()));
  }
  for (Diagnostic& diagnostic : renamed(own.take())) report.add(std::move(diagnostic));
}

std::string read_named_file(const fs::path& name, const Report& report) {
  if (outer_file(name) == name) return platform::read_bytes(name);
  const auto archive = Archive::holding(name, report);
  const fs::path file = archive->on_disk(name);
  if (!is_file(file)) throw Error("this is a folder, not a file", name.string());
  return platform::read_bytes(file);
}

}  // namespace raydial::io
