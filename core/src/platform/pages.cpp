#include "platform/pages.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <memory>

#include "base/parallel.hpp"

namespace raydial::platform {
namespace {

void advise(void* start, std::size_t length, int advice) {
  constexpr std::size_t page = 1 << 16;  // The largest in use.
  if (length >= 4 * page && std::align(page, page, start, length) != nullptr) {
    madvise(start, length / page * page, advice);
  }
}

}  // namespace

// Huge pages are not asked for. A virtual machine that hands its free ones back takes three times as long over them.
void take_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t length) {
#ifdef MADV_POPULATE_WRITE
  advise(start, length, MADV_POPULATE_WRITE);
#endif
}

void take_pages_together(void* start, std::size_t length) {
  constexpr std::size_t part = 2 << 20;
  parallel_for((length + part - 1) / part, [&](std::size_t i) {
    take_pages(static_cast<std::byte*>(start) + i * part, std::min(part, length - i * part));
  });
}

void give_back_pages(void* start, std::size_t length) { advise(start, length, MADV_DONTNEED); }

}  // namespace raydial::platform
