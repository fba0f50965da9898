// Keeps a copy of the unsaved edits after each step, and offers the one that a crash has left behind.
#pragma once

#include "files/loader.hpp"
#include "files/unsaved_copy.hpp"

namespace raydial::ui {

class Recovery {
 public:
  Recovery(Session& session, Source& source) : session_(session), source_(source), writing_(session.wake) {}

  void offer(Reader& reader, Loader& loader, Saver& saver);
  void keep_fresh();
  /// Writes any unsaved edits before it returns. For when the window must go without asking.
  void keep_now();
  void drop();

  [[nodiscard]] std::optional<Activity> activity();

 private:
  void start_writing();

  Session& session_;
  Source& source_;
  std::shared_ptr<UnsavedCopy> copy_;
  std::weak_ptr<const Scene> copied_;
  platform::FileStamp copied_origin_;
  Job<bool> writing_;
};

}  // namespace raydial::ui
