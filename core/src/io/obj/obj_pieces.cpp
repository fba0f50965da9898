#include "io/obj/obj_pieces.hpp"

#include <utility>

#include "base/parallel.hpp"
#include "base/words.hpp"
#include "io/model/model_builder.hpp"
#include "platform/pages.hpp"

namespace raydial::io::obj {
namespace {

std::vector<Piece> cut_into_pieces(std::string_view text) {
  constexpr std::size_t piece_bytes = 1 << 17;
  std::vector<Piece> pieces;
  while (!text.empty()) {
    std::size_t end = text.find('\n', piece_bytes);
    const auto goes_on = [&] {
      const std::size_t start = text.rfind('\n', end - 1) + 1;
      return trim(text.substr(start, end - start)).ends_with('\\');
    };
    while (end != text.npos && goes_on()) end = text.find('\n', end + 1);
    pieces.push_back({text.substr(0, end == text.npos ? end : end + 1)});
    text.remove_prefix(pieces.back().text.size());
  }
  return pieces;
}

/// Follows the statements that name things, which hold for all faces after them.
class Namer {
 public:
  explicit Namer(ObjFile& file) : file_(file) {}

  static bool heeds(std::string_view word) {
    return word == "s" || word == "o" || word == "g" || word == "usemtl" || word == "mtllib";
  }

  void read(std::string_view statement, int line) {
    const std::string_view word = take_word(statement);
    const std::string name(trim(word == "s" ? statement.substr(0, statement.find('#')) : statement));
    style.line = line;
    if (word == "mtllib") file_.libraries.push_back({name, line});
    if (word == "s") {
      file_.has_smoothing = true;
      style.smoothing = name == "off" || name == "0" || name.empty() ? 0 : 1 + number_in(smoothings_, name);
    } else if (word == "o") {
      style.object = static_cast<int>(file_.objects.size());
      style.group = 0;
      file_.objects.push_back(name);
    } else if (word == "g") {
      style.group = name.empty() || name == "default" ? 0 : 1 + number_in(groups_, name);
      if (style.group == std::ssize(file_.groups)) file_.groups.push_back(name);
    } else if (word == "usemtl") {
      style.material = number_in(uses_, name);
      if (style.material == std::ssize(file_.material_uses)) file_.material_uses.push_back({name, line});
    }
  }

  ObjFile::Face style;

 private:
  static int number_in(std::map<std::string, int>& numbers, const std::string& name) {
    return numbers.try_emplace(name, static_cast<int>(numbers.size())).first->second;
  }

  ObjFile& file_;
  std::map<std::string, int> uses_, smoothings_, groups_;
};

struct Survey {
  Counts counts;
  std::vector<ObjFile::Name> namings;
};

Survey survey_of(std::string_view piece, std::string_view whole) {
  Survey survey;
  Counts& counts = survey.counts;
  counts.lines = for_each_statement(piece, whole, [&](std::string_view statement, int line, bool /*is_last*/) {
    std::string_view rest = statement;
    const std::string_view word = take_word(rest);
    counts.points += word == "v" ? 1 : 0;
    counts.uvs += word == "vt" ? 1 : 0;
    counts.normals += word == "vn" ? 1 : 0;
    counts.faces += is_face(word) ? 1 : 0;
    if (Namer::heeds(word)) survey.namings.push_back({std::string(statement), line});
  });
  return survey;
}

}  // namespace

void for_each_piece(std::size_t count, const Report& report, const std::function<void(std::size_t)>& read) {
  std::vector<std::exception_ptr> errors(count);
  const auto keep_going = [&] { report.keep_going(); };
  parallel_for(count, keep_going, [&](std::size_t i) {
    try {
      read(i);
    } catch (const Error& /*an earlier piece may have one too*/) {
      errors[i] = std::current_exception();
    }
  });
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

std::vector<Piece> survey_pieces(std::string_view text, ObjFile& file, const Report& report) {
  std::vector<Piece> pieces = cut_into_pieces(text);
  std::vector<Survey> surveys(pieces.size());
  const std::string_view whole = trim(text);
  for_each_piece(pieces.size(), report, [&](std::size_t i) { surveys[i] = survey_of(pieces[i].text, whole); });
  Namer namer(file);
  Counts all;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    report.keep_going();
    pieces[i].before = all;
    pieces[i].styles.push_back(namer.style);
    for (const auto& [statement, line] : std::exchange(surveys[i].namings, {})) {
      namer.read(statement, all.lines + line);
      pieces[i].styles.push_back(namer.style);
    }
    const Counts& own = surveys[i].counts;
    all = {all.points + own.points, all.uvs + own.uvs, all.normals + own.normals, all.faces + own.faces,
           all.lines + own.lines};
  }
  check_triangle_count(all.faces);
  platform::resize_together(file.points, all.points);
  platform::resize_together(file.uvs, all.uvs);
  platform::resize_together(file.normals, all.normals);
  platform::resize_together(file.faces, all.faces);
  return pieces;
}

}  // namespace raydial::io::obj
