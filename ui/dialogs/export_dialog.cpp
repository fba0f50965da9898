#include <fmt/format.h>

#include "dialogs/dialogs.hpp"
#include "export/export.hpp"
#include "facade/basics.hpp"
#include "facade/files.hpp"
#include "facade/hardware.hpp"
#include "facade/scene.hpp"
#include "widgets/property_rows.hpp"

namespace raydial::ui {
namespace {

struct ExportType {
  const char* label;
  const char* ending;
  const char* help;
};

constexpr std::array<ExportType, 4> still_types{{{"PNG", ".png", "Exact, and can be transparent."},
                                                 {"JPEG", ".jpg", "Small."},
                                                 {"BMP", ".bmp", "Exact, and simple to read."},
                                                 {"EXR", ".exr", "Linear light, and can be transparent."}}};
constexpr std::array<ExportType, 4> moving_types{{{"MP4", ".mp4", "H.264, which plays everywhere."},
                                                  {"WebM", ".webm", "VP9, for web pages. It can be transparent."},
                                                  {"GIF", ".gif", "256 colours, in an endless loop."},
                                                  {"Frames", "-####.png", "A numbered picture for each frame."}}};

struct ExportField {
  exporting::Field field;
  const char* label;
  const char* help;
  const char* if_none;
};

constexpr std::array<ExportField, 3> export_fields{
    {{exporting::Field::look, "Look", "Draws every look, with its name in the file's.",
      "There are no looks yet. Make some under Studio, Picture."},
     {exporting::Field::variant, "Variant", "Draws each of the model's own sets of materials.",
      "No model here has variants."},
     {exporting::Field::view, "View", "Draws every saved view, in place of this one.",
      "There are no saved views yet. Save some under Studio, Camera."}}};

constexpr std::array<std::pair<const char*, Size>, 6> common_sizes{{{"Small", {640, 360}},
                                                                    {"HD", {1280, 720}},
                                                                    {"Full HD", {1920, 1080}},
                                                                    {"4K", {3840, 2160}},
                                                                    {"Square", {1080, 1080}},
                                                                    {"Portrait", {1080, 1920}}}};

void draw_subjects(ExportSubject& chosen, bool moves) {
  using enum ExportSubject;
  row("What");
  const float width = share_of_row(3);
  if (segment("This view", chosen == view, width)) chosen = view;
  ImGui::SameLine();
  if (segment("A turntable", chosen == turntable, width)) chosen = turntable;
  tooltip("One turn around the model, or the point that the camera orbits.");
  ImGui::SameLine();
  const Disabled disabled(!moves);
  if (segment("The timeline", chosen == motion, width)) chosen = motion;
  tooltip("The camera path and the chosen clip.",
          moves ? "" : "Nothing moves yet. Add keys or choose a clip under View, Timeline.");
}

void draw_common_sizes(Size& size) {
  std::vector<std::string> names;
  for (const auto& entry : common_sizes) names.emplace_back(entry.first);
  const auto current =
      std::ranges::find(common_sizes, size, &std::pair<const char*, Size>::second) - common_sizes.begin();
  row("");
  if (const int picked = choice_buttons("sizes", names, static_cast<int>(current)); picked >= 0) {
    size = common_sizes.at(picked).second;
  }
}

}  // namespace

void ExportDialog::open(const std::string& stem, const Vec3& pivot, const Playback& playback) {
  const Scene& scene = editor_.scene();
  // What was chosen last time stays, unless the scene's own settings have changed since.
  const bool keeps_choices = std::exchange(render_settings_, scene.render) == scene.render && stem == stem_;
  plan_ = {keeps_choices ? plan_.render : scene.render,
           playback.shown && exporting::motion_seconds(scene) > 0 ? ExportSubject::motion : ExportSubject::view,
           {pivot, plan_.turntable.seconds},
           scene.world.background == Background::transparent || (keeps_choices && plan_.is_transparent),
           playback.time,
           keeps_choices ? plan_.fields : std::set<exporting::Field>(),
           keeps_choices && plan_.has_passes};
  counts_ = {{exporting::Field::look, scene.looks.size()},
             {exporting::Field::variant, exporting::variant_names(scene).size()},
             {exporting::Field::view, scene.views.size()}};
  std::erase_if(plan_.fields, [&](exporting::Field field) { return counts_[field] == 0; });
  stem_ = stem;
  has_ffmpeg_ = exporting::has_ffmpeg();
  is_open_ = true;
}

std::string ExportDialog::ending() const {
  return plan_.has_frames() ? moving_types.at(types_[1]).ending : still_types.at(types_[0]).ending;
}

void ExportDialog::draw_types() {
  const auto& types = plan_.has_frames() ? moving_types : still_types;
  int& chosen = types_.at(plan_.has_frames() ? 1 : 0);
  row("Type");
  const float width = share_of_row(types.size());
  for (int i = 0; i < std::ssize(types); ++i) {
    if (i > 0) ImGui::SameLine();
    if (segment(types.at(i).label, i == chosen, width)) chosen = i;
    tooltip(types.at(i).help);
  }
}

void ExportDialog::draw_fields() {
  row("In every", "Draws a whole set in one go. Choose any of these together.");
  const float width = share_of_row(export_fields.size());
  for (const ExportField& own : export_fields) {
    if (&own != export_fields.data()) ImGui::SameLine();
    const bool has_none = counts_[own.field] == 0;
    const Disabled disabled(has_none);
    if (toggle_button(own.label, plan_.fields.contains(own.field), width) && plan_.fields.erase(own.field) == 0) {
      plan_.fields.insert(own.field);
    }
    tooltip(own.help, has_none ? own.if_none : "");
  }
}

void ExportDialog::draw_type_options() {
  const auto toggle = [](std::string_view label, std::string_view help, bool& is_on, std::string_view why_not) {
    schema::Value shown = is_on && why_not.empty();
    if (property_row({label, label, help, schema::Kind::toggle}, shown, {}, why_not)) is_on = std::get<bool>(shown);
  };
  toggle("Transparent", "Leaves the background out, and keeps the floor's shadow.", plan_.is_transparent,
         exporting::holds_alpha(stem_ + ending()) ? "" : "Only PNG, EXR and WebM can be transparent.");
  bool is_deep = plan_.render.bit_depth == 16;
  toggle("16 bits", "65536 levels in each channel, for retouching.", is_deep,
         ending().ends_with(".png") ? "" : "Only PNG has a choice of bit depths.");
  plan_.render.bit_depth = is_deep ? 16 : 8;
  toggle("Passes", "Adds depth, albedo, normals, masks, the shadow and each light's share, for compositing.",
         plan_.has_passes, ending() == ".exr" ? "" : "Only EXR can hold passes.");
}

std::string ExportDialog::summary(bool is_video) const {
  std::size_t count = plan_.picture_count(editor_.scene(), is_video);
  std::vector<std::string> factors;
  for (const ExportField& own : export_fields) {
    if (!plan_.fields.contains(own.field)) continue;
    count *= counts_.at(own.field);
    factors.push_back(counted(counts_.at(own.field), lower_case(own.label)));
  }
  const std::string all = counted(count, plan_.has_frames() ? "frame" : "picture");
  if (factors.empty()) return all + ". You can keep working meanwhile.";
  return fmt::format("{}: {}.", all, fmt::join(factors, " × "));
}

void ExportDialog::draw_settings() {
  const RowStyle style;
  rows(plan_.render, {"size"}, style);
  draw_common_sizes(plan_.render.size);
  rows(plan_.render, {"samples", "denoise"}, style);
  if (plan_.render.denoise) {
    ImGui::SameLine();
    text(render::denoiser_name(), colors::faint);
  }
  draw_type_options();
  schema::Value seconds =
      plan_.subject == ExportSubject::motion ? exporting::motion_seconds(editor_.scene()) : plan_.turntable.seconds;
  if (property_row({.key = "seconds",
                    .label = "Seconds",
                    .help = "How long one turn takes.",
                    .limits = {0.01, 3600},
                    .slider = {1, 30}},
                   seconds, style, plan_.turn() ? "" : "Only a turntable's length can be chosen here.")) {
    plan_.turntable.seconds = std::get<double>(seconds);
  }
  const Disabled disabled(!plan_.has_frames());
  rows(plan_.render, {"fps"}, style);
}

void ExportDialog::ask_for_name() {
  const std::string name = plan_.with_fields(stem_ + ending()).string();
  std::vector<std::string> extensions = image::writable_picture_extensions();
  extensions.insert(extensions.begin(), std::filesystem::path(name).extension().string());
  if (plan_.has_frames()) extensions.insert(extensions.end(), {".mp4", ".webm", ".gif"});
  ExportPlan plan = plan_;
  plan.is_transparent &= exporting::holds_alpha(name);
  plan.has_passes &= ending() == ".exr";
  messages_.file_request = {
      "Export to", "./" + name, extensions, true,
      [this, plan](const std::filesystem::path& file) { exporter_.start(view_.draft(), plan, file, stem_); }};
}

// Every row is always there, or the dialog would jump under the mouse.
void ExportDialog::draw(const Input& input) {
  if (input.was_pressed(Key::escape)) is_open_ = false;
  if (!begin_dialog("export", is_open_, "Export", {30, 0})) return;
  draw_subjects(plan_.subject, exporting::motion_seconds(editor_.scene()) > 0);
  draw_fields();
  draw_types();
  draw_settings();
  const bool is_video = exporting::video_format(stem_ + ending()).has_value();
  const bool lacks_ffmpeg = is_video && !has_ffmpeg_;
  row("");
  if (lacks_ffmpeg) {
    text("A video needs ffmpeg. Install it, or choose Frames.", colors::warning);
  } else if (exporter_.running()) {
    text("Another export is still running.", colors::warning);
  } else {
    text(summary(is_video), colors::faint);
  }
  ImGui::Spacing();
  if (const Disabled disabled(exporter_.running() || lacks_ffmpeg); toggle_button("Export…", true, em(6))) {
    is_open_ = false;
    ask_for_name();
  }
  ImGui::SameLine();
  if (button("Cancel", em(6))) is_open_ = false;
  ImGui::EndPopup();
}

}  // namespace raydial::ui
