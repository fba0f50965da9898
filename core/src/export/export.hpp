// Pictures, numbered frames and videos as jobs, for the commands and the window alike.
#pragma once

#include <filesystem>
#include <raydial/render.hpp>

#include "export/frame_files.hpp"
#include "export/motion.hpp"
#include "export/video_format.hpp"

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

/// Whether `--skip-existing` would pass over this output.
bool is_finished(const std::filesystem::path& output);

/// Throws `UsageError` if the name is neither a picture's nor a video's.
void check_output_type(const std::filesystem::path& output);

bool holds_alpha(const std::filesystem::path& output);

}  // namespace raydial::exporting
