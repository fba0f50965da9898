#include "interruptible.hpp"

#include <atomic>
#include <future>
#include <thread>

#include "text.hpp"

namespace raydial::python {
namespace {

struct Interrupted {};

bool wait_without_gil(const std::future<void>& result) {
  PyThreadState* const state = PyEval_SaveThread();
  const bool is_done = result.wait_for(std::chrono::milliseconds(20)) == std::future_status::ready;
  try {
    PyEval_RestoreThread(state);
  } catch (...) {
    // Python is exiting, and ends a daemon thread by unwinding it. That would free its objects without the GIL.
    while (true) std::this_thread::sleep_for(std::chrono::hours(1));
  }
  return is_done;
}

}  // namespace

// Only Python's main thread can handle a signal, so the caller watches for one while another thread works.
void run_interruptibly(const std::function<void(const Progress&)>& work) {
  std::atomic<bool> stop = false;
  const Progress progress = [&](double /*share*/) {
    if (stop) throw Interrupted();
  };
  std::future<void> result = std::async(std::launch::async, [&] { work(progress); });
  while (!wait_without_gil(result)) {
    if (!stop && PyErr_CheckSignals() != 0) stop = true;
  }
  if (stop) throw py::error_already_set();
  result.get();
}

}  // namespace raydial::python
