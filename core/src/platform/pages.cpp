#include "platform/pages.hpp"

#include <sys/mman.h>

#include <memory>

namespace raydial::platform {
namespace {

void advise(void* start, std::size_t length, int advice) {
  constexpr std::size_t page = 1 << 16;  // The largest in use.
  if (length >= 4 * page && std::align(page, page, start, length) != nullptr) {
    madvise(start, length / page * page, advice);
  }
}

}  // namespace

void take_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t length) {
#ifdef MADV_POPULATE_WRITE
  advise(start, length, MADV_HUGEPAGE);
  advise(start, length, MADV_POPULATE_WRITE);
#endif
}

void give_back_pages(void* start, std::size_t length) { advise(start, length, MADV_DONTNEED); }

}  // namespace raydial::platform
