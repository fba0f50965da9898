// Lets the user choose files, and opens each by its kind.
#pragma once

#include "context.hpp"

namespace raydial::ui {

using FileChosen = std::function<void(const fs::path&)>;

/// A picture is compared with the scene, and anything else is opened.
void open_any(Context& context, const fs::path& file);

void browse_for_scene(Context& context);
void browse_for_comparison(Context& context);
void browse_for_model(Context& context, const FileChosen& chosen);
void browse_for_picture(Context& context, const FileChosen& chosen);

}  // namespace raydial::ui
