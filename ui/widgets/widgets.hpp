// The small parts that panels are made of. Text passed to these is only ever text, never a format or an ID.
#pragma once

// The second needs the first.
// clang-format off
#include <imgui.h>
#include <imgui_stdlib.h>
// clang-format on

#include <functional>
#include <memory>
#include <optional>
#include <raydial/image.hpp>
#include <span>
#include <string>

#include "widgets/landmarks.hpp"
#include "widgets/theme.hpp"

namespace raydial::ui {

constexpr float usual_label_lines = 5.9F;

void text(std::string_view words, ImU32 color = colors::text);
/// Wrapped at `width`, or else at the edge of the window.
void paragraph(std::string_view words, ImU32 color = colors::text, float width = 0);
void bold(std::string_view words, ImU32 color = colors::text);

/// For Dear ImGui's labels, which would otherwise end at "##".
std::string label_of(std::string_view words);

/// Ends in an ellipsis if it would be wider than `width`.
std::string shortened(std::string_view words, float width);

/// For the last item, once the mouse rests on it.
void tooltip(std::string_view words, std::string_view note = {});

/// To be called once a frame, for the tooltips.
void track_mouse_rest();

/// A section that folds. If `more` is given, the heading has a switch for the rarer rows.
bool section(const char* title, bool* more = nullptr);

/// A smaller heading that folds, closed at first, with a note at its right end.
bool fold(const char* title, std::string_view note);

/// Starts a row with its label, and leaves the rest of the width to the next item.
void row(std::string_view label, std::string_view help = {}, std::string_view note = {},
         float label_lines = usual_label_lines);

bool button(const char* label, float width = 0);
bool checkbox(const char* label, bool& value);
/// A button that is lit while `on`.
bool toggle_button(const char* label, bool on, float width = 0);

/// One of several side by side, of which one is `on`.
bool segment(const char* label, bool on, float width = 0);

/// Names across the width, with a line under the current one. Returns the index picked, or -1.
int tab_bar(std::span<const char* const> names, int current);

/// Has the width that was set for the next item. It shows no number.
bool slider(double& value, double low, double high, bool is_logarithmic = false);

/// Equal widths for this many items across what is left of the row.
float share_of_row(int items);

/// Returns the index picked, or -1.
int drop_down(const char* id, std::span<const std::string> items, int current);

constexpr std::size_t most_buttons = 8;

/// The same with a button for each item, which takes one click, unless there are too many for that.
int choice_buttons(const char* id, std::span<const std::string> items, int current);

/// Stays on the line if a button with this label fits there.
void same_line_if_room(const std::string& label);

/// Returns true once, when the user has finished typing.
bool text_field(const char* id, std::string& value, const std::string& hint = {});

/// Fields side by side that can be dragged or typed in. `axes` colours them as x, y and z.
bool number_fields(std::span<double> values, double speed, bool axes = false, float reserved = 0);

void swatch(const Color& color);

void draw_picture(ImDrawList& list, std::shared_ptr<const Image> image, const Area& area);

/// A fixed part of the window. With no background it shows the pictures or, where there are none, the panel's colour.
void pane(const char* id, const Area& area, const Vec2& padding, std::optional<ImU32> background,
          const std::function<void()>& draw);

/// A centred dialog that shows while `wanted`. Its size is in lines; a height of 0 fits the contents. If this returns
/// true, end with `ImGui::EndPopup`.
bool begin_dialog(const char* id, bool wanted, std::string_view title, ImVec2 size);

/// The control that the mouse or the keyboard holds, or 0.
ImGuiID held_item();
/// Closes every popup but the dialogs.
void close_menus();

/// Greys out the items of its scope.
class Disabled {
 public:
  explicit Disabled(bool disabled) { ImGui::BeginDisabled(disabled); }
  Disabled(const Disabled&) = delete;
  Disabled& operator=(const Disabled&) = delete;
  ~Disabled() { ImGui::EndDisabled(); }
};

/// Keeps the IDs of its scope apart from others.
class IdScope {
 public:
  explicit IdScope(std::string_view id) { ImGui::PushID(id.data(), id.data() + id.size()); }
  explicit IdScope(int id) { ImGui::PushID(id); }
  IdScope(const IdScope&) = delete;
  IdScope& operator=(const IdScope&) = delete;
  ~IdScope() { ImGui::PopID(); }
};

}  // namespace raydial::ui
