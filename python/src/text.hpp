// Names in files need not be UTF-8. They pass through Python unharmed, as its own file names do.
#pragma once

#include <pybind11/pybind11.h>

#include <string>
#include <string_view>

namespace raydial::python {

namespace py = pybind11;

inline py::str to_text(std::string_view bytes) {
  return py::bytes(bytes.data(), bytes.size()).attr("decode")("utf-8", "surrogateescape");
}

inline std::string from_text(py::handle text) {
  return text.attr("encode")("utf-8", "surrogateescape").cast<std::string>();
}

/// Of a `str`, `bytes` or `os.PathLike`.
inline std::string from_path(py::handle path) {
  std::string name = py::module_::import("os").attr("fsencode")(path).cast<std::string>();
  if (name.find('\0') != std::string::npos) throw py::value_error("a file's name cannot hold a null byte");
  return name;
}

}  // namespace raydial::python
