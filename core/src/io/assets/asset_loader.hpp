// Reads the files that a scene names, and decides which of them it goes on holding. `load_assets` is public, in
// files.hpp. Each function leaves `Scene::assets` as the same pointer if it has nothing to do.
#pragma once

#include <functional>
#include <raydial/error.hpp>
#include <raydial/scene.hpp>

namespace raydial::io {

class Report;

bool lacks_assets(const Scene& scene);

/// Reads what the scene names and does not hold, and keeps all else. Returns warnings. `progress` is as in
/// `LoadOptions`, and the scene stays as it was if it throws.
std::vector<Diagnostic> add_assets(Scene& scene, const std::function<void(double)>& progress = {});

/// Reads the report's file, unless the assets hold a model of this name that was allowed these folders.
void hold_model(Assets& assets, const std::string& name, Report& report, const std::set<std::string>& allow);

/// Lets go of what the scene does not name.
void drop_unused_assets(Scene& scene);

/// Lets go of what was read from files that have been written since. What came from a file that is gone stays.
void drop_changed_assets(Scene& scene);

/// Takes over what another scene holds and this one does not, unless its files have changed.
void borrow_assets(Scene& scene, const Scene& lender);

/// Those that would come out the same if they were read again, with no warning and with no folder allowed.
std::shared_ptr<const Assets> reusable_assets(std::shared_ptr<const Assets> assets);

/// Warnings for the materials and variants that objects name, and their models lack.
std::vector<Diagnostic> unknown_names(const Scene& scene);

/// Every file that the scene's assets were read from.
std::vector<std::string> asset_files(const Scene& scene);

}  // namespace raydial::io
