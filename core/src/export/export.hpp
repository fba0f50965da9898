// Pictures, numbered frames and videos as jobs, for the commands and the window alike.
#pragma once

#include <filesystem>
#include <raydial/render.hpp>

#include "export/batch.hpp"
#include "export/frame_files.hpp"
#include "export/motion.hpp"
#include "export/video_format.hpp"
#include "image/layers.hpp"
#include "render/pass_choice.hpp"

namespace raydial::exporting {

struct ExportJob {
  Scene scene;
  std::filesystem::path source;  ///< The scene's own file, if it has one.
  std::filesystem::path output;  ///< A picture, a pattern with # for the frame's number, or a video.
  std::vector<int> frames;       ///< Counted from 1. With none, the picture is that of the scene's own camera.
  std::optional<Turntable> turntable;
  std::optional<Region> region;
  std::optional<double> seconds;  ///< For each picture.
  bool skip_existing = false;
  Hardware hardware;
  render::PassChoice passes;  ///< For .exr files.
};

struct ExportOutcome {
  int samples = 0;  ///< The fewest in any picture that was drawn.
  /// If the job was stopped: how far it came, and where its work is.
  std::optional<std::string> interruption;
};

/// Once `stop` is true, the picture or video at hand is kept as NAME.partial.EXT. If `progress` throws, nothing is kept
/// of it. Throws `Error`, before any work, if an output would replace a file that the scene was read from.
ExportOutcome run_export(ExportJob job, const std::function<void(double)>& progress,
                         const std::function<bool()>& stop = {});

struct BatchJob {
  ExportJob each;  ///< Its output gives way to each take's.
  std::vector<Take> takes;
  /// They are applied to each take's scene last, and so hold in every look.
  std::vector<std::string> settings;
  std::function<void(const Take& take, const ExportOutcome& outcome)> written;
  std::function<void(const std::vector<Diagnostic>& warnings)> warn;  ///< Of the files that looks name.
};

/// Like `run_export` for each take, but models and BVHs are kept from one to the next, and folders are made.
ExportOutcome run_batch(BatchJob batch, const std::function<void(double)>& progress,
                        const std::function<bool()>& stop = {});

/// What a job with these passes would write.
image::Layers passes_of(Scene scene, const render::PassChoice& passes, const Hardware& hardware,
                        const RenderOptions& options);

/// Whether `--skip-existing` would pass over this output.
bool is_finished(const std::filesystem::path& output);

/// Throws `UsageError` if the name is neither a picture's nor a video's, or if it cannot hold the passes.
void check_output_type(const std::filesystem::path& output, const render::PassChoice& passes = {});

bool holds_alpha(const std::filesystem::path& output);

}  // namespace raydial::exporting
