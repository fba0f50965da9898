#include "commands.hpp"
#include "facade/files.hpp"
#include "terminal.hpp"

namespace raydial::app {

ExitStatus run_convert(const Options& options) {
  io::check_scene_extension(options.output);
  const Scene scene = load(options);
  print([&] {
    ProgressBar bar("Packing");
    return io::convert_scene(scene, options.files.front(), options.output, [&](double share) { bar.show(share); });
  }());
  return done;
}

}  // namespace raydial::app
