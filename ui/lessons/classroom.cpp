#include "lessons/classroom.hpp"

#include <fmt/format.h>

#include "lessons/lesson.hpp"
#include "lessons/quiz_card.hpp"
#include "session/session.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {

struct Classroom::Desk {
  std::unique_ptr<lessons::Lesson> lesson;
  std::vector<lessons::QuizCard> cards;  ///< One for each page.
};

struct Classroom::Room {
  explicit Room(const Session& session) : stage(session.hardware, session.wake) {}

  lessons::Stage stage;
  lessons::Dice dice{std::random_device()()};
  std::map<int, Desk> desks;
  int last_opened = 0;
};

Classroom::Classroom(Session& session) : session_(session) {}

Classroom::~Classroom() = default;

Classroom::Desk& Classroom::desk() { return room_->desks.at(room_->last_opened); }

void Classroom::open(int lesson) {
  if (!room_) room_ = std::make_unique<Room>(session_);
  Desk& opened = room_->desks[lesson];
  if (!opened.lesson) opened.lesson = lessons::syllabus()[lesson].make(session_);
  opened.cards.resize(opened.lesson->pages().size());
  open_ = room_->last_opened = lesson;
}

bool Classroom::is_passed(int lesson) const {
  return room_ && room_->desks.contains(lesson) &&
         std::ranges::all_of(room_->desks.at(lesson).cards, &lessons::QuizCard::is_passed);
}

void Classroom::turn_page(int by) {
  const int page = desk().lesson->page + by;
  const int lesson = room_->last_opened + by;
  if (page >= 0 && page < std::ssize(desk().cards)) {
    desk().lesson->page = page;
  } else if (lesson >= 0 && lesson < std::ssize(lessons::syllabus())) {
    open(lesson);
    desk().lesson->page = by > 0 ? 0 : static_cast<int>(desk().cards.size()) - 1;
  }
}

void Classroom::take_keys(const Input& input) {
  if (input.was_pressed(key('n'))) turn_page(1);
  if (input.was_pressed(key('b'))) turn_page(-1);
  if (input.was_pressed(Key::home)) room_->stage.go_home();
  if (input.was_pressed(Key::escape)) close();
}

std::vector<Layer> Classroom::draw_stage(const Area& area) {
  lessons::Lesson& lesson = *desk().lesson;
  const auto scene = lesson.scene();
  room_->stage.begin(area, lesson.viewpoint(), scene);
  bool is_drawn = false;
  session_.messages.guard([&] {
    lesson.draw(room_->stage);
    is_drawn = true;
  });
  if (!is_drawn) close();  // The error is shown over the scene.
  return room_->stage.end(scene->world);
}

void Classroom::draw_heading() {
  const int number = room_->last_opened;
  const float close_width = em(3.6F);
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  ImGui::AlignTextToFramePadding();
  bold(shortened(fmt::format("{}. {}", number + 1, lessons::syllabus()[number].title),
                 ImGui::GetContentRegionAvail().x - close_width));
  ImGui::SameLine(right - close_width);
  if (segment("Close", false, close_width)) close();
  tooltip("Esc. Your scene is as you left it.");
  lessons::Lesson& lesson = *desk().lesson;
  std::vector<const char*> names;
  for (const lessons::Page& page : lesson.pages()) names.push_back(page.name);
  ImGui::Spacing();
  if (const int picked = tab_bar(names, lesson.page); picked >= 0) lesson.page = picked;
  ImGui::Spacing();
}

void Classroom::draw_footer() {
  const lessons::Lesson& lesson = *desk().lesson;
  const auto topics = lessons::syllabus();
  const std::size_t next_page = lesson.page + 1;
  const std::size_t next_lesson = room_->last_opened + 1;
  const char* next = next_page < lesson.pages().size() ? lesson.pages()[next_page].name
                     : next_lesson < topics.size()     ? topics[next_lesson].title
                                                       : nullptr;
  const bool is_due = desk().cards.at(lesson.page).is_passed();
  const std::string label = next != nullptr ? fmt::format("Next: {}", next) : "Back to my scene";
  if (toggle_button(label.c_str(), is_due, ImGui::GetContentRegionAvail().x)) next != nullptr ? turn_page(1) : close();
}

void Classroom::draw_panel() {
  draw_heading();
  lessons::Lesson& lesson = *desk().lesson;
  const lessons::Page& page = lesson.pages()[lesson.page];
  ImGui::BeginChild(page.name, {0, -ImGui::GetFrameHeightWithSpacing()});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, em(0.4F)});
  paragraph(page.idea);
  paragraph(page.task, colors::accent);
  ImGui::Separator();
  lesson.draw_board();
  // The question keeps its place while the sums above it grow and shrink.
  constexpr float card_lines = 10.4F;
  ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), ImGui::GetWindowHeight() - em(card_lines)));
  ImGui::Separator();
  desk().cards.at(lesson.page).draw([&] { return lesson.ask(room_->dice); });
  ImGui::PopStyleVar();
  ImGui::EndChild();
  draw_footer();
}

void Classroom::draw_status() const {
  const auto frame = room_->stage.monitor().frame();
  if (frame && !frame->error.empty()) return text(frame->error, colors::error);
  text(frame && room_->stage.monitor().is_finished() ? counted(frame->samples, "sample") : "drawing…", colors::faint);
  ImGui::SameLine(em(7));
  text("Drag to orbit, turn the wheel to zoom, and press Home to undo both. N and B turn the pages.", colors::faint);
}

}  // namespace raydial::ui
