#include <fmt/format.h>

#include "commands.hpp"
#include "export/export.hpp"
#include "facade/basics.hpp"
#include "facade/scene.hpp"
#include "facade/system.hpp"
#include "terminal.hpp"

namespace raydial::app {
namespace {

constexpr const char* ways_to_move =
    "add --turntable SECONDS, choose a clip with --set objects.0.animation=0, or add keys in the window's timeline";

/// Without --frames, a video or a run of four # or more means all frames, and any other name is taken as it stands.
bool wants_all_frames(const Options& options) {
  const std::string name = std::filesystem::path(options.output).filename().string();
  return options.frames.empty() && (video_format(name) || name.find("####") != std::string::npos);
}

void check_frames_have_names(const Options& options) {
  const bool is_still = options.frames.empty() && !wants_all_frames(options);
  if ((options.frames.size() > 1 && !is_numbered(options.output)) || (is_still && options.turntable)) {
    throw UsageError("several frames need #### in the output's name, or the name of a video", {}, 0,
                     "as in -o frame-####.png or -o turn.mp4");
  }
}

/// As far as can be told without reading the scene.
bool is_all_finished(const Options& options) {
  if (video_format(options.output)) return is_finished(options.output);
  if (options.frames.empty()) return !wants_all_frames(options) && is_finished(options.output);
  return std::ranges::all_of(options.frames, [&](int frame) { return is_finished(frame_file(options.output, frame)); });
}

ExportJob job_for(const Options& options) {
  ExportJob job{.scene = load(options),
                .source = options.files.front(),
                .output = options.output,
                .frames = options.frames,
                .region = options.region,
                .seconds = options.time,
                .skip_existing = options.skip_existing,
                .hardware = options.hardware};
  const Scene& scene = job.scene;
  if (options.turntable) job.turntable = {subject_bounds(scene, place_objects(scene)).center(), *options.turntable};
  const bool is_video = video_format(job.output).has_value();
  const bool moves = job.turntable || motion_seconds(scene) > 0;
  if (is_video && !moves) {
    throw UsageError("nothing moves, so there is no video to make; a still can go to a .png file",
                     options.files.front(), 0, ways_to_move);
  }
  if (options.frames.size() > 1 && !moves) {
    print(std::vector<Diagnostic>{
        {Severity::warning, options.files.front(), 0, "nothing moves, so all frames are the same", ways_to_move}});
  }
  if (wants_all_frames(options))
    job.frames = frames_up_to(sequence_length(scene, scene.render.fps, job.turntable, is_video));
  return job;
}

}  // namespace

ExitStatus run_render(const Options& options) {
  check_output_type(options.output);
  if (!video_format(options.output)) check_frames_have_names(options);
  if (options.skip_existing && is_all_finished(options)) return done;
  ExportJob job = job_for(options);
  catch_interruptions();
  const ExportOutcome outcome = [&] {
    ProgressBar bar("Rendering");
    return run_export(
        std::move(job), [&](double share) { bar.show(share); }, is_interrupted);
  }();
  if (outcome.interruption) {
    print(Error(*outcome.interruption).diagnostics());
    end_as_interrupted();
  }
  if (options.time && outcome.samples > 0) {
    fmt::print("{}: {}\n", options.output, counted(outcome.samples, "sample"));
  }
  return done;
}

}  // namespace raydial::app
