// Lets the user choose files, and puts each to the use that its kind has.
#pragma once

#include "document/comparer.hpp"
#include "document/files.hpp"
#include "document/modes.hpp"

namespace raydial::ui {

class Opener {
 public:
  Opener(Document& document, Messages& messages, Files& files, Comparer& comparer, Modes& modes)
      : document_(document), messages_(messages), files_(files), comparer_(comparer), modes_(modes) {}

  /// An .hdr or .exr file becomes the light, another picture is compared with the scene, and the rest are opened.
  void open(const fs::path& file);

  /// The file is read again, since handedness and the `rt.*` settings steer the reading. The compared picture stays.
  void reopen_with(const std::vector<std::string>& settings);

  void choose_scene();
  void choose_comparison();
  /// `add` is called once the model has been read.
  void choose_model(const std::function<void(const Object&)>& add);
  /// For the map with this key, of the material that `target` shows.
  void choose_map(const Selection& target, std::string_view key);
  void choose_environment(int light);

 private:
  void browse(const char* title, std::vector<std::string> extensions, FileChosen chosen);
  /// With no light given, it is the scene's first environment light, or a new one.
  void set_environment(std::optional<int> light, const fs::path& file);

  Document& document_;
  Messages& messages_;
  Files& files_;
  Comparer& comparer_;
  Modes& modes_;
};

}  // namespace raydial::ui
