// A photograph that shows through a transparent background, so that the camera and the light can be matched to it.
#pragma once

#include <filesystem>
#include <raydial/image.hpp>

#include "background/job.hpp"

namespace raydial::ui {

class Photograph {
 public:
  explicit Photograph(const Wake& wake) : reading_(wake), fitting_(wake) {}

  void open(const std::filesystem::path& file);
  void close();
  [[nodiscard]] bool is_open() const { return whole_ != nullptr; }

  /// Its size, once, when it has been read. Throws what the reading threw.
  std::optional<Size> take_size();
  /// It may still have an earlier size, and is null at first.
  std::shared_ptr<const Image> fitted_to(Size size);

 private:
  std::shared_ptr<const Image> whole_;
  std::shared_ptr<const Image> fitted_;
  Job<Image> reading_;
  Job<Image> fitting_;
};

/// The middle of the picture that has the shape of `size`, at that size.
Image cropped_to(const Image& image, Size size);

}  // namespace raydial::ui
