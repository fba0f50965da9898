#include "platform/free_memory.hpp"

#include <malloc.h>

namespace raydial::platform {

void return_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace raydial::platform
