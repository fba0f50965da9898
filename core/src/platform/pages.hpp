// Hints to the system about large blocks of memory. They apply to the whole pages inside a block, and may be refused.
#pragma once

#include <cstddef>

namespace raydial::platform {

/// For memory that is about to be filled. Taking a large picture's a page at a time costs as much as decoding it.
void take_pages(void* start, std::size_t length);

/// The block stays valid, but what it held is lost, and it takes no memory until it is written again.
void give_back_pages(void* start, std::size_t length);

}  // namespace raydial::platform
