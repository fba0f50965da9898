// Finds the pictures that a .rt file names, and tells normal maps from bump maps.
#pragma once

#include <memory>

#include "io/references/file_finder.hpp"
#include "io/report.hpp"

namespace raydial::io {

class References;

class RtPictures {
 public:
  explicit RtPictures(Report& report) : report_(report) {}

  /// The absolute path. It is empty if there is no such picture, of which it warns once.
  const std::string& find(std::string_view name, int line);

  /// Many students call a normal map a bump map, so the picture itself decides.
  bool holds_normals(const std::string& file);

 private:
  std::optional<std::filesystem::path> search(const std::string& name);

  Report& report_;
  FileFinder finder_;
  std::shared_ptr<References> in_archive_;  ///< A stranger's scene may name nothing outside its archive.
  std::map<std::string, std::string> found_;
  std::map<std::string, bool> holds_normals_;
};

}  // namespace raydial::io
