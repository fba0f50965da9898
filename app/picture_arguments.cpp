#include "picture_arguments.hpp"

#include <fmt/format.h>

#include "facade/files.hpp"
#include "facade/system.hpp"

namespace raydial::app {
namespace {

constexpr const char* marking_hint = "to mark several: raydial compare FILE PICTURE... --report marks.html";

bool is_picture(const fs::path& file) {
  return std::ranges::count(image::readable_picture_extensions(), platform::extension_of(file)) > 0;
}

}  // namespace

bool is_folder(const fs::path& name) {
  std::error_code ignored;
  return fs::is_directory(name, ignored);
}

bool Options::compares_class() const { return !report.empty() || pictures.size() > 1 || is_folder(pictures.front()); }

void settle_comparison(std::string& scene, Options& options) {
  std::vector<std::string>& pictures = options.pictures;
  if ((is_picture(scene) && !is_picture(pictures.back())) || (is_folder(scene) && io::is_openable(pictures.back()))) {
    pictures.insert(pictures.begin(), scene);
    scene = pictures.back();
    pictures.pop_back();
  }
  if (options.compares_class() && (options.watch || !options.output.empty())) {
    throw UsageError(fmt::format("{} goes with one picture, and no --report", options.watch ? "--watch" : "-o"), {}, 0,
                     marking_hint);
  }
}

void take_picture_from_files(Options& options) {
  std::vector<std::string>& files = options.files;
  const auto pictures = std::ranges::count_if(files, is_picture);
  if (pictures == 0 || files.size() == 1) return;
  const auto picture = std::ranges::find_if(files, is_picture);
  if (files.size() == 2 && pictures == 1 && std::ranges::none_of(files, is_folder)) {
    options.pictures = {*picture};
    files.erase(picture);
  } else if (std::ssize(files) - pictures <= 1) {
    throw UsageError("the window takes one scene and one picture of it", {}, 0, marking_hint);
  }
}

}  // namespace raydial::app
