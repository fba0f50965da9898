// Which of an archive's models or scenes stands for the whole.
#pragma once

#include <filesystem>

#include "io/report.hpp"

namespace raydial::io {

enum class Wanted { model, model_or_scene };

/// Calls `open` with the name itself, unless that is an archive or a folder in one. Then it gets the best member's name
/// and a report for that, and a warning lists the others. If a model cannot be read, the next format is tried.
void open_best(const std::filesystem::path& name, Wanted wanted, Report& report,
               const std::function<void(const std::filesystem::path&, Report&)>& open);

}  // namespace raydial::io
