// An open file or pipe. After a failure, `errno` has the reason.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

namespace raydial::platform {

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  [[nodiscard]] int get() const { return number_; }
  [[nodiscard]] bool is_open() const { return number_ >= 0; }

  void close() {
    if (is_open()) ::close(std::exchange(number_, -1));
  }

  /// Fills `room`, unless the end comes first, and returns how many bytes came.
  [[nodiscard]] std::optional<std::size_t> read_all(std::span<char> room) const {
    std::size_t done = 0;
    while (done < room.size()) {
      const ssize_t got = read(number_, &room[done], room.size() - done);
      if (got == 0) break;
      if (got < 0 && errno != EINTR) return std::nullopt;
      if (got > 0) done += static_cast<std::size_t>(got);
    }
    return done;
  }

  [[nodiscard]] bool write_all(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = write(number_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) return false;
      if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
  }

 private:
  int number_;
};

}  // namespace raydial::platform
