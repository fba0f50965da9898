#include "trace/geometry.hpp"

#include "base/parallel.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "scene/mesh_tools.hpp"
#include "trace/convert.hpp"

namespace raydial {
namespace {

template <class Element>
auto first_of(const std::vector<Element>& elements) {
  return elements.empty() ? nullptr : glm::value_ptr(elements.front());
}

Form form_of(Shape shape) {
  switch (shape) {
    case Shape::sphere: return Form::ellipsoid;
    case Shape::plane: return Form::plane;
    case Shape::square: return Form::square;
    case Shape::disk: return Form::disk;
    case Shape::cylinder: return Form::cylinder;
    case Shape::cone: return Form::cone;
    case Shape::box: return Form::box;
    case Shape::triangle: return Form::triangle;
    default: return Form::mesh;
  }
}

/// Calls `visit(mesh, part)` for each mesh of an object that has faces.
void for_each_mesh(const Scene& scene, const Object& object, const auto& visit) {
  if (object.shape == Shape::mesh && !object.mesh->faces.empty()) visit(object.mesh, -1);
  if (const Model* model = model_of(scene, object)) {
    for (int part = 0; part < std::ssize(model->parts); ++part) visit(model->parts[part].mesh, part);
  }
}

class Builder {
 public:
  Builder(const Scene& scene, Geometry& geometry) : scene_(scene), geometry_(geometry) {}

  void build_meshes(const Geometry* previous) {
    for (const Object& object : scene_.objects) {
      for_each_mesh(scene_, object, [&](const std::shared_ptr<const Mesh>& mesh, int /*part*/) {
        const bool known = previous != nullptr && previous->meshes.contains(mesh.get());
        geometry_.meshes.try_emplace(mesh.get(), known ? previous->meshes.at(mesh.get()) : BuiltMesh{mesh, {}, {}});
      });
    }
    std::vector<BuiltMesh*> unbuilt;
    for (auto& entry : geometry_.meshes) {
      if (!entry.second.tree) unbuilt.push_back(&entry.second);
    }
    parallel_for(unbuilt.size(), [&](std::size_t i) {
      BuiltMesh& built = *unbuilt[i];
      built = {built.mesh, std::make_shared<MeshTree>(*built.mesh), bounds_of(*built.mesh)};
    });
  }

  void add_objects() {
    for (int index = 0; index < std::ssize(scene_.objects); ++index) {
      const Object& object = scene_.objects[index];
      if (!geometry_.placements[index].visible || object.shape == Shape::group) continue;
      if (form_of(object.shape) != Form::mesh) add_shape(index);
      for_each_mesh(scene_, object, [&](const std::shared_ptr<const Mesh>& mesh, int part) {
        add_mesh({index, part}, *mesh);
      });
    }
    geometry_.flat.tree = build_ray_tree(
        boxes_.size(), [&](std::size_t i) { return boxes_[i]; }, 1);
  }

 private:
  /// Nothing if the transform squashes it flatter than floats can follow.
  static std::optional<Primitive> placed(Form form, const Mat4& matrix) {
    const Mat3 axes(matrix);
    Primitive primitive{.form = form, .center = to_float3(matrix[3])};
    primitive.rows = columns_of(glm::transpose(glm::inverse(axes)));
    primitive.half = to_float3({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
    primitive.magnitude = largest(abs(primitive.center)) + (form == Form::plane ? 0 : largest(primitive.half));
    const bool finite = std::ranges::all_of(primitive.rows, [](Float3 row) { return length(row) < 1e15F; });
    return finite ? std::optional(primitive) : std::nullopt;
  }

  void add_shape(int index) {
    const Object& object = scene_.objects[index];
    const Mat4 matrix = primitive_matrix(scene_, geometry_, {index});
    auto primitive = placed(form_of(object.shape), matrix);
    if (!primitive) return;
    const Bounds& world = geometry_.placements[index].bounds;
    const Box box = world.empty() ? Box() : padded_box({world.low - geometry_.origin, world.high - geometry_.origin});
    const Mat3 axes(matrix);
    if (object.shape == Shape::sphere && even_scale(axes)) {
      primitive->form = Form::sphere;
      primitive->round = true;
      primitive->radius = primitive->half.x;
    } else if (object.shape == Shape::cylinder || object.shape == Shape::cone) {
      primitive->caps = object.caps;
      primitive->radius = std::max(primitive->half.x, primitive->half.z);
      primitive->round =
          even_scale({glm::normalize(axes[0]), glm::normalize(axes[1]), glm::normalize(axes[2])}).has_value();
    } else if (object.shape == Shape::triangle) {
      for (int i = 0; i < 3; ++i) primitive->rows[i] = to_float3(transform_point(matrix, object.points[i]));
      primitive->magnitude = largest(max(abs(box.low), abs(box.high)));
    } else if (object.shape == Shape::plane) {
      geometry_.flat.planes.push_back(static_cast<std::int32_t>(boxes_.size()));
    }
    add(*primitive, box, {index});
  }

  void add_mesh(Source source, const Mesh& mesh) {
    const Mat4 matrix = primitive_matrix(scene_, geometry_, source);
    auto primitive = placed(Form::mesh, matrix);
    if (!primitive) return;
    const BuiltMesh& built = geometry_.meshes.at(&mesh);
    const Box box = padded_box(built.bounds.transformed(matrix));
    primitive->mesh = static_cast<std::int32_t>(geometry_.flat.meshes.size());
    primitive->magnitude = largest(abs(primitive->center)) + largest(max(abs(box.low), abs(box.high)));
    geometry_.flat.meshes.push_back({built.tree.get(), box, columns_of(Mat3(matrix)),
                                     static_cast<std::int32_t>(mesh.faces.size()),
                                     reinterpret_cast<const std::int32_t*>(first_of(mesh.faces)), first_of(mesh.points),
                                     first_of(mesh.normals), first_of(mesh.uvs), first_of(mesh.colors)});
    add(*primitive, box, source);
  }

  void add(const Primitive& primitive, const Box& box, Source source) {
    geometry_.flat.primitives.push_back(primitive);
    geometry_.sources.push_back(source);
    boxes_.push_back(box);
  }

  const Scene& scene_;
  Geometry& geometry_;
  std::vector<Box> boxes_;
};

}  // namespace

Mat4 primitive_matrix(const Scene& scene, const Geometry& geometry, Source source) {
  const Object& object = scene.objects[source.object];
  const Mat4 own = source.part >= 0 ? model_of(scene, object)->parts[source.part].transform
                                    : Mat4(shape_matrix(object, scene.world.up));
  Mat4 matrix = geometry.placements[source.object].to_world * own;
  matrix[3] -= glm::dvec4(geometry.origin, 0);
  return matrix;
}

Geometry build_geometry(const Scene& scene, const Geometry* previous) {
  Geometry geometry;
  geometry.placements = place_objects(scene);
  geometry.subject = subject_bounds(scene, geometry.placements);
  geometry.origin = float_origin(geometry.subject);
  Builder builder(scene, geometry);
  builder.build_meshes(previous);
  builder.add_objects();
  return geometry;
}

}  // namespace raydial
