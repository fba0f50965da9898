#include "document/exporter.hpp"

#include <fmt/format.h>

#include <raydial/files.hpp>

#include "base/text.hpp"
#include "document/picture_files.hpp"
#include "io/disk.hpp"
#include "io/frame_files.hpp"
#include "scene/camera.hpp"
#include "scene/camera_path.hpp"

namespace raydial::ui {
namespace {

bool is_taken(const fs::path& file) { return fs::symlink_status(file).type() != fs::file_type::not_found; }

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
  if (subject == ExportSubject::turntable) make_turntable(scene, with_angles(scene.camera, scene.world.up), pivot);
  return scene;
}

int ExportPlan::picture_count(const Scene& scene) const {
  if (!has_frames()) return 1;
  const int frames = frame_count(applied_to({.world = scene.world, .camera = scene.camera, .views = scene.views}));
  // A turntable ends where it began, and would stutter in a loop if that frame came twice.
  return subject == ExportSubject::turntable ? std::max(frames - 1, 1) : frames;
}

Exporter::Outcome Exporter::carry_out(const Order& order, const Hardware& hardware, const Progress& progress) {
  const bool frames = order.plan.has_frames();
  const Scene scene = suited_to(order.plan.applied_to(order.draft.scene()), order.file);
  const int count = order.plan.picture_count(scene);
  const auto file_of = [&](const fs::path& name, int frame) { return frames ? frame_file(name, frame) : name; };
  const auto count_taken = [&](const fs::path& name) {
    int taken = 0;
    for (int frame = 1; frame <= count; ++frame) taken += is_taken(file_of(name, frame)) ? 1 : 0;
    return taken;
  };
  if (const int taken = order.may_replace ? 0 : count_taken(order.file); taken > 0) {
    int number = 2;
    while (count_taken(other_take(order.file, number, frames)) > 0) ++number;
    return Clash{order, taken, other_take(order.file, number, frames)};
  }
  Renderer renderer(scene, hardware);
  for (int frame = 1; frame <= count; ++frame) {
    const auto tell = [&](double share) { progress((frame - 1 + share) / count); };
    render_to_file(renderer, scene.world,
                   {frames ? camera_at(scene, time_of_frame(scene, frame)) : scene.camera, {}, tell},
                   file_of(order.file, frame));
  }
  return fmt::format("Exported {}{}", frames ? counted(count, "frame") + " to " : "", order.file.string());
}

void Exporter::start(const Draft& draft, const ExportPlan& plan, fs::path file) {
  if (plan.has_frames() && !is_numbered(file)) {
    file.replace_filename(file.stem().string() + "-####" + file.extension().string());
  }
  start({draft, plan, file});
}

void Exporter::start(const Order& order) { exporting_.start(std::bind_front(carry_out, order, hardware_)); }

void Exporter::ask_about(const Clash& clash) {
  Order elsewhere = clash.order;
  elsewhere.file = clash.free_name;
  Order over = clash.order;
  over.may_replace = true;
  const std::string name = clash.order.file.filename().string();
  messages_.questions.push_back(
      {"That name is taken",
       clash.order.plan.has_frames()
           ? fmt::format("Exporting to {} would replace {}.", name, counted(clash.files, "earlier frame"))
           : name + " is there already.",
       {{"Use " + clash.free_name.filename().string(), [this, elsewhere] { start(elsewhere); }},
        {"Replace", [this, over] { start(over); }},
        {"Cancel", {}}}});
}

void Exporter::save_screenshot(std::shared_ptr<const Image> image, const std::string& stem, bool has_alpha) {
  shooting_.start([image = std::move(image), stem, has_alpha](const Progress& /*progress*/) {
    fs::path file;
    for (int number = 1; file.empty() || is_taken(file); ++number) {
      file = fs::current_path() / fmt::format("{}-{:04}.{}", stem, number, has_alpha ? "png" : "bmp");
    }
    save_image(*image, file);
    return file;
  });
}

void Exporter::tick() {
  if (const auto file = shooting_.take()) messages_.notify("Saved " + file->string());
  const auto outcome = exporting_.take();
  if (!outcome) return;
  if (const auto* clash = std::get_if<Clash>(&*outcome)) return ask_about(*clash);
  messages_.notify(std::get<std::string>(*outcome), 8);
}

}  // namespace raydial::ui
