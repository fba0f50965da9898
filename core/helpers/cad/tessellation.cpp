#include "tessellation.hpp"

#include <BRepAdaptor_Surface.hxx>
#include <BRepBndLib.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRepTools.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <Message_ProgressScope.hxx>
#include <Poly_Triangulation.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <glm/glm.hpp>

namespace raydial::io::cad {
namespace {

Vec3 vec(const gp_XYZ& v) { return {v.X(), v.Y(), v.Z()}; }

Bnd_Box box_of(const TopoDS_Shape& shape) {
  Bnd_Box box;
  BRepBndLib::Add(shape, box, false);
  return box.IsOpen() ? box.FinitePart() : box;
}

/// Zero where the surface has none.
Vec3 normal_at(const BRepAdaptor_Surface& surface, const gp_Pnt2d& place) {
  gp_Pnt point;
  gp_Vec along_u;
  gp_Vec along_v;
  surface.D1(place.X(), place.Y(), point, along_u, along_v);
  const Vec3 normal = vec(along_u.Crossed(along_v).XYZ());
  const double least = 1e-6 * std::max(along_u.SquareMagnitude(), along_v.SquareMagnitude());
  return glm::length(normal) > least ? glm::normalize(normal) : Vec3(0);
}

/// `mesh.normals` comes with the sums of the triangles' own, which stay where a surface has none or folds over.
void take_true_normals(const TopoDS_Face& face, const Poly_Triangulation& triangles, Mesh& mesh) {
  std::optional<BRepAdaptor_Surface> surface;
  TopLoc_Location ignored;
  if (triangles.HasUVNodes() && !BRep_Tool::Surface(face, ignored).IsNull()) surface.emplace(face, false);
  gp_XY middle;
  for (int i = 1; surface && i <= triangles.NbNodes(); ++i) middle += triangles.UVNode(i).XY() / triangles.NbNodes();
  const double side = face.Orientation() == TopAbs_REVERSED ? -1 : 1;
  for (int i = 1; i <= triangles.NbNodes(); ++i) {
    Vec3 normal(0);
    if (surface) {
      const gp_XY place = triangles.UVNode(i).XY();
      normal = side * normal_at(*surface, place);
      // A pole or a cone's tip has the normal of a place just beside it.
      if (normal == Vec3(0)) normal = side * normal_at(*surface, place + (middle - place) * 1e-3);
    }
    const Vec3 sum = mesh.normals[i - 1];
    if (!(glm::dot(normal, sum) > 0)) normal = glm::length(sum) > 0 ? glm::normalize(sum) : Vec3(0, 0, 1);
    mesh.normals[i - 1] = normal;
  }
}

Mesh mesh_of(const TopoDS_Face& face, const Vec3& origin) {
  TopLoc_Location location;
  const Handle(Poly_Triangulation) triangles = BRep_Tool::Triangulation(face, location);
  Mesh mesh;
  if (triangles.IsNull()) return mesh;
  for (int i = 1; i <= triangles->NbNodes(); ++i) {
    mesh.points.emplace_back(vec(triangles->Node(i).Transformed(location.Transformation()).XYZ()) - origin);
  }
  mesh.normals.resize(mesh.points.size());
  for (int i = 1; i <= triangles->NbTriangles(); ++i) {
    const Poly_Triangle& corners = triangles->Triangle(i);
    glm::uvec3 own(corners(1) - 1, corners(2) - 1, corners(3) - 1);
    if (face.Orientation() == TopAbs_REVERSED) std::swap(own.y, own.z);
    const std::array<glm::vec3, 3> p{mesh.points.at(own.x), mesh.points.at(own.y), mesh.points.at(own.z)};
    if (p[0] == p[1] || p[1] == p[2] || p[2] == p[0]) continue;
    mesh.faces.push_back(own);
    for (int corner = 0; corner < 3; ++corner) mesh.normals[own[corner]] += glm::cross(p[1] - p[0], p[2] - p[0]);
  }
  take_true_normals(face, *triangles, mesh);
  return mesh;
}

/// The volume between the triangles and the true surfaces, as a share of the whole. A surface rises over the middle of
/// an edge by an eighth of the edge times the change of the normal along it, and over a triangle by the mean of three.
double volume_error(const Tessellation& tessellation) {
  double volume = 0;
  double missing = 0;
  for (const auto& entry : tessellation.faces) {
    const Mesh& mesh = entry.second;
    for (const glm::uvec3& face : mesh.faces) {
      const Mat3 p(mesh.points[face.x], mesh.points[face.y], mesh.points[face.z]);
      const Mat3 n(mesh.normals[face.x], mesh.normals[face.y], mesh.normals[face.z]);
      double rise = 0;
      for (int a = 0, b = 2; a < 3; b = a++) rise += glm::dot(p[a] - p[b], n[a] - n[b]) / 8 / 3;
      missing += rise * glm::length(glm::cross(p[1] - p[0], p[2] - p[0])) / 2;
      volume += glm::determinant(p) / 6;
    }
  }
  return volume != 0 ? std::abs(missing / volume) : 0;
}

}  // namespace

double size_of(const TopoDS_Shape& shape) { return std::sqrt(box_of(shape).SquareExtent()); }

Mat4 matrix_of(const TopLoc_Location& location) {
  Mat4 matrix(1);
  for (int column = 0; column < 4; ++column) {
    for (int row = 0; row < 3; ++row) matrix[column][row] = location.Transformation().Value(row + 1, column + 1);
  }
  return matrix;
}

Tessellation tessellate(const TopoDS_Shape& shape, bool is_closed, const Message_ProgressRange& progress) {
  constexpr double worst_error = 0.0013;
  constexpr double aimed_error = 0.0009;
  constexpr int most_rounds = 4;
  const Bnd_Box box = box_of(shape);
  if (box.IsVoid()) return {};
  Tessellation result{.origin = (vec(box.CornerMin().XYZ()) + vec(box.CornerMax().XYZ())) / 2.0};
  IMeshTools_Parameters fineness;
  fineness.Deflection = 4e-4 * std::sqrt(box.SquareExtent());
  fineness.Angle = 0.3;  // A circle gets about 42 sides, however small it is.
  fineness.InParallel = true;
  Message_ProgressScope rounds(progress, nullptr, 2);
  // Setting out this finely would give every small fillet thousands of triangles, and most bodies have no need of it.
  for (int round = 1;; ++round) {
    const BRepMesh_IncrementalMesh mesher(shape, fineness, rounds.Next());
    result.faces.clear();
    for (TopExp_Explorer faces(shape, TopAbs_FACE); faces.More(); faces.Next()) {
      const TopoDS_Face& face = TopoDS::Face(faces.Current());
      result.faces.emplace_back(face, mesh_of(face, result.origin));
    }
    BRepTools::Clean(shape);
    const double error = is_closed ? volume_error(result) : 0;
    if (!(error > worst_error) || round == most_rounds) return result;
    // The error goes with the deflection, and with the square of the angle.
    const double finer = std::max(aimed_error / error, 0.1);
    fineness.Deflection *= finer;
    fineness.Angle = std::max(fineness.Angle * std::sqrt(finer), 0.08);
  }
}

}  // namespace raydial::io::cad
