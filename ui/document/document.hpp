// The scene as it was authored, with its undo. A copy is cheap, and may be edited on another thread.
#pragma once

#include <deque>

#include <functional>

#include "background/job.hpp"
#include "document/patch.hpp"
#include "facade/files.hpp"
#include "facade/scene.hpp"

namespace raydial::ui {

struct Selection {
  enum class Kind { none, object, light };

  Kind kind = Kind::none;
  int index = -1;
  int part = -1;            ///< Of a model.
  std::vector<int> others;  ///< Whole objects that are selected as well. The panels show only `index`.

  [[nodiscard]] int object() const { return kind == Kind::object ? index : -1; }
  [[nodiscard]] int light() const { return kind == Kind::light ? index : -1; }
  bool operator==(const Selection&) const = default;
};

/// Facts about a model that are slow to find, since they need a pass over all its parts.
struct ModelSummary {
  bool has_points = false;
  std::vector<std::string> materials;  ///< Its own, in order of name.
  std::vector<int> first_parts;        ///< For each of those, the first part that uses it.
};

/// What the panels work out from the objects. It is kept until they change, so that long lists stay quick.
struct Layout {
  std::vector<placement::Placement> placements;
  std::vector<std::string> names;
  Bounds subject;
  std::map<std::array<std::string, 3>, ModelSummary> models;  ///< By file, scene and variant.
  std::set<std::string> refused_folders;                      ///< Where models name files that they may not read.
  std::string_view unit;
  int first_animated = -1;  ///< The first object whose model has clips.
};

/// A valid scene with its layout. That of a large scene takes a while, so any thread may make one.
struct Contents {
  /// Throws `Error` if the scene is not valid. What is the same in `before` is not worked out again.
  explicit Contents(Scene of, const Contents* before = nullptr);

  std::shared_ptr<const Scene> scene;
  std::shared_ptr<const Layout> layout;
};

/// The scene, seen through some camera. It costs nothing to take, and any thread may then make the copy.
struct Draft {
  [[nodiscard]] Scene scene() const;

  std::shared_ptr<const Scene> snapshot;
  Camera camera;
};

/// What edits/looks.cpp remembers between its edits.
struct LookMemory {
  std::vector<std::shared_ptr<const Scene>> bases;  ///< The scene as it was read, and as each look left it.
  std::vector<std::string> plain;                   ///< The settings that take any look off again.
  std::string last_worn;
};

class Document {
 public:
  /// Starts afresh. `rt` is what a .rt file was read with.
  void open(Contents contents, std::optional<io::RtSettings> rt);

  /// Takes the file's new contents as a step that can be undone.
  void reload(Contents contents);

  [[nodiscard]] const Scene& scene() const { return *now_.scene; }
  [[nodiscard]] const std::shared_ptr<const Scene>& snapshot() const { return now_.scene; }
  [[nodiscard]] const Layout& layout() const { return *now_.layout; }
  [[nodiscard]] const Contents& contents() const { return now_; }
  [[nodiscard]] const std::optional<io::RtSettings>& rt() const { return rt_; }
  /// The scene's own, with angles in place of a `look_at`.
  [[nodiscard]] Camera camera() const;

  /// All edits up to the next `finish_step` are undone together. One that would make the scene invalid throws `Error`
  /// and changes nothing. It reads any models and pictures that the scene names anew.
  void edit(const std::function<void(Scene&)>& change);
  void set_rt(const io::RtSettings& settings);
  void finish_step();
  /// Takes back the step in progress, leaving nothing to redo.
  void cancel_step();
  [[nodiscard]] bool in_step() const { return step_start_.has_value(); }

  [[nodiscard]] bool can_undo() const { return in_step() || !undo_.empty(); }
  [[nodiscard]] bool can_redo() const { return !redo_.empty(); }
  void undo() { restore(undo_, redo_); }
  void redo() { restore(redo_, undo_); }

  /// False until a file has been opened.
  [[nodiscard]] bool has_scene() const { return has_scene_; }
  /// Whether it differs from what was last read or saved.
  [[nodiscard]] bool has_edits() const { return has_edits_; }
  /// Whether closing would lose anything.
  [[nodiscard]] bool modified() const { return has_edits_ || orphaned_; }
  /// Whether all that it would lose is a section, a wireframe or the choice of a clip, in a scene of one object.
  [[nodiscard]] bool is_only_inspected() const;
  /// Edits since that snapshot stay unsaved. `rt` is what the saved file will be read with.
  void mark_saved(std::shared_ptr<const Scene> saved, std::optional<io::RtSettings> rt);
  /// The file is gone.
  void mark_orphaned() { orphaned_ = has_scene_; }
  /// No file holds this scene, whatever is undone.
  void mark_edited();

  /// It is not saved, but it is kept here because edits renumber it and undo restores it.
  Selection selection;
  LookMemory look_memory;
  /// Those of the scene's file, and of all that edits have read since.
  std::vector<Diagnostic> warnings;
  /// Called while an edit reads files.
  Progress progress;

 private:
  struct StepStart {
    Contents contents;
    std::optional<io::RtSettings> rt;
    Selection selection;
  };

  /// What one undo or redo restores.
  struct Step {
    Patch patch;
    std::optional<io::RtSettings> rt;
    Selection selection;
  };

  /// Shared by the copies of a document.
  using History = std::deque<std::shared_ptr<const Step>>;

  Contents completed(Scene scene);
  void set_contents(Contents contents);
  void begin_step();
  void restore(History& from, History& to);

  Contents now_{Scene()};
  std::optional<io::RtSettings> rt_;
  std::shared_ptr<const Scene> saved_ = now_.scene;

  std::optional<StepStart> step_start_;
  History undo_;
  History redo_;
  bool has_scene_ = false;
  bool has_edits_ = false;
  bool orphaned_ = false;
};

}  // namespace raydial::ui
