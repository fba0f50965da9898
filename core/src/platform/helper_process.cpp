#include "platform/helper_process.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <vector>

/// cmake/raydial-helpers.cmake defines it for users of the library. Raydial's own programs do without.
extern "C" [[gnu::weak]] const char raydial_helper_folder[];  // NOLINT(modernize-avoid-c-arrays)

namespace raydial::platform {
namespace {

std::filesystem::path folder_of_own_binary() {
  static const char landmark = 0;
  Dl_info info{};
  link_map* binary = nullptr;
  dladdr1(&landmark, &info, reinterpret_cast<void**>(&binary), RTLD_DL_LINKMAP);
  const bool is_module = binary != nullptr && binary->l_name[0] != '\0';
  std::error_code ignored;
  return std::filesystem::canonical(is_module ? binary->l_name : "/proc/self/exe", ignored).parent_path();
}

// Found at the start, since a module's name may be relative to a working folder that changes later.
const std::filesystem::path own_binary_folder = folder_of_own_binary();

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

std::optional<std::filesystem::path> find_helper(std::string_view name) {
  const std::filesystem::path& own = own_binary_folder;
  std::vector<std::filesystem::path> folders{own, own / "libexec", own.parent_path() / "libexec"};
  if (raydial_helper_folder != nullptr) folders.emplace_back(static_cast<const char*>(raydial_helper_folder));
  for (const std::filesystem::path& folder : folders) {
    if (folder.is_absolute() && access((folder / name).c_str(), X_OK) == 0) return folder / name;
  }
  return std::nullopt;
}

void become_helper() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  // The parent may have ignored or blocked the signal that ends an allowance.
  std::signal(SIGPROF, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

bool Allowance::ends_with(int signal) { return signal == SIGPROF; }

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

}  // namespace raydial::platform
