#include "panels/panels.hpp"

namespace raydial::ui {
namespace {

void draw_question(Context& context, const Input& input, bool may_show) {
  auto& questions = context.messages.questions;
  const bool wanted = may_show && !questions.empty();
  if (!begin_dialog("question", wanted, wanted ? questions.front().title : "", {30, 0})) return;
  const Question question = questions.front();
  paragraph(question.text);
  ImGui::Dummy({0, em(0.4F)});
  const bool takes_keys = !ImGui::IsWindowAppearing();
  for (const Question::Answer& answer : question.answers) {
    const bool first = &answer == &question.answers.front();
    if (!first) ImGui::SameLine();
    const bool clicked = first ? toggle_button(answer.label.c_str(), true) : ImGui::Button(answer.label.c_str());
    const bool typed = (first && input.was_pressed(Key::enter)) ||
                       (&answer == &question.answers.back() && input.was_pressed(Key::escape));
    if (!clicked && !(typed && takes_keys)) continue;
    questions.pop_front();
    if (answer.action) context.later(answer.action);
    break;
  }
  ImGui::EndPopup();
}

}  // namespace

bool draw_dialogs(Context& context, const Input& input) {
  const bool browsing = context.browser.is_open();
  const bool other_open = browsing || context.shows_help || context.shows_export;
  const bool any_open = other_open || !context.messages.questions.empty();
  if (input.was_pressed(Key::escape)) {
    context.browser.close();
    context.shows_export = context.shows_export && browsing;
  }
  if (input.was_pressed(Key::escape) || input.was_pressed(Key::f1)) context.shows_help = false;
  draw_help(context);
  draw_export_dialog(context);
  if (auto chosen = context.browser.draw()) context.later(std::move(chosen));
  draw_question(context, input, !other_open);
  return any_open;
}

}  // namespace raydial::ui
