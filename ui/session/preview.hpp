// Shows what a change would do, without making it. It leaves nothing to undo or to save.
#pragma once

#include <utility>

#include "session/editor.hpp"

namespace raydial::ui {

class Preview {
 public:
  explicit Preview(const Wake& wake) : job_(wake) {}

  /// It lasts for as long as it is asked for in every frame. The same key must stand for the same change.
  void ask(std::string key, Editor::Change change) { asked_ = {std::move(key), std::move(change)}; }

  /// To be called once a frame. Until the newest change is ready, the one before it stays on show.
  std::shared_ptr<const Scene> scene_to_show(const Document& document) {
    const auto asked = std::exchange(asked_, {});
    if (!asked || base_ != document.snapshot()) forget();
    if (!asked) return document.snapshot();
    if (auto made = job_.take()) shown_ = *made;
    if (key_ != asked->first && !job_.running()) start(document, asked->first, asked->second);
    return shown_ ? shown_ : document.snapshot();
  }

 private:
  void forget() {
    job_.cancel();
    key_.clear();
    base_ = shown_ = nullptr;
  }

  void start(const Document& document, const std::string& key, const Editor::Change& change) {
    key_ = key;
    base_ = document.snapshot();
    job_.start([tried = document, change](const Progress& progress) mutable -> std::shared_ptr<const Scene> {
      const auto before = tried.snapshot();
      try {
        tried.progress = progress;
        change(tried);
      } catch (const std::exception& /*it is told if the change is really made*/) {
        return nullptr;
      }
      return placement::same_content(*before, tried.scene()) ? nullptr : tried.snapshot();
    });
  }

  std::optional<std::pair<std::string, Editor::Change>> asked_;
  std::string key_;
  std::shared_ptr<const Scene> base_;
  std::shared_ptr<const Scene> shown_;
  Job<std::shared_ptr<const Scene>> job_;
};

}  // namespace raydial::ui
