#include "bodies.hpp"

#include <BRepBuilderAPI_Sewing.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <Message_ProgressScope.hxx>
#include <Quantity_ColorRGBA.hxx>
#include <TDF_LabelSequence.hxx>
#include <TDataStd_Name.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS_Compound.hxx>
#include <XCAFDoc_ColorTool.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>
#include <glm/gtc/matrix_transform.hpp>
#include <unordered_set>

#include "base/text.hpp"
#include "tessellation.hpp"

namespace raydial::io::cad {
namespace {

void for_each_shape(const TopoDS_Shape& whole, TopAbs_ShapeEnum type, const auto& visit,
                    TopAbs_ShapeEnum outside = TopAbs_SHAPE) {
  for (TopExp_Explorer shapes(whole, type, outside); shapes.More(); shapes.Next()) visit(shapes.Current());
}

void append_mesh(Mesh& whole, const Mesh& more) {
  const auto start = static_cast<unsigned>(whole.points.size());
  for (const glm::uvec3& face : more.faces) whole.faces.push_back(face + start);
  whole.points.insert(whole.points.end(), more.points.begin(), more.points.end());
  whole.normals.insert(whole.normals.end(), more.normals.begin(), more.normals.end());
  check_triangle_count(whole.faces.size());
}

class PartReader {
 public:
  PartReader(const TDF_Label& part, const Document& document, ModelBuilder& builder)
      : shape_(XCAFDoc_ShapeTool::GetShape(part)), document_(document), builder_(builder) {
    TDF_LabelSequence labels;
    XCAFDoc_ShapeTool::GetSubShapes(part, labels);
    std::vector<std::pair<TopoDS_Shape, TDF_Label>> pieces;
    for (const TDF_Label& label : labels) {
      if (TopoDS_Shape piece = XCAFDoc_ShapeTool::GetShape(label); !piece.IsNull()) pieces.emplace_back(piece, label);
    }
    // A face's own colour counts before its solid's.
    std::ranges::stable_sort(pieces, {}, [](const auto& piece) { return piece.first.ShapeType(); });
    for (const auto& [piece, label] : pieces) {
      if (piece.ShapeType() == TopAbs_SOLID) names_[piece.TShape().get()] = name_of(label);
      const Paint paint = paint_of(label);
      const bool is_hidden = !is_shown(label);
      for_each_shape(piece, TopAbs_FACE, [&](const TopoDS_Shape& face) {
        if (paint) paints_[face.TShape().get()] = paint;
        if (is_hidden) hidden_.insert(face.TShape().get());
      });
    }
  }

  std::vector<Body> read(const Message_ProgressRange& progress) {
    Message_ProgressScope faces(progress, nullptr, std::max(count_faces(shape_), 1));
    std::vector<Body> bodies;
    std::unordered_map<const TopoDS_TShape*, Body> solids;
    for_each_shape(shape_, TopAbs_SOLID, [&](const TopoDS_Shape& solid) {
      const TopoDS_TShape* key = solid.TShape().get();
      const Message_ProgressRange share = faces.Next(count_faces(solid));
      if (!solids.contains(key)) solids[key] = body_of(solid.Located({}), true, share);
      Body& body = bodies.emplace_back(solids[key]);
      body.name = document_.solid_names.contains(key) ? document_.solid_names.at(key) : names_[key];
      body.transform = matrix_of(solid.Location()) * body.transform;
    });
    add_loose_faces(bodies, faces);
    if (TopExp_Explorer(shape_, TopAbs_EDGE, TopAbs_FACE).More()) builder_.drop("its lines and curves");
    std::erase_if(bodies, [](const Body& body) { return body.meshes.empty(); });
    return bodies;
  }

 private:
  /// Most IGES files hold a solid as faces that know nothing of each other, and would have cracks between them.
  void add_loose_faces(std::vector<Body>& bodies, Message_ProgressScope& progress) {
    TopoDS_Compound loose;
    const BRep_Builder maker;
    maker.MakeCompound(loose);
    for_each_shape(
        shape_, TopAbs_FACE,
        [&](const TopoDS_Shape& face) {
          if (!hidden_.contains(face.TShape().get())) maker.Add(loose, face);
        },
        TopAbs_SOLID);
    const int count = count_faces(loose);
    if (count == 0) return;
    BRepBuilderAPI_Sewing sewing(2e-5 * size_of(loose));
    sewing.Add(loose);
    sewing.Perform(progress.Next(count / 2.0));
    for_each_shape(loose, TopAbs_FACE, [&](const TopoDS_Shape& face) {
      if (!paints_.contains(face.TShape().get())) return;
      const Paint paint = paints_[face.TShape().get()];
      for_each_shape(sewing.ModifiedSubShape(face), TopAbs_FACE,
                     [&](const TopoDS_Shape& sewn) { paints_[sewn.TShape().get()] = paint; });
    });
    const TopoDS_Shape sewn = sewing.SewedShape().IsNull() ? loose : sewing.SewedShape();
    TopoDS_Compound open;
    maker.MakeCompound(open);
    for_each_shape(sewn, TopAbs_SHELL, [&](const TopoDS_Shape& shell) {
      if (!BRep_Tool::IsClosed(shell)) return maker.Add(open, shell);
      bodies.push_back(body_of(shell, true, progress.Next(count_faces(shell) / 2.0)));
    });
    for_each_shape(
        sewn, TopAbs_FACE, [&](const TopoDS_Shape& face) { maker.Add(open, face); }, TopAbs_SHELL);
    bodies.push_back(body_of(open, sewing.NbFreeEdges() == 0, progress.Next(count_faces(open) / 2.0)));
  }

  Body body_of(const TopoDS_Shape& shape, bool is_closed, const Message_ProgressRange& progress) {
    const Tessellation tessellation = tessellate(shape, is_closed, progress);
    Body body{.transform = glm::translate(Mat4(1), tessellation.origin)};
    for (const auto& [face, mesh] : tessellation.faces) {
      const TopoDS_TShape* key = face.TShape().get();
      if (mesh.points.empty()) builder_.drop("some faces that cannot be tessellated");
      if (mesh.faces.empty() || hidden_.contains(key)) continue;
      std::shared_ptr<Mesh>& whole = body.meshes[paints_.contains(key) ? paints_[key] : Paint()];
      if (!whole) whole = std::make_shared<Mesh>();
      append_mesh(*whole, mesh);
    }
    return body;
  }

  TopoDS_Shape shape_;
  const Document& document_;
  ModelBuilder& builder_;
  std::unordered_map<const TopoDS_TShape*, Paint> paints_;  ///< Of faces.
  std::unordered_set<const TopoDS_TShape*> hidden_;
  std::unordered_map<const TopoDS_TShape*, std::string> names_;  ///< Of solids.
};

}  // namespace

std::vector<Body> bodies_of(const TDF_Label& part, const Document& document, ModelBuilder& builder,
                            const Message_ProgressRange& progress) {
  return PartReader(part, document, builder).read(progress);
}

Paint paint_of(const TDF_Label& label) {
  const Handle(XCAFDoc_ColorTool) colors = XCAFDoc_DocumentTool::ColorTool(label);
  Quantity_ColorRGBA color;
  if (!colors->GetColor(label, XCAFDoc_ColorSurf, color) && !colors->GetColor(label, XCAFDoc_ColorGen, color)) {
    return std::nullopt;
  }
  const Quantity_Color& rgb = color.GetRGB();
  return std::array{static_cast<float>(rgb.Red()), static_cast<float>(rgb.Green()), static_cast<float>(rgb.Blue()),
                    color.Alpha()};
}

bool is_shown(const TDF_Label& label) { return XCAFDoc_DocumentTool::ColorTool(label)->IsVisible(label); }

std::string name_of(const TDF_Label& label) {
  Handle(TDataStd_Name) attribute;
  if (!label.FindAttribute(TDataStd_Name::GetID(), attribute)) return {};
  const std::string name(trim(TCollection_AsciiString(attribute->Get()).ToCString()));
  static const std::vector<std::string_view> of_types = split("ASSEMBLY COMPOUND COMPSOLID SOLID SHELL FACE NONE", ' ');
  const bool is_made_up = std::ranges::count(of_types, name) > 0 || name.starts_with("=>") ||
                          name.starts_with("NAUO") || name.starts_with("Open CASCADE STEP translator");
  return is_made_up ? "" : name;
}

int count_faces(const TopoDS_Shape& shape) {
  int count = 0;
  for_each_shape(shape, TopAbs_FACE, [&](const TopoDS_Shape& /*face*/) { ++count; });
  return count;
}

}  // namespace raydial::io::cad
