#include "studies/photograph.hpp"

#include <raydial/files.hpp>

namespace raydial::ui {

void Photograph::open(const std::filesystem::path& file) {
  reading_.start([file](const Progress& /*progress*/) { return load_image(file); });
}

void Photograph::close() {
  reading_.cancel();
  fitting_.cancel();
  whole_ = fitted_ = nullptr;
}

std::optional<Size> Photograph::take_size() {
  auto read = reading_.take();
  if (!read) return std::nullopt;
  close();
  whole_ = std::make_shared<const Image>(std::move(*read));
  return whole_->size;
}

std::shared_ptr<const Image> Photograph::fitted_to(Size size) {
  if (auto done = fitting_.take()) fitted_ = std::make_shared<const Image>(std::move(*done));
  if (whole_ && !fitting_.running() && (!fitted_ || fitted_->size != size)) {
    fitting_.start([whole = whole_, size](const Progress& /*progress*/) { return cropped_to(*whole, size); });
  }
  return fitted_;
}

Image cropped_to(const Image& image, Size size) {
  const Vec2 whole(image.size.width, image.size.height);
  const double step = std::min(whole.x / size.width, whole.y / size.height);
  const Vec2 corner = (whole - step * Vec2(size.width, size.height)) / 2.0;
  Image cropped(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const glm::ivec2 first = glm::clamp(corner + step * Vec2(x, y), Vec2(0), whole - 1.0);
      const glm::ivec2 end = glm::clamp(corner + step * Vec2(x + 1, y + 1), Vec2(first) + 1.0, whole);
      Vec3 sum(0);
      for (int row = first.y; row < end.y; ++row) {
        for (int column = first.x; column < end.x; ++column) {
          const Pixel& pixel = image.at(column, row);
          sum += Vec3(pixel.b, pixel.g, pixel.r);
        }
      }
      const glm::u8vec3 mean = sum / static_cast<double>((end.x - first.x) * (end.y - first.y)) + 0.5;
      cropped.at(x, y) = {mean[0], mean[1], mean[2]};
    }
  }
  return cropped;
}

}  // namespace raydial::ui
