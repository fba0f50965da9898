#include "search/search_box.hpp"

#include "search/catalogue.hpp"
#include "widgets/toolkit.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {
namespace {

constexpr int rows_in_sight = 9;

float result_height() { return em(1.65F); }

/// Over the last item: the label, its place, and its keys at the far end.
void draw_result(const Command& command, bool is_lit) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Vec2 low = vec(ImGui::GetItemRectMin());
  const Vec2 high = vec(ImGui::GetItemRectMax());
  if (is_lit) list.AddRectFilled(im(low), im(high), command.is_enabled ? colors::chosen : colors::field);
  const ImU32 quiet = is_lit && command.is_enabled ? colors::text : colors::faint;
  const double margin = em(0.6F);
  const auto write = [&](const std::string& words, double left, double right, ImU32 color) {
    const std::string shown = shortened(words, static_cast<float>(right - left));
    list.AddText(im(glm::floor(Vec2(left, (low.y + high.y - ImGui::GetFontSize()) / 2))), color, shown.c_str());
    return left + ImGui::CalcTextSize(shown.c_str()).x + margin;
  };
  const double label_end = write(command.label, low.x + margin, glm::mix(low.x, high.x, 0.6),
                                 command.is_enabled ? colors::text : colors::faint);
  push_small();
  const std::string end = command.is_ticked ? "on    " + command.keys : command.keys;
  const double end_start = high.x - margin - ImGui::CalcTextSize(end.c_str()).x;
  write(command.place, label_end, end_start - margin, quiet);
  write(end, end_start, high.x, quiet);
  ImGui::PopFont();
}

}  // namespace

void SearchBox::open() {
  commands_ = action_commands(session_, menus_);
  std::ranges::move(setting_commands(session_, opener_), std::back_inserter(commands_));
  typed_.clear();
  helped_ = {-1, {}};
  find();
  ImGui::OpenPopup("search");
}

void SearchBox::find() {
  found_ = matching_commands(commands_, typed_);
  lit_ = 0;
}

bool SearchBox::draw_found(bool follows_keys) {
  const float height = result_height();
  ImGui::BeginChild("found", {0, height * static_cast<float>(std::min<std::size_t>(found_.size(), rows_in_sight))});
  if (follows_keys) {
    const float top = height * static_cast<float>(lit_);
    ImGui::SetScrollY(std::clamp(ImGui::GetScrollY(), top - height * (rows_in_sight - 1), top));
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  const bool has_mouse_moved = vec(ImGui::GetIO().MouseDelta) != Vec2(0);
  bool clicked = false;
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(found_.size()), height); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const IdScope scope(i);
      const bool pressed = ImGui::InvisibleButton("result", {std::max(ImGui::GetContentRegionAvail().x, 1.0F), height});
      if (pressed || (has_mouse_moved && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem))) {
        lit_ = i;
      }
      clicked |= pressed;
      landmarks().note_last_item(commands_[found_[i]].label);
      draw_result(commands_[found_[i]], i == lit_);
    }
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
  return clicked;
}

void SearchBox::draw_help() {
  const Command& command = commands_[found_[lit_]];
  if (helped_.first != found_[lit_]) helped_ = {found_[lit_], command.help ? command.help() : command.about};
  if (helped_.second.empty() && command.is_enabled) return;
  ImGui::Separator();
  push_small();
  if (!helped_.second.empty()) paragraph(helped_.second, colors::faint);
  if (!command.is_enabled) paragraph("It does not apply to this scene, or to what is selected.", colors::warning);
  ImGui::PopFont();
}

void SearchBox::draw_box(const Input& input) {
  landmarks().enter(Landmarks::Level::part, "");
  landmarks().note("search", {vec(ImGui::GetWindowPos()), vec(ImGui::GetWindowSize())});
  landmarks().enter(Landmarks::Level::part, "search");
  if (!ImGui::IsAnyItemActive()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.6F), em(0.45F)});
  ImGui::PushStyleColor(ImGuiCol_FrameBg, colors::backdrop);
  Toolkit::current().fonts.note(typed_);
  const bool has_typed =
      ImGui::InputTextWithHint("##typed", "An action, a tool, a setting, a material, an example…", &typed_);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  if (has_typed) find();
  if (found_.empty()) return text("Nothing is called that.", colors::faint);

  const auto count = static_cast<int>(found_.size());
  const auto times = [&](Key which) { return static_cast<int>(std::ranges::count(input.pressed, Keystroke{which})); };
  const int steps = times(Key::down) - times(Key::up) + rows_in_sight * (times(Key::page_down) - times(Key::page_up));
  lit_ = std::clamp(lit_ + steps, 0, count - 1);
  const bool is_chosen =
      draw_found(has_typed || steps != 0 || ImGui::IsWindowAppearing()) || input.was_pressed(Key::enter);
  draw_help();
  const Command& command = commands_[found_[lit_]];
  if (!is_chosen || !command.is_enabled) return;
  menus_.leave_lesson();
  draw_setting_ = command.draw_row;
  if (command.run) session_.editor.later(command.run);
  ImGui::CloseCurrentPopup();
}

void SearchBox::draw_setting(const Area& picture) {
  const double margin = em(0.7F);
  ImGui::SetNextWindowPos(im(picture.corner + Vec2(std::floor(picture.size.x / 2), margin)), ImGuiCond_Always,
                          {0.5F, 0});
  ImGui::SetNextWindowSize({std::min(em(24), static_cast<float>(picture.size.x)), 0});
  ImGui::Begin("setting", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
  landmarks().enter(Landmarks::Level::part, "setting");
  const ImVec2 start = ImGui::GetCursorPos();
  ImGui::SetCursorPos({start.x + ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight(), start.y - em(0.2F)});
  const bool closes = segment("×", false, ImGui::GetFrameHeight());
  ImGui::SetCursorPos(start);
  draw_setting_();
  ImGui::End();
  if (closes) put_setting_away();
}

void SearchBox::draw(const Area& picture, const Input& input) {
  if (draw_setting_) draw_setting(picture);
  if (std::exchange(session_.modes.wants_search, false)) session_.messages.guard([&] { open(); });
  if (!ImGui::IsPopupOpen("search")) return commands_.clear();
  const ImVec2 room = ImGui::GetIO().DisplaySize;
  const float width = std::min(em(34), room.x);
  const double left = std::max(std::floor(picture.corner.x + (picture.size.x - width) / 2), 0.0);
  ImGui::SetNextWindowPos(im({left, picture.corner.y + em(2)}));
  ImGui::SetNextWindowSize({width, 0});
  if (!ImGui::BeginPopup("search", ImGuiWindowFlags_NoMove)) return;
  draw_box(input);
  ImGui::EndPopup();
}

}  // namespace raydial::ui
