#include "platform/file_stamp.hpp"

#include <sys/stat.h>

#include <thread>

namespace raydial::platform {

FileStamp file_stamp(const std::filesystem::path& file) {
  using namespace std::chrono;
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return std::nullopt;
  const auto changed = seconds(status.st_ctim.tv_sec) + nanoseconds(status.st_ctim.tv_nsec);
  return FileVersion{system_clock::time_point(duration_cast<system_clock::duration>(changed)), status.st_size,
                     status.st_ino};
}

FileStamp settled_file_stamp(const std::filesystem::path& file) {
  constexpr std::chrono::milliseconds longest_tick(11);
  const FileStamp stamp = file_stamp(file);
  if (!stamp) return stamp;
  const auto age = std::chrono::system_clock::now() - stamp->changed;
  if (std::chrono::abs(age) < longest_tick) std::this_thread::sleep_for(longest_tick - age);
  return stamp;
}

}  // namespace raydial::platform
