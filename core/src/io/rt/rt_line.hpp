// Splits one line of a .rt file into fields, and a field into numbers.
#pragma once

#include <array>
#include <optional>
#include <raydial/scene.hpp>
#include <string_view>

namespace raydial::io {

class RtLine {
 public:
  /// Comments are dropped. Blanks separate fields, except beside a comma.
  explicit RtLine(std::string_view text);

  /// How many fields there are, the element's name included. It stops counting a little beyond the longest element.
  [[nodiscard]] int size() const { return size_; }
  /// Empty beyond the end.
  [[nodiscard]] std::string_view operator[](int index) const { return fields_.at(index); }
  /// All of the line from this field on.
  [[nodiscard]] std::string_view from(int index) const {
    return index < size_ ? std::string_view(fields_.at(index).data(), end_) : std::string_view();
  }

 private:
  std::array<std::string_view, 8> fields_;
  int size_ = 0;
  const char* end_ = nullptr;
};

/// Exactly three numbers with commas between them.
std::optional<Vec3> parse_triple(std::string_view field);

std::string_view skip_blanks(std::string_view text);

/// The start of `text`, up to a blank or one of `marks`.
std::string_view up_to_blank_or(std::string_view marks, std::string_view text);

}  // namespace raydial::io
