#include "panels/exercise_card.hpp"

#include <fmt/format.h>

#include "widgets/widgets.hpp"

namespace raydial::ui {
namespace {

/// A button across the panel whose words wrap.
bool suspect_button(std::size_t index, const std::string& words, ImU32 color) {
  const IdScope scope(static_cast<int>(index));
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const Vec2 padding(em(0.6F), em(0.45F));
  const float width = ImGui::GetContentRegionAvail().x;
  // The words decide the button's height, so they come first, on a channel above it.
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.ChannelsSplit(2);
  list.ChannelsSetCurrent(1);
  ImGui::SetCursorScreenPos(im(corner + padding));
  paragraph(words, color, width - 2 * static_cast<float>(padding.x));
  const double height = ImGui::GetItemRectSize().y + 2 * padding.y;
  list.ChannelsSetCurrent(0);
  ImGui::SetCursorScreenPos(im(corner));
  ImGui::PushStyleColor(ImGuiCol_Button, colors::field);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, colors::hovered);
  const bool pressed = ImGui::Button("##suspect", im({width, height}));
  ImGui::PopStyleColor(2);
  landmarks().note_last_item(fmt::format("choice {}", index + 1));
  list.ChannelsMerge();
  return pressed;
}

void draw_question(Exercises& exercises, const compare::Exercise& exercise) {
  paragraph("Say that your ray tracer drew the second picture. What is wrong with it?");
  ImGui::Spacing();
  for (std::size_t i = 0; i < exercise.suspects.size(); ++i) {
    const ImU32 color = !exercises.was_guessed(i) ? colors::text : i == exercise.culprit ? colors::good : colors::error;
    if (suspect_button(i, capitalised(exercise.suspects[i].cause()) + ".", color)) exercises.pick(i);
  }
  ImGui::Spacing();
  if (exercises.is_solved()) {
    const compare::Finding& finding = exercise.suspects[exercise.culprit].finding;
    bold("That is it.", colors::good);
    paragraph(capitalised(finding.words) + ".");
    paragraph(finding.hint, colors::accent);
    paragraph("Click another choice to see what that would do.", colors::faint);
  } else if (exercises.last_pick()) {
    bold("Not that one.", colors::error);
    paragraph("The third picture shows what it would do. Look again.");
  }
}

}  // namespace

void draw_exercise_card(Exercises& exercises, Editor& editor) {
  using enum Exercises::Scenes;
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::AlignTextToFramePadding();
  bold("Name the mistake");
  ImGui::SameLine(width - em(4));
  if (button("Close", em(4))) editor.later([&exercises] { exercises.close(); });
  const auto go_on = [&](Exercises::Scenes from) { editor.later([&exercises, from] { exercises.next(from); }); };
  const float half = share_of_row(2);
  if (segment("Built-in scenes", exercises.scenes() == built_in, half)) go_on(built_in);
  ImGui::SameLine();
  if (segment("The open scene", exercises.scenes() == open, half)) go_on(open);
  ImGui::Spacing();
  if (!exercises.problem().empty()) return paragraph(exercises.problem(), colors::warning);
  const auto exercise = exercises.current();
  if (!exercise) return;
  draw_question(exercises, *exercise);
  ImGui::Spacing();
  if (toggle_button(exercises.is_solved() ? "Next exercise" : "Skip", exercises.is_solved())) go_on(exercises.scenes());
  if (const auto [tried, right_at_once] = exercises.score(); tried > 0) {
    ImGui::SameLine(0, em(0.8F));
    text(fmt::format("{} of {} at the first try", right_at_once, tried), colors::faint);
  }
}

}  // namespace raydial::ui
