#include "app/process.hpp"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <utility>

namespace raydial {
namespace {

std::string contents(int descriptor) {
  std::string text(1 << 20, '\0');
  text.resize(std::max<ssize_t>(pread(descriptor, text.data(), text.size(), 0), 0));
  return text;
}

}  // namespace

Process::Process(const std::filesystem::path& folder, std::vector<std::string> words)
    : out_(memfd_create("out", MFD_CLOEXEC)), err_(memfd_create("err", MFD_CLOEXEC)) {
  words.insert(words.begin(), {"env", "--chdir", folder.string()});
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, out_, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err_, STDERR_FILENO);
  const int error = posix_spawnp(&pid_, "env", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category());
}

Process::~Process() {
  if (pid_ != 0) kill(SIGTERM);
  close(out_);
  close(err_);
}

Outcome Process::wait() {
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), contents(out_), contents(err_)};
}

void Process::send(int signal) const { ::kill(pid_, signal); }

Outcome Process::kill(int signal) {
  send(signal);
  return wait();
}

std::string Process::out() const { return contents(out_); }

bool Process::running() const {
  siginfo_t info{};
  return waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid == 0;
}

}  // namespace raydial
