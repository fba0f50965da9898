#include "io/pack/pack.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/text.hpp"
#include "io/archive/archive.hpp"
#include "io/archive/archive_limits.hpp"
#include "io/archive/choice.hpp"
#include "io/archive/member_names.hpp"
#include "io/assets/needs.hpp"
#include "io/formats.hpp"
#include "io/model/read_model.hpp"
#include "io/pack/compressed_files.hpp"
#include "io/pack/model_folder.hpp"
#include "io/pack/zip_writer.hpp"
#include "io/references/file_names.hpp"
#include "io/toml/toml.hpp"
#include "platform/disk.hpp"
#include "platform/user_folders.hpp"
#include "scene/names.hpp"

namespace raydial::io {
namespace {

constexpr double gathering_share = 0.4;

class Pack {
 public:
  explicit Pack(Report& report) : report_(report) { scrubber_.add_folder(platform::home_folder()); }

  std::string make(Scene scene) {
    std::map<std::string, std::set<std::string>> models;  // With the folders that each may read.
    for (const Object& object : scene.objects) {
      if (object.shape == Shape::model) models[object.file].insert(object.allow.begin(), object.allow.end());
    }
    take_allowed_folders(scene);
    std::set<std::string> pictures;
    rename_files(scene, [&](const std::string& name) {
      const std::string file = file_of_picture(name);
      scrubber_.add_folder(absolute_path(file).parent_path());
      if (file == host_of(name) || format_of(file) != nullptr) models[file];
      if (!models.contains(file)) pictures.insert(file);
      return name;
    });
    double models_done = 0;
    for (const auto& [name, allow] : models) {
      add_model(name, allow);
      report_.progress(gathering_share * ++models_done / static_cast<double>(models.size()));
    }
    for (const std::string& name : pictures) add_picture(name);
    rename_files(scene, [&](const std::string& name) {
      const std::string file = file_of_picture(name);
      return places_.at(file) + name.substr(file.size());
    });
    add_file("scene.toml", scrubber_.scrubbed(write_toml(scene, {})));
    Report zipping = report_.for_file(report_.file());
    zipping.on_progress = [&](double share) { report_.progress(std::lerp(gathering_share, 1.0, share)); };
    return zip_of(files_, zipping);
  }

 private:
  void add_file(const std::string& place, std::string bytes) {
    if ((bytes_ += bytes.size()) > limits::unpacked_bytes) {
      throw Error(
          fmt::format("the scene's files are too large to pack; the limit is {} MiB", limits::unpacked_bytes >> 20));
    }
    files_[place] = std::move(bytes);
  }

  /// Only reading it again tells which names in it lead to which files.
  void add_model(const std::string& name, const std::set<std::string>& allow) {
    Report repeated(name, false, [&] { report_.keep_going(); });
    open_best(name, Wanted::model, repeated, [&](const fs::path& member, Report& own) {
      const auto archive = leads_into_archive(member) ? Archive::holding(member, own) : nullptr;
      const auto add = [&](const fs::path& file, Report& report) {
        places_[name] = add_model_folder(file, references_of_model(file, report, allow), archive.get());
      };
      archive ? archive->read_member(member, own, add) : add(absolute_path(member), own);
    });
  }

  std::string add_model_folder(const fs::path& model, std::span<const Reference> references, const Archive* archive) {
    for (const Reference& reference : references) {
      if (!reference.file.empty()) scrubber_.add_folder(fs::path(reference.file).parent_path());
    }
    std::string stem = lower_case(model.stem().string());
    std::ranges::replace(stem, '.', '-');  // It must not pass for an archive, or for litter.
    const std::string folder = "models/" + folders_.take(stem) + '/';
    for (auto& [place, file] : model_folder(model, references, scrubber_, report_)) {
      if (is_compressed(file.bytes) && !scrub_compressed(file, scrubber_, report_)) {
        report_.warn(0, in_quotes(place) + " is compressed, so any folders that its author's program noted in it stay");
      }
      // A picture that both the scene and a model name must stay one, since a model's is not turned upright.
      places_.try_emplace(archive != nullptr ? archive->named(file.source) : file.source.string(), folder + place);
      add_file(folder + place, std::move(file.bytes));
    }
    return folder + model.filename().string();
  }

  void add_picture(const std::string& name) {
    if (places_.contains(name)) return;
    report_.keep_going();
    const fs::path file = name;
    std::string place = pictures_.take(lower_case(file.stem().string())) + platform::extension_of(file);
    place = places_[name] = "pictures/" + place;
    std::string bytes;
    try {
      bytes = read_named_file(file, report_);
    } catch (const Error& error) {
      return report_.warn(0, fmt::format("the picture {} is left out: {}", in_quotes(file.filename().string()),
                                         error.diagnostics().front().message));
    }
    add_file(place, scrubber_.scrubbed(std::move(bytes)));
  }

  Report& report_;
  Scrubber scrubber_;
  UniqueNames folders_;  ///< These two are in lower case, since not every disk tells cases apart.
  UniqueNames pictures_;
  std::map<std::string, std::string> places_;  ///< In the archive, by the names in the scene.
  std::map<std::string, std::string> files_;
  std::size_t bytes_ = 0;
};

}  // namespace

std::string pack_of(const Scene& scene, Report& report) {
  const KeptArchives kept;
  return Pack(report).make(scene);
}

}  // namespace raydial::io
