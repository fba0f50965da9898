// The panel beside the picture: its tabs, and which sections each shows.
#pragma once

#include "menus/menus.hpp"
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
  /// For another scene.
  void reset() { lights_.reset(); }

 private:
  Session& session_;
  CameraSection camera_;
  LightsSection lights_;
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
