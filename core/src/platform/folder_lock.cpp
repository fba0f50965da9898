#include "platform/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include "platform/descriptor.hpp"

namespace raydial::platform {

std::shared_ptr<const Descriptor> lock_folder(const std::filesystem::path& folder) {
  const auto opened = std::make_shared<const Descriptor>(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  return flock(opened->get(), LOCK_EX | LOCK_NB) == 0 ? opened : nullptr;
}

}  // namespace raydial::platform
