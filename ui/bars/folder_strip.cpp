#include <fmt/format.h>

#include "bars/bars.hpp"
#include "widgets/tiles.hpp"

namespace raydial::ui {

float FolderStrip::height() { return tile_strip_height(); }

void FolderStrip::draw() {
  const auto tile_at = [&](int index) {
    const fs::path& file = folder_.files()[index];
    const platform::FileVersion version = platform::file_stamp(file).value_or(platform::FileVersion());
    return Tile{.label = file.filename().string(),
                .key = fmt::format("file/{}/{}", file.string(), version.changed.time_since_epoch().count()),
                .help = file.parent_path().string(),
                .is_chosen = index == folder_.current(),
                .load = std::bind_front(thumbnail_scene, file, folder_.settings())};
  };
  const fs::path& current = folder_.files()[folder_.current()];
  const int shown = std::exchange(scrolled_to_, current) != current ? folder_.current() : -1;
  const int clicked = tile_strip("files", static_cast<int>(folder_.files().size()), tile_at, shown).clicked;
  if (clicked < 0 || clicked == folder_.current()) return;
  editor_.later([this, clicked] {
    folder_.go_to(clicked);
    scrolled_to_ = folder_.files().empty()
                       ? fs::path()
                       : folder_.files()[folder_.current()];  // It is under the mouse, and stays there.
  });
}

}  // namespace raydial::ui
