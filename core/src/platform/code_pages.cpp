#include "platform/code_pages.hpp"

#include <iconv.h>

#include <algorithm>
#include <cstdint>

#include "base/utf8.hpp"

namespace raydial::platform {

std::set<std::string> CodePages::readings(const std::string& bytes) {
  std::set<std::string> texts{bytes};
  if (is_utf8(bytes)) return texts;
  if (converters_.empty()) {
    for (const char* page : {"CP437", "CP737", "CP850", "CP852", "CP857", "CP866", "CP932", "CP936", "CP949", "CP950",
                             "CP1250", "CP1251", "CP1252", "CP1253", "CP1254"}) {
      const iconv_t converter = iconv_open("UTF-8", page);
      if (reinterpret_cast<std::intptr_t>(converter) != -1) converters_.emplace_back(converter, iconv_close);
    }
  }
  for (const auto& converter : converters_) {
    std::string source = bytes;
    std::string text(4 * bytes.size(), '\0');
    char* in = source.data();
    char* out = text.data();
    std::size_t unread = source.size();
    std::size_t room = text.size();
    iconv(converter.get(), &in, &unread, &out, &room);
    if (unread == 0) texts.insert(text.substr(0, text.size() - room));
  }
  return texts;
}

}  // namespace raydial::platform
