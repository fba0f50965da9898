#include "commands.hpp"
#include "facade/files.hpp"
#include "terminal.hpp"

namespace raydial::app {

ExitStatus run_convert(const Options& options) {
  check_scene_extension(options.output);
  print(convert_scene(load(options), options.files.front(), options.output));
  return done;
}

}  // namespace raydial::app
