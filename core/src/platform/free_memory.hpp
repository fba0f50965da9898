#pragma once

namespace raydial::platform {

/// Gives the system what has been freed. glibc keeps that for each thread, and it soon adds up to as much as is in use.
void return_free_memory();

}  // namespace raydial::platform
