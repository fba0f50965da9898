// Ctrl+C, `kill` and a terminal that closes. Only a program may call these: signals are not a library's to take.
#pragma once

namespace raydial::platform {

/// From now on those only make `is_interrupted` true, until one comes again a second or more later. A signal that was
/// ignored stays so, as `nohup` expects. Writing to a pipe that has closed then fails quietly.
void catch_interruptions();

bool is_interrupted();

/// Dies of the signal that was caught, by which a shell knows to leave its loop.
[[noreturn]] void end_as_interrupted();

/// A limit on the size of files then gives a failed write like any other.
void survive_file_size_limit();

}  // namespace raydial::platform
