#include <fmt/format.h>

#include "bars/bars.hpp"
#include "export/export.hpp"
#include "facade/scene.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {
namespace {

constexpr double seconds_between_keys = 2;

int key_at(const Scene& scene, double time) {
  const auto found = std::ranges::find_if(
      scene.views, [&](const View& view) { return view.time && std::abs(*view.time - time) < 0.5 / scene.render.fps; });
  return found == scene.views.end() ? -1 : static_cast<int>(found - scene.views.begin());
}

}  // namespace

float Timeline::height() const {
  return (session_.animated_object() >= 0 ? 2.0F : 1.0F) * ImGui::GetFrameHeightWithSpacing() + em(1.9F);
}

void Timeline::draw_clips(int object) {
  const Object& chooser = editor_.scene().objects[object];
  const Clip* chosen = animation::clip_of(editor_.scene(), chooser);
  std::vector<std::string> names{"None"};
  int current = 0;
  for (const Clip& clip : model_of(editor_.scene(), chooser)->clips) {
    if (&clip == chosen) current = static_cast<int>(names.size());
    names.push_back(fmt::format("{} ({:.3g} s)", clip.name, clip.seconds));
  }
  row("Clip", "The motions in the model's file.", {}, 2.5F);
  ImGui::SetNextItemWidth(std::min(ImGui::GetContentRegionAvail().x, em(18)));
  const int picked = drop_down("##clip", names, current);
  if (picked < 0) return;
  session_.choose_clip(object, picked - 1);
  editor_.later([this, picked] { playback_.playing = picked > 0; });
}

void Timeline::go_to(double time) {
  const Scene& scene = editor_.scene();
  playback_.time = time;
  // Beyond the last key the camera stays free, to be placed for the next.
  if (!animation::path_keys(scene).empty() && time <= exporting::path_seconds(scene)) {
    view_.camera = with_angles(camera_at(scene, time), scene.world.up);
  }
}

void Timeline::set_key() {
  const double time = playback_.time;
  const bool is_last = time >= exporting::path_seconds(editor_.scene()) && key_at(editor_.scene(), time) < 0;
  editor_.edit([time, camera = view_.camera](Scene& scene) {
    const int old = key_at(scene, time);
    if (old >= 0) scene.views[old].camera = camera;
    const auto is_taken = [&](const std::string& name) {
      return std::ranges::count(scene.views, name, &View::name) > 0;
    };
    if (old < 0) scene.views.push_back({unused_name("key", is_taken), camera, time});
  });
  if (is_last) playback_.time += seconds_between_keys;
}

void Timeline::draw_buttons() {
  const Scene& scene = editor_.scene();
  const int key = key_at(scene, playback_.time);
  const bool is_wide = ImGui::GetContentRegionAvail().x > em(26);
  if (const Disabled disabled(exporting::motion_seconds(scene) == 0 && session_.animated_object() < 0);
      button(playback_.playing ? "Pause###play" : "Play###play", em(is_wide ? 4 : 3.1F))) {
    session_.toggle_playing();
  }
  ImGui::SameLine();
  if (button(key >= 0 ? "Replace key###key" : "Add key###key", em(is_wide ? 6.2F : 5.4F))) {
    editor_.later([this] { set_key(); });
  }
  tooltip("Keeps the camera as it stands, at this time. Then move it, and add the next.");
  ImGui::SameLine();
  if (const Disabled disabled(key < 0); button(is_wide ? "Remove key" : "Remove")) {
    editor_.edit([key](Scene& s) { s.views.erase(s.views.begin() + key); });
  }
  ImGui::SameLine();
  if (button("Turntable")) {
    editor_.edit([camera = view_.camera, pivot = view_.turntable_pivot()](Scene& s) {
      animation::make_turntable(s, camera, pivot);
    });
    editor_.later([this] { playback_ = {.shown = true, .playing = true}; });
  }
  tooltip("Replaces the path with one turn around the model, or the point that the camera orbits.");
  if (!is_wide) return;
  ImGui::SameLine();
  if (button("Export…")) session_.modes.wanted_dialog = Dialog::export_;
  ImGui::SameLine(0, em(1));
  checkbox("Loop", playback_.loops);
  ImGui::SameLine(0, em(1));
  text(fmt::format("{:.2f} s, frame {}", playback_.time, 1 + std::lround(playback_.time * scene.render.fps)),
       colors::faint);
}

/// Dragging a key moves it in time; dragging anywhere else scrubs.
void Timeline::draw_track() {
  const Scene& scene = editor_.scene();
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const Vec2 size(std::max(ImGui::GetContentRegionAvail().x, em(4)), em(1.9F));
  ImGui::InvisibleButton("track", im(size));
  // A camera path needs room for its next key, and a clip alone does not.
  const double end = std::max(exporting::motion_seconds(scene), playback_.time);
  if (!ImGui::IsItemActive()) {
    span_ = exporting::path_seconds(scene) == 0 && animation::clip_seconds(scene) > 0
                ? end
                : std::ceil(end + seconds_between_keys);
  }
  const double inset = em(0.6F);
  const auto x_of = [&](double time) { return std::floor(corner.x + inset + (size.x - 2 * inset) * time / span_); };
  const double mouse = ImGui::GetMousePos().x;
  const double pointed =
      std::round(std::clamp((mouse - x_of(0)) / (x_of(span_) - x_of(0)), 0.0, 1.0) * span_ * scene.render.fps) /
      scene.render.fps;
  if (ImGui::IsItemActivated()) {
    const auto near = std::ranges::find_if(
        scene.views, [&](const View& view) { return view.time && std::abs(x_of(*view.time) - mouse) < em(0.45F); });
    held_key_ = near == scene.views.end() ? -1 : static_cast<int>(near - scene.views.begin());
    playback_.playing = false;
    if (held_key_ >= 0) go_to(near->time.value_or(0));
  }
  if (ImGui::IsItemActive() && held_key_ < 0) go_to(pointed);
  if (ImGui::IsItemActive() && held_key_ >= 0 && ImGui::IsMouseDragging(ImGuiMouseButton_Left) &&
      key_at(scene, pointed) < 0) {
    playback_.time = pointed;
    editor_.edit([key = held_key_, pointed](Scene& s) { s.views.at(key).time = pointed; });
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(corner), im(corner + size), colors::backdrop);
  if (const double seconds = animation::clip_seconds(scene); seconds > 0) {
    list.AddRectFilled(im({x_of(0), corner.y + size.y - em(0.65F)}), im({x_of(seconds), corner.y + size.y - em(0.35F)}),
                       colors::chosen);
  }
  const int every = static_cast<int>(std::ceil(span_ * em(3) / size.x));
  for (int second = 0; second < span_; second += every) {
    list.AddRectFilled(im({x_of(second), corner.y}), im({x_of(second) + 1, corner.y + size.y}), colors::field);
    list.AddText(im({x_of(second) + em(0.25F), corner.y}), colors::faint, fmt::format("{} s", second).c_str());
  }
  const double now = x_of(playback_.time);
  list.AddRectFilled(im({now - 1, corner.y}), im({now + 1, corner.y + size.y}), colors::selection);
  for (const View& view : scene.views) {
    if (view.time) {
      list.AddNgonFilled(im({x_of(*view.time), corner.y + size.y - em(0.5F)}), em(0.4F), colors::accent, 4);
    }
  }
}

void Timeline::draw() {
  const double end = exporting::motion_seconds(editor_.scene());
  playback_.steers_camera = !animation::path_keys(editor_.scene()).empty();
  playback_.playing = playback_.playing && end > 0;
  if (std::exchange(was_playing_, playback_.playing) && playback_.playing) {
    const double time = std::min(playback_.time, end) + ImGui::GetIO().DeltaTime;
    playback_.playing = playback_.loops || time < end;
    go_to(playback_.playing ? std::fmod(time, end) : end);
  }
  if (const int object = session_.animated_object(); object >= 0) draw_clips(object);
  draw_buttons();
  draw_track();
}

}  // namespace raydial::ui
