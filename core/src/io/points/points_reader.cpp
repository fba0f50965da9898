// XYZ and PTS: a point on each line.
#include <fmt/format.h>

#include <glm/gtc/matrix_transform.hpp>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "image/srgb.hpp"
#include "io/model/model_builder.hpp"
#include "io/points/columns.hpp"
#include "io/points/rows.hpp"
#include "mesh/mesh_tools.hpp"
#include "platform/disk.hpp"

namespace raydial::io::points {
namespace {

constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

/// Levels are sRGB, and run up to 1, 255 or 65,535. If all are 0, the scanner had no camera.
void make_light(std::vector<glm::vec3>& colors) {
  float peak = 0;
  for (const glm::vec3& color : colors) peak = std::max({peak, color.r, color.g, color.b});
  if (peak == 0) colors = {};
  const float to_byte = peak <= 1 ? 255 : peak <= 255 ? 1 : 255 / 65535.0F;
  for (glm::vec3& color : colors) {
    for (int c = 0; c < 3; ++c) {
      color[c] = image::byte_to_linear(static_cast<std::uint8_t>(std::min(color[c] * to_byte, 255.0F) + 0.5F));
    }
  }
}

/// Scanners have many scales, so the weakest is dark grey and the strongest white.
std::vector<glm::vec3> greys_of(const std::vector<float>& intensities) {
  std::vector<glm::vec3> greys;
  if (intensities.empty()) return greys;
  const auto [least, most] = std::ranges::minmax(intensities);
  if (least == most) return greys;
  for (const float intensity : intensities) {
    greys.emplace_back(glm::mix(0.25F, 1.0F, (intensity - least) / (most - least)));
  }
  return greys;
}

class Reader {
 public:
  Reader(std::string_view text, ModelBuilder& builder) : text_(text), builder_(builder), dialect_(Dialect::of(text)) {}

  void read() {
    find_columns();
    if (columns_.has_others) builder_.drop("the columns that hold no position, colour, normal or intensity");
    platform::for_each_line(text_, [&](std::string_view line, int number) {
      builder_.report.keep_going(static_cast<std::size_t>(number));
      if (number >= first_line_ && !is_comment(line)) read_line(line, number);
    });
    make_light(cloud_.colors);
    if (cloud_.colors.empty()) make_light(cloud_.colors = greys_of(intensities_));
    if (points_.size() + unmeasured_ < promised_) {
      builder_.report.warn(0, fmt::format("the file promises {} points, but holds only {}", promised_, points_.size()));
    }
    const Vec3 origin = mesh::float_origin(bounds_);
    cloud_.points.reserve(points_.size());
    for (const Vec3& point : points_) cloud_.points.emplace_back(point - origin);
    builder_.model.is_bare = true;
    const std::string material = builder_.add_material("plain", neutral_material(!cloud_.colors.empty()));
    builder_.add_part({.mesh = std::make_shared<Mesh>(std::move(cloud_)),
                       .transform = glm::translate(Mat4(1), origin),
                       .material = material});
  }

 private:
  /// Whatever comes before the first row of numbers is a title, a header or a count. So is a row with words in it that
  /// is not like the next.
  void find_columns() {
    constexpr std::size_t rows_to_judge = 1000;
    constexpr std::size_t head_length = 1 << 20;
    std::optional<Columns> named;
    std::vector<std::vector<double>> rows;
    bool first_has_words = false;
    int first_under_header = 0;  // It fits the header, so it is a row even if it is damaged.
    platform::for_each_line(text_.substr(0, head_length), [&](std::string_view line, int number) {
      if (rows.size() == rows_to_judge) return;
      dialect_.split(line.substr(std::min(line.find_first_not_of("# "), line.size())), fields_);
      const std::size_t numbers = dialect_.count_numbers(fields_);
      if (named && first_under_header == 0 && !is_comment(line) && numbers > 1 && fields_.size() == named->named) {
        first_under_header = number;
      }
      if (is_comment(line) || numbers < 3) {
        if (rows.size() > 1 || (!rows.empty() && !first_has_words)) return;
        if (auto found = columns_named(fields_)) {
          named = found;
          first_under_header = 0;
          rows.clear();
        }
        if (rows.empty() && !is_comment(line)) note_count();
        return;
      }
      if (rows.size() == 1 && first_has_words && (numbers == fields_.size() || fields_.size() != rows[0].size())) {
        rows.clear();
      }
      if (rows.empty()) {
        first_line_ = number;
        first_has_words = numbers < fields_.size();
      }
      if (!rows.empty() && fields_.size() != rows[0].size()) return;
      std::vector<double>& row = rows.emplace_back();
      for (const std::string_view field : fields_) row.push_back(dialect_.number(field).value_or(no_number));
    });
    if (rows.empty()) {
      throw Error("there is nothing to draw: no line holds three numbers", {}, 0,
                  "each line must have a point's x, y and z");
    }
    // A remark such as "format: x y z" is no header.
    if (named && named->named != rows[0].size() && std::ranges::max(named->position) >= rows[0].size()) named.reset();
    if (named && first_under_header > 0) first_line_ = std::min(first_line_, first_under_header);
    columns_ = named ? *named : columns_guessed(rows, platform::extension_of(builder_.file()) == ".pts");
  }

  /// A PTS starts each scan with the number of its points.
  bool note_count() {
    const double count = fields_.size() == 1 ? dialect_.number(fields_[0]).value_or(-1) : -1;
    if (!(count >= 0 && count < 1e12 && count == std::floor(count))) return false;
    if (platform::extension_of(builder_.file()) == ".pts") promised_ += static_cast<std::size_t>(count);
    return true;
  }

  [[nodiscard]] std::optional<double> value(std::size_t column) const {
    return column < fields_.size() ? dialect_.number(fields_[column]) : std::nullopt;
  }

  /// 0 where there is no number.
  [[nodiscard]] float small_value(std::size_t column) const {
    const double found = value(column).value_or(0);
    return std::abs(found) <= limits::magnitude ? static_cast<float>(found) : 0;
  }

  [[nodiscard]] glm::vec3 triple(const Columns::Triple& of) const {
    return {small_value(of[0]), small_value(of[1]), small_value(of[2])};
  }

  void read_line(std::string_view line, int number) {
    dialect_.split(line, fields_);
    if (fields_.empty() || note_count()) return;
    Vec3 point;
    for (int axis = 0; axis < 3; ++axis) {
      const std::size_t column = columns_.position.at(axis);
      const std::optional<double> found = value(column);
      if (!found) return skip_line(column, number);
      if (std::abs(point[axis] = *found) > limits::magnitude) throw Error("a coordinate is beyond 1e12", {}, number);
    }
    if (glm::any(glm::isnan(point))) {
      ++unmeasured_;
      return;
    }
    check_triangle_count(points_.size() + 1);
    bounds_.add(points_.emplace_back(point));
    if (columns_.color) cloud_.colors.push_back(glm::max(triple(*columns_.color), 0.0F));
    if (columns_.normal) cloud_.normals.push_back(mesh::unit_or_zero(triple(*columns_.normal)));
    if (columns_.intensity) intensities_.push_back(small_value(*columns_.intensity));
  }

  /// Such as a header again, a sum under the table, or a row with a gap.
  void skip_line(std::size_t column, int number) {
    if (dialect_.count_numbers(fields_) == 0 && columns_named(fields_)) return;
    const bool is_missing = column >= fields_.size() || fields_[column].empty();
    builder_.report.warn(number,
                         (is_missing ? "a coordinate is missing" : in_quotes(fields_[column]) + " is not a number") +
                             std::string("; the line is left out"));
  }

  std::string_view text_;
  ModelBuilder& builder_;
  Dialect dialect_;
  Columns columns_;
  int first_line_ = 0;
  std::vector<std::string_view> fields_;
  std::vector<Vec3> points_;
  std::vector<float> intensities_;
  Mesh cloud_;
  Bounds bounds_;
  std::size_t promised_ = 0;
  std::size_t unmeasured_ = 0;
};

}  // namespace

void read_file(ModelBuilder& builder) {
  Reader(model_text(without_utf16(platform::read_bytes(builder.file()))), builder).read();
}

}  // namespace raydial::io::points
