// What the command line asked for.
#pragma once

#include <raydial/files.hpp>
#include <raydial/render.hpp>

namespace raydial::app {

enum class Command { window, save, render, check, convert, explain, compare, bench, keys };

enum ExitStatus { done = 0, failed = 1, bad_usage = 2 };

struct Options {
  Command command = Command::window;
  std::vector<std::string> files;
  std::string picture;
  std::string output;
  std::vector<std::string> settings;  ///< With --size and --samples among them.
  std::vector<std::filesystem::path> allow;
  Hardware hardware;
  bool json = false;
  bool strict = false;
  bool measure = false;
  bool skip_existing = false;
  std::vector<int> frames;          ///< Empty if --frames was not given.
  std::optional<double> turntable;  ///< Seconds.
  std::optional<double> time;       ///< Seconds for each picture.
  std::optional<Region> region;
  glm::ivec2 pixel{0};
  int repeat = 9;
};

/// Nothing once it has printed the help or the version. Throws `UsageError`.
std::optional<Options> parse_options(int argc, const char* const* argv);

}  // namespace raydial::app
