#include "platform/scratch_folder.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <ctime>
#include <raydial/error.hpp>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "platform/folder_lock.hpp"

namespace raydial::platform {
namespace {

constexpr std::string_view scratch_prefix = "raydial-scratch-";

void remove_abandoned_scratch(const fs::path& parent) {
  constexpr std::time_t youngest_seconds = 10;  // Its maker may be about to lock it.
  std::error_code error;
  for (fs::directory_iterator it(parent, error); !error && it != fs::directory_iterator(); it.increment(error)) {
    const fs::path& folder = it->path();
    struct stat status {};
    if (!folder.filename().string().starts_with(scratch_prefix) || lstat(folder.c_str(), &status) != 0) continue;
    if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid()) continue;
    if (std::time(nullptr) - status.st_mtime < youngest_seconds) continue;
    if (std::error_code ignored; const auto lock = lock_folder(folder)) fs::remove_all(folder, ignored);
  }
}

fs::path scratch_parent(std::error_code& error) {
  const fs::path parent = fs::temp_directory_path(error);
  return error ? parent : fs::canonical(parent, error);
}

}  // namespace

ScratchFolder::ScratchFolder() {
  std::error_code error;
  const fs::path parent = scratch_parent(error);
  std::string name = (parent / scratch_prefix).string() + "XXXXXX";
  if (!error) remove_abandoned_scratch(parent);
  if (!error && mkdtemp(name.data()) == nullptr) error.assign(errno, std::generic_category());
  if (error) {
    throw Error("cannot make a temporary folder: " + lower_case(error.message()), {}, 0,
                "set TMPDIR to a folder that you may write in");
  }
  path_ = name;
  lock_ = lock_folder(path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

bool ScratchFolder::is_one(const fs::path& folder) {
  std::error_code ignored;
  return folder.filename().string().starts_with(scratch_prefix) && folder.parent_path() == scratch_parent(ignored);
}

}  // namespace raydial::platform
