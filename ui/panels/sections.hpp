// The folding sections of the side panel, each in a file of its name.
#pragma once

#include "background/background_query.hpp"
#include "tools/toolbox.hpp"

#include "files/opener.hpp"
#include "widgets/action.hpp"

namespace raydial::ui {

class CameraSection {
 public:
  CameraSection(Session& session, Toolbox& tools) : session_(session), editor_(session.editor), tools_(tools) {}
  void draw();

 private:
  void draw_view_buttons();
  void draw_saved_views();

  Session& session_;
  Editor& editor_;
  Toolbox& tools_;
  bool more_ = false;
};

class LightsSection {
 public:
  /// `additions` each add a kind of light.
  LightsSection(Editor& editor, Opener& opener, const std::vector<Action>& additions)
      : editor_(editor), opener_(opener), additions_(additions) {}
  void draw();
  /// Four rows at most, with no heading.
  void draw_brief();
  /// For another scene.
  void reset() { light_ = -1; }

 private:
  /// Returns whether there is a light to edit.
  bool draw_choice();
  void apply(const Light& light);
  void draw_chooser();
  bool draw_intensity(Light& light);
  bool draw_environment(Light& light);

  Editor& editor_;
  Opener& opener_;
  const std::vector<Action>& additions_;
  int light_ = -1;
  double reach_ = 1;  ///< Of the intensity's slider, held still during a drag.
  bool more_ = false;
};

class MaterialSection {
 public:
  MaterialSection(Editor& editor, Opener& opener) : editor_(editor), opener_(opener) {}
  /// For the selection.
  void draw();
  /// The usual rows alone, with no heading.
  void draw_brief(const Selection& target);

 private:
  void draw_chooser(const Selection& target);
  void draw_parts(int object, int part);
  bool draw_groups(Material& material, const Selection& target);
  void apply(const Selection& target, const Material& material);

  Editor& editor_;
  Opener& opener_;
  bool more_ = false;
};

/// What a model's file brings besides its meshes. It shows only for the selected model, or a scene's first object.
class ModelSection {
 public:
  ModelSection(Editor& editor, LiveView& view) : editor_(editor), view_(view) {}
  void draw();

 private:
  Editor& editor_;
  LiveView& view_;
};

class RenderSection {
 public:
  RenderSection(Editor& editor, const LiveView& view, Simd simd, const Wake& wake)
      : editor_(editor), view_(view), simd_(simd), fitting_(wake) {}
  void draw();
  /// Sets the exposure once it has been fitted. Throws what the fitting threw.
  void tick();

 private:
  Editor& editor_;
  const LiveView& view_;
  Simd simd_;
  Job<double> fitting_;
  bool more_ = false;
};

class WorldSection {
 public:
  WorldSection(Editor& editor, const LiveView& view) : editor_(editor), view_(view) {}
  void draw();

 private:
  void draw_conventions(io::RtSettings rt);

  Editor& editor_;
  const LiveView& view_;
};

class ObjectSection {
 public:
  ObjectSection(Editor& editor, Modes& modes) : editor_(editor), modes_(modes) {}
  void draw();

 private:
  Editor& editor_;
  Modes& modes_;
};

}  // namespace raydial::ui
