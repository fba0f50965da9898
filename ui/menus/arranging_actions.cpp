#include "menus/arranging_actions.hpp"

#include "document/selection.hpp"

namespace raydial::ui {
namespace {

std::vector<Action> saved_view_actions(Session& session) {
  const Scene& scene = session.document.scene();
  const std::vector<std::string> names = view_names(scene);
  std::vector<Action> all;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Camera camera = with_angles(scene.views[i].camera, scene.world.up);
    const auto look = [&session, camera] {
      session.playback.yield_camera();
      session.view.camera = camera;
    };
    all.push_back(Action{names[i], {}, look}.ticked_if([&session, camera] { return session.view.camera == camera; }));
  }
  return all;
}

}  // namespace

void add_arranging_actions(std::vector<Action>& actions, Session& session) {
  const auto select_all = [&session] { session.editor.select(all_shown(session.document)); };
  actions.push_back(Action{"Select all", {ctrl('a')}, select_all}.after_line());
  actions.push_back(Action{"Drop to the surface below", {ctrl('g')}, [&session] { session.drop(); }}.only_if(
      [&session] { return session.document.selection.object() >= 0; }));
  actions.push_back(flag_action("Snap", {}, session.modes.snaps));
  actions.back().help = [] { return "Handles go in round steps and line up with neighbours. Ctrl does the opposite."; };
}

void add_framing_actions(std::vector<Action>& actions, Session& session) {
  const auto toggle_upright = [&session] {
    Camera camera = session.view.camera;
    camera.upright = !camera.upright;
    session.edit_camera(camera);
  };
  actions.push_back(Action{"Walk", {{key('9')}}, [&session] { session.walk.set_on(!session.walk.is_on()); }}
                        .ticked_if([&session] { return session.walk.is_on(); })
                        .only_if([&session] { return !session.view.outside; })
                        .after_line());
  actions.push_back(flag_action("The export's frame", {{key('8')}}, session.modes.shows_frame));
  actions.push_back(
      Action{"Upright verticals", {}, toggle_upright}.ticked_if([&session] { return session.view.camera.upright; }));
  actions.push_back({.label = "Saved view", .choices = [&session] { return saved_view_actions(session); }});
}

}  // namespace raydial::ui
