// The parts of the window around the picture, one file each.
#pragma once

#include "context.hpp"
#include "input.hpp"

namespace raydial::ui {

// Sections and tabs of the side panel.
void draw_camera_section(Context& context);
void draw_lights_section(Context& context);
void draw_material_section(Context& context);
void draw_render_section(Context& context);
void draw_world_section(Context& context);
void draw_object_list(Context& context);
void draw_object_section(Context& context);
void draw_explain_tab(Context& context);
void draw_compare_tab(Context& context);

/// The pinned pixel's sum.
void draw_explanation(const Pin& pin);

void draw_side_panel(Context& context);
void draw_menu_bar(Context& context);
void draw_add_menu(Context& context);
void draw_light_types(Context& context);
void draw_status_line(Context& context, long request);
void draw_timeline(Context& context);

/// Notices, errors, progress and the handles' switches, which float over the picture.
void draw_floaters(Context& context, const Area& area);

/// Returns whether one is open. They take Enter and Esc from `input`.
bool draw_dialogs(Context& context, const Input& input);
void draw_help(Context& context);
void draw_export_dialog(Context& context);

}  // namespace raydial::ui
