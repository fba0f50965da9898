// Steps over the strings in TOML text that has not been parsed, since any mark may stand inside one.
#include "io/toml/toml.hpp"

namespace raydial::io {

std::string_view skip_toml_item(std::string_view text) {
  if (text[0] != '"' && text[0] != '\'') return text.substr(1);
  const std::string_view quote = text.substr(0, text.starts_with(std::string(3, text[0])) ? 3 : 1);
  std::size_t at = quote.size();
  while (at < text.size() && !text.substr(at).starts_with(quote)) at += quote[0] == '"' && text[at] == '\\' ? 2 : 1;
  return text.substr(std::min(at + quote.size(), text.size()));
}

bool has_toml_comments(std::string_view text) {
  while (!text.empty() && text[0] != '#') text = skip_toml_item(text);
  return !text.empty();
}

}  // namespace raydial::io
