#include "commands.hpp"
#include "facade/files.hpp"
#include "terminal.hpp"

namespace raydial::app {

ExitStatus run_convert(const Options& options) {
  io::check_scene_extension(options.output);
  print(io::convert_scene(load(options), options.files.front(), options.output));
  return done;
}

}  // namespace raydial::app
