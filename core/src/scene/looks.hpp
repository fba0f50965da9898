// Looks: named sets of settings, and the settings that lead from one scene to another.
#pragma once

#include <functional>
#include <raydial/scene.hpp>
#include <string_view>

namespace raydial {

std::vector<std::string> look_names(const Scene& scene);

/// The place of a name among those of the looks or the views. Throws `UsageError` if there is none such.
int index_of_name(const std::vector<std::string>& names, std::string_view name, std::string_view noun);

/// Throws `UsageError`, with the look's name, for a setting that does not fit the scene.
Scene with_look(Scene scene, int look);

/// For finding out whether a look fits. Its rigs and orbits are not fitted to the subject, so no file is read.
Scene with_look_unplaced(Scene scene, int look);

/// Changes the name of each file that the look's settings give.
void rename_files(Look& look, const std::function<std::string(const std::string&)>& rename);

/// The settings that give what both scenes have the values that it has in `to`. No setting adds or removes a light, a
/// material or an object, or unsets a key.
std::vector<std::string> settings_between(const Scene& from, const Scene& to);

}  // namespace raydial
