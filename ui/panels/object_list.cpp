
#include <set>

#include "base/text.hpp"
#include "document/edits.hpp"
#include "panels/panels.hpp"

namespace raydial::ui {
namespace {

constexpr const char* dragged_object = "object";

/// The rows of the tree, worked out only when the objects, the folds or the search change.
class Tree {
 public:
  struct Row {
    int object;
    int depth;
    bool has_children;
  };

  std::string search;
  std::set<std::string> folded;
  bool stale = true;

  const std::vector<Row>& rows(const Document& document) {
    if (std::exchange(stale, false) || scene_.lock() != document.snapshot()) rebuild(document.layout());
    scene_ = document.snapshot();
    return rows_;
  }

 private:
  void rebuild(const Layout& layout) {
    rows_.clear();
    const std::string wanted = lower_case(search);
    std::vector<std::vector<int>> children(layout.placements.size() + 1);
    for (int i = 0; i < std::ssize(layout.placements); ++i) {
      if (wanted.empty()) children[layout.placements[i].parent + 1].push_back(i);
      if (!wanted.empty() && lower_case(layout.names[i]).find(wanted) != std::string::npos) children[0].push_back(i);
    }
    const auto add = [&](const auto& self, int parent, int depth) -> void {
      for (const int child : children[parent + 1]) {
        rows_.push_back({child, depth, !children[child + 1].empty()});
        if (rows_.back().has_children && !folded.contains(layout.names[child])) self(self, child, depth + 1);
      }
    };
    add(add, -1, 0);
  }

  std::weak_ptr<const Scene> scene_;
  std::vector<Row> rows_;
};

void accept_drop(Context& context, int parent) {
  if (!ImGui::BeginDragDropTarget()) return;
  if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(dragged_object)) {
    context.later([&context, parent, child = *static_cast<const int*>(payload->Data)] {
      set_parent(context.document, child, parent);
    });
  }
  ImGui::EndDragDropTarget();
}

void draw_row(Context& context, Tree& tree, const Tree::Row& entry) {
  const Document& document = context.document;
  const std::string& name = document.layout().names[entry.object];
  const Scope scope(entry.object);
  bool visible = document.scene().objects[entry.object].visible;
  if (ImGui::Checkbox("##visible", &visible)) {
    context.later([&context, object = entry.object] { toggle_hidden(context.document, object); });
  }
  tooltip("Shows or hides it, with its children.");
  ImGui::SameLine(0, em(0.3F + 0.9F * static_cast<float>(entry.depth)));
  if (entry.has_children) {
    const bool folded = tree.folded.contains(name);
    if (ImGui::ArrowButton("fold", folded ? ImGuiDir_Right : ImGuiDir_Down)) {
      if (tree.folded.erase(name) == 0) tree.folded.insert(name);
      tree.stale = true;
    }
    ImGui::SameLine();
  }
  ImGui::PushStyleColor(ImGuiCol_Text,
                        document.layout().placements[entry.object].visible ? colors::text : colors::faint);
  if (ImGui::Selectable(label_of(name).c_str(), document.selection.object() == entry.object)) {
    context.document.selection = {Selection::Kind::object, entry.object};
  }
  ImGui::PopStyleColor();
  if (ImGui::BeginDragDropSource()) {
    ImGui::SetDragDropPayload(dragged_object, &entry.object, sizeof entry.object);
    text("Drop " + name + " on its new parent");
    ImGui::EndDragDropSource();
  }
  accept_drop(context, entry.object);
}

void draw_buttons(Context& context) {
  const float width = share_of_row(3);
  if (ImGui::Button("Add…", {width, 0})) ImGui::OpenPopup("add");
  if (ImGui::BeginPopup("add")) {
    draw_add_menu(context);
    ImGui::EndPopup();
  }
  const Dimmed dimmed(context.document.selection.object() < 0);
  ImGui::SameLine();
  if (ImGui::Button("Duplicate", {width, 0})) context.later([&context] { duplicate_selection(context.document); });
  ImGui::SameLine();
  if (ImGui::Button("Delete", {width, 0})) context.later([&context] { delete_selection(context.document); });
}

}  // namespace

void draw_object_list(Context& context) {
  static Tree tree;
  static int scrolled_to = -1;
  draw_buttons(context);
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  tree.stale |= ImGui::InputTextWithHint(
      "##search", ("Find among " + counted(context.document.scene().objects.size(), "object")).c_str(), &tree.search);
  const std::vector<Tree::Row>& rows = tree.rows(context.document);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, colors::backdrop);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  const float row_height = ImGui::GetTextLineHeightWithSpacing();
  const int selected = context.document.selection.object();
  ImGui::BeginChild("list", {0, selected >= 0 ? 9.6F * row_height : -2.6F * row_height}, true);
  if (std::exchange(scrolled_to, selected) != selected && selected >= 0 &&
      !ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
    ImGui::SetScrollY(row_height *
                      static_cast<float>(std::ranges::find(rows, selected, &Tree::Row::object) - rows.begin() - 4));
  }
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(rows.size()), row_height); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) draw_row(context, tree, rows[i]);
  }
  ImGui::EndChild();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

}  // namespace raydial::ui
