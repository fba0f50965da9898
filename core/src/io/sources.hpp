// The one place that knows the files that a job read, so that none of its outputs replaces one.
#pragma once

#include <filesystem>
#include <map>
#include <raydial/scene.hpp>
#include <span>

#include "platform/disk.hpp"

namespace raydial::io {

class Sources {
 public:
  /// The models and pictures that the scene needs or, in another variant or look, would need, and `others`.
  explicit Sources(const Scene& scene, std::span<const fs::path> others = {});

  void add(const Sources& others);

  /// Under any name: a link or another spelling is the same file.
  [[nodiscard]] bool contains(const fs::path& file) const;

  /// Throws `Error` if writing `output` would replace one of them, or could not be done.
  void check_output(const fs::path& output) const;

 private:
  void add(const fs::path& file);

  std::map<platform::FileIdentity, fs::path> files_;
};

}  // namespace raydial::io
