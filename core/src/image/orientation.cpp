#include "image/orientation.hpp"

#include <libexif/exif-data.h>

#include <memory>
#include <string>

namespace raydial::image {

Orientation numbered_orientation(int number) {
  if (number < 1 || number > 8) return {};
  return {.from_right = number % 4 >= 2, .from_bottom = (number - 1) % 4 >= 2, .by_columns = number > 4};
}

Orientation exif_orientation(std::string_view exif) {
  constexpr std::string_view label("Exif\0\0", 6);
  if (exif.empty()) return {};
  const std::string block = std::string(exif.starts_with(label) ? "" : label).append(exif);
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(block.data()), block.size()), exif_data_unref);
  const ExifEntry* entry = data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < sizeof(ExifShort)) return {};
  return numbered_orientation(exif_get_short(entry->data, exif_data_get_byte_order(data.get())));
}

}  // namespace raydial::image
