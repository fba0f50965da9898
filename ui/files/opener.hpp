// Lets the user choose files, and puts each to the use that its kind has.
#pragma once

#include "facade/materials.hpp"
#include "files/folder.hpp"
#include "studies/studies.hpp"

namespace raydial::ui {

class Opener {
 public:
  Opener(Session& session, Studies& studies, const Source& source, Loader& loader, Saver& saver, Folder& folder)
      : session_(session), studies_(studies), source_(source), loader_(loader), saver_(saver), folder_(folder) {}

  /// An .hdr or .exr file becomes the light, another picture is compared with the scene, and the rest are opened.
  void open(const fs::path& file);
  /// The scenes, models and folders among several are stepped through.
  void open_all(const std::vector<fs::path>& files);

  /// The file is read again, since handedness and the `rt.*` settings steer the reading. The compared picture stays.
  void reopen_with(const std::vector<std::string>& settings);

  /// The picture is opened once a scene has been read, however long its file takes to be mended.
  void open_after_scene(const fs::path& picture) { waiting_picture_ = picture; }
  /// To be called whenever the document holds another scene.
  void open_waiting_picture();

  void open_exercises() { studies_.open_exercises(source_.examples / "exercises"); }

  void choose_scene();
  void choose_folder();
  void choose_comparison();
  /// Takes away the one that is there, or else asks for one.
  void toggle_photograph();
  [[nodiscard]] bool has_photograph() const { return studies_.photograph.is_open(); }
  /// To add to the scene.
  void choose_model();
  /// For the map with this key, of the material that `target` shows.
  void choose_map(const Selection& target, std::string_view key);
  void choose_map_folder();
  void choose_environment(int light);

 private:
  void browse(const char* title, std::vector<std::string> extensions, FileChosen chosen);
  void add(const Object& model);
  void open_folder(const fs::path& folder);
  void wear_maps(const MapSet& set);
  /// With no light given, it is the scene's first environment light, or a new one.
  void set_environment(std::optional<int> light, const fs::path& file);

  Session& session_;
  Studies& studies_;
  const Source& source_;
  Loader& loader_;
  Saver& saver_;
  Folder& folder_;
  fs::path waiting_picture_;
};

}  // namespace raydial::ui
