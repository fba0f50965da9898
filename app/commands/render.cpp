#include "commands.hpp"
#include "document/frame_sequence.hpp"
#include "document/picture_files.hpp"
#include "export/frame_files.hpp"
#include "export/video.hpp"
#include "image/pictures.hpp"
#include "placement/layout.hpp"
#include "platform/disk.hpp"
#include "terminal.hpp"

namespace raydial::app {
namespace {

constexpr const char* ways_to_move =
    "add --turntable SECONDS, choose a clip with --set objects.0.animation=0, or add keys in the window's timeline";

bool is_finished(const fs::path& file, const Options& options) {
  std::error_code ignored;
  return options.skip_existing && fs::is_regular_file(file, ignored) && !fs::is_empty(file, ignored);
}

std::optional<ui::Turntable> turntable_of(const Scene& scene, const Options& options) {
  if (!options.turntable) return std::nullopt;
  return ui::Turntable{subject_bounds(scene, place_objects(scene)).center(), *options.turntable};
}

void render_video(const Options& options) {
  if (is_finished(options.output, options)) return;
  Scene scene = ui::with_background_for(load(options), options.output);
  const auto turntable = turntable_of(scene, options);
  if (!turntable && ui::motion_seconds(scene) == 0) {
    throw UsageError("nothing moves, so there is no video to make; a still can go to a .png file",
                     options.files.front(), 0, ways_to_move);
  }
  const std::vector<int> frames = options.frames.empty()
                                      ? ui::frames_up_to(ui::sequence_length(scene, scene.render.fps, turntable, true))
                                      : options.frames;
  ProgressBar bar("Rendering");
  ui::FrameSequence(std::move(scene), turntable, options.hardware, options.region)
      .write_video(frames, options.output, [&](double share) { bar.show(share); });
}

void render_pictures(const Options& options) {
  picture_format(options.output);
  // Without --frames, a run of four # or more means all frames, and any other name is taken as it stands.
  const bool all_frames =
      options.frames.empty() && fs::path(options.output).filename().string().find("####") != std::string::npos;
  const bool is_still = options.frames.empty() && !all_frames;
  if ((options.frames.size() > 1 && !is_numbered(options.output)) || (is_still && options.turntable)) {
    throw UsageError("several frames need #### in the output's name, or the name of a video", {}, 0,
                     "as in -o frame-####.png or -o turn.mp4");
  }
  const auto file_for = [&](int frame) {
    return is_still ? fs::path(options.output) : frame_file(options.output, frame);
  };
  const auto is_done = [&](int frame) { return is_finished(file_for(frame), options); };
  std::vector<int> frames = is_still ? std::vector{1} : options.frames;
  if (!all_frames && std::ranges::all_of(frames, is_done)) return;

  Scene scene = ui::with_background_for(load(options), options.output);
  const auto turntable = turntable_of(scene, options);
  if (all_frames) frames = ui::frames_up_to(ui::sequence_length(scene, scene.render.fps, turntable, false));
  std::erase_if(frames, is_done);
  if (options.frames.size() > 1 && !turntable && ui::motion_seconds(scene) == 0) {
    print(std::vector<Diagnostic>{
        {Severity::warning, options.files.front(), 0, "nothing moves, so all frames are the same", ways_to_move}});
  }
  std::error_code ignored;
  if (!is_still) fs::create_directories(fs::absolute(options.output).parent_path(), ignored);
  ui::FrameSequence sequence(std::move(scene), turntable, options.hardware, options.region);
  ProgressBar bar("Rendering");
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (is_done(frames[i])) continue;  // Another job may have got there meanwhile.
    const auto show = [&](double share) {
      bar.show((static_cast<double>(i) + share) / static_cast<double>(frames.size()));
    };
    sequence.write_picture(is_still ? std::nullopt : std::optional(frames[i]), file_for(frames[i]), show);
  }
}

}  // namespace

ExitStatus run_render(const Options& options) {
  video_format(options.output) ? render_video(options) : render_pictures(options);
  return done;
}

}  // namespace raydial::app
