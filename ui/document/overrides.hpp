// What --set, --size and --samples changed in a scene. They hold for one run, so Save puts the file's own values back.
#pragma once

#include <functional>
#include <raydial/scene.hpp>

namespace raydial::ui {

class Overrides {
 public:
  Overrides() = default;
  /// The scene as its file has it, and the same with the settings.
  Overrides(const Scene& written, const Scene& shown);

  /// Each value that is still as a setting made it gets the file's back. One that has been edited since stays.
  [[nodiscard]] Scene taken_out_of(Scene scene) const;

 private:
  template <class Item>
  void note_items(std::vector<Item> Scene::*list, const Scene& written, const Scene& shown);

  std::vector<std::function<void(Scene&)>> reversals_;
};

}  // namespace raydial::ui
