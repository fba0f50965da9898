// The scene being edited: its snapshots, undo, selection and camera.
#pragma once

#include <deque>
#include <filesystem>
#include <functional>

#include "io/rt.hpp"
#include "scene/layout.hpp"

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

/// What the panels work out from the objects. It is kept until they change, so that long lists stay quick.
struct Layout {
  std::vector<Placement> placements;
  std::vector<std::string> names;
  Bounds subject;
};

class Document {
 public:
  /// Starts afresh. `rt` is what a .rt file was read with.
  void open(Scene scene, std::optional<RtSettings> rt);

  /// Takes the file's new contents as a step that can be undone. The camera stays unless the file's own has changed.
  void reload(Scene scene);

  [[nodiscard]] const Scene& scene() const { return *now_.scene; }
  [[nodiscard]] const std::shared_ptr<const Scene>& snapshot() const { return now_.scene; }
  [[nodiscard]] const Layout& layout() const { return *now_.layout; }
  [[nodiscard]] const std::optional<RtSettings>& rt() const { return now_.rt; }

  /// The scene with the camera as it stands.
  [[nodiscard]] Scene for_saving() const;

  /// All edits up to the next `finish_step` are undone together. One that would make the scene invalid throws `Error`
  /// and changes nothing.
  void edit(const std::function<void(Scene&)>& change);
  void set_rt(const RtSettings& settings);
  void finish_step() { in_step_ = false; }
  /// Takes back the step in progress, leaving nothing to redo.
  void cancel_step();
  [[nodiscard]] bool in_step() const { return in_step_; }

  [[nodiscard]] bool can_undo() const { return !undo_.empty(); }
  [[nodiscard]] bool can_redo() const { return !redo_.empty(); }
  void undo() { travel(undo_, redo_); }
  void redo() { travel(redo_, undo_); }

  /// False until a file has been opened.
  [[nodiscard]] bool has_scene() const { return has_scene_; }
  /// Whether it differs from what was last read or saved.
  [[nodiscard]] bool has_edits() const { return has_edits_; }
  /// Whether closing would lose anything.
  [[nodiscard]] bool modified() const { return has_edits_ || orphaned_; }
  /// `rt` is what the saved file will be read with.
  void mark_saved(std::optional<RtSettings> rt);
  /// The file is gone.
  void mark_orphaned() { orphaned_ = has_scene_; }
  /// No file holds this scene, whatever is undone.
  void mark_edited();

  /// Moving it is no edit. It never has a `look_at`.
  Camera camera;
  /// The file's own.
  [[nodiscard]] Camera home() const;
  Selection selection;

 private:
  struct State {
    std::shared_ptr<const Scene> scene;
    std::shared_ptr<const Layout> layout;
    std::optional<RtSettings> rt;
    Selection selection;
  };

  void become(State state);
  void begin_step();
  void travel(std::deque<State>& from, std::deque<State>& to);
  [[nodiscard]] static State state_of(Scene scene, const State& before);

  State now_ = state_of({}, {});
  std::shared_ptr<const Scene> saved_ = now_.scene;
  Camera home_;
  std::deque<State> undo_;
  std::deque<State> redo_;
  bool in_step_ = false;
  bool has_scene_ = false;
  bool has_edits_ = false;
  bool orphaned_ = false;
};

}  // namespace raydial::ui
