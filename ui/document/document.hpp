// The scene being edited: its snapshots, undo, selection and camera.
#pragma once

#include <deque>
#include <filesystem>
#include <functional>

#include "document/patch.hpp"
#include "io/rt.hpp"
#include "placement/layout.hpp"

namespace raydial::ui {

struct Selection {
  enum class Kind { none, object, light };

  Kind kind = Kind::none;
  int index = -1;
  int part = -1;  ///< Of a model.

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
  std::vector<Placement> placements;
  std::vector<std::string> names;
  Bounds subject;
  std::map<std::pair<std::string, std::string>, ModelSummary> models;  ///< By file and variant.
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

/// The scene with the camera as it stood. It costs nothing to take, and any thread may then make the copy.
struct Draft {
  [[nodiscard]] Scene scene() const;

  std::shared_ptr<const Scene> snapshot;
  Camera camera;
};

class Document {
 public:
  /// Starts afresh. `rt` is what a .rt file was read with.
  void open(Contents contents, std::optional<RtSettings> rt);

  /// Takes the file's new contents as a step that can be undone. The camera stays unless the file's own has changed.
  void reload(Contents contents);

  [[nodiscard]] const Scene& scene() const { return *now_.scene; }
  [[nodiscard]] const std::shared_ptr<const Scene>& snapshot() const { return now_.scene; }
  [[nodiscard]] const Layout& layout() const { return *now_.layout; }
  [[nodiscard]] const Contents& contents() const { return now_; }
  [[nodiscard]] const std::optional<RtSettings>& rt() const { return rt_; }
  [[nodiscard]] Draft draft() const;

  /// All edits up to the next `finish_step` are undone together. One that would make the scene invalid throws `Error`
  /// and changes nothing.
  void edit(const std::function<void(Scene&)>& change);
  void set_rt(const RtSettings& settings);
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
  /// Edits since the draft was taken stay unsaved. `rt` is what the saved file will be read with.
  void mark_saved(const Draft& saved, std::optional<RtSettings> rt);
  /// The file is gone.
  void mark_orphaned() { orphaned_ = has_scene_; }
  /// No file holds this scene, whatever is undone.
  void mark_edited();

  /// Moving it is no edit. It never has a `look_at`.
  Camera camera;
  /// The camera that the file gives.
  [[nodiscard]] Camera home() const;
  Selection selection;

 private:
  struct StepStart {
    Contents contents;
    std::optional<RtSettings> rt;
    Selection selection;
  };

  /// What one undo or redo restores.
  struct Step {
    Patch patch;
    std::optional<RtSettings> rt;
    Selection selection;
  };

  void set_contents(Contents contents);
  void begin_step();
  void restore(std::deque<Step>& from, std::deque<Step>& to);

  Contents now_{Scene()};
  std::optional<RtSettings> rt_;
  std::shared_ptr<const Scene> saved_ = now_.scene;
  Camera home_;
  std::optional<StepStart> step_start_;
  std::deque<Step> undo_;
  std::deque<Step> redo_;
  bool has_scene_ = false;
  bool has_edits_ = false;
  bool orphaned_ = false;
};

}  // namespace raydial::ui
