// The tables of a PLY file, which it calls elements, read row by row from text or from binary.
#pragma once

#include <bitset>
#include <raydial/scene.hpp>
#include <string_view>

namespace raydial::io::ply {

struct Type {
  std::string_view name, other_name;
  std::size_t size;
  double (*read)(const char*);
  double white;  ///< A colour's full level.
};

/// Where a column's values go in a row.
// clang-format off
enum Slot {
  x, y, z, nx, ny, nz, red, green, blue, alpha, u, v, splat_red, splat_green, splat_blue,
  texture_number, indices, corner_uvs, unused
};
// clang-format on

struct Column {
  Slot slot = unused;
  const Type* type = nullptr;
  const Type* count_type = nullptr;  ///< If it is a list.
};

struct Table {
  std::string name;
  std::size_t rows = 0;
  std::vector<Column> columns;
  std::bitset<unused + 1> slots;

  [[nodiscard]] bool has(Slot slot) const { return slots[slot]; }
};

struct Row {
  std::array<double, unused + 1> values{};
  std::vector<double> indices;
  std::vector<double> corner_uvs;

  [[nodiscard]] Vec3 triple(Slot first) const { return {values[first], values[first + 1], values[first + 2]}; }
};

/// Throws `Error`, with no file name.
class Parser {
 public:
  /// Reads the header.
  explicit Parser(std::string_view bytes);

  std::vector<Table> tables;
  std::vector<std::string> textures;
  std::string_view rest;   ///< What is still to be read. It may be set back to where a table began.
  Row row;                 ///< The last that was read. Colours are shares of their type's full level.
  bool has_alpha = false;  ///< Some row has been partly clear.

  /// Throws unless the file is long enough to hold all of a table's rows.
  void check_room(const Table& table) const;
  void read_row(const Table& table);

  /// Names the line that is being read, if the file has lines.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  [[noreturn]] void cut_short() const;
  [[nodiscard]] const Type* type_named(const std::string& name) const;
  double read_number(const Type& type);

  std::string_view whole_;
  bool binary_ = false;
  bool swapped_ = false;
  bool in_body_ = false;
  std::vector<double> skipped_;
};

}  // namespace raydial::io::ply
