#include "platform/child_process.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <raydial/error.hpp>

#include "platform/descriptor.hpp"

namespace raydial {
namespace {

constexpr char end_mark = '.';  // The exit status will not do: a program that embeds Raydial may reap children itself.

[[noreturn]] void be_child(const Descriptor& out, const std::function<std::string()>& work) {
  // A crash here is expected: it is not for the program's handlers, its terminal or a core file.
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGPROF}) std::signal(number, SIG_DFL);
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  const int nowhere = open("/dev/null", O_WRONLY);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
  try {
    _exit(out.write_all(work()) && out.write_all({&end_mark, 1}) ? 0 : 1);
  } catch (...) {
    _exit(1);
  }
}

void limit_memory(std::size_t bytes) {
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  limit.rlim_cur = bytes;
  setrlimit(RLIMIT_AS, &limit);
}

/// Counts from now, and only while the process runs, so a busy machine refuses nothing. 0 is no limit.
void limit_time(std::size_t seconds) {
  const itimerval timer{.it_value = {.tv_sec = static_cast<time_t>(seconds)}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

}  // namespace

ChildResult run_in_child(const std::function<std::string()>& work) {
  std::array<int, 2> ends{-1, -1};
  const pid_t child = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
  const int failure = errno;
  Descriptor in(ends[0]);
  Descriptor out(ends[1]);
  if (child < 0) throw Error("cannot start a process to read it: " + std::generic_category().message(failure));
  if (child == 0) {
    in.close();
    be_child(out, work);
  }
  out.close();

  std::string output;
  std::array<char, 65536> piece;
  while (const std::size_t size = in.read_all(piece).value_or(0)) output.append(piece.data(), size);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF) return {ChildResult::Ending::out_of_time};
  if (status != 0 || !output.ends_with(end_mark)) return {ChildResult::Ending::crashed};
  output.pop_back();
  return {ChildResult::Ending::finished, std::move(output)};
}

Allowance::Allowance() {
  std::ifstream("/proc/self/statm") >> memory_at_start_;
  memory_at_start_ *= static_cast<std::size_t>(getpagesize());
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  memory_cap_ = limit.rlim_cur;
  add_input(0);
}

Allowance::~Allowance() {
  limit_memory(memory_cap_);
  limit_time(0);
}

void Allowance::add_input(std::size_t bytes) {
  constexpr std::size_t mebibyte = 1 << 20;
  constexpr std::size_t most_unpacking = 400;  // A compressed triangle takes a byte or two, and a hundred when read.
  input_ += bytes;
  limit_memory(std::min(memory_at_start_ + 256 * mebibyte + most_unpacking * input_, memory_cap_));
  limit_time(2 + 2 * input_ / mebibyte);
}

}  // namespace raydial
