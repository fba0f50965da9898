// What the command line asked for.
#pragma once

#include <raydial/files.hpp>
#include <raydial/render.hpp>

#include "export/export.hpp"

namespace raydial::app {

enum class Command { window, save, render, check, convert, explain, compare, bench, materials, keys };

enum ExitStatus { done = 0, failed = 1, bad_usage = 2 };

struct Options {
  /// Whether `compare` gives a row for each picture, and not the whole story of one.
  [[nodiscard]] bool compares_class() const;

  Command command = Command::window;
  std::vector<std::string> files;
  std::vector<std::string> pictures;  ///< To compare with the file. A folder stands for those in it.
  std::string report;
  std::string output;
  std::vector<std::string> settings;  ///< With --view, --look, --size and --samples among them.
  std::vector<std::filesystem::path> allow;
  Hardware hardware;
  bool json = false;
  bool watch = false;
  bool strict = false;
  bool measure = false;
  bool skip_existing = false;
  std::vector<int> frames;          ///< Empty if --frames was not given.
  std::optional<double> turntable;  ///< Seconds.
  std::optional<double> time;       ///< Seconds for each picture.
  std::optional<Region> region;
  exporting::TakeChoice takes;  ///< The looks and views that were named for the output's {look} and {view}.
  render::PassChoice passes;
  glm::ivec2 pixel{0};
  bool steps = false;
  int repeat = 9;
};

/// Nothing once it has printed the help or the version. Throws `UsageError`.
std::optional<Options> parse_options(int argc, const char* const* argv);

}  // namespace raydial::app
