#include "platform/signals.hpp"

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace raydial::platform {
namespace {

std::atomic<int> caught_signal = 0;
std::atomic<std::chrono::steady_clock::time_point> first_caught_at;

void die_of(int number) {
  std::signal(number, SIG_DFL);
  std::raise(number);
}

/// `timeout` sends its signal twice at once, to the process and to its group, and that is no impatience.
void on_interruption(int number) {
  const auto now = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point first;
  if (first_caught_at.compare_exchange_strong(first, now)) {
    caught_signal = number;
  } else if (number != SIGHUP && now - first >= std::chrono::seconds(1)) {
    die_of(number);
  }
}

}  // namespace

void catch_interruptions() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(number, SIG_IGN) != SIG_IGN) std::signal(number, on_interruption);
  }
  std::signal(SIGPIPE, SIG_IGN);
}

bool is_interrupted() { return caught_signal != 0; }

void end_as_interrupted() {
  std::fflush(nullptr);
  die_of(caught_signal);
  std::_Exit(EXIT_FAILURE);
}

void survive_file_size_limit() { std::signal(SIGXFSZ, SIG_IGN); }

}  // namespace raydial::platform
