// Long work that lets other Python threads run, and stops on Ctrl+C.
#pragma once

#include <functional>

namespace raydial::python {

using Progress = std::function<void(double)>;

/// `work` must not touch Python. It hands `progress` to the core, which is stopped by that throwing.
void run_interruptibly(const std::function<void(const Progress& progress)>& work);

}  // namespace raydial::python
