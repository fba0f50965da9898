// The library of materials, as thumbnails to hover over, to click and to drag onto a part.
#pragma once

#include "files/opener.hpp"
#include "widgets/tiles.hpp"

namespace raydial::ui {

class LibrarySection {
 public:
  LibrarySection(Session& session, Opener& opener) : session_(session), opener_(opener) {}
  void draw();

 private:
  struct Entry {
    std::string name;
    std::string family;
    Tile tile;
  };

  void list_entries();
  void draw_buttons();
  void draw_saving();
  /// `shown` are the entries that the events count.
  void take(const TileEvents& events, std::span<const Entry* const> shown, bool is_over_grid);
  void offer_to_remove(const std::string& name);

  Session& session_;
  Opener& opener_;
  std::vector<Entry> entries_;
  std::optional<Stopwatch> since_listed_;  ///< The user's folder is looked at again now and then.
  std::string family_ = "All";
  std::string previewed_;
  std::string new_name_;
};

}  // namespace raydial::ui
