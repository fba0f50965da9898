#include "export/export.hpp"

#include <fmt/format.h>

#include <atomic>
#include <raydial/files.hpp>
#include <utility>

#include "animation/camera_path.hpp"
#include "animation/clips.hpp"
#include "base/text.hpp"
#include "export/video.hpp"
#include "image/pictures.hpp"
#include "io/assets/asset_loader.hpp"
#include "io/sources.hpp"
#include "render/passes.hpp"
#include "scene/schema/settings.hpp"

namespace raydial::exporting {
namespace {

fs::path partial_name(fs::path file) { return file.replace_extension(".partial" + file.extension().string()); }

std::optional<Size> size_of_picture(const fs::path& file) {
  try {
    return image::decode_radiance(platform::read_bytes(file), file.string()).size;
  } catch (const Error& /*it is no frame of ours*/) {
    return std::nullopt;
  }
}

class Export {
 public:
  /// `easel` is made late, so that a bad output is refused before any work.
  Export(ExportJob job, std::optional<render::Easel>& easel, const std::function<void(double)>& progress,
         const std::function<bool()>& stop)
      : job_(std::move(job)), sources_(job_.scene, {&job_.source, 1}), progress_(progress), stop_(stop), easel_(easel) {
    Background& background = job_.scene.world.background;
    if (background == Background::transparent && !holds_alpha(job_.output)) background = Background::gradient;
  }

  ExportOutcome write() {
    if (!video_format(job_.output)) return job_.frames.empty() ? write_still() : write_frames();
    if (job_.frames.empty()) job_.frames = {1};
    return write_video();
  }

 private:
  ExportOutcome write_still() {
    sources_.check_output(job_.output);
    write_picture(go_to(0, 1, std::nullopt), job_.output);
    return outcome_;
  }

  ExportOutcome write_frames() {
    std::error_code ignored;
    fs::create_directories(fs::absolute(job_.output).parent_path(), ignored);
    const auto is_done = [&](int frame) { return job_.skip_existing && is_finished(frame_file(job_.output, frame)); };
    if (job_.skip_existing && is_numbered(job_.output)) refuse_other_sizes();
    std::erase_if(job_.frames, is_done);
    for (const int frame : job_.frames) sources_.check_output(frame_file(job_.output, frame));
    for (std::size_t turn = 0; turn < job_.frames.size() && !outcome_.interruption; ++turn) {
      const int frame = job_.frames[turn];
      if (is_done(frame)) continue;  // Another job may have got there meanwhile.
      const fs::path file = frame_file(job_.output, frame);
      write_picture(go_to(turn, job_.frames.size(), frame), file);
      if (outcome_.interruption) {
        *outcome_.interruption += fmt::format("; {} of {} are whole", turn, counted(job_.frames.size(), "frame"));
      } else if (job_.skip_existing && !sources_.contains(partial_name(file))) {
        fs::remove(partial_name(file), ignored);  // The job that this one resumes left it among the frames.
      }
    }
    return outcome_;
  }

  ExportOutcome write_video() {
    sources_.check_output(job_.output);
    VideoWriter video(job_.output, {size(), job_.scene.render.fps, has_alpha()});
    std::size_t added = 0;
    while (added < job_.frames.size() && !was_stopped_) {
      const RenderOptions options = go_to(added, job_.frames.size(), job_.frames[added]);
      const Image image = draw(render::draw_image, options);
      if (was_stopped_ && added > 0) break;  // It would be grainier than the others.
      count_samples();
      if (!video.add(image)) break;
      ++added;
    }
    if (added < job_.frames.size() && stop_ && stop_()) was_stopped_ = true;
    const std::string bytes = video.finish([&] { progress_(1); }, was_stopped_);
    const std::string done = fmt::format("{} of {}", added, counted(job_.frames.size(), "frame"));
    platform::write_bytes(destination(job_.output, done), bytes);
    return outcome_;
  }

  [[nodiscard]] Size size() const { return job_.region ? job_.region->size : job_.scene.render.size; }
  [[nodiscard]] bool has_alpha() const { return job_.scene.world.background == Background::transparent; }

  /// A sequence grows from frames that agree, so its two ends stand for all.
  void refuse_other_sizes() const {
    const std::vector<int> frames = frames_on_disk(job_.output);
    if (frames.empty()) return;
    for (const int frame : {frames.front(), frames.back()}) {
      const fs::path file = frame_file(job_.output, frame);
      const Size found = size_of_picture(file).value_or(size());
      if (found == size()) continue;
      throw Error(fmt::format("this frame is {}x{}, and the new ones would be {}x{}", found.width, found.height,
                              size().width, size().height),
                  file.string(), 0, "keep to its size, write to another folder, or draw all frames again");
    }
  }

  /// Poses the scene for the picture that comes `turn` places into `turns`.
  RenderOptions go_to(std::size_t turn, std::size_t turns, std::optional<int> frame) {
    if (!std::exchange(is_posed_, true) || animation::clip_seconds(job_.scene) > 0) {
      Scene posed = job_.scene;
      posed.render.time += animation::time_of_frame(job_.scene, frame.value_or(1));
      if (!easel_) easel_.emplace(job_.hardware);
      easel_->set_scene(std::move(posed));
    }
    RenderOptions options{.region = job_.region, .seconds = job_.seconds};
    if (frame) options.camera = camera_of_frame(job_.scene, job_.turntable, *frame);
    options.progress = [this, turn, turns](double share) {
      progress_((static_cast<double>(turn) + share) / static_cast<double>(turns));
    };
    if (stop_) options.stop = [this] { return stop_() && (was_stopped_ = true); };
    return options;
  }

  template <class Picture>
  using Drawing = Picture(Engine&, render::IndirectLight&, const std::shared_ptr<const PreparedScene>&,
                          const RenderOptions&, int*);

  template <class Picture>
  Picture draw(Drawing<Picture>* how, const RenderOptions& options) {
    return how(easel_->engine, easel_->indirect, easel_->prepared, options, &easel_->samples_taken);
  }

  void count_samples() {
    const int taken = easel_->samples_taken;
    outcome_.samples = outcome_.samples == 0 ? taken : std::min(outcome_.samples, taken);
  }

  /// `file` itself unless the job was stopped. What an earlier interruption left may have taken longer, and is kept.
  fs::path destination(fs::path file, const std::string& done) {
    if (!was_stopped_) return file;
    do {
      file = partial_name(file);
    } while (sources_.contains(file));
    outcome_.interruption = fmt::format("stopped after {}, which {} holds", done, file.string());
    if (platform::identity_of(file)) {
      const fs::path backup = platform::free_backup_name(file);
      fs::rename(file, backup);
      *outcome_.interruption += "; the earlier one is kept as " + backup.string();
    }
    return file;
  }

  void write_picture(const RenderOptions& options, const fs::path& file) {
    const auto name = [&] {
      count_samples();
      const int taken = easel_->samples_taken;
      return destination(file, job_.seconds
                                   ? counted(taken, "sample")
                                   : fmt::format("{} of {}", taken, counted(job_.scene.render.samples, "sample")));
    };
    const image::PictureFormat format = image::picture_format(file);
    if (!job_.passes.empty()) {
      const image::Layers layers = render::draw_passes(*easel_, job_.passes, options);
      image::save_layers(layers, name());
    } else if (format == image::PictureFormat::exr) {
      const LinearRgbaImage image = draw(render::draw_linear, options);
      has_alpha() ? save_rgba_image(image, name()) : save_image(render::without_alpha(image), name());
    } else if (format == image::PictureFormat::png && job_.scene.render.bit_depth == 16) {
      const image::DeepImage image = draw(render::draw_deep_image, options);
      image::save_deep_png(image, name());
    } else {
      const Image image = draw(render::draw_image, options);
      save_image(image, name());
    }
  }

  ExportJob job_;
  io::Sources sources_;
  const std::function<void(double)>& progress_;
  const std::function<bool()>& stop_;
  std::optional<render::Easel>& easel_;
  bool is_posed_ = false;
  std::atomic<bool> was_stopped_ = false;
  ExportOutcome outcome_;
};

/// As far as can be told without counting frames, which an export does itself.
bool is_one_finished_file(const ExportJob& job, const fs::path& output) {
  return (job.frames.empty() || video_format(output)) && is_finished(output);
}

/// The batch keeps whatever files a look names, for the look's other takes.
ExportJob job_of_take(BatchJob& batch, const Take& take) {
  ExportJob job = batch.each;
  job.output = take.output;
  job.scene = scene_of_take(std::move(job.scene), take);
  for (const std::string& setting : batch.settings) {
    schema::apply_setting(job.scene, schema::Setting(setting), job.source.parent_path());
  }
  if (io::lacks_assets(job.scene)) {
    const std::vector<Diagnostic> warnings = io::add_assets(job.scene);
    if (batch.warn) batch.warn(warnings);
    batch.each.scene.assets = job.scene.assets;
  }
  return job;
}

}  // namespace

ExportOutcome run_export(ExportJob job, const std::function<void(double)>& progress,
                         const std::function<bool()>& stop) {
  check_output_type(job.output, job.passes);
  std::optional<render::Easel> easel;
  return Export(std::move(job), easel, progress, stop).write();
}

ExportOutcome run_batch(BatchJob batch, const std::function<void(double)>& progress,
                        const std::function<bool()>& stop) {
  const auto is_done = [&](const Take& take) {
    return batch.each.skip_existing && is_one_finished_file(batch.each, take.output);
  };
  std::erase_if(batch.takes, is_done);
  const io::Sources sources(batch.each.scene, {&batch.each.source, 1});
  std::error_code ignored;
  for (const Take& take : batch.takes) {
    check_output_type(take.output, batch.each.passes);
    fs::create_directories(fs::absolute(take.output).parent_path(), ignored);
    sources.check_output(take.output);
  }
  ExportOutcome all;
  std::optional<render::Easel> easel;
  const std::size_t turns = batch.takes.size();
  for (std::size_t turn = 0; turn < turns; ++turn) {
    const Take& take = batch.takes[turn];
    if (is_done(take)) continue;  // Another job may have got there meanwhile.
    const std::function<void(double)> part = [&](double share) {
      progress((static_cast<double>(turn) + share) / static_cast<double>(turns));
    };
    const ExportOutcome own = Export(job_of_take(batch, take), easel, part, stop).write();
    if (all.samples == 0 || (own.samples > 0 && own.samples < all.samples)) all.samples = own.samples;
    if (own.interruption) {
      all.interruption = fmt::format("{}; {} of {} in the batch are whole", *own.interruption, turn, turns);
      break;
    }
    if (batch.each.skip_existing && !sources.contains(partial_name(take.output))) {
      fs::remove(partial_name(take.output), ignored);
    }
    if (batch.written && own.samples > 0) batch.written(take, own);
  }
  return all;
}

image::Layers passes_of(Scene scene, const render::PassChoice& passes, const Hardware& hardware,
                        const RenderOptions& options) {
  render::Easel easel(hardware);
  easel.set_scene(std::move(scene));
  return render::draw_passes(easel, passes, options);
}

bool is_finished(const fs::path& output) {
  std::error_code ignored;
  return fs::is_regular_file(output, ignored) && !fs::is_empty(output, ignored);
}

void check_output_type(const fs::path& output, const render::PassChoice& passes) {
  const bool is_exr = !video_format(output) && image::picture_format(output) == image::PictureFormat::exr;
  if (!passes.empty() && !is_exr) throw UsageError("only an .exr file holds passes", output.string());
}

bool holds_alpha(const fs::path& output) {
  if (const auto video = video_format(output)) return video == VideoFormat::webm;
  const image::PictureFormat format = image::picture_format(output);
  return format == image::PictureFormat::png || format == image::PictureFormat::exr;
}

}  // namespace raydial::exporting
