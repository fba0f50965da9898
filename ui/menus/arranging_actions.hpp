// The groups of the Edit and View menus that place objects and the camera.
#pragma once

#include "session/session.hpp"
#include "widgets/action.hpp"

namespace raydial::ui {

/// Selecting all, dropping and snapping.
void add_arranging_actions(std::vector<Action>& actions, Session& session);

/// Walking, the saved views, upright verticals and the export's frame.
void add_framing_actions(std::vector<Action>& actions, Session& session);

}  // namespace raydial::ui
