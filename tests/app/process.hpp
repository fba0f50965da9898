// Runs other programs, without a shell.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

namespace raydial {

struct Outcome {
  int status = 0;  ///< 128 and more for a signal.
  std::string out;
  std::string err;
};

class Process {
 public:
  /// `words` may begin with NAME=VALUE pairs, as for `env`.
  Process(const std::filesystem::path& folder, std::vector<std::string> words);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  Outcome wait();
  /// Sends the signal, and waits for the end.
  Outcome kill(int signal);
  void send(int signal) const;
  /// What it has printed so far.
  [[nodiscard]] std::string out() const;
  [[nodiscard]] bool running() const;

 private:
  pid_t pid_ = 0;
  int out_;
  int err_;
};

inline Outcome run(const std::filesystem::path& folder, std::vector<std::string> words) {
  return Process(folder, std::move(words)).wait();
}

}  // namespace raydial
