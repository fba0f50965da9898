#include "panels/library_section.hpp"

#include <fmt/format.h>

#include "document/selection.hpp"
#include "edits/dressing.hpp"
#include "edits/materials.hpp"
#include "widgets/toolkit.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {
namespace {

constexpr const char* own_family = "Yours";

Editor::Change wearing(const Selection& target, const std::string& name) {
  return [target, name](Document& edited) { wear_preset(edited, target, name); };
}

}  // namespace

void LibrarySection::list_entries() {
  entries_.clear();
  const auto add = [&](const std::string& name, std::string_view family, std::string_view help, long version) {
    entries_.push_back({name, std::string(family),
                        Tile{preset_label(name), fmt::format("material/{}/{}", name, version),
                             [name] { return preset_scene(name); }, std::string(help)}});
  };
  for (const std::string& name : own_preset_names()) {
    std::error_code ignored;
    const auto written = fs::last_write_time(own_preset_file(name), ignored).time_since_epoch().count();
    add(name, own_family, "One of your own. A right click removes it.", written);
  }
  for (const Preset& preset : presets()) add(std::string(preset.name), preset.family, preset.description, 0);
  if (family_ == own_family && entries_.front().family != own_family) family_ = "All";
  since_listed_.emplace();
}

void LibrarySection::draw_saving() {
  if (!ImGui::BeginPopup("keep")) return;
  text("Keep it in your library as", colors::faint);
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(em(12));
  Toolkit::current().fonts.note(new_name_);
  bool is_named =
      ImGui::InputText("##name", &new_name_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  ImGui::SameLine();
  is_named |= toggle_button("Keep", true, em(4));
  if (is_named) {
    ImGui::CloseCurrentPopup();
    session_.editor.later([this, wanted = new_name_] {
      const Document& document = session_.document;
      const Material material = shown_material(document, dressing_target(document)).material;
      session_.messages.notify(preset_label(io::add_own_preset(wanted, material, document.scene())) +
                               " is in your library.");
      family_ = own_family;
      since_listed_.reset();
    });
  }
  ImGui::EndPopup();
}

void LibrarySection::draw_buttons() {
  std::vector<std::string> families{"All"};
  for (const Entry& entry : entries_) {
    if (entry.family != families.back()) families.push_back(entry.family);
  }
  landmarks().enter(Landmarks::Level::row, "Family");
  const float width = share_of_row(3);
  ImGui::SetNextItemWidth(width);
  const auto current = static_cast<int>(std::ranges::find(families, family_) - families.begin());
  if (const int picked = drop_down("##family", families, current); picked >= 0) family_ = families[picked];
  landmarks().enter(Landmarks::Level::row, "");
  ImGui::SameLine();
  if (button("From maps…", width)) opener_.choose_map_folder();
  tooltip("Makes a material of a folder of maps, as a texture site names them. Dropping one on the window does too.");
  ImGui::SameLine();
  if (button("Add yours…", width)) {
    const std::string name = shown_material(session_.document, dressing_target(session_.document)).name;
    new_name_ = find_preset(name) != nullptr ? "my-" + name : name;
    ImGui::OpenPopup("keep");
  }
  tooltip("Keeps the material below in your library, with its maps, for any scene.");
  draw_saving();
}

void LibrarySection::offer_to_remove(const std::string& name) {
  const auto remove = [this, name] {
    io::remove_own_preset(name);
    since_listed_.reset();
  };
  session_.messages.questions.push_back({"Remove " + preset_label(name) + " from your library?",
                                         "The scenes that use it keep it.",
                                         {{"Remove", remove}, {"Keep", {}}}});
}

void LibrarySection::take(const TileEvents& events, std::span<const Entry* const> shown, bool is_over_grid) {
  const Document& document = session_.document;
  const int carried = std::max(events.dragged, events.dropped);
  Selection target = carried >= 0 ? Selection() : dressing_target(document);
  if (const auto seen = events.over_picture ? session_.view.pick_at(*events.over_picture) : std::nullopt) {
    target = {Selection::Kind::object, seen->object, seen->part};
  }
  // The gaps between the thumbnails keep the last preview, or the picture would flash.
  if (const int pointed = std::max(carried, events.hovered); pointed >= 0) {
    previewed_ = shown[pointed]->name;
  } else if (!is_over_grid) {
    previewed_.clear();
  }
  if (!previewed_.empty() && target.object() >= 0) {
    session_.preview.ask(fmt::format("{} {} {} {}", previewed_, target.index, target.part, target.others.size()),
                         wearing(target, previewed_));
  }
  if (events.right_clicked >= 0 && shown[events.right_clicked]->family == own_family) {
    offer_to_remove(shown[events.right_clicked]->name);
  }
  if (events.dropped >= 0 && target.object() >= 0) {
    session_.editor.change(wearing(target, shown[events.dropped]->name));
    // So that the rows below are those of what was dropped on.
    if (dressing_target(document).index != target.index || chosen_part(document, target) >= 0) {
      session_.editor.select(target);
    }
  } else if (events.clicked >= 0) {
    session_.apply_preset(shown[events.clicked]->name);
  }
}

void LibrarySection::draw() {
  if (!section("Library")) return;
  const IdScope scope("library");
  if (!since_listed_ || since_listed_->seconds() > 2) list_entries();
  draw_buttons();
  const ShownMaterial worn = shown_material(session_.document, dressing_target(session_.document));
  std::vector<const Entry*> shown;
  std::vector<Tile> tiles;
  for (const Entry& entry : entries_) {
    if (family_ != "All" && entry.family != family_) continue;
    shown.push_back(&entry);
    tiles.push_back(entry.tile);
    const bool is_worn_by_name = !worn.is_models_own && std::ranges::count(entries_, worn.name, &Entry::name) > 0;
    tiles.back().is_chosen = entry.name == (is_worn_by_name ? worn.name : worn.material.preset);
  }
  constexpr TileLayout layout{.can_drag = true};
  constexpr float rows_in_sight = 2.6F;  // The cut row says that there are more.
  ImGui::BeginChild(family_.c_str(), {0, std::floor(tile_row_height(layout) * rows_in_sight)});
  const TileEvents events = tile_grid("presets", tiles, layout);
  const bool is_over_grid = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                            ImGui::GetMousePos().y < ImGui::GetItemRectMax().y;
  ImGui::EndChild();
  take(events, shown, is_over_grid);
}

}  // namespace raydial::ui
