#include "dialogs/file_browser.hpp"

#include <algorithm>
#include <utility>

#include "facade/basics.hpp"
#include "facade/system.hpp"
#include "files/listing.hpp"
#include "widgets/toolkit.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {

void FileBrowser::open(FileRequest request) {
  request_ = std::move(request);
  std::error_code ignored;
  const fs::path folder = fs::absolute(request_->start, ignored).parent_path();
  enter(fs::is_directory(folder, ignored) ? folder : fs::current_path(ignored));
  name_ = request_->saving ? request_->start.filename().string() : "";
}

bool FileBrowser::is_listed_type(const fs::path& file) const {
  return request_ && std::ranges::count(request_->extensions, platform::extension_of(file)) > 0;
}

void FileBrowser::enter(const fs::path& folder) {
  folder_ = (folder / ".").lexically_normal().parent_path();
  entries_.clear();
  wants_focus_ = true;
  std::error_code error;
  std::error_code ignored;
  for (fs::directory_iterator it(folder_, error); !error && it != fs::directory_iterator(); it.increment(error)) {
    const Entry entry{it->path().filename().string(), it->is_directory(ignored)};
    if (lists_all_ || (!entry.name.starts_with('.') && (entry.is_folder || is_listed_type(entry.name)))) {
      entries_.push_back(entry);
    }
  }
  problem_ = error ? "Cannot list this folder: " + error.message() : "";
  std::ranges::sort(entries_, [](const Entry& a, const Entry& b) {
    return a.is_folder != b.is_folder ? a.is_folder : comes_before(a.name, b.name);
  });
}

bool FileBrowser::draw_entries() {
  bool accepted = false;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, colors::backdrop);
  ImGui::BeginChild("entries", {0, -3 * ImGui::GetFrameHeightWithSpacing()}, true);
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(entries_.size())); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const Entry& entry = entries_[i];
      const IdScope scope(i);
      ImGui::PushStyleColor(ImGuiCol_Text, entry.is_folder ? colors::accent : colors::text);
      const bool clicked = ImGui::Selectable((label_of(entry.name) + (entry.is_folder ? "/" : "")).c_str(),
                                             entry.name == name_, ImGuiSelectableFlags_AllowDoubleClick);
      ImGui::PopStyleColor();
      landmarks().note_last_item(entry.name);
      if (!clicked) continue;
      // The first half of a double click on a folder puts another entry under the mouse, which nobody has chosen.
      const bool is_second_click = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
      if (entry.is_folder && !is_second_click) next_folder_ = folder_ / entry.name;
      if (entry.is_folder) continue;
      accepted = is_second_click && entry.name == name_;
      name_ = entry.name;
    }
  }
  if (entries_.empty() && request_ && !request_->saving) text("Nothing here can be opened.", colors::faint);
  ImGui::EndChild();
  ImGui::PopStyleColor();
  return accepted;
}

std::function<void()> FileBrowser::accept() {
  fs::path file =
      (name_.starts_with("~/") ? platform::home_folder() / name_.substr(2) : folder_ / name_).lexically_normal();
  std::error_code ignored;
  wants_focus_ = true;
  if (!request_ || (fs::is_directory(file, ignored) && !(request_->takes_folder && name_.empty()))) {
    enter(file);
    name_.clear();
    return {};
  }
  if (request_->saving && !is_listed_type(file)) file += request_->extensions.front();
  if (!request_->saving && !fs::exists(file, ignored)) {
    problem_ = file.filename().string() + " is not in this folder.";
    return {};
  }
  return [chosen = std::exchange(request_, {})->chosen, file] { chosen(file); };
}

std::function<void()> FileBrowser::draw() {
  std::function<void()> result;
  if (!begin_dialog("browser", is_open(), request_ ? request_->title : "", {38, 27})) return result;
  if (button("↑ Up")) next_folder_ = folder_.parent_path();
  ImGui::SameLine();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  if (std::string folder = folder_.string(); text_field("##folder", folder)) next_folder_ = folder;
  bool accepted = draw_entries();
  row("Name");
  if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
  Toolkit::current().fonts.note(name_);
  accepted |=
      ImGui::InputText("##name", &name_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  ImGui::AlignTextToFramePadding();
  text(problem_, colors::warning);
  if (checkbox("Show all files", lists_all_)) next_folder_ = folder_;
  ImGui::SameLine(ImGui::GetWindowWidth() - 2 * em(6) - ImGui::GetStyle().ItemSpacing.x - em(1));
  accepted |= toggle_button(request_ && request_->saving ? "Save" : "Open", true, em(6));
  ImGui::SameLine();
  if (button("Cancel", em(6))) close();
  if (!next_folder_.empty()) enter(std::exchange(next_folder_, {}));
  if (accepted && is_open()) result = accept();
  ImGui::EndPopup();
  return result;
}

}  // namespace raydial::ui
