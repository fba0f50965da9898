// What must be refused before toml++ parses a file, which would take seconds or overflow the stack.
#include "io/model/census.hpp"
#include "io/toml.hpp"

namespace raydial {
namespace {

/// The inline tables on a line that are items of a list, and not the values of keys.
std::size_t listed_tables(std::string_view line) {
  std::size_t count = 0;
  char last = 0;
  for (; !line.empty() && line[0] != '#'; line = skip_toml_item(line)) {
    if (line[0] == '{' && last != '=') ++count;
    if (line[0] != ' ' && line[0] != '\t') last = line[0];
  }
  return count;
}

/// Finds both `[[objects]]` and `objects = [{...}, ...]`, whose tables may each have a line.
class TomlCensus {
 public:
  Entries operator()(std::string_view line) {
    if (line.empty() || line.starts_with('#')) return {};
    if (line.starts_with("[[")) {
      list_ = Entry::other;
      return {entry_named(line.substr(2, line.find(']') - 2))};
    }
    if (!line.starts_with('{')) list_ = entry_named(line.substr(0, line.find('=')));
    return {list_, list_ == Entry::other ? 0 : listed_tables(line)};
  }

 private:
  static Entry entry_named(std::string_view key) {
    key = trim(key);
    return key == "objects" ? Entry::object : key == "lights" ? Entry::light : Entry::other;
  }

  Entry list_ = Entry::other;
};

/// toml++ makes a table for each part of a dotted key, and would overflow the stack on enough of them.
void refuse_endless_keys(std::string_view text, const std::string& file) {
  for_each_line(text, [&](std::string_view line, int number) {
    std::size_t dots = 0;
    for (const char c : line.substr(0, trim(line).starts_with('#') ? 0 : line.size())) {
      dots = c == ',' || c == '=' ? 0 : dots + (c == '.' ? 1 : 0);
      if (dots > 4 * limits::nesting) {
        throw Error(fmt::format("keys nest more than {} deep", limits::nesting), file, number);
      }
    }
  });
}

}  // namespace

void check_toml_limits(std::string_view text, const std::string& file) {
  refuse_too_many(text, file, TomlCensus());
  refuse_endless_keys(text, file);
}

}  // namespace raydial
