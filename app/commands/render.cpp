#include "commands.hpp"
#include "document/picture_files.hpp"
#include "io/disk.hpp"
#include "io/frame_files.hpp"
#include "io/pictures.hpp"
#include "scene/camera_path.hpp"
#include "terminal.hpp"

namespace raydial::app {

ExitStatus run_render(const Options& options) {
  picture_format(options.output);
  if (options.frames.size() > 1 && !is_numbered(options.output)) {
    throw UsageError("several frames need #### in the output's name", {}, 0, "as in -o frame-####.png");
  }
  const auto is_finished = [&](const fs::path& file) {
    std::error_code ignored;
    return options.skip_existing && fs::is_regular_file(file, ignored) && !fs::is_empty(file, ignored);
  };
  // Without --frames, a run of four # or more means the whole path, and any other name is taken as it stands.
  const bool whole_path =
      options.frames.empty() && fs::path(options.output).filename().string().find("####") != std::string::npos;
  const bool is_still = options.frames.empty() && !whole_path;
  const auto file_for = [&](int frame) {
    return is_still ? fs::path(options.output) : frame_file(options.output, frame);
  };
  std::vector<int> frames = is_still ? std::vector{1} : options.frames;
  std::erase_if(frames, [&](int frame) { return is_finished(file_for(frame)); });
  if (frames.empty() && !whole_path) return done;

  Scene scene = ui::suited_to(load(options), options.output);
  for (int frame = 1, last = frame_count(scene); whole_path && frame <= last; ++frame) {
    if (!is_finished(file_for(frame))) frames.push_back(frame);
  }
  const Scene path{.world = scene.world, .camera = scene.camera, .render = scene.render, .views = scene.views};
  if (options.frames.size() > 1 && path_keys(path).empty()) {
    print(std::vector<Diagnostic>{{Severity::warning, options.files.front(), 0,
                                   "no view has a time, so all frames are the same",
                                   "add keys in the window's timeline"}});
  }
  std::error_code ignored;
  if (!is_still) fs::create_directories(fs::absolute(options.output).parent_path(), ignored);
  Renderer renderer(std::move(scene), options.hardware);
  ProgressBar bar("Rendering");
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (is_finished(file_for(frames[i]))) continue;  // Another job may have got there meanwhile.
    const auto show = [&](double share) {
      bar.show((static_cast<double>(i) + share) / static_cast<double>(frames.size()));
    };
    ui::render_to_file(renderer, path.world,
                       {is_still ? path.camera : camera_at(path, time_of_frame(path, frames[i])), options.region, show},
                       file_for(frames[i]));
  }
  return done;
}

}  // namespace raydial::app
