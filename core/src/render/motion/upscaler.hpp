// Makes sharp, smooth-edged frames of small ones. Each small frame looks at another spot within its pixels, and the
// last large frame, moved to where it now lies, supplies the rest.
#pragma once

#include "render/motion/gain_picture.hpp"

namespace raydial::render {

class Upscaler {
 public:
  /// Moves the next small frame's camera by a part of a pixel.
  void shift(FlatCamera& camera) const;

  /// `small` is the picture's, and `whole` the camera of a frame of full `size`. `last` is what was shown for the view
  /// of the call before, at any size, or null. Nothing tells where an edit has moved things, so then less of it is
  /// kept.
  void enlarge(Engine& engine, const GainPicture& picture, const Image& small, const FlatCamera& whole, Size size,
               const Image* last, bool is_edited, Image& large);

 private:
  [[nodiscard]] std::array<float, 2> offset() const;

  std::vector<float> nearness_;
  std::vector<SmallPixel> pixels_;
  std::optional<FlatCamera> last_view_;
  Size last_size_;
  std::uint32_t frames_ = 0;
};

}  // namespace raydial::render
