// Hints to the system about large blocks of memory. They apply to the whole pages inside a block, and may be refused.
#pragma once

#include <cstddef>
#include <vector>

namespace raydial::platform {

/// For memory that is about to be filled. Taking a large picture's a page at a time costs as much as decoding it.
void take_pages(void* start, std::size_t length);

/// The same, on all the caller's threads, which may take up other tasks meanwhile. So it must hold no lock.
void take_pages_together(void* start, std::size_t length);

/// Otherwise one thread would take all its new pages, one by one.
template <class Value>
void resize_together(std::vector<Value>& values, std::size_t count) {
  if (count > values.capacity()) {
    values.reserve(count);
    take_pages_together(values.data(), count * sizeof(Value));
  }
  values.resize(count);
}

/// The block stays valid, but what it held is lost, and it takes no memory until it is written again.
void give_back_pages(void* start, std::size_t length);

}  // namespace raydial::platform
