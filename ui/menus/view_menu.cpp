#include "menus/menus.hpp"

#include <fmt/format.h>
#include "edits/looks.hpp"
#include "menus/arranging_actions.hpp"
#include "session/user_state.hpp"

namespace raydial::ui {

std::vector<Action> Menus::scale_actions() {
  std::vector<Action> all;
  for (const auto scale : std::initializer_list<std::optional<double>>{std::nullopt, 1, 1.25, 1.5, 2, 3}) {
    const auto choose = [this, scale] { remember_scale(session_.modes.scale = scale); };
    all.push_back(Action{scale ? fmt::format("{:g}%", 100 * *scale) : "As the desktop", {}, choose}.ticked_if(
        [this, scale] { return session_.modes.scale == scale; }));
  }
  return all;
}

std::vector<Action> Menus::look_actions() {
  std::vector<Action> all;
  for (const std::string& name : look_names(session_.document.scene())) {
    const auto wear = [look = static_cast<int>(all.size())](Document& edited) { wear_look(edited, look); };
    all.push_back({name, {}, [this, wear] { session_.editor.change(wear); }});
  }
  all.push_back(Action{"New look from the changes", {}, [this] { session_.editor.change(add_look); }}.after_line());
  return all;
}

std::vector<Action> Menus::view_actions() {
  // A mirrored picture's front is the side from which +x is still on the right.
  const auto face = [this](double yaw, double pitch) {
    return [=, this] {
      const bool mirrored = session_.document.scene().world.handedness == Handedness::left;
      session_.view.move_about_pivot(
          [&](Navigator& navigator, Vec3& pivot) { navigator.face(pivot, mirrored ? 180 - yaw : yaw, pitch); });
    };
  };
  const auto is_orthographic = [this] { return session_.view.camera.projection == Projection::orthographic; };
  const auto toggle_timeline = [this] {
    session_.playback.shown = !session_.playback.shown;
    session_.playback.playing = false;
  };
  const auto play = [this] {
    if (studies_.tour.is_open()) return studies_.tour.toggle_playing();
    session_.toggle_playing();
  };
  std::vector<Action> all{
      Action{"Frame the selection, or all", {{key('f')}}, [this] { session_.frame_selection(); }},
      Action{"The scene's camera", {{Key::home}}, [this] { session_.view.go_home(); }},
      Action{"Keep this view", {{Key::home, true}}, [this] { session_.keep_view(); }}.only_if(
          [this] { return !session_.view.is_home(); }),
      Action{"Front", {{key('1')}}, face(0, 0)}.after_line(),
      Action{"Side", {{key('3')}}, face(90, 0)},
      Action{"Top", {{key('7')}}, face(0, -90)},
      Action{"Orthographic", {{key('5')}}, [this] { session_.view.toggle_projection(); }}.ticked_if(is_orthographic),
      Action{"Light, term by term", {{key('l')}}, [this] { studies_.toggle_terms(); }}
          .ticked_if([this] { return studies_.terms.shown; })
          .after_line(),
      Action{"From outside, step by step", {{key('o')}}, [this] { studies_.toggle_tour(); }}.ticked_if(
          [this] { return studies_.tour.is_open(); }),

      Action{"Timeline", {{key('k')}}, toggle_timeline}.ticked_if([this] { return session_.playback.shown; }),
      Action{"Play or pause", {{Key::space}}, play}.only_if(
          [this] { return session_.playback.shown || studies_.tour.is_open(); }),
      Action{"Photograph behind…", {}, [this] { files_.opener.toggle_photograph(); }}.ticked_if(
          [this] { return files_.opener.has_photograph(); }),
      flag_action("Panel", {{Key::tab}}, session_.modes.shows_panel).after_line(),
      flag_action("Markers and handles", {{key('m')}}, session_.modes.shows_markers),
      flag_action("Description", {{key('c')}}, session_.modes.shows_description),
      flag_action("Strip of files", {}, session_.modes.shows_folder).only_if([this] {
        return !files_.folder.files().empty();
      }),
      Action{.label = "Look", .choices = [this] { return look_actions(); }},
      Action{.label = "Scale", .choices = [this] { return scale_actions(); }},
  };
  add_framing_actions(all, session_);
  return all;
}

}  // namespace raydial::ui
