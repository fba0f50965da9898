#include "io/toml/long_lists.hpp"

#include <algorithm>
#include <charconv>

#include "base/words.hpp"
#include "io/toml/toml.hpp"

namespace raydial::io {
namespace {

constexpr std::size_t least_rows = 16;

class ListReader {
 public:
  explicit ListReader(std::string_view text) : at_(text.data()), end_(text.data() + text.size()) {}

  std::optional<LongList> read() {
    LongList list;
    if (!take('[')) return std::nullopt;
    while (take('[')) {
      const std::size_t before = list.numbers.size();
      do {
        skip_blanks();
        const auto [stop, error] = std::from_chars(at_, end_, list.numbers.emplace_back());
        if (error != std::errc()) return std::nullopt;
        at_ = stop;
      } while (take(','));
      if (before == 0) list.width = list.numbers.size();
      if (!take(']') || list.numbers.size() - before != list.width) return std::nullopt;
      if (!take(',')) break;
    }
    if (!take(']') || list.numbers.size() <= least_rows * list.width) return std::nullopt;
    return list;
  }

  [[nodiscard]] const char* position() const { return at_; }

 private:
  void skip_blanks() {
    while (at_ != end_ && is_blank(*at_)) ++at_;
  }

  bool take(char mark) {
    skip_blanks();
    if (at_ == end_ || *at_ != mark) return false;
    ++at_;
    return true;
  }

  const char* at_;
  const char* end_;
};

}  // namespace

LiftedText lift_long_lists(std::string_view text) {
  LiftedText lifted;
  const char* copied = text.data();
  for (std::string_view rest = text; !rest.empty();) {
    const char first = rest[0];
    rest = first == '#' ? rest.substr(std::min(rest.find('\n'), rest.size())) : skip_toml_item(rest);
    if (first != '=') continue;
    ListReader reader(rest);
    auto list = reader.read();
    if (!list) continue;
    lifted.text.append(copied, rest.data()).append("['" + std::to_string(lifted.lists.size()) + "'");
    lifted.text.append(std::count(rest.data(), reader.position(), '\n'), '\n').append("]");
    lifted.lists.push_back(std::move(*list));
    copied = reader.position();
    rest.remove_prefix(copied - rest.data());
  }
  lifted.text.append(copied, text.data() + text.size());
  return lifted;
}

}  // namespace raydial::io
