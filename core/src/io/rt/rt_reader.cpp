#include <fmt/format.h>

#include <set>
#include <utility>

#include "base/text.hpp"
#include "io/census.hpp"
#include "io/disk.hpp"
#include "io/rt.hpp"
#include "io/rt/rt_line.hpp"
#include "scene/camera.hpp"
#include "scene/layout.hpp"

namespace raydial {
namespace {

enum class Element { resolution, ambient, camera, light, sphere, plane, cylinder, square, triangle, cone, cube, disk };

struct Grammar {
  std::string_view name;
  Element element;
  std::string_view fields;  ///< Those that are triples start with a capital, which messages drop.
  bool standard = true;
};

constexpr std::string_view tube_fields = "Position Axis diameter height R,G,B";
constexpr std::string_view disk_fields = "Centre Normal diameter R,G,B";
constexpr std::array<Grammar, 18> grammars{{
    {"tr", Element::triangle, "Point Point Point R,G,B"},
    {"sp", Element::sphere, "Centre diameter R,G,B"},
    {"pl", Element::plane, "Point Normal R,G,B"},
    {"cy", Element::cylinder, tube_fields},
    {"sq", Element::square, "Centre Normal side R,G,B"},
    {"R", Element::resolution, "width height"},
    {"A", Element::ambient, "ratio R,G,B"},
    {"C", Element::camera, "Position Direction fov"},
    {"c", Element::camera, "Position Direction fov"},
    {"L", Element::light, "Position ratio R,G,B"},
    {"l", Element::light, "Position ratio R,G,B"},
    {"tri", Element::triangle, "Point Point Point R,G,B", false},
    {"co", Element::cone, tube_fields, false},
    {"cn", Element::cone, tube_fields, false},
    {"cu", Element::cube, "Centre Axis side R,G,B", false},
    {"di", Element::disk, disk_fields, false},
    {"ds", Element::disk, disk_fields, false},
    {"dk", Element::disk, disk_fields, false},
}};

/// Triangles are not counted, since runs of them become one object.
Entry entry_of(std::string_view line) {
  const auto* grammar =
      std::ranges::find(grammars, line.substr(0, line.substr(0, 4).find_first_of(" \t")), &Grammar::name);
  if (grammar == grammars.end()) return Entry::other;
  switch (grammar->element) {
    case Element::light: return Entry::light;
    case Element::resolution:
    case Element::ambient:
    case Element::camera:
    case Element::triangle: return Entry::other;
    default: return Entry::object;
  }
}

/// Shorter runs of triangles stay objects of their own, which the user can select and edit.
constexpr std::size_t shortest_mesh = 32;

/// A line's numbers: the triples in order, and the single numbers in order.
struct Fields {
  std::array<Vec3, 4> triples{};
  std::array<double, 2> numbers{};
  int count = 0;
};

/// Collects a run of `tr` lines.
class TriangleRun {
 public:
  void add(const Points& points, const Color& color, int line) {
    if (!mesh_) {
      few_.push_back({.shape = Shape::triangle, .color = color, .points = points, .line = {line}});
      if (few_.size() == shortest_mesh) start_mesh();
      return;
    }
    const auto first = static_cast<unsigned>(mesh_->points.size());
    if (color != object_.color && mesh_->colors.empty()) mesh_->colors.assign(first, object_.color);
    for (const Vec3& point : points) mesh_->points.emplace_back(point - object_.position);
    if (!mesh_->colors.empty()) mesh_->colors.resize(first + 3, color);
    mesh_->faces.emplace_back(first, first + 1, first + 2);
    mesh_->lines.push_back({line});
  }

  void finish(std::vector<Object>& objects) {
    if (mesh_) {
      if (!mesh_->colors.empty()) object_.color = Color(1);
      object_.mesh = std::move(mesh_);
      objects.push_back(object_);
    }
    objects.insert(objects.end(), few_.begin(), few_.end());
    few_.clear();
  }

 private:
  void start_mesh() {
    Bounds bounds;
    for (const Object& triangle : few_) {
      for (const Vec3& point : triangle.points) bounds.add(point);
    }
    // A mesh holds floats, which have few digits to spare far from the origin.
    const bool remote = glm::length(bounds.center()) > 4096 * bounds.radius();
    object_ = {.shape = Shape::mesh,
               .position = remote ? few_[0].points[0] : Vec3(0),
               .color = few_[0].color,
               .line = few_[0].line};
    mesh_ = std::make_shared<Mesh>();
    for (const Object& triangle : std::exchange(few_, {})) add(triangle.points, triangle.color, triangle.line.number);
  }

  std::vector<Object> few_;
  Object object_;
  std::shared_ptr<Mesh> mesh_;
};

class RtReader {
 public:
  RtReader(const RtSettings& settings, Report& report) : settings_(settings), report_(report) {}

  void read_line(std::string_view text, int number) {
    const RtLine line(text);
    if (line.size() == 0) return;
    line_ = number;
    const auto* grammar = std::ranges::find(grammars, line[0], &Grammar::name);
    if (grammar == grammars.end()) return skip_unknown(line[0]);
    const auto fields = read_fields(*grammar, line);
    if (!fields) return;
    if (line.size() > fields->count + 1 && with_extras_.insert(grammar->name).second) {
      report_.skip(line_, fmt::format("'{}' has extra fields from {} on; they are ignored on every such line",
                                      grammar->name, in_quotes(line[fields->count + 1])));
    }
    if (grammar->element != Element::triangle) run_.finish(scene_.objects);
    const bool repeated = grammar->name[0] < 'a' && !seen_.insert(grammar->name).second;
    if (repeated && (grammar->element == Element::ambient || grammar->element == Element::resolution)) {
      return warn(fmt::format("'{}' may appear only once; the first one counts", grammar->name));
    }
    if (repeated) report_.pedantic(line_, fmt::format("'{}' may appear only once", grammar->name));
    add(grammar->element, *fields);
    has_element_ = true;
  }

  Scene finish() {
    run_.finish(scene_.objects);
    if (!has_element_) {
      report_.throw_if_failed();
      report_.error(1, "the file holds no miniRT element", "expected lines such as 'sp 0,0,20 12 255,0,0'");
      return scene_;
    }
    RtSettings chosen = settings_;
    chosen.caps = settings_.caps.value_or(!seen_.contains("R"));
    reinterpret_rt(scene_, {}, chosen);
    if (!seen_.contains("A")) report_.warn(0, "there is no ambient light 'A', so shadows are black");
    if (std::ranges::count(scene_.lights, LightType::point, &Light::type) == 0) {
      report_.warn(0, "there is no light 'L'");
    }
    place_cameras();
    return std::move(scene_);
  }

 private:
  void warn(std::string message, std::string hint = {}) { report_.warn(line_, std::move(message), std::move(hint)); }

  void skip_unknown(std::string_view name) {
    std::string hint;
    for (const Grammar& grammar : grammars) {
      if (lower_case(grammar.name) == lower_case(name)) hint = fmt::format("did you mean '{}'?", grammar.name);
    }
    report_.skip(line_, fmt::format("unknown element {}; the line is skipped", in_quotes(name)), hint);
  }

  std::optional<Fields> read_fields(const Grammar& grammar, const RtLine& line) {
    // The old subject also shows a cylinder with its colour before its sizes.
    const bool color_first = grammar.element == Element::cylinder && line[3].find(',') != std::string_view::npos &&
                             parse_triple(line[3]) && line[5].find(',') == std::string_view::npos;
    std::string_view wanted = color_first ? "Position Axis R,G,B diameter height" : grammar.fields;
    Fields fields;
    fields.triples.fill(Vec3(255));
    for (int triples = 0, numbers = 0; !wanted.empty(); ++fields.count) {
      const std::string_view name = wanted.substr(0, wanted.find(' '));
      wanted.remove_prefix(std::min(name.size() + 1, wanted.size()));
      const std::string_view field = line[fields.count + 1];
      if (grammar.element == Element::light && wanted.empty() && (field.empty() || field[0] > '9')) break;
      const bool is_triple = name[0] < 'a';
      const auto number = is_triple ? std::nullopt : parse_number(field);
      const auto value = is_triple ? parse_triple(field) : number ? std::optional(Vec3(*number)) : std::nullopt;
      if (!value || std::max({std::abs(value->x), std::abs(value->y), std::abs(value->z)}) > limits::magnitude) {
        complain(grammar, name, field, value.has_value());
        return std::nullopt;
      }
      if (is_triple) fields.triples[triples++] = *value;
      if (!is_triple) fields.numbers[numbers++] = value->x;
    }
    return fields;
  }

  void complain(const Grammar& grammar, std::string_view name, std::string_view field, bool too_large) {
    const bool is_triple = name[0] < 'a';
    const std::string what = name == "R,G,B" ? "colour" : lower_case(name);
    std::string cause = fmt::format("'{}' lacks its {}", grammar.name, what);
    if (!field.empty()) {
      const std::string_view form = too_large   ? "within 1e12"
                                    : is_triple ? "three numbers with commas between them"
                                                : "one number";
      cause = fmt::format("the {} of '{}' must be {}, not {}", what, grammar.name, form, in_quotes(field));
    }
    std::string hint = fmt::format("expected: {} {}", grammar.name, lower_case(grammar.fields));
    const auto commas = std::ranges::count(field, ',');
    if (is_triple ? commas > 2 : commas == 1) hint += "; decimals take a point, not a comma";
    if (grammar.standard) return report_.error(line_, cause, hint);
    report_.skip(line_, cause + "; the line is skipped", hint);
  }

  Color color(const Vec3& levels) {
    const Vec3 clamped = glm::clamp(levels, 0.0, 255.0);
    if (clamped != levels) {
      warn(fmt::format("colours run from 0 to 255; {} is read as {}", exact_text(levels, ","),
                       exact_text(clamped, ",")));
    }
    return clamped / 255.0;
  }

  double ratio(double value) {
    if (value < 0 || value > 1) {
      warn(fmt::format("ratios run from 0 to 1; {} is {}", value, value < 0 ? "read as 0" : "kept"));
    }
    return std::max(value, 0.0);
  }

  Vec3 direction(const Vec3& given, const Vec3& fallback) {
    if (given == Vec3(0)) {
      warn(fmt::format("the direction 0,0,0 points nowhere; {} is used", exact_text(fallback, ",")));
      return fallback;
    }
    const bool in_range = std::max({std::abs(given.x), std::abs(given.y), std::abs(given.z)}) <= 1;
    if (std::abs(glm::length(given) - 1) > 0.01 || !in_range) {
      report_.pedantic(
          line_, fmt::format("the direction {} has length {:.4g}, not 1", exact_text(given, ","), glm::length(given)));
    }
    return unit_vector(given);
  }

  void add(Element element, const Fields& f) {
    switch (element) {
      case Element::resolution: return set_size({f.numbers[0], f.numbers[1]});
      case Element::camera: return add_camera(f);
      case Element::triangle: return run_.add({f.triples[0], f.triples[1], f.triples[2]}, color(f.triples[3]), line_);
      case Element::ambient:
        scene_.lights.insert(scene_.lights.begin(), {.type = LightType::ambient,
                                                     .color = color(f.triples[0]),
                                                     .intensity = ratio(f.numbers[0]),
                                                     .line = {line_}});
        return;
      case Element::light:
        scene_.lights.push_back({.color = color(f.triples[1]),
                                 .intensity = ratio(f.numbers[0]),
                                 .position = f.triples[0],
                                 .line = {line_}});
        return;
      default: return add_shape(element, f);
    }
  }

  void set_size(Vec2 size) {
    if (size.x < 1 || size.y < 1) return warn("the size must be at least 1 by 1; the default is used");
    if (size != glm::floor(size)) warn("the size must be whole; it is rounded down");
    if (const double excess = std::max(size.x, size.y) / limits::picture_side; excess > 1) {
      size = glm::max(glm::round(size / excess), 1.0);
      warn(fmt::format("the limit is {} pixels a side; the size is scaled down to {} by {}", limits::picture_side,
                       size.x, size.y));
    }
    scene_.render.size = {static_cast<int>(size.x), static_cast<int>(size.y)};
  }

  void add_camera(const Fields& f) {
    Camera camera = scene_.camera;
    camera.position = f.triples[0];
    camera.fov = f.numbers[0] > 0 && f.numbers[0] < 180 ? std::clamp(f.numbers[0], 0.001, 179.9)
                                                        : std::clamp(f.numbers[0], 1.0, 179.0);
    if (camera.fov != f.numbers[0]) {
      warn(fmt::format("a FOV of {} shows nothing; {} is used", f.numbers[0], camera.fov));
    }
    directions_.push_back(direction(f.triples[1], {0, 0, 1}));
    scene_.views.push_back({.camera = camera});
  }

  void add_shape(Element element, const Fields& f) {
    const bool is_tube = element == Element::cylinder || element == Element::cone;
    const double size = std::abs(f.numbers[0]);
    const double height = is_tube ? std::abs(f.numbers[1]) : 1;
    if (element != Element::plane && std::min(size, height) < 2 / limits::magnitude) {
      return report_.skip(line_, "a size of 0 shows nothing; the line is skipped");
    }
    if (f.numbers[0] < 0 || f.numbers[1] < 0) warn("a size must be positive; its sign is dropped");
    Vec3 axis = element == Element::sphere ? Vec3(0, 1, 0) : direction(f.triples[1], {0, 1, 0});
    Object object{
        .position = f.triples[0], .color = color(f.triples[element == Element::sphere ? 1 : 2]), .line = {line_}};
    switch (element) {
      case Element::plane: object.shape = Shape::plane; break;
      case Element::square:
        object.shape = Shape::square;
        object.side = size;
        break;
      case Element::cube:
        object.shape = Shape::box;
        object.size = Vec3(size);
        break;
      case Element::cylinder: object.shape = Shape::cylinder; break;
      case Element::cone:
        object.shape = Shape::cone;
        object.position += axis * height / 2.0;
        axis = -axis;
        break;
      default: object.shape = element == Element::disk ? Shape::disk : Shape::sphere;
    }
    if (is_tube) object.height = height;
    if (is_tube || element == Element::sphere || element == Element::disk) object.radius = size / 2;
    object.rotation = rt_rotation(axis);
    scene_.objects.push_back(std::move(object));
  }

  void place_cameras() {
    scene_.world.handedness =
        settings_.handedness.value_or(directions_.empty() ? Handedness::right : rt_handedness(directions_[0]));
    for (std::size_t i = 0; i < directions_.size(); ++i) {
      // Straight up or down the yaw stays, and this one puts +x on the right.
      scene_.views[i].camera.yaw = scene_.world.handedness == Handedness::left ? 180 : 0;
      aim(scene_.views[i].camera, directions_[i], Up::y);
    }
    if (!scene_.views.empty()) {
      scene_.camera = scene_.views[0].camera;
      return;
    }
    report_.warn(0, "there is no camera 'C'; one is placed to show the whole scene");
    scene_.camera.yaw = 30;
    scene_.camera.pitch = -20;
    frame_bounds(scene_.camera, scene_.world, subject_bounds(scene_, place_objects(scene_)), scene_.render.size);
  }

  const RtSettings& settings_;
  Report& report_;
  Scene scene_ = rt_defaults();
  TriangleRun run_;
  std::vector<Vec3> directions_;     ///< Of the cameras.
  std::set<std::string_view> seen_;  ///< Upper-case elements.
  std::set<std::string_view> with_extras_;
  bool has_element_ = false;
  int line_ = 0;
};

}  // namespace

Scene read_rt(std::string_view text, const RtSettings& settings, Report& report,
              const std::function<void(double)>& progress) {
  refuse_too_many(text, report.file(), entry_of);
  RtReader reader(settings, report);
  for_each_line(text, [&](std::string_view line, int number) {
    reader.read_line(line, number);
    if (progress && number % 16384 == 0) {
      progress(static_cast<double>(line.data() - text.data()) / static_cast<double>(text.size()));
    }
  });
  return reader.finish();
}

}  // namespace raydial
