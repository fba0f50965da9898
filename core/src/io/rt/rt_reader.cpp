#include <fmt/format.h>

#include <numbers>
#include <set>

#include "base/text.hpp"
#include "io/rt/rt.hpp"
#include "io/rt/rt_fields.hpp"
#include "io/rt/rt_materials.hpp"
#include "io/rt/triangle_run.hpp"
#include "placement/layout.hpp"
#include "platform/disk.hpp"
#include "scene/camera.hpp"

namespace raydial::io {
namespace {

/// Counts before anything is made, since so many objects take a gigabyte. Runs of triangles become one, and are left
/// out.
void refuse_too_many(std::string_view text, const std::string& file) {
  std::size_t objects = 0;
  std::size_t lights = 0;
  platform::for_each_line(text, [&](std::string_view line, int number) {
    const std::string_view start = trim(line).substr(0, 4);
    const Grammar* grammar = find_grammar(start.substr(0, start.find_first_of(" \t")));
    if (grammar == nullptr || grammar->element == Element::triangle) return;
    const bool is_light = grammar->element == Element::light;
    const std::size_t most = is_light ? limits::lights : limits::objects;
    if ((is_light || is_object(grammar->element)) && ++(is_light ? lights : objects) > most) {
      throw Error(fmt::format("the scene has too many {}; the limit is {}", is_light ? "lights" : "objects", most),
                  file, number);
    }
  });
}

class RtReader {
 public:
  RtReader(const RtSettings& settings, Report& report)
      : settings_(settings), report_(report), materials_(settings.extras, report) {}

  void read_line(std::string_view text, int number) {
    const RtLine line(text);
    if (line.size() == 0) return;
    line_ = number;
    const Grammar* grammar = find_grammar(line[0]);
    if (grammar == nullptr) return skip_unknown(line[0]);
    const auto reading = read_fields(*grammar, line, is_object(grammar->element) ? materials_.bare_numbers() : 0);
    const auto* fields = std::get_if<RtFields>(&reading);
    if (fields == nullptr) return refuse(*grammar, line, std::get<schema::Complaint>(reading));
    if (fields->odd_separators) warn_of_separators(*grammar, *fields);
    if (fields->lacks_color && is_object(grammar->element)) {
      report_.pedantic(line_, fmt::format("'{}' lacks its colour", grammar->name));
    }
    if (!fields->extras.empty() && !is_object(grammar->element) && with_extras_.insert(grammar->name).second) {
      report_.skip(line_, fmt::format("'{}' has extra fields from {} on; they are ignored on every such line",
                                      grammar->name, in_quotes(up_to_blank_or({}, fields->extras))));
    }
    if (grammar->element != Element::triangle) run_.finish(scene_.objects);
    const bool repeated = grammar->name[0] < 'a' && !seen_.insert(grammar->name).second;
    if (repeated && (grammar->element == Element::ambient || grammar->element == Element::resolution)) {
      return report_.skip(line_, fmt::format("'{}' may appear only once; the first one counts", grammar->name));
    }
    if (repeated) report_.pedantic(line_, fmt::format("'{}' may appear only once", grammar->name));
    add(*grammar, *fields);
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
    materials_.move_into(scene_);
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

  /// Says it once for each kind of element, since a file that does a thing once does it on every line.
  void warn_of_separators(const Grammar& grammar, const RtFields& fields) {
    const std::string cause =
        fmt::format("'{}' should have commas within its fields and spaces between them", grammar.name);
    if (!with_odd_separators_.insert(grammar.name).second) return report_.pedantic(line_, cause);
    warn(fmt::format("{}; it is read as '{}', and so are others like it", cause, tidy_line(grammar, fields)));
  }

  void refuse(const Grammar& grammar, const RtLine& line, const schema::Complaint& complaint) {
    // Some authors' R lines hold settings of their own, as in "R samples:500".
    const bool has_settings =
        grammar.element == Element::resolution && line[1].find_first_of(":=") != std::string_view::npos;
    if (grammar.standard && !has_settings) return report_.error(line_, complaint.cause, complaint.hint);
    report_.skip(line_, complaint.cause + "; the line is skipped", complaint.hint);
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

  void add(const Grammar& grammar, const RtFields& f) {
    switch (grammar.element) {
      case Element::resolution: return set_size({f.numbers[0], f.numbers[1]});
      case Element::camera: return add_camera(f);
      case Element::triangle: return add_triangle(grammar, f);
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
      default: return add_shape(grammar, f);
    }
  }

  void set_size(Vec2 size) {
    if (size.x < 1 || size.y < 1) return warn("the size must be at least 1 by 1; the default is used");
    if (size != glm::floor(size)) warn("the size must be whole; it is rounded down");
    if (size.x > rt_largest_screen.width || size.y > rt_largest_screen.height) {
      const Vec2 usual_screen(3840, 2160);
      size = glm::max(glm::round(size / std::max(size.x / usual_screen.x, size.y / usual_screen.y)), 1.0);
      warn(fmt::format("the size is too large for any screen; it is scaled down to {} by {}", size.x, size.y),
           "--size gives any size up to " + std::to_string(limits::picture_side) + " a side");
    }
    scene_.render.size = {static_cast<int>(size.x), static_cast<int>(size.y)};
  }

  void add_camera(const RtFields& f) {
    Camera camera = scene_.camera;
    camera.position = f.triples[0];
    if (f.lacks_fov) warn(fmt::format("the camera lacks its FOV; {:.0f} is used", unstated_fov));
    const double fov = f.lacks_fov ? unstated_fov : f.numbers[0];
    camera.fov = fov > 0 && fov < 180 ? std::clamp(fov, 0.001, 179.9) : std::clamp(fov, 1.0, 179.0);
    if (camera.fov != fov) warn(fmt::format("a FOV of {} shows nothing; {} is used", fov, camera.fov));
    directions_.push_back(direction(f.triples[1], {0, 0, 1}));
    scene_.views.push_back({.camera = camera});
  }

  void add_triangle(const Grammar& grammar, const RtFields& f) {
    const schema::Points points{f.triples[0], f.triples[1], f.triples[2]};
    RtSurface surface{color(f.triples[3])};
    if (!f.extras.empty()) {
      const double width = glm::distance(points[0], points[1]);
      surface = materials_.surface(grammar, f.extras, surface.color, width, line_);
    }
    if (surface.material != run_.material()) run_.finish(scene_.objects);
    run_.add(points, surface.color, surface.material, line_);
  }

  void add_shape(const Grammar& grammar, const RtFields& f) {
    const Element element = grammar.element;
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
    if (!f.extras.empty()) {
      const double width = is_tube || element == Element::sphere ? std::numbers::pi * size : size;
      RtSurface surface = materials_.surface(grammar, f.extras, object.color, width, line_);
      object.color = surface.color;
      object.material = std::move(surface.material);
    }
    scene_.objects.push_back(std::move(object));
  }

  void place_cameras() {
    scene_.world.handedness =
        settings_.handedness.value_or(directions_.empty() ? Handedness::right : rt_handedness(directions_[0]));
    for (std::size_t i = 0; i < directions_.size(); ++i) {
      scene_.views[i].camera.yaw = rt_vertical_yaw(scene_.world.handedness);  // `aim` keeps it only if it is vertical.
      aim(scene_.views[i].camera, directions_[i], Up::y);
    }
    if (!scene_.views.empty()) {
      scene_.camera = scene_.views[0].camera;
      return;
    }
    report_.warn(0, "there is no camera 'C'; one is placed to show the whole scene");
    scene_.camera.yaw = 30;
    scene_.camera.pitch = -20;
    frame_bounds(scene_.camera, scene_.world, placement::subject_bounds(scene_, placement::place_objects(scene_)),
                 scene_.render.size);
  }

  const RtSettings& settings_;
  Report& report_;
  Scene scene_ = rt_defaults();
  RtMaterials materials_;
  TriangleRun run_;
  std::vector<Vec3> directions_;     ///< Of the cameras.
  std::set<std::string_view> seen_;  ///< Upper-case elements.
  std::set<std::string_view> with_extras_;
  std::set<std::string_view> with_odd_separators_;
  bool has_element_ = false;
  int line_ = 0;
};

}  // namespace

Scene read_rt(std::string_view text, const RtSettings& settings, Report& report,
              const std::function<void(double)>& progress) {
  refuse_too_many(text, report.file());
  RtReader reader(settings, report);
  platform::for_each_line(text, [&](std::string_view line, int number) {
    reader.read_line(line, number);
    if (progress && number % 16384 == 0) {
      progress(static_cast<double>(line.data() - text.data()) / static_cast<double>(text.size()));
    }
  });
  return reader.finish();
}

}  // namespace raydial::io
