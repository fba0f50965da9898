// numpy arrays, by way of the buffer protocol. pybind11's own arrays would tie the build to one major version of numpy.
#pragma once

#include <span>
#include <vector>

#include "text.hpp"

namespace raydial::python {

template <class Number>
py::str dtype_of() {
  return py::format_descriptor<Number>::format();
}

/// A new array, and its numbers for the caller to fill.
template <class Number>
std::pair<py::object, std::span<Number>> new_array(const py::tuple& shape) {
  const py::buffer array = py::module_::import("numpy").attr("empty")(shape, dtype_of<Number>());
  const py::buffer_info memory = array.request(true);
  return {array, {static_cast<Number*>(memory.ptr), static_cast<std::size_t>(memory.size)}};
}

/// The numbers of anything that numpy can make an array of, in rows with no gaps.
template <class Number>
class ArrayView {
 public:
  explicit ArrayView(py::handle source)
      : memory_(
            py::buffer(py::module_::import("numpy").attr("ascontiguousarray")(source, dtype_of<Number>())).request()) {}

  [[nodiscard]] const std::vector<py::ssize_t>& shape() const { return memory_.shape; }
  [[nodiscard]] std::span<const Number> numbers() const {
    return {static_cast<const Number*>(memory_.ptr), static_cast<std::size_t>(memory_.size)};
  }

 private:
  py::buffer_info memory_;
};

}  // namespace raydial::python
