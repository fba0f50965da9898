#include "files/folder.hpp"

#include <fmt/format.h>

#include <raydial/files.hpp>

namespace raydial::ui {

void Folder::open(std::vector<fs::path> files, const Settings& settings) {
  saver_.after_saving([this, files = std::move(files), settings] {
    files_ = files.size() > 1 ? files : std::vector<fs::path>();
    settings_ = settings;
    current_ = 0;
    direction_ = 1;
    has_read_ahead_ = false;
    reader_.forget_steps();
    files_.empty() ? loader_.open(files.front(), settings) : loader_.step_to(files.front(), settings);
  });
}

int Folder::index_at(int offset) const {
  const auto count = static_cast<int>(files_.size());
  return ((current_ + offset) % count + count) % count;
}

void Folder::go_to(int index) {
  saver_.after_saving([this, index] {
    if (index >= std::ssize(files_)) return;
    current_ = index;
    has_read_ahead_ = false;
    loader_.step_to(files_[index], settings_);
  });
}

void Folder::step(int offset) {
  if (files_.empty()) return;
  direction_ = offset;
  go_to(index_at(offset));
}

void Folder::follow(const fs::path& open) {
  const auto found = std::ranges::find(files_, open, whole_name);
  current_ = static_cast<int>(found - files_.begin());
  if (found != files_.end()) return;
  files_.clear();
  reader_.forget_steps();
}

void Folder::read_ahead() {
  // The file on show gets its picture first.
  if (files_.empty() || has_read_ahead_ || (view_.request() > 0 && !view_.is_current())) return;
  has_read_ahead_ = true;
  reader_.read_ahead(files_[index_at(direction_)], settings_);
}

Scene thumbnail_scene(const fs::path& file, const Settings& settings, Size size, const Progress& progress) {
  constexpr int most_samples = 12;
  LoadOptions options{.settings = settings.overrides, .progress = progress, .allow = settings.allow};
  options.settings.push_back(fmt::format("render.size={}x{}", size.width, size.height));
  Scene scene = load_scene(file, options).scene;
  RenderSettings& render = scene.render;
  render.samples = std::min(render.samples, most_samples);
  // These take as long for a small picture as for a large one.
  if (render.indirect == Indirect::radiosity || render.indirect == Indirect::photons) render.indirect = Indirect::path;
  return scene;
}

}  // namespace raydial::ui
