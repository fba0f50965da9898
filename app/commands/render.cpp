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
  return options.frames.empty() && (exporting::video_format(name) || name.find("####") != std::string::npos);
}

void check_frames_have_names(const Options& options) {
  const bool is_still = options.frames.empty() && !wants_all_frames(options);
  if ((options.frames.size() > 1 && !exporting::is_numbered(options.output)) || (is_still && options.turntable)) {
    throw UsageError("several frames need #### in the output's name, or the name of a video", {}, 0,
                     "as in -o frame-####.png or -o turn.mp4");
  }
}

/// As far as can be told without reading the scene.
bool is_all_finished(const Options& options) {
  if (exporting::video_format(options.output)) return exporting::is_finished(options.output);
  if (options.frames.empty()) return !wants_all_frames(options) && exporting::is_finished(options.output);
  return std::ranges::all_of(
      options.frames, [&](int frame) { return exporting::is_finished(exporting::frame_file(options.output, frame)); });
}

exporting::ExportJob job_for(const Options& options) {
  exporting::ExportJob job{.scene = load(options),
                           .source = options.files.front(),
                           .output = options.output,
                           .frames = options.frames,
                           .region = options.region,
                           .seconds = options.time,
                           .skip_existing = options.skip_existing,
                           .hardware = options.hardware};
  const Scene& scene = job.scene;
  if (options.turntable) {
    job.turntable = {placement::subject_bounds(scene, placement::place_objects(scene)).center(), *options.turntable};
  }
  const bool is_video = exporting::video_format(job.output).has_value();
  const bool moves = job.turntable || exporting::motion_seconds(scene) > 0;
  if (is_video && !moves) {
    throw UsageError("nothing moves, so there is no video to make; a still can go to a .png file",
                     options.files.front(), 0, ways_to_move);
  }
  if (options.frames.size() > 1 && !moves) {
    print(std::vector<Diagnostic>{
        {Severity::warning, options.files.front(), 0, "nothing moves, so all frames are the same", ways_to_move}});
  }
  if (wants_all_frames(options)) {
    job.frames = exporting::frames_up_to(exporting::sequence_length(scene, scene.render.fps, job.turntable, is_video));
  }
  return job;
}

}  // namespace

ExitStatus run_render(const Options& options) {
  exporting::check_output_type(options.output);
  if (!exporting::video_format(options.output)) check_frames_have_names(options);
  if (options.skip_existing && is_all_finished(options)) return done;
  exporting::ExportJob job = job_for(options);
  platform::catch_interruptions();
  const exporting::ExportOutcome outcome = [&] {
    ProgressBar bar("Rendering");
    return exporting::run_export(
        std::move(job), [&](double share) { bar.show(share); }, platform::is_interrupted);
  }();
  if (outcome.interruption) {
    print(Error(*outcome.interruption).diagnostics());
    platform::end_as_interrupted();
  }
  if (options.time && outcome.samples > 0) {
    fmt::print("{}: {}\n", options.output, counted(outcome.samples, "sample"));
  }
  return done;
}

}  // namespace raydial::app
