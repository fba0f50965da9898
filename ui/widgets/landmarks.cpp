#include "widgets/landmarks.hpp"

#include <algorithm>
#include "widgets/toolkit.hpp"

namespace raydial::ui {

void Landmarks::enter(Level level, std::string_view name) {
  if (!is_noting_) return;
  std::fill(path_.begin() + static_cast<int>(level), path_.end(), "");
  path_.at(static_cast<std::size_t>(level)) = name;
}

void Landmarks::note(std::string_view label, const Area& area) {
  if (!is_noting_) return;
  std::string name;
  for (const std::string& step : path_) name += step.empty() ? "" : step + "/";
  name += label.substr(0, label.find("##"));
  std::ranges::replace(name, '\n', ' ');
  all_.push_back({name, area});
}

void Landmarks::note_last_item(std::string_view label) {
  if (is_noting_ && ImGui::IsItemVisible()) note(label, {vec(ImGui::GetItemRectMin()), vec(ImGui::GetItemRectSize())});
}

Landmarks& landmarks() { return Toolkit::current().landmarks; }

}  // namespace raydial::ui
