// The panel beside the picture: its tabs, and which sections each shows.
#pragma once

#include "menus/menus.hpp"
#include "panels/library_section.hpp"
#include "panels/tabs.hpp"

namespace raydial::ui {

class SidePanel {
 public:
  SidePanel(Session& session, Studies& studies, Toolbox& tools, Opener& opener, const Menus& menus);

  void draw();
  /// To be called several times a second.
  void tick() {
    session_.messages.guard([&] { render_.tick(); });
  }
  /// For another scene. It opens on the Studio tab or the Scene tab, whichever suits it, unless a third is in use.
  void reset(bool is_model);

 private:
  void draw_studio();
  void draw_page();
  void draw_objects();

  Session& session_;
  Opener& opener_;
  LooksSection looks_{session_.editor};
  CameraSection camera_;
  LightsSection lights_;
  LibrarySection library_;
  MaterialSection material_;
  ModelSection model_;
  RenderSection render_;
  WorldSection world_;
  ObjectSection object_;
  ObjectList object_list_;
  InspectTab inspect_tab_;
  ExplainTab explain_tab_;
  CompareTab compare_tab_;
};

}  // namespace raydial::ui
