// XPM, in which MiniLibX takes its textures. libXpm is not used: it takes minutes over the 100,000 colours of a photo.
#include <algorithm>
#include <charconv>
#include <fstream>
#include <map>
#include <raydial/error.hpp>
#include <sstream>
#include <unordered_map>

#include "base/text.hpp"
#include "base/words.hpp"
#include "image/codecs/codecs.hpp"

namespace raydial::image::codecs {
namespace {

std::string color_key(std::string_view name) {
  std::string key = lower_case(name);
  std::erase(key, ' ');
  return key;
}

Pixel opaque(int red, int green, int blue) {
  return {static_cast<std::uint8_t>(blue), static_cast<std::uint8_t>(green), static_cast<std::uint8_t>(red)};
}

/// X11's list of names, and the commonest of them for systems that lack it.
std::map<std::string, Pixel> named_colors() {
  std::map<std::string, Pixel> colors{{"none", {.a = 0}}, {"black", {}}, {"white", opaque(255, 255, 255)}};
  std::ifstream list("/usr/share/X11/rgb.txt");
  for (std::string line; std::getline(list, line);) {
    std::istringstream words(line);
    int red = 0;
    int green = 0;
    int blue = 0;
    std::string name;
    if (words >> red >> green >> blue >> std::ws && std::getline(words, name)) {
      colors.try_emplace(color_key(name), opaque(red, green, blue));
    }
  }
  for (int percent = 0; percent <= 100; ++percent) {
    const int level = (255 * percent + 49) / 100;
    colors.try_emplace("gray" + std::to_string(percent), opaque(level, level, level));
  }
  return colors;
}

/// Each channel has from one to four digits.
Pixel hex_color(std::string_view digits) {
  const std::size_t width = digits.size() / 3;
  if (width < 1 || width > 4 || digits.size() % 3 != 0) damaged("bad XPM colour");
  const auto channel = [&](std::size_t index) {
    const char* start = digits.data() + index * width;
    unsigned value = 0;
    if (std::from_chars(start, start + width, value, 16).ptr != start + width) damaged("bad XPM colour");
    return static_cast<int>(width == 1 ? value * 17 : value >> (4 * (width - 2)));
  };
  return opaque(channel(0), channel(1), channel(2));
}

/// The line gives a colour for each kind of screen, as in "m white c light blue". That for colour screens wins.
Pixel xpm_color(std::string_view line) {
  std::map<std::string_view, std::string> values;
  std::string_view screen;
  for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
    const bool is_screen = word == "c" || word == "g" || word == "g4" || word == "m" || word == "s";
    if (is_screen) screen = word;
    if (!is_screen) values[screen] += color_key(word);
  }
  for (const std::string_view best : {"c", "g", "g4", "m"}) {
    const std::string& text = values[best];
    if (text.empty()) continue;
    if (text[0] == '#') return hex_color(std::string_view(text).substr(1));
    static const std::map<std::string, Pixel> names = named_colors();
    if (const auto found = names.find(text); found != names.end()) return found->second;
    throw Error("the picture has the unknown colour " + in_quotes(text), {}, 0,
                "names come from /usr/share/X11/rgb.txt; write the colour as #RRGGBB, or save the picture as PNG");
  }
  damaged("an XPM colour has no value");
}

/// The file is C source, of which only the strings count.
std::string_view take_string(std::string_view& source) {
  while (!source.starts_with('"')) {
    const bool is_comment = source.starts_with("/*");
    const std::size_t last = is_comment ? source.find("*/", 2) : 0;
    if (last >= source.size()) cut_short();
    source.remove_prefix(last + (is_comment ? 2 : 1));
  }
  const std::size_t end = source.find('"', 1);
  if (end == std::string_view::npos) cut_short();
  const std::string_view text = source.substr(1, end - 1);
  source.remove_prefix(end + 1);
  return text;
}

std::uint32_t take_count(std::string_view& header) {
  const std::string_view word = take_word(header);
  std::uint32_t count = 0;
  std::from_chars(word.data(), word.data() + word.size(), count);
  if (count == 0) damaged("bad XPM header");
  return count;
}

}  // namespace

DecodedPicture decode_xpm(std::string_view bytes, const Decoding& how) {
  std::string_view header = take_string(bytes);
  const std::size_t width = take_count(header);
  const std::size_t height = take_count(header);
  const std::size_t colors = take_count(header);
  const std::size_t letters = take_count(header);
  const Size size = checked_size(static_cast<std::int64_t>(width), static_cast<std::int64_t>(height), bytes.size());
  if (bytes.size() < width * height * letters) cut_short();

  std::unordered_map<std::string_view, Pixel> palette;
  for (std::size_t i = 0; i < colors; ++i) {
    const std::string_view line = take_string(bytes);
    palette[line.substr(0, letters)] = xpm_color(line.substr(std::min(letters, line.size())));
  }
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    how.keep_going();
    const std::string_view row = take_string(bytes);
    if (row.size() < width * letters) cut_short();
    for (int x = 0; x < size.width; ++x) {
      const auto color = palette.find(row.substr(x * letters, letters));
      if (color == palette.end()) damaged("an XPM pixel has no colour");
      image.at(x, y) = color->second;
    }
  }
  return image;
}

}  // namespace raydial::image::codecs
