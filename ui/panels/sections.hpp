// The folding sections of the side panel, each in a file of its name.
#pragma once

#include "background/background_query.hpp"
#include "tools/toolbox.hpp"

#include "files/opener.hpp"
#include "panels/looks_section.hpp"
#include "widgets/action.hpp"

namespace raydial::ui {

class CameraSection {
 public:
  CameraSection(Session& session, Toolbox& tools) : session_(session), editor_(session.editor), tools_(tools) {}
  void draw();

 private:
  void draw_pose();
  void draw_lens();
  void draw_composition();
  void draw_rest();
  bool draw_fov(Camera& camera);
  void draw_view_buttons();
  void draw_focus();
  void draw_frame_shape();
  void draw_saved_views();

  Session& session_;
  Editor& editor_;
  Toolbox& tools_;
  bool more_ = false;
};

class LightsSection {
 public:
  /// `additions` each add a kind of light.
  LightsSection(Editor& editor, Toolbox& tools, Opener& opener, const std::vector<Action>& additions)
      : editor_(editor), tools_(tools), opener_(opener), additions_(additions) {}
  void draw();
  /// With a button that places the light in place of its numbers.
  void draw_for_studio();
  /// Four rows at most, with no heading.
  void draw_brief();
  /// For another scene.
  void reset() { light_ = -1; }

 private:
  /// Returns whether there is a light to edit.
  bool draw_choice();
  /// The chooser, and then rows for the light, which return whether they have changed it.
  void draw_chosen(const std::function<bool(Light&)>& draw_rows);
  void draw_chooser();
  bool draw_intensity(Light& light);
  bool draw_environment(Light& light);
  void draw_highlight_button(const Light& light);

  Editor& editor_;
  Toolbox& tools_;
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
      : editor_(editor), view_(view), simd_(simd), fitting_(wake), looks_(editor) {}
  void draw();
  /// With the finishing and the looks first, under headings of their own.
  void draw_page();
  /// Sets the exposure once it has been fitted. Throws what the fitting threw.
  void tick();

 private:
  bool draw_exposure(RenderSettings& render);

  Editor& editor_;
  const LiveView& view_;
  Simd simd_;
  Job<double> fitting_;
  LooksSection looks_;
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
