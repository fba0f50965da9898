#include "base/text.hpp"
#include "document/edits.hpp"
#include "panels/tabs.hpp"
#include "widgets/toolkit.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {
namespace {

constexpr const char* dragged_object = "object";

void accept_drop(Editor& editor, int parent) {
  if (!ImGui::BeginDragDropTarget()) return;
  if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(dragged_object)) {
    editor.later([&editor, parent, child = *static_cast<const int*>(payload->Data)] {
      set_parent(editor.document, child, parent);
    });
  }
  ImGui::EndDragDropTarget();
}

}  // namespace

void ObjectList::list_rows() {
  const Layout& layout = editor_.document.layout();
  listed_ = editor_.document.contents().layout;
  rows_.clear();
  const std::string wanted = lower_case(search_);
  std::vector<std::vector<int>> children(layout.placements.size() + 1);
  for (int i = 0; i < std::ssize(layout.placements); ++i) {
    if (wanted.empty()) children[layout.placements[i].parent + 1].push_back(i);
    if (!wanted.empty() && lower_case(layout.names[i]).find(wanted) != std::string::npos) children[0].push_back(i);
  }
  const auto add = [&](const auto& self, int parent, int depth) -> void {
    for (const int child : children[parent + 1]) {
      rows_.push_back({child, depth, !children[child + 1].empty()});
      if (rows_.back().has_children && !folded_.contains(layout.names[child])) self(self, child, depth + 1);
    }
  };
  add(add, -1, 0);
}

void ObjectList::draw_row(const Row& entry) {
  const Document& document = editor_.document;
  const std::string& name = document.layout().names[entry.object];
  const Scope scope(entry.object);
  bool visible = document.scene().objects[entry.object].visible;
  if (ImGui::Checkbox("##visible", &visible)) {
    editor_.later([this, object = entry.object] { toggle_hidden(editor_.document, object); });
  }
  tooltip("Shows or hides it, with its children.");
  ImGui::SameLine(0, em(0.3F + 0.9F * static_cast<float>(entry.depth)));
  if (entry.has_children) {
    const bool folded = folded_.contains(name);
    if (ImGui::ArrowButton("fold", folded ? ImGuiDir_Right : ImGuiDir_Down)) {
      if (folded_.erase(name) == 0) folded_.insert(name);
      listed_.reset();
    }
    ImGui::SameLine();
  }
  ImGui::PushStyleColor(ImGuiCol_Text,
                        document.layout().placements[entry.object].visible ? colors::text : colors::faint);
  if (ImGui::Selectable(label_of(name).c_str(), document.selection.object() == entry.object)) {
    editor_.document.selection = {Selection::Kind::object, entry.object};
  }
  ImGui::PopStyleColor();
  if (ImGui::BeginDragDropSource()) {
    ImGui::SetDragDropPayload(dragged_object, &entry.object, sizeof entry.object);
    text("Drop " + name + " on its new parent");
    ImGui::EndDragDropSource();
  }
  accept_drop(editor_, entry.object);
}

void ObjectList::draw_buttons() {
  const float width = share_of_row(3);
  if (ImGui::Button("Add…", {width, 0})) ImGui::OpenPopup("add");
  if (ImGui::BeginPopup("add")) {
    for (const Action& action : additions_) {
      if (menu_item(action)) editor_.later(action.run);
    }
    ImGui::EndPopup();
  }
  const Dimmed dimmed(editor_.document.selection.object() < 0);
  ImGui::SameLine();
  if (ImGui::Button("Duplicate", {width, 0})) editor_.later([this] { duplicate_selection(editor_.document); });
  ImGui::SameLine();
  if (ImGui::Button("Delete", {width, 0})) editor_.later([this] { delete_selection(editor_.document); });
}

void ObjectList::draw() {
  draw_buttons();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  Toolkit::current().fonts.note(search_);
  const bool typed = ImGui::InputTextWithHint(
      "##search", ("Find among " + counted(editor_.scene().objects.size(), "object")).c_str(), &search_);
  if (typed || listed_.lock() != editor_.document.contents().layout) list_rows();
  ImGui::PushStyleColor(ImGuiCol_ChildBg, colors::backdrop);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  const float row_height = ImGui::GetTextLineHeightWithSpacing();
  const int selected = editor_.document.selection.object();
  ImGui::BeginChild("list", {0, selected >= 0 ? 9.6F * row_height : -2.6F * row_height}, true);
  if (std::exchange(scrolled_to_, selected) != selected && selected >= 0 &&
      !ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
    ImGui::SetScrollY(row_height *
                      static_cast<float>(std::ranges::find(rows_, selected, &Row::object) - rows_.begin() - 4));
  }
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(rows_.size()), row_height); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) draw_row(rows_[i]);
  }
  ImGui::EndChild();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

}  // namespace raydial::ui
