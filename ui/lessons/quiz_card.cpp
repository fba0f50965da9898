#include "lessons/quiz_card.hpp"

#include "widgets/widgets.hpp"

namespace raydial::ui::lessons {

void QuizCard::check(const Quiz& quiz) {
  mark_ = mark(quiz, typed_);
  if (mark_->kind != Mark::Kind::right) return;
  is_passed_ |= !is_revealed_;
  if (quiz.set_up) quiz.set_up();
}

void QuizCard::draw(const std::function<Quiz()>& ask) {
  if (!quiz_) quiz_ = ask();
  const Quiz& quiz = *quiz_;
  landmarks().enter(Landmarks::Level::heading, "Question");
  bold("Your turn", is_passed_ ? colors::good : colors::accent);
  paragraph(quiz.question);
  const float width = share_of_row(4);
  const bool had_reply = mark_ || is_revealed_;
  ImGui::SetNextItemWidth(width);
  const bool is_entered = ImGui::InputTextWithHint(
      "##answer", "Answer", &typed_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  landmarks().note_last_item("answer");
  if (ImGui::IsItemEdited()) mark_.reset();
  if (is_entered) check(quiz);
  // The student will want to try again.
  if (is_entered && mark_ && mark_->kind != Mark::Kind::right) ImGui::SetKeyboardFocusHere(-1);
  ImGui::SameLine();
  if (toggle_button("Check", !mark_ || mark_->kind != Mark::Kind::right, width)) check(quiz);
  ImGui::SameLine();
  if (toggle_button("Show me", false, width)) {
    is_revealed_ = true;
    mark_.reset();
    if (quiz.set_up) quiz.set_up();
  }
  ImGui::SameLine();
  const bool wants_another = toggle_button("Another", false, width);
  if (mark_) {
    paragraph(mark_->reply, mark_->kind == Mark::Kind::right ? colors::good : colors::warning);
  } else if (is_revealed_) {
    paragraph(quiz.working, colors::label);
  }
  if (!had_reply && (mark_ || is_revealed_)) ImGui::SetScrollHereY(1);  // For a low window.
  landmarks().enter(Landmarks::Level::heading, "");
  if (!wants_another) return;
  constexpr int most_tries = 20;
  const std::string last = quiz.question;
  for (int i = 0; i < most_tries && quiz_->question == last; ++i) quiz_ = ask();
  typed_.clear();
  mark_.reset();
  is_revealed_ = false;
}

}  // namespace raydial::ui::lessons
