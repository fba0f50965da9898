// Whole files, signals, threads and the user's own folders.
#pragma once

#include "base/parallel.hpp"
#include "platform/disk.hpp"
#include "platform/file_stamp.hpp"
#include "platform/file_watch.hpp"
#include "platform/folder_lock.hpp"
#include "platform/free_memory.hpp"
#include "platform/priority.hpp"
#include "platform/signals.hpp"
#include "platform/terminal.hpp"
#include "platform/user_folders.hpp"
