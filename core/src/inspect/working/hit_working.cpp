#include "accel/geometry.hpp"
#include "inspect/working/crossings.hpp"
#include "inspect/working/working.hpp"

namespace raydial::inspect {
namespace {

/// One ray against one shape: in the world if the shape is only moved and turned, and else in its own space.
class Encounter {
 public:
  Encounter(const PreparedScene& prepared, Target target, const Ray& ray)
      : geometry_(*prepared.geometry), world_ray_(ray), ray_(ray) {
    sheet_.know("O", ray.origin);
    sheet_.know("D", ray.direction);
    const Source source = geometry_.sources[target.primitive];
    const FlatMesh* mesh = geometry_.flat.primitives[target.primitive].mesh;
    if (mesh == nullptr) {
      crossings_ = cross_shape(prepared.scene->objects[source.object], geometry_.placements[source.object].to_world,
                               prepared.scene->world.up);
      return;
    }
    Mat4 to_world = primitive_matrix(*prepared.scene, geometry_, source);
    to_world[3] += glm::dvec4(geometry_.origin, 0);
    crossings_ = cross_mesh(*mesh, target.face, to_world);
  }

  [[nodiscard]] const Crossing* first_ahead() const {
    const Crossing* first = nullptr;
    for (const Crossing& crossing : crossings_) {
      if (crossing.t > 0 && (first == nullptr || crossing.t < first->t)) first = &crossing;
    }
    return first;
  }

  Working as_miss() {
    if (crossings_.empty()) return sheet_.lines;
    const Crossing& last = *std::ranges::max_element(crossings_, {}, &Crossing::t);
    sheet_.let("t", "{" + last.name + "}", last.t, "not above 0, so it lies behind the ray's origin");
    return sheet_.lines;
  }

  Working as_hit(const HitExplanation& hit) {
    constexpr double same_distance = 1e-3;  // As a share of it. Floats err most where a ray grazes a surface.
    const auto error = [&](const Crossing& crossing) { return std::abs(crossing.t - hit.distance); };
    const auto shown = std::ranges::min_element(crossings_, {}, error);
    const auto& section = geometry_.flat.section;
    const bool is_found = shown != crossings_.end() && error(*shown) <= same_distance * hit.distance;
    if (shown == crossings_.end() || (section && !is_found)) {
      sheet_.given("t", hit.distance,
                   section && !crossings_.empty() ? "the ray meets the face that the section has cut"
                                                  : "the ray grazes the edge, where rounding decides");
      add_point(hit.distance);
      sheet_.given("N", hit.normal);
      return sheet_.lines;
    }
    sheet_.let(
        "t", "{" + shown->name + "}", shown->t,
        &*shown == first_ahead() ? "the nearest that is above 0" : "the surface before it is cut away or hidden");
    add_normal(*shown, hit.normal);
    return sheet_.lines;
  }

 private:
  void enter_own_space(const Mat4& to_world) {
    const Vec3 position = sheet_.given("position", Vec3(to_world[3]));
    inverse_ = sheet_.given("inverse", glm::inverse(Mat3(to_world)), "by rows. It undoes the turning and scaling");
    ray_ = {sheet_.let("O'", "{inverse} × ({O} − {position})", *inverse_ * (ray_.origin - position),
                       "in the object's space"),
            sheet_.let("D'", "{inverse} × {D}", *inverse_ * ray_.direction, "not normalised, so t stays the same")};
    sheet_.alias("O", "O'");
    sheet_.alias("D", "D'");
  }

  Crossings cross_shape(const Object& object, const Mat4& to_world, Up up) {
    if (object.shape == Shape::triangle) {
      const auto corner = [&](int i) { return transform_point(to_world, object.points.at(i)); };
      return cross_triangle(sheet_, ray_, {corner(0), corner(1), corner(2)});
    }
    const Mat3 axes(to_world);
    const bool is_rigid = std::abs(even_scale(axes).value_or(0) - 1) < 1e-12;
    Stance stance{to_world[3], axes * from_y_up(up)};
    if (object.shape == Shape::box ? axes != Mat3(1) : !is_rigid) {
      enter_own_space(to_world);
      stance = {Vec3(0), from_y_up(up)};
    }
    if (object.shape == Shape::sphere) return cross_sphere(sheet_, ray_, stance.center, object.radius);
    if (object.shape == Shape::box) return cross_box(sheet_, ray_, stance.center, object.size);
    if (object.shape == Shape::torus) return cross_torus(sheet_, ray_, stance, object);
    const bool is_lathed = object.shape == Shape::cylinder || object.shape == Shape::cone;
    return is_lathed ? cross_lathed(sheet_, ray_, stance, object) : cross_sheet(sheet_, ray_, stance, object);
  }

  Crossings cross_mesh(const FlatMesh& flat, int face, const Mat4& to_world) {
    const Mesh& mesh = *flat.source;
    if (flat.point_radius) {
      if (to_world != Mat4(1)) enter_own_space(to_world);
      return cross_sphere(sheet_, ray_, mesh.points.at(face), *flat.point_radius);
    }
    const auto corner = [&](int i) { return transform_point(to_world, mesh.points[mesh.faces.at(face)[i]]); };
    return cross_triangle(sheet_, ray_, {corner(0), corner(1), corner(2)});
  }

  void add_point(double t) {
    sheet_.know("O", world_ray_.origin);
    sheet_.know("D", world_ray_.direction);
    sheet_.let("P", "{O} + {t} × {D}", world_ray_.origin + t * world_ray_.direction);
  }

  void add_normal(const Crossing& crossing, const Vec3& shading_normal) {
    constexpr double same_normal = 2e-3;
    const std::string_view note = crossing.normal_formula.empty() ? "of the face that gave t" : "";
    Vec3 normal = crossing.normal;
    if (inverse_) {
      if (crossing.normal_formula.find("{P}") != std::string::npos) {
        sheet_.let("P'", "{O} + {t} × {D}", ray_.origin + crossing.t * ray_.direction);
        sheet_.alias("P", "P'");
      }
      sheet_.let("N'", crossing.normal_formula, normal, note);
      add_point(crossing.t);
      normal = sheet_.let("N", "normalize(transpose({inverse}) × {N'})", unit_vector(normal * *inverse_));
    } else {
      add_point(crossing.t);
      sheet_.let("N", crossing.normal_formula, normal, note);
    }
    if (glm::dot(normal, world_ray_.direction) > 0) {
      normal = sheet_.let("N", "−{N}", -normal, "N·D was above 0, so it is turned to face the ray");
    }
    if (glm::distance(normal, shading_normal) > same_normal) {
      sheet_.given("N", shading_normal, "bent by the mesh's normals, a map or a rounded edge");
    }
  }

  const Geometry& geometry_;
  Ray world_ray_;
  Ray ray_;
  std::optional<Mat3> inverse_;  ///< Only if `ray_` is in the object's space.
  Worksheet sheet_;
  Crossings crossings_;
};

}  // namespace

Working work_out_hit(const PreparedScene& prepared, Target target, const Ray& ray, const HitExplanation& hit) {
  return Encounter(prepared, target, ray).as_hit(hit);
}

std::optional<Working> work_out_miss(const PreparedScene& prepared, Target target, const Ray& ray) {
  Encounter encounter(prepared, target, ray);
  return encounter.first_ahead() == nullptr ? std::optional(encounter.as_miss()) : std::nullopt;
}

}  // namespace raydial::inspect
