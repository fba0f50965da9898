#include "io/obj/obj_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/parallel.hpp"
#include "base/words.hpp"
#include "image/srgb.hpp"
#include "io/model/model_builder.hpp"
#include "io/obj/obj_pieces.hpp"

namespace raydial::io::obj {
namespace {

constexpr glm::vec3 no_color(-1);

/// Reads the points and faces of one piece into their places in the file.
class PieceParser {
 public:
  PieceParser(ObjFile& file, const Piece& piece) : file_(file), piece_(piece), next_(piece.before) {}

  void parse(std::string_view whole) {
    for_each_statement(piece_.text, whole, [&](std::string_view statement, int line, bool is_last) {
      line_ = piece_.before.lines + line;
      is_last_ = is_last;
      read_line(statement);
    });
    corners.shrink_to_fit();
    ObjFile::Corner* first = corners.data();
    for (ObjFile::Face& face : faces()) face.first = std::exchange(first, first + face.count);
  }

  /// A face may come before its points, so this waits until all pieces are read.
  void check_indices(const std::map<int, int>& all_unmeasured) {
    for (const ObjFile::Face& face : faces()) {
      line_ = face.line;
      for (ObjFile::Corner& corner : face.corners()) {
        if (file_.uvs.empty()) corner.uv = -1;
        if (file_.normals.empty()) corner.normal = -1;
        check_index(corner.point, file_.points.size(), "point");
        if (const auto found = all_unmeasured.find(corner.point); found != all_unmeasured.end()) {
          throw Error(fmt::format("this point is no number, and the face on line {} uses it", line_), {},
                      found->second);
        }
        check_index(corner.uv, file_.uvs.size(), "texture coordinate");
        check_index(corner.normal, file_.normals.size(), "normal");
        if (corner.normal >= 0 && file_.normals[corner.normal] == glm::vec3(0)) corner.normal = -1;
      }
    }
  }

  std::vector<ObjFile::Corner> corners;
  std::vector<glm::vec3> colors;  ///< Of its own points, as far as the last that has one.
  std::map<int, int> unmeasured;  ///< The lines of the points that are NaN, by their index.
  bool has_lines = false;
  bool has_single_points = false;
  bool has_curves = false;

 private:
  [[noreturn]] void fail(const std::string& cause, const std::string& hint = {}) const {
    throw Error(cause, {}, line_, hint);
  }

  [[noreturn]] void cut_short() const { fail("the file is cut short: its last line is not whole"); }

  [[nodiscard]] std::span<ObjFile::Face> faces() const {
    return std::span(file_.faces).first(next_.faces).subspan(piece_.before.faces);
  }

  void read_line(std::string_view line) {
    const std::string_view word = take_word(line);
    const auto values = [&] { return line.substr(0, line.find('#')); };
    if (is_face(word)) return read_face(values());
    if (word == "v") return read_point(line);
    if (word == "vn") file_.normals[next_.normals++] = attribute(values());
    if (word == "vt") file_.uvs[next_.uvs++] = attribute(values());
    has_lines |= word == "l";
    has_single_points |= word == "p";
    has_curves |= word == "curv" || word == "surf";
  }

  void read_point(std::string_view text) {
    std::array<double, 7> n{};  // There may be a weight, or a colour with alpha.
    std::size_t count = 0;
    std::string_view rest = text;
    for (std::string_view word = take_word(rest); !word.empty() && count < n.size(); word = take_word(rest)) {
      auto number = parse_number(word);
      if (!number && is_non_number(word)) number = NAN;
      if (const std::size_t comment = number ? word.npos : word.find('#'); comment != word.npos) {
        if (comment == 0) break;
        number = parse_number(word.substr(0, comment));
        rest = {};
      }
      if (!number) {
        fail("a point must be numbers, not " + in_quotes(trim(text)),
             "decimals take a point, and blanks separate numbers");
      }
      n[count++] = *number;
    }
    if (count < 3 && is_last_) cut_short();
    if (count < 2) fail("a point must be three numbers, not " + in_quotes(trim(text)));
    if (count >= 6) {
      colors.resize(next_.points - piece_.before.points, no_color);
      const Color color(n[3], n[4], n[5]);
      colors.emplace_back(glm::clamp(glm::mix(color, Color(0), glm::isnan(color)), 0.0, 255.0));
    }
    if (std::isnan(n[0] + n[1] + n[2])) unmeasured[static_cast<int>(next_.points)] = line_;
    file_.points[next_.points++] = {n[0], n[1], n[2]};
  }

  /// Exporters write "nan" or "-1.#IND" for a face with no area.
  [[nodiscard]] glm::vec3 attribute(std::string_view text) const {
    if (text.find(',') != std::string_view::npos) {
      fail(in_quotes(trim(text)) + " is not numbers", "decimals take a point");
    }
    glm::vec3 vector;
    for (int c = 0; c < 3; ++c) {
      vector[c] = static_cast<float>(std::clamp(parse_number(take_word(text)).value_or(0), -1e9, 1e9));
    }
    return vector;
  }

  /// Takes an index and its slash off a corner. A negative one counts back from the last so far.
  int take_index(std::string_view& corner, std::size_t so_far, bool is_needed) const {
    if (corner.starts_with('+')) corner.remove_prefix(1);
    int index = 0;
    const char* const end = corner.data() + corner.size();
    const char* stop = std::from_chars(corner.data(), end, index).ptr;
    const std::int64_t place = index < 0 ? static_cast<std::int64_t>(so_far) + index : index - 1;
    if ((stop != end && *stop != '/') || (place < 0 && (is_needed || (index != 0 && so_far > 0)))) {
      fail("an index is 0, out of range or no number");
    }
    corner = {stop == end ? end : stop + 1, end};
    return static_cast<int>(std::max<std::int64_t>(place, -1));
  }

  void read_face(std::string_view text) {
    if (is_last_ && (trim(text).ends_with('-') || (trim(text).ends_with('/') && text.find("/ ") == text.npos))) {
      cut_short();
    }
    const std::size_t first = corners.size();
    for (std::string_view corner = take_word(text); !corner.empty(); corner = take_word(text)) {
      corners.push_back({take_index(corner, next_.points, true), take_index(corner, next_.uvs, false),
                         take_index(corner, next_.normals, false)});
    }
    if (corners.size() < first + 3) {
      if (is_last_) cut_short();
      has_lines = true;
      corners.resize(first);
    }
    while (style_ + 1 < piece_.styles.size() && piece_.styles[style_ + 1].line < line_) ++style_;
    ObjFile::Face& face = file_.faces[next_.faces++] = piece_.styles[style_];
    face.count = static_cast<unsigned>(corners.size() - first);
    face.line = line_;
  }

  void check_index(std::int64_t index, std::size_t count, std::string_view noun) const {
    if (index >= static_cast<std::int64_t>(count)) {
      fail("a face's index is out of range: the file has " + counted(count, noun));
    }
  }

  ObjFile& file_;
  const Piece& piece_;
  Counts next_;
  std::size_t style_ = 0;
  int line_ = 0;
  bool is_last_ = false;
};

/// Levels are sRGB, up to 1 or up to 255. A point with no colour shows its material's.
void finish_colors(std::vector<glm::vec3>& colors) {
  const bool are_bytes = std::ranges::any_of(colors, [](const glm::vec3& c) {
    return std::max({c.r, c.g, c.b}) > 1.5F;
  });
  parallel_for(colors.size(), [&](std::size_t i) {
    const Color levels = glm::min(Color(colors[i]) / (are_bytes ? 255.0 : 1.0), 1.0);
    colors[i] = colors[i] == no_color ? Color(1) : image::srgb_to_linear(levels);
  });
}

}  // namespace

ObjFile parse_obj(std::string_view text, const Report& report) {
  ObjFile file;
  const std::vector<Piece> pieces = survey_pieces(text, file, report);
  std::vector<PieceParser> parsers;
  parsers.reserve(pieces.size());
  for (const Piece& piece : pieces) parsers.emplace_back(file, piece);
  const std::string_view whole = trim(text);
  for_each_piece(pieces.size(), report, [&](std::size_t i) { parsers[i].parse(whole); });

  std::map<int, int> unmeasured;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    PieceParser& parser = parsers[i];
    unmeasured.merge(parser.unmeasured);
    file.corners.push_back(std::move(parser.corners));
    file.has_lines |= parser.has_lines;
    file.has_single_points |= parser.has_single_points;
    file.has_curves |= parser.has_curves;
    if (parser.colors.empty()) continue;
    file.colors.resize(file.points.size(), no_color);
    std::ranges::copy(std::exchange(parser.colors, {}), &file.colors[pieces[i].before.points]);
  }
  for_each_piece(pieces.size(), report, [&](std::size_t i) { parsers[i].check_indices(unmeasured); });
  if (file.has_lines) std::erase_if(file.faces, [](const ObjFile::Face& face) { return face.count == 0; });
  finish_colors(file.colors);
  return file;
}

}  // namespace raydial::io::obj
