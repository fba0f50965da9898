#include "io/ply/ply_parser.hpp"

#include <bit>
#include <cstring>
#include <sstream>

#include "base/text.hpp"
#include "base/words.hpp"
#include "io/model/model_builder.hpp"
#include "platform/disk.hpp"

namespace raydial::io::ply {
namespace {

template <class T>
constexpr Type type(std::string_view name, std::string_view other_name) {
  return {name, other_name, sizeof(T),
          [](const char* bytes) {
            T value;
            std::memcpy(&value, bytes, sizeof(T));
            return static_cast<double>(value);
          },
          std::is_floating_point_v<T>        ? 1.0
          : std::is_same_v<T, std::uint16_t> ? 65535.0
                                             : 255.0};
}

constexpr std::array types{type<std::int8_t>("char", "int8"),    type<std::uint8_t>("uchar", "uint8"),
                           type<std::int16_t>("short", "int16"), type<std::uint16_t>("ushort", "uint16"),
                           type<std::int32_t>("int", "int32"),   type<std::uint32_t>("uint", "uint32"),
                           type<float>("float", "float32"),      type<double>("double", "float64")};

Slot slot_of(std::string_view name) {
  // clang-format off
  static const std::map<std::string_view, Slot> slots{
    {"x", x}, {"y", y}, {"z", z},
    {"nx", nx}, {"ny", ny}, {"nz", nz}, {"normal_x", nx}, {"normal_y", ny}, {"normal_z", nz},
    {"red", red}, {"green", green}, {"blue", blue}, {"alpha", alpha}, {"r", red}, {"g", green}, {"b", blue},
    {"diffuse_red", red}, {"diffuse_green", green}, {"diffuse_blue", blue},
    {"f_dc_0", splat_red}, {"f_dc_1", splat_green}, {"f_dc_2", splat_blue},
    {"u", u}, {"v", v}, {"s", u}, {"t", v}, {"texture_u", u}, {"texture_v", v}, {"texture_s", u}, {"texture_t", v},
    {"texnumber", texture_number}, {"vertex_indices", indices}, {"vertex_index", indices}, {"texcoord", corner_uvs}};
  // clang-format on
  const auto found = slots.find(name);
  return found == slots.end() ? unused : found->second;
}

}  // namespace

void Parser::fail(const std::string& cause) const {
  const auto read = whole_.substr(0, std::max<std::ptrdiff_t>(rest.data() - whole_.data() - 1, 0));
  throw Error(cause, {}, binary_ && in_body_ ? 0 : static_cast<int>(std::ranges::count(read, '\n')) + 1);
}

void Parser::cut_short() const { fail("the file is cut short: it holds less than its header claims"); }

const Type* Parser::type_named(const std::string& name) const {
  const auto* found =
      std::ranges::find_if(types, [&](const Type& t) { return t.name == name || t.other_name == name; });
  if (found == types.end()) fail("unknown type " + in_quotes(name));
  return found;
}

Parser::Parser(std::string_view bytes) : rest(platform::without_byte_order_mark(bytes)), whole_(bytes) {
  platform::refuse_utf16(rest);
  if (!trim(rest.substr(0, 64)).starts_with("ply")) fail("this is not a PLY file: it must begin with 'ply'");
  const char end_of_line = rest.substr(0, 256).find('\n') == std::string_view::npos ? '\r' : '\n';
  for (std::string word; word != "end_header";) {
    const std::size_t end = rest.find(end_of_line);
    if (end == std::string_view::npos) fail("the file is cut short: its header has no end");
    std::istringstream line{std::string(rest.substr(0, std::min(end, rest.substr(0, end).find('\0'))))};
    rest.remove_prefix(end + 1);
    std::string first;
    std::string second;
    word.clear();
    line >> word >> first;
    std::getline(line >> std::ws, second);
    second = trim(second);
    if (word == "format") {
      binary_ = first != "ascii";
      swapped_ = (first == "binary_big_endian") != (std::endian::native == std::endian::big);
    } else if (word == "comment" && lower_case(first) == "texturefile") {
      textures.push_back(second);
    } else if (word == "element") {
      const double rows = parse_number(second).value_or(-1);
      if (rows < 0) fail("an element's count must be a whole number, not " + in_quotes(second));
      tables.push_back({first, static_cast<std::size_t>(std::min(rows, 1e18)), {}, {}});
    } else if (word == "property" && !tables.empty()) {
      std::array<std::string, 3> words;
      std::istringstream(second) >> words[0] >> words[1] >> words[2];
      tables.back().columns.push_back(first == "list"
                                          ? Column{slot_of(words[2]), type_named(words[1]), type_named(words[0])}
                                          : Column{slot_of(words[0]), type_named(first)});
      tables.back().slots.set(tables.back().columns.back().slot);
    } else if (!word.empty() && word != "ply" && word != "comment" && word != "obj_info" && word != "end_header" &&
               !tables.empty()) {
      fail("the header has an unknown word " + in_quotes(word));
    }
  }
  if (std::ranges::count(tables, "vertex", &Table::name) == 0) fail("the header has no 'element vertex'");
  if (!binary_) rest = rest.substr(0, rest.find_last_not_of('\0') + 1);
  in_body_ = true;
}

double Parser::read_number(const Type& type) {
  if (binary_) {
    if (rest.size() < type.size) cut_short();
    std::array<char, sizeof(double)> bytes{};
    std::copy_n(rest.begin(), type.size, bytes.begin());
    if (swapped_) std::reverse(bytes.begin(), bytes.begin() + type.size);
    rest.remove_prefix(type.size);
    return type.read(bytes.data());
  }
  const std::string_view word = take_word(rest);
  if (word.empty()) cut_short();
  const auto number = parse_number(word);
  if (!number && is_non_number(word)) return NAN;
  if (!number) {
    fail(in_quotes(word) +
         (word.find(',') == std::string_view::npos ? " is not a number" : " is not a number: decimals take a point"));
  }
  return *number;
}

void Parser::check_room(const Table& table) const {
  if (table.rows > rest.size() / table.columns.size()) cut_short();
}

void Parser::read_row(const Table& table) {
  for (const Column& column : table.columns) {
    if (column.count_type == nullptr) {
      const double value = read_number(*column.type);
      row.values[column.slot] =
          column.slot >= red && column.slot <= blue
              ? (value > 0 && std::isfinite(value) ? std::min(value / column.type->white, 255.0) : 0)
              : value;
      // Programs that have no use for alpha write either 0 or its full level.
      has_alpha |= column.slot == alpha && value > 0 && value < column.type->white;
      continue;
    }
    const double count = read_number(*column.count_type);
    if (!(count >= 0 && count <= static_cast<double>(rest.size()))) cut_short();
    std::vector<double>& list = column.slot == indices      ? row.indices
                                : column.slot == corner_uvs ? row.corner_uvs
                                                            : skipped_;
    list.clear();
    while (static_cast<double>(list.size()) < count) list.push_back(read_number(*column.type));
  }
}

}  // namespace raydial::io::ply
