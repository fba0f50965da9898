// All that the window reads and writes.
#pragma once

#include "files/examples.hpp"
#include "files/exporter.hpp"
#include "files/opener.hpp"
#include "files/packer.hpp"
#include "files/recovery.hpp"

namespace raydial::ui {

class Files {
 public:
  /// `data` holds the examples. `opened` is called whenever the document holds another scene.
  Files(Session& session, Studies& studies, const fs::path& data, Reader::Tell tell,
        const std::function<void()>& opened);

  /// Saves the live picture, as soon as it is sharp.
  void take_screenshot() { wants_screenshot_ = true; }

  /// Asks first if edits or an export would be lost.
  void ask_to_quit();
  [[nodiscard]] bool quitting() const { return quitting_; }
  /// Unsaved edits are offered again at the next start, unless the user has chosen to quit without them. When this
  /// returns, nothing that is still running holds any of the user's work.
  void close();

  /// To be called several times a second. Returns whether it has found anything new on the disk.
  bool tick();
  [[nodiscard]] std::vector<Activity> activities();

  Source source;
  Examples examples;
  Reader reader;
  Saver saver;
  Loader loader;
  Folder folder;
  Opener opener;
  Exporter exporter;
  Packer packer;

 private:
  bool tick_document();
  void shoot_if_sharp();

  Session& session_;
  const Terms& terms_;
  Recovery recovery_;
  bool has_offered_recovery_ = false;
  bool wants_screenshot_ = false;
  bool quitting_ = false;
};

}  // namespace raydial::ui
