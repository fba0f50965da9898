#include "dialogs/dialogs.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {

void QuestionDialog::draw(const Input& input, bool may_show) {
  const bool wanted = may_show && !questions_.empty();
  if (!begin_dialog("question", wanted, wanted ? questions_.front().title : "", {30, 0})) return;
  const Question question = questions_.front();
  paragraph(question.text);
  ImGui::Dummy({0, em(0.4F)});
  const bool takes_keys = !ImGui::IsWindowAppearing();
  for (const Question::Answer& answer : question.answers) {
    const bool first = &answer == &question.answers.front();
    const std::string label = label_of(answer.label);
    if (!first) same_line_if_room(label);
    const bool clicked = first ? toggle_button(label.c_str(), true) : button(label.c_str());
    const bool typed = (first && input.was_pressed(Key::enter)) ||
                       (&answer == &question.answers.back() && input.was_pressed(Key::escape));
    if (!clicked && !(typed && takes_keys)) continue;
    questions_.pop_front();
    if (answer.action) editor_.later(answer.action);
    break;
  }
  ImGui::EndPopup();
}

}  // namespace raydial::ui
