#include <fmt/format.h>

#include "panels/panels.hpp"
#include "scene/camera_path.hpp"
#include "scene/names.hpp"

namespace raydial::ui {
namespace {

constexpr double seconds_between_keys = 2;

double end_of(const Scene& scene) {
  const std::vector<View> keys = path_keys(scene);
  return keys.empty() ? 0 : keys.back().time.value_or(0);
}

void go_to(Context& context, double time) {
  const Scene& scene = context.document.scene();
  context.timeline.time = time;
  // Beyond the last key the camera stays free, to be placed for the next.
  if (!path_keys(scene).empty() && time <= end_of(scene)) {
    context.document.camera = with_angles(camera_at(scene, time), scene.world.up);
  }
}

int key_at(const Scene& scene, double time) {
  const auto found = std::ranges::find_if(
      scene.views, [&](const View& view) { return view.time && std::abs(*view.time - time) < 0.5 / scene.render.fps; });
  return found == scene.views.end() ? -1 : static_cast<int>(found - scene.views.begin());
}

void set_key(Context& context) {
  const double time = context.timeline.time;
  const bool is_last = time >= end_of(context.document.scene()) && key_at(context.document.scene(), time) < 0;
  context.document.edit([&](Scene& scene) {
    const int old = key_at(scene, time);
    if (old >= 0) scene.views[old].camera = context.document.camera;
    const auto is_taken = [&](const std::string& name) {
      return std::ranges::count(scene.views, name, &View::name) > 0;
    };
    if (old < 0) scene.views.push_back({unused_name("key", is_taken), context.document.camera, time});
  });
  if (is_last) context.timeline.time += seconds_between_keys;
}

void play_turntable(Context& context) {
  context.document.edit([&](Scene& scene) { make_turntable(scene, context.document.camera, context.pivot()); });
  context.timeline = {.shown = true, .playing = true};
}

void draw_buttons(Context& context) {
  Timeline& timeline = context.timeline;
  const Scene& scene = context.document.scene();
  const int key = key_at(scene, timeline.time);
  if (const Dimmed dimmed(path_keys(scene).size() < 2);
      ImGui::Button(timeline.playing ? "Pause###play" : "Play###play", {em(4), 0})) {
    timeline.playing = !timeline.playing;
  }
  ImGui::SameLine();
  if (ImGui::Button(key >= 0 ? "Replace key###key" : "Add key###key", {em(6.2F), 0})) {
    context.later([&context] { set_key(context); });
  }
  tooltip("Keeps the camera as it stands, at this time. Then move it, and add the next.");
  ImGui::SameLine();
  if (const Dimmed dimmed(key < 0); ImGui::Button("Remove key")) {
    context.edit([key](Scene& s) { s.views.erase(s.views.begin() + key); });
  }
  ImGui::SameLine();
  if (ImGui::Button("Turntable")) context.later([&context] { play_turntable(context); });
  tooltip("Replaces the path with one turn around the point that the camera orbits.");
  ImGui::SameLine();
  if (ImGui::Button("Export…")) context.shows_export = true;
  ImGui::SameLine(0, em(1));
  text(fmt::format("{:.2f} s, frame {}", timeline.time, 1 + std::lround(timeline.time * scene.render.fps)),
       colors::faint);
}

/// Dragging a key moves it in time; dragging anywhere else scrubs.
void draw_track(Context& context) {
  double& span = context.timeline.span;
  int& held_key = context.timeline.held_key;
  const Scene& scene = context.document.scene();
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const Vec2 size(std::max(ImGui::GetContentRegionAvail().x, em(4)), em(1.9F));
  ImGui::InvisibleButton("track", im(size));
  if (!ImGui::IsItemActive()) span = std::ceil(std::max(end_of(scene), context.timeline.time) + seconds_between_keys);
  const double inset = em(0.6F);
  const auto x_of = [&](double time) { return std::floor(corner.x + inset + (size.x - 2 * inset) * time / span); };
  const double mouse = ImGui::GetMousePos().x;
  const double pointed =
      std::round(std::clamp((mouse - x_of(0)) / (x_of(span) - x_of(0)), 0.0, 1.0) * span * scene.render.fps) /
      scene.render.fps;
  if (ImGui::IsItemActivated()) {
    const auto near = std::ranges::find_if(
        scene.views, [&](const View& view) { return view.time && std::abs(x_of(*view.time) - mouse) < em(0.45F); });
    held_key = near == scene.views.end() ? -1 : static_cast<int>(near - scene.views.begin());
    context.timeline.playing = false;
    if (held_key >= 0) go_to(context, near->time.value_or(0));
  }
  if (ImGui::IsItemActive() && held_key < 0) go_to(context, pointed);
  if (ImGui::IsItemActive() && held_key >= 0 && ImGui::IsMouseDragging(ImGuiMouseButton_Left) &&
      key_at(scene, pointed) < 0) {
    context.timeline.time = pointed;
    context.edit([key = held_key, pointed](Scene& s) { s.views.at(key).time = pointed; });
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(corner), im(corner + size), colors::backdrop);
  const int every = static_cast<int>(std::ceil(span * em(3) / size.x));
  for (int second = 0; second < span; second += every) {
    list.AddRectFilled(im({x_of(second), corner.y}), im({x_of(second) + 1, corner.y + size.y}), colors::field);
    list.AddText(im({x_of(second) + em(0.25F), corner.y}), colors::faint, fmt::format("{} s", second).c_str());
  }
  const double now = x_of(context.timeline.time);
  list.AddRectFilled(im({now - 1, corner.y}), im({now + 1, corner.y + size.y}), colors::selection);
  for (const View& view : scene.views) {
    if (view.time) {
      list.AddNgonFilled(im({x_of(*view.time), corner.y + size.y - em(0.5F)}), em(0.4F), colors::accent, 4);
    }
  }
}

}  // namespace

void draw_timeline(Context& context) {
  Timeline& timeline = context.timeline;
  const double end = end_of(context.document.scene());
  timeline.playing = timeline.playing && end > 0;
  if (std::exchange(timeline.was_playing, timeline.playing) && timeline.playing) {
    go_to(context, std::fmod(std::min(timeline.time, end) + ImGui::GetIO().DeltaTime, end));
  }
  context.animating |= timeline.playing;
  draw_buttons(context);
  draw_track(context);
}

}  // namespace raydial::ui
