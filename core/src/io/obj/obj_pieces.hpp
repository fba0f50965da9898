// An OBJ file is read in pieces, side by side. A quick first reading finds what each piece takes over from those
// before.
#pragma once

#include "base/text.hpp"
#include "io/obj/obj_parser.hpp"
#include "platform/disk.hpp"

namespace raydial::io::obj {

/// How many of each have come so far.
struct Counts {
  std::size_t points = 0;
  std::size_t uvs = 0;
  std::size_t normals = 0;
  std::size_t faces = 0;  ///< Statements, some of which may have too few corners.
  int lines = 0;
};

struct Piece {
  std::string_view text;
  Counts before;
  /// What the faces are like from each one's `line` on. There is always a first, for the piece's start.
  std::vector<ObjFile::Face> styles;
};

/// Cuts the text between statements. The file gets its names, and room for its points, uvs, normals and faces.
std::vector<Piece> survey_pieces(std::string_view text, ObjFile& file, const Report& report);

/// Calls `read(index)` for each piece, on any thread. Of their errors, it throws the one that comes first in the file.
void for_each_piece(std::size_t count, const Report& report, const std::function<void(std::size_t)>& read);

/// Calls `visit(statement, its first line, whether it ends the file)`, and returns the number of lines. `whole` is
/// the file without the blanks at its end.
int for_each_statement(std::string_view piece, std::string_view whole, const auto& visit) {
  const char* const end = whole.data() + whole.size();
  std::string continued;
  int first = 0;
  int last = 0;
  platform::for_each_line(piece, [&](std::string_view line, int number) {
    last = number;
    if (continued.empty()) first = number;
    const bool is_last = line.data() + line.size() >= end;
    // A backslash ends a line that goes on in the next, but a comment may end in the name of a folder.
    line = trim(line);
    if (line.ends_with('\\') && !line.starts_with('#') && !is_last) {
      continued.append(line).back() = ' ';
    } else {
      visit(continued.empty() ? line : continued.append(line), first, is_last);
      continued.clear();
    }
  });
  return last;
}

constexpr bool is_face(std::string_view word) { return word == "f" || word == "fo"; }

}  // namespace raydial::io::obj
