// Scenes of Mitsuba 0.6 and 3: the sensors, the emitters and the integrator.
#include <fstream>
#include <pugixml.hpp>

#include "base/text.hpp"
#include "io/formats.hpp"
#include "io/mitsuba/shapes.hpp"
#include "platform/disk.hpp"

namespace raydial::io::mitsuba {
namespace {

/// A short file can ask for very many, and is refused before any is made.
std::size_t shape_count(const Element& scene) {
  std::size_t count = 0;
  for (const Element* shape : scene.all("shape")) {
    const Element* group = shape->type == "instance" ? shape->child("shape") : nullptr;
    count += group != nullptr ? group->children.size() : 1;
  }
  return count;
}

class Reader {
 public:
  explicit Reader(ModelBuilder& builder)
      : assembly_(builder), document_(read_document(assembly_)), bsdfs_(document_, assembly_) {}

  void read() {
    const Element& scene = document_.elements.front();
    assembly_.render.size = {768, 576};
    for (const Element* sensor : scene.all("sensor")) read_sensor(*sensor);
    for (const Element* emitter : scene.all("emitter")) read_emitter(*emitter);
    check_part_count(shape_count(scene));
    Shapes shapes(document_, assembly_, bsdfs_);
    for (const Element* shape : scene.all("shape")) shapes.add(*shape);
    check_clipping(scene.child("sensor"));
    const Element* integrator = scene.child("integrator");
    // Some only wrap the one that draws.
    for (int i = 0; i < 4 && integrator != nullptr && integrator->child("integrator") != nullptr; ++i) {
      integrator = integrator->child("integrator");
    }
    const int depth = integrator != nullptr ? read_depth(*integrator) : document_.is_version_0 ? 2 : -1;
    assembly_.finish(depth < 0 ? limits::bounces : std::max(depth - 1, 1),
                     (integrator != nullptr ? *integrator : scene).place);
  }

 private:
  /// How many rays a path may have, or -1 for any number.
  int read_depth(const Element& integrator) {
    static const std::vector<std::string_view> of_light = split(
        "direct path volpath volpathmis volpath_simple prb prb_basic prbvolpath ptracer bdpt photonmapper ppm sppm "
        "pssmlt mlt erpt vpl",
        ' ');
    if (std::ranges::count(of_light, integrator.type) == 0) {
      assembly_.warn(integrator.place, integrator.label() + " is drawn as path tracing");
    }
    assembly_.hides_environment = integrator.parameters.flag("hide_emitters", false);
    const auto glows = [](const auto& entry) { return entry.second.emission != Color(0); };
    if (assembly_.hides_environment && std::ranges::any_of(assembly_.builder.model.materials, glows)) {
      assembly_.warn(integrator.place, "area lights are not hidden from the camera");
    }
    const double depth = integrator.parameters.number("max_depth", integrator.type == "direct" ? 2 : -1);
    if (depth == 0 || depth == 1) {
      assembly_.warn(integrator.place, "direct light is drawn, though max_depth leaves it out");
    }
    return static_cast<int>(std::clamp<double>(depth, -1, limits::bounces + 1));
  }

  static void read_field_of_view(const Element& sensor, double aspect, Camera& camera) {
    const Parameters& own = sensor.parameters;
    std::string axis = lower_case(own.text("fov_axis", "x"));
    camera.fov = own.number("fov", 0);
    if (camera.fov == 0) {
      const std::string text = own.text("focal_length", "50mm");
      const std::vector<double> length = numbers_in(text.substr(0, text.find("mm")), sensor.place);
      if (length.size() != 1) sensor.place.fail("'focal_length' must be like 50mm");
      camera.fov = glm::degrees(2 * std::atan(std::hypot(36, 24) / (2 * length[0])));
      axis = "diagonal";
    }
    if (axis == "diagonal") {
      camera.fov = glm::degrees(2 * std::atan(std::tan(glm::radians(camera.fov) / 2) * aspect / std::hypot(aspect, 1)));
    }
    const bool is_vertical = axis == "y" || axis == (aspect > 1 ? "smaller" : "larger");
    camera.fov_axis = is_vertical ? FovAxis::vertical : FovAxis::horizontal;
  }

  void read_sensor(const Element& sensor) {
    const Parameters& own = sensor.parameters;
    RenderSettings render = assembly_.render;
    if (const Element* film = sensor.child("film")) {
      const Parameters& given = film->parameters;
      render.size = {given.integer("width", 768, 1, limits::picture_side),
                     given.integer("height", 576, 1, limits::picture_side)};
      render.exposure = given.number("exposure", 0);
      given.ignore(
          "file_format pixel_format component_format banner attach_log high_quality_edges sample_border "
          "compensate gamma tonemap_method key burn");
      assembly_.drop_unused(given, "the film");
    }
    const Element* sampler = sensor.child("sampler");
    render.samples = static_cast<int>(
        std::clamp<double>(sampler != nullptr ? sampler->parameters.number("sample_count", 4) : 4, 1, limits::samples));
    if (!assembly_.eye()) assembly_.render = render;

    Camera camera{.fov_axis = FovAxis::horizontal, .extent = 2, .aperture = own.number("aperture_radius", 0)};
    if (const double focus = own.number("focus_distance", 0); focus > 0 || camera.aperture > 0) {
      camera.focus = focus > 0 ? focus : own.number("far_clip", 1e4);
    }
    if (sensor.type == "orthographic" || sensor.type == "telecentric") {
      camera.projection = Projection::orthographic;
    } else if (sensor.type == "perspective" || sensor.type == "thinlens") {
      read_field_of_view(sensor, 1.0 * render.size.width / render.size.height, camera);
    } else {
      assembly_.warn(sensor.place, sensor.label() + " is drawn as a perspective camera");
    }
    if (sensor.type == "perspective" || sensor.type == "orthographic") camera.aperture = 0;
    if (own.number("principal_point_offset_x", 0) != 0 || own.number("principal_point_offset_y", 0) != 0) {
      assembly_.drop(sensor.place, "the shift of its camera's lens");
    }
    if (sensor.child("medium") != nullptr) assembly_.drop(sensor.place, "fog, smoke and other media");
    // A sensor's x points to the left.
    assembly_.add_camera({.name = sensor.id.empty() ? "sensor" : sensor.id, .camera = camera},
                         sensor.transform() * scaling({-1, 1, 1}), sensor.place);
    own.ignore("near_clip far_clip shutter_open shutter_close");
    assembly_.drop_unused(own, sensor.label());
  }

  /// Nearly every file sets these planes, and mostly where they cut nothing away.
  void check_clipping(const Element* sensor) {
    if (sensor == nullptr) return;
    const Vec3 eye = *assembly_.eye();
    double farthest = 0;
    for (const Model::Part& part : assembly_.builder.model.parts) {
      farthest = std::max(farthest, glm::distance(eye, transform_point(part.transform, part.mesh->points.front())));
    }
    if (farthest > 0 && (sensor->parameters.number("near_clip", 0) > 0.1 * farthest ||
                         sensor->parameters.number("far_clip", farthest) < farthest)) {
      assembly_.drop(sensor->place, "its camera's clipping planes");
    }
  }

  /// An even sky and a distant lamp, as bright as Mitsuba's are with the sun well up.
  void read_daylight(const Element& emitter) {
    const Parameters& own = emitter.parameters;
    assembly_.approximate(emitter.place, emitter.label());
    const double scale = own.number("scale", 1);
    if (emitter.type != "sun") {
      assembly_.add_environment({.radiance = even(Color(0.06, 0.095, 0.17) * scale * own.number("sky_scale", 1)),
                                 .name = "sky",
                                 .place = emitter.place});
    }
    if (emitter.type == "sky") return;
    const Vec3 usual = document_.is_version_0 ? Vec3(-0.7, 0.7, 0) : Vec3(-0.7, 0, 0.7);
    assembly_.add_lamp({.type = LightType::directional,
                        .name = "sun",
                        .direction = Mat3(emitter.transform()) * -own.vector("sun_direction", usual),
                        .radius = 0.00468 * own.number("sun_radius_scale", 1)},
                       Color(1.49, 1.25, 0.96) * scale * own.number("sun_scale", 1), emitter.place);
  }

  void read_emitter(const Element& emitter) {
    const Parameters& own = emitter.parameters;
    const std::string& type = emitter.type;
    const Mat4 transform = emitter.transform();
    const auto strength = [&](std::string_view name) { return bsdfs_.color(emitter, name, Color(1), Role::light); };
    Light lamp{.name = emitter.id};
    if (type == "sunsky" || type == "sun" || type == "sky") return read_daylight(emitter);
    if (type == "constant") {
      assembly_.add_environment({.radiance = even(strength("radiance")), .name = emitter.id, .place = emitter.place});
    } else if (type == "envmap") {
      own.ignore("mis_compensation cache");
      Paint radiance = assembly_.painter.bitmap(own.text("filename"), own.number("gamma", 0) == 1, emitter.place);
      radiance.color *= own.number("scale", 1);
      assembly_.add_environment({radiance, Environment::Layout::mitsuba, Mat3(transform), emitter.id, emitter.place});
    } else if (type == "point") {
      lamp.position = own.vector("position", transform[3]);
      assembly_.add_lamp(lamp, strength("intensity"), emitter.place);
    } else if (type == "spot") {
      lamp.type = LightType::spot;
      lamp.position = transform[3];
      lamp.direction = transform[2];
      lamp.outer_angle = own.number("cutoff_angle", 20);
      lamp.inner_angle = own.number("beam_width", 0.75 * lamp.outer_angle);
      lamp.edge = SpotEdge::linear;
      assembly_.add_lamp(lamp, strength("intensity") * bsdfs_.color(emitter, "texture", Color(1), Role::surface),
                         emitter.place);
    } else if (type == "directional") {
      lamp.type = LightType::directional;
      lamp.direction = own.vector("direction", transform[2]);
      assembly_.add_lamp(lamp, strength("irradiance"), emitter.place);
    } else {
      // One that stands alone is there for shapes to refer to.
      if (type != "area") assembly_.drop(emitter.place, emitter.label());
      return;
    }
    own.ignore("sampling_weight");
    assembly_.drop_unused(own, emitter.label());
  }

  Assembly assembly_;
  Document document_;
  Bsdfs bsdfs_;
};

/// The first tag of an XML file, which is found even if the rest is damaged.
std::pair<std::string, bool> root_and_version(const fs::path& file) {
  constexpr std::size_t longest_head = 1 << 16;
  std::string head(longest_head, '\0');
  head.resize(std::ifstream(file, std::ios::binary).read(head.data(), longest_head).gcount());
  pugi::xml_document xml;
  xml.load_buffer(head.data(), head.size());
  return {xml.document_element().name(), !xml.document_element().attribute("version").empty()};
}

}  // namespace

bool is_scene(const fs::path& file) {
  return is_file(file) && root_and_version(file) == std::pair<std::string, bool>("scene", true);
}

void read_file(ModelBuilder& builder) {
  // Assimp, which takes the files of no known format, reads some other kinds of XML.
  const std::string root = root_and_version(builder.file()).first;
  if (!root.empty() && root != "scene") return format_to_read({}).read_model(builder);
  Reader(builder).read();
}

}  // namespace raydial::io::mitsuba
