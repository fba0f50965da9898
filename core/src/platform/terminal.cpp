#include "platform/terminal.hpp"

#include <unistd.h>

#include <cstdlib>
#include <string_view>

namespace raydial::platform {

bool is_terminal(std::FILE* stream) {
  const char* kind = std::getenv("TERM");
  return isatty(fileno(stream)) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

}  // namespace raydial::platform
