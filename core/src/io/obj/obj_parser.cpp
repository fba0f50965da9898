#include "io/obj/obj_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "base/words.hpp"
#include "image/srgb.hpp"
#include "io/model/model_builder.hpp"
#include "platform/disk.hpp"

namespace raydial::io::obj {
namespace {

constexpr glm::vec3 no_color(-1);

class Parser {
 public:
  ObjFile parse(std::string_view text, const Report& report) {
    const char* const end = trim(text).data() + trim(text).size();
    std::string continued;
    platform::for_each_line(text, [&](std::string_view line, int number) {
      report.keep_going(number);
      if (continued.empty()) line_ = number;
      is_last_ = line.data() + line.size() >= end;
      // A backslash ends a line that goes on in the next, but a comment may end in the name of a folder.
      line = trim(line);
      if (line.ends_with('\\') && !line.starts_with('#') && !is_last_) {
        continued.append(line).back() = ' ';
      } else {
        read_line(continued.empty() ? line : continued.append(line));
        continued.clear();
      }
    });
    check_indices();
    finish_colors();
    return std::move(file_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause, const std::string& hint = {}) const {
    throw Error(cause, {}, line_, hint);
  }

  [[noreturn]] void cut_short() const { fail("the file is cut short: its last line is not whole"); }

  void read_line(std::string_view line) {
    const std::string_view word = take_word(line);
    const auto values = [&] { return line.substr(0, line.find('#')); };
    if (word == "f" || word == "fo") return read_face(values());
    if (word == "v") return read_point(line);
    if (word == "vn") return file_.normals.push_back(attribute(values()));
    if (word == "vt") return file_.uvs.push_back(attribute(values()));
    if (word == "s") return read_smoothing(trim(values()));
    if (word == "o") return file_.objects.push_back(std::string(trim(line)));
    if (word == "mtllib") return file_.libraries.push_back({std::string(trim(line)), line_});
    if (word == "usemtl") {
      const auto [place, is_new] = uses_.try_emplace(std::string(trim(line)), static_cast<int>(uses_.size()));
      if (is_new) file_.material_uses.push_back({place->first, line_});
      material_ = place->second;
    }
    file_.has_lines |= word == "l";
    file_.has_single_points |= word == "p";
    file_.has_curves |= word == "curv" || word == "surf";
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
      file_.colors.resize(file_.points.size(), no_color);
      const Color color(n[3], n[4], n[5]);
      file_.colors.emplace_back(glm::clamp(glm::mix(color, Color(0), glm::isnan(color)), 0.0, 255.0));
    }
    if (std::isnan(n[0] + n[1] + n[2])) unmeasured_[static_cast<int>(file_.points.size())] = line_;
    file_.points.emplace_back(n[0], n[1], n[2]);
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

  void read_smoothing(std::string_view group) {
    file_.has_smoothing = true;
    const bool is_off = group == "off" || group == "0" || group.empty();
    smoothing_ =
        is_off ? 0 : groups_.try_emplace(std::string(group), static_cast<int>(groups_.size()) + 1).first->second;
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
    const auto first = static_cast<unsigned>(file_.corners.size());
    for (std::string_view corner = take_word(text); !corner.empty(); corner = take_word(text)) {
      file_.corners.push_back({take_index(corner, file_.points.size(), true),
                               take_index(corner, file_.uvs.size(), false),
                               take_index(corner, file_.normals.size(), false)});
    }
    const auto count = static_cast<unsigned>(file_.corners.size()) - first;
    const int object = static_cast<int>(file_.objects.size()) - 1;
    if (count >= 3) return file_.faces.push_back({first, count, material_, smoothing_, line_, object});
    if (is_last_) cut_short();
    file_.has_lines = true;
  }

  /// A face may come before its points, so this waits until the end.
  void check_indices() {
    for (const ObjFile::Face& face : file_.faces) {
      line_ = face.line;
      for (ObjFile::Corner& corner : file_.corners_of(face)) {
        if (file_.uvs.empty()) corner.uv = -1;
        if (file_.normals.empty()) corner.normal = -1;
        check_index(corner.point, file_.points.size(), "point");
        if (const auto found = unmeasured_.find(corner.point); found != unmeasured_.end()) {
          throw Error(fmt::format("this point is no number, and the face on line {} uses it", line_), {},
                      found->second);
        }
        check_index(corner.uv, file_.uvs.size(), "texture coordinate");
        check_index(corner.normal, file_.normals.size(), "normal");
        if (corner.normal >= 0 && file_.normals[corner.normal] == glm::vec3(0)) corner.normal = -1;
      }
    }
  }

  void check_index(std::int64_t index, std::size_t count, std::string_view noun) const {
    if (index >= static_cast<std::int64_t>(count)) {
      fail("a face's index is out of range: the file has " + counted(count, noun));
    }
  }

  /// Levels are sRGB, up to 1 or up to 255. A point with no colour shows its material's.
  void finish_colors() {
    if (file_.colors.empty()) return;
    file_.colors.resize(file_.points.size(), no_color);
    const bool are_bytes = std::ranges::any_of(file_.colors, [](const glm::vec3& c) {
      return std::max({c.r, c.g, c.b}) > 1.5F;
    });
    for (glm::vec3& color : file_.colors) {
      color =
          color == no_color ? Color(1) : image::srgb_to_linear(glm::min(Color(color) / (are_bytes ? 255.0 : 1.0), 1.0));
    }
  }

  ObjFile file_;
  std::map<std::string, int> uses_;
  std::map<std::string, int> groups_;
  std::map<int, int> unmeasured_;  ///< The lines of the points that are NaN, by their index.
  int material_ = -1;
  int smoothing_ = 0;
  int line_ = 0;
  bool is_last_ = false;
};

}  // namespace

ObjFile parse_obj(std::string_view text, const Report& report) { return Parser().parse(text, report); }

}  // namespace raydial::io::obj
