#include "files/exporter.hpp"

#include <fmt/format.h>

#include <raydial/files.hpp>

#include "facade/basics.hpp"
#include "facade/system.hpp"

namespace raydial::ui {
namespace {

constexpr double seconds_worth_keeping = 10;  // An export that is cancelled sooner was a slip, and leaves no file.

/// "a.png" becomes "a-2.png", and "a-####.png" becomes "a-2-####.png".
fs::path other_take(const fs::path& file, int number, bool has_frames) {
  std::string stem = file.stem().string();
  if (has_frames) {
    stem.insert(std::min(stem.find('#'), stem.size()), fmt::format("{}-", number));
  } else {
    stem += fmt::format("-{}", number);
  }
  return file.parent_path() / (stem + file.extension().string());
}

}  // namespace

Scene ExportPlan::applied_to(Scene scene) const {
  scene.render = render;
  if (!has_frames()) scene.render.time += time;
  Background& background = scene.world.background;
  if (is_transparent != (background == Background::transparent)) {
    background = is_transparent ? Background::transparent : Background::gradient;
  }
  return scene;
}

int ExportPlan::picture_count(const Scene& scene, bool is_video) const {
  return has_frames() ? exporting::sequence_length(scene, render.fps, turn(), is_video) : 1;
}

fs::path ExportPlan::with_fields(fs::path file) const {
  std::string added;
  for (const exporting::Field field : fields) {
    if (!has_field(file, field)) added += fmt::format("-{}", field_text(field));
  }
  std::string stem = file.stem().string();
  stem.insert(std::min(stem.find("-#"), stem.size()), added);
  return file.replace_filename(stem + file.extension().string());
}

bool Exporter::Order::is_series() const { return plan.has_frames() && !exporting::video_format(file); }

Exporter::Outcome Exporter::carry_out(const Order& order, const Hardware& hardware, const Progress& progress) {
  const bool frames = order.is_series();
  const bool is_video = exporting::video_format(order.file).has_value();
  Scene scene = order.plan.applied_to(order.draft.scene());
  const int length = order.plan.picture_count(scene, is_video);
  const int count = frames ? length : 1;
  const auto takes_of = [&](const fs::path& pattern) {
    exporting::OutputNames names;
    return exporting::plan_takes(scene, pattern, exporting::safe_names({&order.name, 1}).front(), names);
  };
  const auto count_taken = [&](const fs::path& pattern) {
    int taken = 0;
    for (const exporting::Take& take : takes_of(pattern)) {
      for (int frame = 1; frame <= count; ++frame) {
        taken += platform::is_taken(frames ? exporting::frame_file(take.output, frame) : take.output) ? 1 : 0;
      }
    }
    return taken;
  };
  std::vector<exporting::Take> takes = takes_of(order.file);
  const int files = count * static_cast<int>(takes.size());
  if (const int taken = order.may_replace || order.skips_existing ? 0 : count_taken(order.file); taken > 0) {
    int number = 2;
    while (count_taken(other_take(order.file, number, frames)) > 0) ++number;
    return Clash{order, taken, files, other_take(order.file, number, frames)};
  }
  const std::string place = (takes.size() == 1 ? takes.front().output : order.file).string();
  const Stopwatch watch;
  std::atomic<bool> is_cancelled = false;
  const auto tell = [&](double share) {
    try {
      progress(share);
    } catch (const std::exception& /*cancelled*/) {
      if (watch.seconds() < seconds_worth_keeping) throw;
      is_cancelled = true;
    }
  };
  exporting::BatchJob batch{.each = {.scene = std::move(scene),
                                     .frames = exporting::frames_up_to(order.plan.has_frames() ? length : 0),
                                     .turntable = order.plan.turn(),
                                     .skip_existing = order.skips_existing,
                                     .hardware = hardware},
                            .takes = std::move(takes)};
  if (order.plan.has_passes) batch.each.passes = render::parse_passes("all");
  const exporting::ExportOutcome outcome =
      exporting::run_batch(std::move(batch), tell, [&] { return is_cancelled.load(); });
  if (outcome.interruption) return "The export " + *outcome.interruption + ".";
  const char* noun = frames ? "frame" : is_video ? "video" : "picture";
  return fmt::format("Exported {}{}", frames || files > 1 ? counted(files, noun) + " to " : "", place);
}

void Exporter::start(const Draft& draft, const ExportPlan& plan, fs::path file, const std::string& name) {
  if (plan.has_frames() && !exporting::video_format(file) && !exporting::is_numbered(file)) {
    file.replace_filename(file.stem().string() + "-####" + file.extension().string());
  }
  start({draft, plan, plan.with_fields(file), name});
}

void Exporter::start(const Order& order) { exporting_.start(std::bind_front(carry_out, order, hardware_)); }

void Exporter::close() {
  exporting_.ask_to_stop();
  exporting_.wait();
}

void Exporter::ask_about(const Clash& clash) {
  Order elsewhere = clash.order;
  elsewhere.file = clash.free_name;
  Order over = clash.order;
  over.may_replace = true;
  const std::string name = clash.order.file.filename().string();
  Question question{"That name is taken",
                    clash.of_files > 1 || clash.order.is_series()
                        ? fmt::format("Exporting to {} would replace {}.", name,
                                      counted(clash.files, clash.order.is_series() ? "earlier frame" : "earlier file"))
                        : name + " is there already.",
                    {{"Use " + clash.free_name.filename().string(), [this, elsewhere] { start(elsewhere); }},
                     {"Replace", [this, over] { start(over); }}}};
  if (clash.files < clash.of_files) {
    Order rest = clash.order;
    rest.skips_existing = true;
    question.answers.push_back({"Draw the rest", [this, rest] { start(rest); }});
  }
  question.answers.push_back({"Cancel", {}});
  messages_.questions.push_back(std::move(question));
}

void Exporter::save_screenshot(std::shared_ptr<const Image> image, const std::string& stem, bool has_alpha) {
  shooting_.start([image = std::move(image), stem, has_alpha](const Progress& /*progress*/) {
    fs::path file;
    for (int number = 1; file.empty() || platform::is_taken(file); ++number) {
      file = fs::current_path() / fmt::format("{}-{:04}.{}", stem, number, has_alpha ? "png" : "bmp");
    }
    save_image(*image, file);
    return file;
  });
}

void Exporter::tick() {
  if (const auto file = shooting_.take()) messages_.notify("Saved " + file->string());
  const bool was_running = running();
  const auto outcome = exporting_.take();
  if (!outcome && was_running && !running()) messages_.notify("The export is cancelled.");
  if (!outcome) return;
  if (const auto* clash = std::get_if<Clash>(&*outcome)) return ask_about(*clash);
  messages_.notify(std::get<std::string>(*outcome), 15);
}

}  // namespace raydial::ui
