#include "document/selection.hpp"
#include "edits/lists.hpp"
#include "facade/basics.hpp"
#include "facade/scene.hpp"
#include "panels/tabs.hpp"
#include "widgets/toolkit.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {
namespace {

constexpr const char* dragged_object = "object";

/// A model's only part has no row of its own.
std::span<const Model::Part> listed_parts(const Scene& scene, int object) {
  const Model* model = model_of(scene, scene.objects[object]);
  return model != nullptr && model->parts.size() > 1 ? std::span(model->parts) : std::span<const Model::Part>();
}

Selection listed_selection(const Document& document) {
  return {document.selection.kind, document.selection.index, chosen_part(document, document.selection)};
}

void accept_drop(Editor& editor, int parent) {
  if (!ImGui::BeginDragDropTarget()) return;
  if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(dragged_object)) {
    editor.change([parent, child = *static_cast<const int*>(payload->Data)](Document& edited) {
      set_parent(edited, child, parent);
    });
  }
  ImGui::EndDragDropTarget();
}

}  // namespace

/// Among many objects, models start folded.
bool ObjectList::is_folded(int object) const {
  const auto chosen = folded_.find(editor_.document.layout().names[object]);
  return chosen != folded_.end() ? chosen->second
                                 : editor_.scene().objects.size() > 8 && !listed_parts(editor_.scene(), object).empty();
}

void ObjectList::list_rows() {
  constexpr std::size_t most_found_parts = 1'000'000;  // A model may stand in a scene any number of times.
  const Layout& layout = editor_.document.layout();
  listed_ = editor_.document.contents().layout;
  rows_.clear();
  part_count_ = 0;
  const std::string wanted = lower_case(search_);
  const auto matches = [&](const std::string& name) {
    return wanted.empty() || lower_case(name).find(wanted) != std::string::npos;
  };
  const auto add_parts = [&](int object, int depth) {
    const auto parts = listed_parts(editor_.scene(), object);
    for (int i = 0; i < std::ssize(parts) && (wanted.empty() || rows_.size() < most_found_parts); ++i) {
      if (matches(parts[i].name)) rows_.push_back({{Selection::Kind::object, object, i}, depth, false});
    }
  };
  std::vector<std::vector<int>> children(layout.placements.size() + 1);
  for (int i = 0; i < std::ssize(layout.placements); ++i) {
    part_count_ += listed_parts(editor_.scene(), i).size();
    if (wanted.empty()) {
      children[layout.placements[i].parent + 1].push_back(i);
    } else {
      if (matches(layout.names[i])) rows_.push_back({{Selection::Kind::object, i}, 0, false});
      add_parts(i, 0);
    }
  }
  const auto add = [&](const auto& self, int parent, int depth) -> void {
    for (const int child : children[parent + 1]) {
      rows_.push_back({{Selection::Kind::object, child},
                       depth,
                       !children[child + 1].empty() || !listed_parts(editor_.scene(), child).empty()});
      if (!rows_.back().has_children || is_folded(child)) continue;
      add_parts(child, depth + 1);
      self(self, child, depth + 1);
    }
  };
  add(add, -1, 0);
}

/// Ctrl adds an object or takes it out, and Shift adds all the rows up to it.
Selection ObjectList::clicked_selection(const Selection& item) const {
  const Selection& before = editor_.document.selection;
  if (ImGui::GetIO().KeyCtrl) return toggled(before, item.index);
  const auto from = std::ranges::find(rows_, listed_selection(editor_.document), &Row::item);
  const auto to = std::ranges::find(rows_, item, &Row::item);
  if (!ImGui::GetIO().KeyShift || from == rows_.end() || to == rows_.end()) return item;
  std::set<int> chosen(before.others.begin(), before.others.end());
  for (auto next = std::min(from, to); next <= std::max(from, to); ++next) chosen.insert(next->item.index);
  std::vector<int> objects(chosen.begin(), chosen.end());
  objects.push_back(item.index);
  return selection_of(std::move(objects));
}

void ObjectList::draw_row(const Row& entry) {
  const Document& document = editor_.document;
  const Selection item = entry.item;
  const Object& object = document.scene().objects[item.index];
  const std::string& name = selection_name(document, item);
  const IdScope scope(item.index);
  const IdScope part_scope(item.part);
  bool visible = item.part < 0 ? object.visible : !object.hidden.contains(name);
  if (checkbox("##visible", visible)) editor_.change([item](Document& edited) { toggle_shown(edited, item); });
  tooltip(item.part < 0 ? "Shows or hides it, with its children." : "Shows or hides this part.");
  // A child with no arrow of its own leaves room for one, or its name would stand left of its parent's.
  const float arrow =
      entry.depth > 0 && !entry.has_children ? ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x : 0;
  ImGui::SameLine(0, em(0.3F + 0.9F * static_cast<float>(entry.depth)) + arrow);
  if (entry.has_children) {
    const bool folded = is_folded(item.index);
    if (ImGui::ArrowButton("fold", folded ? ImGuiDir_Right : ImGuiDir_Down)) {
      folded_[name] = !folded;
      listed_.reset();
    }
    ImGui::SameLine();
  }
  ImGui::PushStyleColor(ImGuiCol_Text,
                        visible && document.layout().placements[item.index].visible ? colors::text : colors::faint);
  const bool is_selected = listed_selection(document) == item ||
                           (item.part < 0 && std::ranges::count(document.selection.others, item.index) > 0);
  if (ImGui::Selectable(label_of(name).c_str(), is_selected)) editor_.select(clicked_selection(item));
  ImGui::PopStyleColor();
  landmarks().note_last_item(name);
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && !ImGui::GetIO().KeyCtrl) {
    editor_.later([this] { session_.frame_selection(); });
  }
  if (item.part >= 0) return;
  if (ImGui::BeginDragDropSource()) {
    ImGui::SetDragDropPayload(dragged_object, &item.index, sizeof item.index);
    text("Drop " + name + " on its new parent");
    ImGui::EndDragDropSource();
  }
  accept_drop(editor_, item.index);
}

void ObjectList::show_selected_row(float row_height) {
  const Selection selected = listed_selection(editor_.document);
  if (std::exchange(scrolled_to_, selected) == selected || selected.object() < 0 ||
      ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
    return;
  }
  if (selected.part >= 0 && is_folded(selected.index)) {
    folded_[editor_.document.layout().names[selected.index]] = false;
    list_rows();
  }
  ImGui::SetScrollY(row_height *
                    static_cast<float>(std::ranges::find(rows_, selected, &Row::item) - rows_.begin() - 4));
}

void ObjectList::draw_view_buttons() {
  const Document& document = editor_.document;
  const float width = share_of_row(3);
  {
    const Disabled disabled(document.selection.object() < 0);
    if (button("Frame", width)) editor_.later([this] { session_.frame_selection(); });
    tooltip("Fills the picture with the selection. F does too.");
    ImGui::SameLine();
    if (button("Show alone", width)) {
      editor_.change([](Document& edited) { show_alone(edited, edited.selection); });
    }
  }
  ImGui::SameLine();
  if (button("Show all", width)) editor_.change(show_all);
}

void ObjectList::draw_buttons() {
  const float width = share_of_row(4);
  if (button("Add…", width)) ImGui::OpenPopup("add");
  if (const Action* chosen = popup_menu("add", additions_)) editor_.later(chosen->run);
  const Disabled has_none(editor_.document.selection.object() < 0);
  ImGui::SameLine();
  if (button("Drop", width)) session_.drop();
  tooltip("Lets the selection fall onto what is below it. Ctrl+G does too.");
  const Disabled is_part(listed_selection(editor_.document).part >= 0);
  ImGui::SameLine();
  if (button("Duplicate", width)) session_.duplicate();
  ImGui::SameLine();
  if (button("Delete", width)) editor_.change(delete_selection);
}

void ObjectList::draw() {
  draw_buttons();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  Toolkit::current().fonts.note(search_);
  const std::string hint = "Find among " + counted(editor_.scene().objects.size(), "object") +
                           (part_count_ > 0 ? " and " + counted(part_count_, "part") : "");
  const bool typed = ImGui::InputTextWithHint("##search", hint.c_str(), &search_);
  if (typed || listed_.lock() != editor_.document.contents().layout) list_rows();
  ImGui::PushStyleColor(ImGuiCol_ChildBg, colors::backdrop);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  const float row_height = ImGui::GetTextLineHeightWithSpacing();
  // With a selection, the list gives what room it can to the rows below it.
  const float lines = editor_.document.selection == Selection()
                          ? -4.6F
                          : std::clamp(static_cast<float>(rows_.size()), 3.0F, 9.0F) + 0.6F;
  ImGui::BeginChild("list", {0, lines * row_height}, true);
  show_selected_row(row_height);
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(rows_.size()), row_height); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) draw_row(rows_[i]);
  }
  ImGui::EndChild();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  draw_view_buttons();
}

}  // namespace raydial::ui
