#include "commands.hpp"
#include "io/scene_files.hpp"
#include "terminal.hpp"

namespace raydial::app {

ExitStatus run_convert(const Options& options) {
  check_scene_extension(options.output);
  print(save_scene(load(options), options.output));
  return done;
}

}  // namespace raydial::app
