// Lets the user choose files, and puts each to the use that its kind has.
#pragma once

#include "files/loader.hpp"
#include "studies/studies.hpp"

namespace raydial::ui {

class Opener {
 public:
  Opener(Session& session, Studies& studies, const Source& source, Loader& loader, Saver& saver)
      : session_(session), studies_(studies), source_(source), loader_(loader), saver_(saver) {}

  /// An .hdr or .exr file becomes the light, another picture is compared with the scene, and the rest are opened.
  void open(const fs::path& file);

  /// The file is read again, since handedness and the `rt.*` settings steer the reading. The compared picture stays.
  void reopen_with(const std::vector<std::string>& settings);

  void choose_scene();
  void choose_comparison();
  /// To add to the scene.
  void choose_model();
  /// For the map with this key, of the material that `target` shows.
  void choose_map(const Selection& target, std::string_view key);
  void choose_environment(int light);

 private:
  void browse(const char* title, std::vector<std::string> extensions, FileChosen chosen);
  void add(const Object& model);
  /// With no light given, it is the scene's first environment light, or a new one.
  void set_environment(std::optional<int> light, const fs::path& file);

  Session& session_;
  Studies& studies_;
  const Source& source_;
  Loader& loader_;
  Saver& saver_;
};

}  // namespace raydial::ui
