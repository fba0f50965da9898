#include "menus/menus.hpp"

#include <fmt/format.h>

namespace raydial::ui {

std::vector<Action> Menus::learn_actions() {
  std::vector<Action> all;
  for (const lessons::Topic& topic : lessons::syllabus()) {
    const auto lesson = static_cast<int>(all.size());
    all.push_back({.label = fmt::format("Lesson {}: {}", lesson + 1, topic.title),
                   .run = [this, lesson] { classroom_.open(lesson); },
                   .ticked = [this, lesson] { return classroom_.is_passed(lesson); },
                   .help = [&topic] { return topic.summary; }});
  }
  all.push_back(Action{"Exercise: name the mistake", {}, [this] { files_.opener.open_exercises(); }}.after_line());
  return all;
}

}  // namespace raydial::ui
