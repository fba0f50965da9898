#include "platform/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>
#include <thread>

#include "base/text.hpp"

namespace raydial::platform {
namespace {

/// Moves a new descriptor above the numbers that children are given, so that handing one over closes no other.
Descriptor out_of_the_way(int number) {
  constexpr int first_spare = 10;
  const Descriptor low(number);
  Descriptor high(low.is_open() ? fcntl(number, F_DUPFD_CLOEXEC, first_spare) : -1);
  if (!high.is_open()) throw std::system_error(errno, std::generic_category());
  return high;
}

/// 0 once the other end has closed.
std::size_t receive_some(const Descriptor& from, std::span<char> room, const std::function<void()>& waiting) {
  constexpr int patience_ms = 20;
  for (pollfd watch{.fd = from.get(), .events = POLLIN};;) {
    if (waiting) waiting();
    if (poll(&watch, 1, patience_ms) <= 0) continue;
    const ssize_t got = read(from.get(), room.data(), room.size());
    if (got >= 0 || errno != EINTR) return static_cast<std::size_t>(std::max<ssize_t>(got, 0));
  }
}

}  // namespace

// Sockets, since only a write to one of those can be told not to raise SIGPIPE.
Channel::Channel() {
  std::array<int, 2> ends{-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  ours = out_of_the_way(ends[0]);
  theirs = out_of_the_way(ends[1]);
}

bool Channel::send(std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(ours.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes = bytes.subspan(static_cast<std::size_t>(sent));
  }
  return true;
}

void Channel::finish_sending() const { shutdown(ours.get(), SHUT_WR); }

std::string Channel::receive_all(const std::function<void()>& waiting) const {
  std::string bytes;
  std::array<char, 65536> piece;
  while (const std::size_t got = receive_some(ours, piece, waiting)) bytes.append(piece.data(), got);
  return bytes;
}

std::optional<std::string> Channel::receive_until(char end, const std::function<void()>& waiting) const {
  std::string bytes;
  for (char byte = 0; receive_some(ours, {&byte, 1}, waiting) > 0; bytes += byte) {
    if (byte == end) return bytes;
  }
  return std::nullopt;
}

Descriptor unnamed_file() { return out_of_the_way(memfd_create("raydial", MFD_CLOEXEC)); }

std::filesystem::path descriptor_path(int number) { return "/dev/fd/" + std::to_string(number); }

bool is_on_path(const std::string& program) {
  const char* path = std::getenv("PATH");
  return std::ranges::any_of(split(path != nullptr ? path : "/bin:/usr/bin", ':'), [&](std::string_view folder) {
    return access((std::filesystem::path(folder) / program).c_str(), X_OK) == 0;
  });
}

ChildProcess::ChildProcess(std::vector<std::string> arguments, std::initializer_list<Stream> streams) {
  std::vector<char*> words(arguments.size() + 1);
  std::ranges::transform(arguments, words.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int number : {input, output, errors}) {
    posix_spawn_file_actions_addopen(&actions, number, "/dev/null", O_RDWR, 0);
  }
  for (const Stream& stream : streams) {
    posix_spawn_file_actions_adddup2(&actions, stream.descriptor.get(), stream.number);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int failure = posix_spawnp(&id_, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw std::system_error(failure, std::generic_category());
}

ChildProcess::~ChildProcess() {
  if (id_ == 0 || waitpid(id_, nullptr, WNOHANG) != 0) return;
  kill(id_, SIGKILL);
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

ChildProcess::Ending ChildProcess::wait(const std::function<void()>& waiting) {
  int status = 0;
  while (waitpid(id_, &status, WNOHANG) == 0) {
    if (waiting) waiting();
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  id_ = 0;
  return WIFSIGNALED(status) ? Ending{.signal = WTERMSIG(status)} : Ending{.status = WEXITSTATUS(status)};
}

}  // namespace raydial::platform
