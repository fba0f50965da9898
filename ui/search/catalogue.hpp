// Lists the commands as they are now. Nothing here is written by hand: they come from the menus, the scene and the
// property tables.
#pragma once

#include "menus/menus.hpp"
#include "search/commands.hpp"

namespace raydial::ui {

/// Every item of every menu, the panel's tabs, and the scene's lights and objects.
std::vector<Command> action_commands(Session& session, const Menus& menus);

/// Every property that has a row, and each choice of those that have choices.
std::vector<Command> setting_commands(Session& session, Opener& opener);

}  // namespace raydial::ui
