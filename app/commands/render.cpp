#include <fmt/format.h>

#include "commands.hpp"
#include "export/export.hpp"
#include "facade/basics.hpp"
#include "facade/files.hpp"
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

/// With no # to number, and no video, --frames counts the pictures of a batch.
bool splits_batch(const Options& options) {
  return !options.frames.empty() && exporting::has_fields(options.output) && !exporting::is_numbered(options.output) &&
         !exporting::video_format(options.output);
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
                           .hardware = options.hardware,
                           .passes = options.passes};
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

void end_if_interrupted(const exporting::ExportOutcome& outcome) {
  if (!outcome.interruption) return;
  print(Error(*outcome.interruption).diagnostics());
  platform::end_as_interrupted();
}

/// Draws each file in each look, variant and view that the output's name asks for.
class BatchCommand {
 public:
  explicit BatchCommand(const Options& options) : all_(options), each_(options) {
    if (splits_batch(all_)) each_.frames.clear();
    if (!exporting::video_format(each_.output)) check_frames_have_names(each_);
    for (const std::string& file : all_.files) stems_.push_back(fs::path(file).stem().string());
    stems_ = exporting::safe_names(stems_);
  }

  ExitStatus run() {
    std::size_t failures = 0;
    for (std::size_t file = 0; file < all_.files.size(); ++file) {
      try {
        render_file(file);
      } catch (const Error& error) {
        if (all_.files.size() == 1) throw;
        std::vector<Diagnostic> causes = error.diagnostics();
        for (Diagnostic& cause : causes) cause.file = cause.file.empty() ? all_.files[file] : cause.file;
        print(causes);
        ++failures;
      } catch (const std::bad_alloc&) {
        print(platform::out_of_memory(all_.files[file]).diagnostics());
        ++failures;
      }
      if (platform::is_interrupted() && file + 1 < all_.files.size()) {
        end_if_interrupted({.interruption = fmt::format("stopped after {} of {} files", file + 1, all_.files.size())});
      }
    }
    if (failures > 0) throw Error(fmt::format("{} of {} failed", failures, counted(all_.files.size(), "file")));
    if (splits_batch(all_) && all_.frames.front() > numbered_) {
      print(std::vector<Diagnostic>{
          {Severity::warning, {}, 0, "the batch has only " + counted(numbered_, "picture"), {}}});
    }
    return done;
  }

 private:
  /// Counts one more picture, and says whether it is this run's to draw.
  bool takes_next() {
    ++numbered_;
    return !splits_batch(all_) || std::ranges::binary_search(all_.frames, numbered_);
  }

  void render_file(std::size_t file) {
    using enum exporting::Field;
    const fs::path pattern = all_.output;
    each_.files = {all_.files[file]};
    exporting::BatchJob batch;
    // With one picture for each file, a file that is not to be drawn need not be read.
    const bool is_single = std::ranges::none_of(std::array{look, variant, view},
                                                [&](exporting::Field field) { return has_field(pattern, field); });
    if (is_single) {
      batch.takes = exporting::plan_takes({}, pattern, stems_[file], names_);
      each_.output = batch.takes.front().output.string();
      if (!takes_next() || (all_.skip_existing && is_all_finished(each_))) return;
    }
    batch.each = job_for(each_);
    if (!is_single) {
      for (const exporting::Take& take :
           exporting::plan_takes(batch.each.scene, pattern, stems_[file], names_, all_.takes)) {
        if (takes_next()) batch.takes.push_back(take);
      }
      batch.settings = settings_of_takes();
    }
    spare_sources_of_others(batch, file);
    platform::catch_interruptions();
    end_if_interrupted(draw(std::move(batch), file));
  }

  /// A look that was named is applied again for the sake of its camera, which a view would have replaced.
  [[nodiscard]] std::vector<std::string> settings_of_takes() const {
    std::vector<std::string> settings = all_.settings;
    std::erase_if(settings,
                  [](const std::string& text) { return text.starts_with("rt.") || text.starts_with("view="); });
    return settings;
  }

  exporting::ExportOutcome draw(exporting::BatchJob batch, std::size_t file) const {
    const std::size_t files = all_.files.size();
    ProgressBar bar(files > 1 ? fmt::format("Rendering file {} of {}", file + 1, files) : "Rendering");
    batch.written = [&](const exporting::Take& take, const exporting::ExportOutcome& outcome) {
      bar.erase();
      fmt::print("{}{}\n", take.output.string(), all_.time ? ": " + counted(outcome.samples, "sample") : "");
      std::fflush(stdout);
    };
    batch.warn = [&](const std::vector<Diagnostic>& warnings) {
      bar.erase();
      print(warnings);
    };
    return exporting::run_batch(
        std::move(batch), [&](double share) { bar.show(share); }, platform::is_interrupted);
  }

  /// One file's picture may have the name of another's texture. The later files are only read for that if something is
  /// about to be replaced.
  void spare_sources_of_others(const exporting::BatchJob& batch, std::size_t file) {
    sources_.add(io::Sources(batch.each.scene, {&batch.each.source, 1}));
    known_files_ = std::max(known_files_, file + 1);
    for (const exporting::Take& take : batch.takes) {
      if (!exporting::is_finished(take.output) || all_.skip_existing) continue;
      for (; known_files_ < all_.files.size(); ++known_files_) {
        const fs::path later = all_.files[known_files_];
        try {
          sources_.add(io::Sources(load_scene(later, {.allow = all_.allow}).scene, {&later, 1}));
        } catch (const Error& /*it is told of in its turn*/) {
          sources_.add(io::Sources({}, {&later, 1}));
        }
      }
      sources_.check_output(take.output);
    }
  }

  const Options& all_;
  Options each_;  ///< For the file at hand.
  std::vector<std::string> stems_;
  exporting::OutputNames names_;
  io::Sources sources_{Scene()};
  std::size_t known_files_ = 0;  ///< How many of them `sources_` has the sources of.
  int numbered_ = 0;
};

}  // namespace

ExitStatus run_render(const Options& options) {
  exporting::check_output_type(options.output, options.passes);
  if (options.files.size() > 1 && !has_field(options.output, exporting::Field::name)) {
    throw UsageError("several files need {name} in the output's name", {}, 0, "as in -o 'pictures/{name}.png'");
  }
  if (options.command == Command::render && exporting::has_fields(options.output)) return BatchCommand(options).run();
  if (!exporting::video_format(options.output)) check_frames_have_names(options);
  if (options.skip_existing && is_all_finished(options)) return done;
  exporting::ExportJob job = job_for(options);
  platform::catch_interruptions();
  const exporting::ExportOutcome outcome = [&] {
    ProgressBar bar("Rendering");
    return exporting::run_export(
        std::move(job), [&](double share) { bar.show(share); }, platform::is_interrupted);
  }();
  end_if_interrupted(outcome);
  if (options.time && outcome.samples > 0) {
    fmt::print("{}: {}\n", options.output, counted(outcome.samples, "sample"));
  }
  return done;
}

}  // namespace raydial::app
