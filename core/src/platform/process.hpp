// Other programs, which are spawned: a fork of a process with threads could hold their locks for ever.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "platform/descriptor.hpp"

namespace raydial::platform {

/// Two ends that each read what the other writes. Writing to a closed one fails, and raises no SIGPIPE.
struct Channel {
  /// Throws `std::system_error`.
  Channel();

  [[nodiscard]] bool send(std::span<const std::byte> bytes) const;
  /// Tells the other end that nothing more will come.
  void finish_sending() const;
  /// All that comes until the other end closes. `waiting` is called now and then, and may throw to give up.
  [[nodiscard]] std::string receive_all(const std::function<void()>& waiting) const;
  /// The same up to the next `end`, which is left out. Nothing if the other end closes first.
  [[nodiscard]] std::optional<std::string> receive_until(char end, const std::function<void()>& waiting) const;

  Descriptor ours;
  Descriptor theirs;  ///< Close it once the other program has started.
};

/// A file in memory with no name, which another program can write and seek in. Throws `std::system_error`.
Descriptor unnamed_file();

/// The name by which a program opens one of its own descriptors.
std::filesystem::path descriptor_path(int number);

bool is_on_path(const std::string& program);

/// It has a process group of its own, so Ctrl+C is ours to handle. It is killed if it outlives this object.
class ChildProcess {
 public:
  enum Standard { input, output, errors };

  /// The program gets `descriptor` under `number`. Standard streams that are not given lead nowhere.
  struct Stream {
    int number;
    const Descriptor& descriptor;
  };

  /// Both are 0 for success, and also if a program that embeds Raydial has reaped the child itself.
  struct Ending {
    int status = 0;
    int signal = 0;
    [[nodiscard]] bool is_success() const { return status == 0 && signal == 0; }
  };

  /// The first argument is a path, or a name on the PATH. Throws `std::system_error`.
  ChildProcess(std::vector<std::string> arguments, std::initializer_list<Stream> streams);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// Call it once. `waiting` is called now and then, and may throw to give up.
  Ending wait(const std::function<void()>& waiting);

 private:
  int id_ = 0;
};

}  // namespace raydial::platform
