#include "io/pack/model_folder.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "io/archive/member_names.hpp"
#include "platform/disk.hpp"

namespace raydial::io {
namespace {

class FolderPlan {
 public:
  FolderPlan(const fs::path& model, const Scrubber& scrubber, Report& report)
      : home_(model.parent_path()), scrubber_(scrubber), report_(report) {
    put(model.filename(), {.file = model.string(), .referent = Referent::data});
  }

  /// All that could hold the name must have been added before.
  void add(const Reference& reference) {
    report_.keep_going();
    const fs::path base = folders_.contains(reference.from) ? folders_.at(reference.from) : fs::path();
    const fs::path name = tidied_name(with_slashes(scrubber_.scrubbed(reference.name)));
    if (!is_absolute_anywhere(name) && put(base / name, reference)) return;
    if (const auto folder = redirected(reference.name); folder && put(base / *folder / name.filename(), reference)) {
      return;
    }
    // Some readers put the model's folder before a name.
    if (lies_in(reference.name, home_) && put(fs::path(reference.name).lexically_relative(home_), reference)) return;
    // The name is written in a form that could not be rewritten, so the file is left to be found by its tail.
    fs::path tail;
    for (fs::path rest = name; rest.has_filename(); rest = rest.parent_path()) {
      tail = tail.empty() ? rest.filename() : rest.filename() / tail;
      if (put(tail, reference)) return;
    }
    throw Error(fmt::format("cannot pack {}, since the model names another file in the same way",
                            in_quotes(name.filename().string())));
  }

  std::map<std::string, PackedFile> take() {
    for (auto& entry : files_) entry.second.bytes = scrubber_.scrubbed(std::move(entry.second.bytes));
    return std::move(files_);
  }

 private:
  /// False if the place is outside the folder, or is another file's.
  bool put(fs::path place, const Reference& reference) {
    place = place.lexically_normal();
    if (!place.has_filename() || *place.begin() == "..") return false;
    const auto [entry, is_new] = files_.try_emplace(place.string());
    PackedFile& file = entry->second;
    if (!is_new) return file.source == reference.file;
    file = {reference.file, platform::read_bytes(reference.file)};
    if (reference.referent == Referent::data) {
      holders_.push_back(&file.bytes);
      folders_.try_emplace(file.source.parent_path().string(), place.parent_path());
    }
    return true;
  }

  std::optional<std::string> redirected(const std::string& name) {
    const std::string old_folder = name.substr(0, name.find_last_of("/\\") + 1);
    const std::string& folder = numbers_.try_emplace(old_folder, std::to_string(numbers_.size() + 1)).first->second;
    for (std::string* bytes : holders_) {
      if (redirect(*bytes, name, folder)) rewritten_.insert(name);
    }
    return rewritten_.contains(name) ? std::optional(folder) : std::nullopt;
  }

  fs::path home_;
  const Scrubber& scrubber_;
  Report& report_;
  std::map<std::string, PackedFile> files_;
  std::vector<std::string*> holders_;           ///< The bytes of the files that may name others.
  std::map<std::string, fs::path> folders_;     ///< Where each of their folders has gone.
  std::map<std::string, std::string> numbers_;  ///< The folders that stand for those in rewritten names.
  std::set<std::string> rewritten_;
};

}  // namespace

std::map<std::string, PackedFile> model_folder(const fs::path& model, std::span<const Reference> references,
                                               const Scrubber& scrubber, Report& report) {
  FolderPlan plan(model, scrubber, report);
  for (const Reference& reference : references) {
    if (!reference.file.empty()) plan.add(reference);
  }
  return plan.take();
}

}  // namespace raydial::io
