// `compare --watch`. Whatever is wrong with either file, the next save may mend it.
#include <fmt/format.h>

#include <thread>

#include "commands/compare.hpp"
#include "terminal.hpp"

namespace raydial::app {
namespace {

class WatchedPair {
 public:
  explicit WatchedPair(const Options& options) : options_(options) {}

  void judge() {
    watch_ = {};
    const fs::path picture = options_.pictures.front();
    for (const fs::path& file : {io::outer_file(options_.files.front()), picture}) {
      watch_.add(file, platform::settled_file_stamp(file));
    }
    make_room();
    const auto started = platform::FileWatch::Time::clock::now();
    try {
      Scene scene = load(options_);
      for (const std::string& file : io::asset_files(scene)) watch_.add_read_since(file, started);
      if (platform::file_stamp(picture)) {
        compare_one(options_, std::move(scene));
      } else {
        tell(picture.string() + " is not there yet.");
      }
    } catch (const Error& error) {
      // No save mends a bad flag. But a setting that was good may fail on a scene that is half written.
      if (rounds_ == 0 && dynamic_cast<const UsageError*>(&error) != nullptr) throw;
      for (const Diagnostic& cause : error.diagnostics()) watch_.add_read_since(cause.file, started);
      print(error.diagnostics());
    }
    ++rounds_;
    tell(fmt::format("\nWatching {} and {}. Ctrl+C ends this.", options_.files.front(), picture.string()));
    if (std::fflush(stdout) != 0) throw Error("cannot write to standard output");
  }

  void wait_for_save() {
    constexpr std::chrono::milliseconds nap(25);
    while (!watch_.changed()) std::this_thread::sleep_for(nap);
  }

 private:
  /// With --json, standard output holds only a line for each verdict.
  void tell(const std::string& words) const { fmt::print(options_.json ? stderr : stdout, "{}\n", words); }

  /// The count shows that a save was noticed, even if the verdict stays the same.
  void make_room() const {
    constexpr std::string_view clear_screen = "\x1B[H\x1B[2J";
    if (options_.json || rounds_ == 0) return;
    fmt::print("{}After save {}:\n", platform::is_terminal(stdout) ? clear_screen : "\n", rounds_);
    std::fflush(stdout);
  }

  const Options& options_;
  platform::FileWatch watch_;
  int rounds_ = 0;
};

}  // namespace

void compare_on_each_save(const Options& options) {
  for (WatchedPair pair(options);; pair.wait_for_save()) pair.judge();
}

}  // namespace raydial::app
