// File > Pack: writes the scene with all its files as one archive, in the background. The document stays as it is.
#pragma once

#include "files/source.hpp"
#include "session/session.hpp"

namespace raydial::ui {

class Packer {
 public:
  Packer(Session& session, const Source& source) : session_(session), source_(source), packing_(session.wake) {}

  void ask_for_name();

  /// Picks up a pack that has ended. Throws what it threw.
  void tick();
  void wait() const { packing_.wait(); }
  [[nodiscard]] bool running() const { return packing_.running(); }
  [[nodiscard]] std::optional<Activity> activity() {
    return packing_.activity("Packing", [this] { packing_.ask_to_stop(); });
  }

 private:
  void take_name(const fs::path& file);
  void start(const fs::path& file);

  Session& session_;
  const Source& source_;
  Job<std::string> packing_;  ///< It ends with what to tell the user.
};

}  // namespace raydial::ui
