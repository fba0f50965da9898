#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "facade/materials.hpp"
#include "terminal.hpp"

namespace raydial::app {

ExitStatus run_materials(const Options& options) {
  const std::vector<std::string> own = own_preset_names();
  const std::string own_note = "From " + own_presets_folder().string();
  std::vector<Preset> all(presets().begin(), presets().end());
  for (const std::string& name : own) all.push_back({name, "Yours", own_note});
  Json rows = Json::array();
  for (const Preset& preset : all) {
    rows.push_back({{"name", preset.name}, {"family", preset.family}, {"description", preset.description}});
    if (!options.json) fmt::print("{:<20} {:<8} {}\n", preset.name, preset.family, preset.description);
  }
  if (options.json) print(Json{{"presets", rows}, {"folder", own_presets_folder().string()}});
  return done;
}

}  // namespace raydial::app
