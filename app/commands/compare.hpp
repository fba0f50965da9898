// What the three ways to compare share: one picture, one that is watched, and a class.
#pragma once

#include "compare/compare.hpp"
#include "facade/files.hpp"
#include "options.hpp"

namespace raydial::app {

/// The options' scene, ready to have pictures compared with it.
class Judge {
 public:
  Judge(const Options& options, Scene scene);

  /// Throws `Error` if the picture cannot be read.
  compare::Comparison judge(const fs::path& picture);

  /// Throws `Error` if writing the file would replace the scene, a file that it needs or one of the pictures, or could
  /// not be done.
  void check_output(const fs::path& output, std::vector<fs::path> pictures) const;

 private:
  fs::path file_;
  std::optional<io::RtSettings> rt_;
  Inspector inspector_;
  Traceable scene_;
};

/// Prints the whole verdict on the options' one picture, and writes their output.
ExitStatus compare_one(const Options& options, Scene scene);

/// Until the user interrupts it.
[[noreturn]] void compare_on_each_save(const Options& options);

ExitStatus compare_class(const Options& options);

}  // namespace raydial::app
