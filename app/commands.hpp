// One function for each command, each in its own file. They throw `Error` for main to report.
#pragma once

#include "options.hpp"

namespace raydial::app {

ExitStatus run_window(const Options& options);
ExitStatus run_render(const Options& options);
ExitStatus run_check(const Options& options);
ExitStatus run_convert(const Options& options);
ExitStatus run_explain(const Options& options);
ExitStatus run_compare(const Options& options);
ExitStatus run_bench(const Options& options);
ExitStatus run_materials(const Options& options);
ExitStatus run_keys();

}  // namespace raydial::app
