#include "bars/bars.hpp"
#include "edits/lists.hpp"
#include "facade/basics.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {
namespace {

/// A small box over the picture. An `anchor` of 0,0 puts it at the top left, and 1,1 at the bottom right.
void banner(const char* id, const Area& area, const Vec2& anchor, ImU32 color, ImGuiWindowFlags flags,
            const std::function<void()>& draw) {
  const double margin = em(0.7F);
  ImGui::SetNextWindowPos(im(glm::floor(area.corner + margin + (area.size - 2 * margin) * anchor)), ImGuiCond_Always,
                          im(anchor));
  ImGui::PushStyleColor(ImGuiCol_WindowBg, color);
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav);
  landmarks().enter(Landmarks::Level::part, "");
  landmarks().note(id, {vec(ImGui::GetWindowPos()), vec(ImGui::GetWindowSize())});
  landmarks().enter(Landmarks::Level::part, id);
  draw();
  ImGui::End();
  ImGui::PopStyleColor();
}

void draw_activity(const Activity& activity, float width) {
  const IdScope scope(activity.label);
  // The first moments say little of the pace.
  const bool tells_time = activity.share > 0 && activity.share < 1 && activity.seconds > 1;
  const std::string left =
      tells_time ? ", " + duration_text(activity.seconds * (1 - activity.share) / activity.share) + " left" : "";
  paragraph(activity.label + left, colors::text, width);
  // Work that cannot tell how far it is shows a bar that keeps filling.
  const bool knows = activity.share > 0;
  ImGui::ProgressBar(static_cast<float>(knows ? activity.share : std::fmod(ImGui::GetTime() / 2, 1)),
                     {std::min(em(14), width - em(4)), 0}, knows ? nullptr : "");
  ImGui::SameLine();
  if (button("Cancel")) activity.cancel();
}

bool has_handles(const Document& document) {
  const int light = document.selection.light();
  return document.selection.object() >= 0 ||
         (light >= 0 && marker_position(document.scene().lights[light], document.layout().subject));
}

}  // namespace

/// A probe says what to do with it, and the handles offer each other.
void Banners::draw_tools() {
  if (const Tool::Card& card = tools_.active().card; card.kind == Tool::Kind::probe) {
    return text(std::string(card.hint) + " Esc ends this.");
  }
  for (const auto& tool : tools_.all()) {
    if (tool->card.kind != Tool::Kind::handles) continue;
    if (toggle_button(tool->card.name, tools_.is_active(*tool))) tools_.toggle(*tool);
    tooltip(tool->card.hint);
    ImGui::SameLine();
  }
}

void Banners::draw_error(const std::string& error, float width) {
  Messages& messages = session_.messages;
  paragraph(error, colors::text, width);
  if (const auto& [cured, remedy] = messages.remedy;
      cured == error && toggle_button(label_of(remedy.label).c_str(), true)) {
    session_.editor.later(remedy.action);
  }
  if (!session_.document.has_scene()) {
    paragraph("The scene appears here once its file is mended. Ctrl+O opens another.", colors::warning, width);
  } else if (!messages.error.empty() && button("Dismiss")) {
    messages.error.clear();
  }
}

void Banners::draw_refusal(const std::string& folder, float width) {
  paragraph("A model names files outside its own folder, and is drawn without them. They are in:", colors::warning,
            width);
  paragraph(folder, colors::text, width);
  if (toggle_button("Allow this folder", true)) session_.editor.later([this, folder] { files_.loader.allow(folder); });
  ImGui::SameLine();
  if (button("Not now")) declined_folders_.insert(folder);
}

void Banners::draw_missing(const std::vector<std::string>& files, float width) {
  const std::string first = fs::path(files.front()).filename().string();
  paragraph(files.size() == 1 ? first + " is missing, and the scene is drawn without it."
                              : first + " and " + counted(files.size() - 1, "other file") +
                                    " are missing. Show where it is now, and the rest are looked for near it.",
            colors::warning, width);
  if (toggle_button("Find it…", true)) {
    session_.editor.later([this, file = files.front()] { files_.loader.find(file); });
  }
  ImGui::SameLine();
  if (button("Not now")) declined_files_ = files;
}

/// What the scene says of itself. An example also leads on to the next.
void Banners::draw_description(float width) {
  if (const Example* open = files_.examples.at(0)) bold(open->title);
  paragraph(session_.editor.scene().description, colors::text, width);
  if (const Example* next = files_.examples.at(1)) {
    if (toggle_button(label_of("Next: " + next->title).c_str(), true)) {
      session_.editor.later([this, next] { files_.opener.open(next->file); });
    }
    tooltip("N goes on, and B goes back.");
    ImGui::SameLine();
  }
  if (button("Hide")) session_.modes.shows_description = false;
  tooltip("C brings it back.");
}

void Banners::draw(const Area& area, std::span<const Activity> activities) {
  constexpr ImU32 dark = IM_COL32(24, 24, 26, 235);
  const auto room = static_cast<float>(area.size.x);
  const float width = std::clamp(std::max(room - em(14), std::min(room - em(3), em(24))), em(8), em(44));
  const bool is_probing = tools_.active().card.kind == Tool::Kind::probe;
  if (is_probing || (has_handles(session_.document) && session_.modes.shows_handles())) {
    banner("tools", area, {0, 0}, dark, is_probing ? ImGuiWindowFlags_NoInputs : 0, [&] { draw_tools(); });
  }
  if (!session_.messages.notice.empty()) {
    banner("notice", area, {0.5, 1}, dark, ImGuiWindowFlags_NoInputs,
           [&] { paragraph(session_.messages.notice, colors::text, width); });
  } else if (session_.modes.shows_description && !studies_.hide_scene() &&
             !session_.editor.scene().description.empty()) {
    banner("description", area, {1, 1}, dark, 0, [&] { draw_description(std::min(width, em(32))); });
  }
  const std::string error =
      session_.messages.error.empty() && session_.view.frame() ? session_.view.frame()->error : session_.messages.error;
  const std::set<std::string>& refused = session_.document.layout().refused_folders;
  const auto folder =
      std::ranges::find_if(refused, [&](const std::string& name) { return !declined_folders_.contains(name); });
  if (!error.empty()) {
    banner("error", area, {0.5, 0}, IM_COL32(92, 34, 34, 245), 0, [&] { draw_error(error, width); });
  } else if (folder != refused.end()) {
    banner("refusal", area, {0.5, 0}, dark, 0, [&] { draw_refusal(*folder, std::min(width, em(28))); });
  } else if (const auto& missing = files_.loader.missing_files(); !missing.empty() && missing != declined_files_) {
    banner("missing", area, {0.5, 0}, dark, 0, [&] { draw_missing(missing, std::min(width, em(28))); });
  }

  if (std::ranges::any_of(activities, &Activity::is_slow)) {
    banner("activities", area, {1, 0}, dark, 0, [&] {
      for (const Activity& activity : activities) {
        if (activity.is_slow()) draw_activity(activity, width);
      }
    });
  }
  if (session_.view.is_late()) {
    banner("building", area, {0.5, 0.5}, dark, ImGuiWindowFlags_NoInputs, [&] { text("Preparing the picture…"); });
  }
}

}  // namespace raydial::ui
