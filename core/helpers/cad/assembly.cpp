#include "assembly.hpp"

#include <fmt/format.h>

#include <Message_ProgressScope.hxx>
#include <TDF_LabelSequence.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>

#include "base/limits.hpp"
#include "bodies.hpp"
#include "image/srgb.hpp"
#include "tessellation.hpp"

namespace raydial::io::cad {
namespace {

/// What an assembly hands down to all that is in it.
struct Place {
  std::string path;
  Mat4 transform{1};
  Paint paint;
  std::size_t depth = 0;
};

std::string below(const std::string& path, const std::string& name) { return path.empty() ? name : path + '/' + name; }

class AssemblyReader {
 public:
  AssemblyReader(const Document& document, ModelBuilder& builder) : document_(document), builder_(builder) {}

  void read(const Message_ProgressRange& progress) {
    const Handle(XCAFDoc_ShapeTool) shapes = XCAFDoc_DocumentTool::ShapeTool(document_.tree->Main());
    TDF_LabelSequence labels;
    shapes->GetShapes(labels);
    std::vector<std::pair<TDF_Label, int>> parts;  // With their numbers of faces.
    double faces = 1;
    for (const TDF_Label& label : labels) {
      if (!XCAFDoc_ShapeTool::IsSimpleShape(label)) continue;
      faces += parts.emplace_back(label, count_faces(XCAFDoc_ShapeTool::GetShape(label))).second;
    }
    Message_ProgressScope done(progress, nullptr, faces);
    for (const auto& [label, count] : parts) {
      bodies_[label.Tag()] = bodies_of(label, document_, builder_, done.Next(count));
    }

    TDF_LabelSequence roots;
    shapes->GetFreeShapes(roots);
    has_one_root_ = roots.Length() == 1;
    add_all(roots, {});
    builder_.model.is_bare = materials_.size() == materials_.count(std::nullopt);
    for (auto& entry : builder_.model.materials) {
      if (!builder_.model.is_bare) entry.second.model = MaterialModel::pbr;
    }
  }

 private:
  void add_all(const TDF_LabelSequence& uses, const Place& above) {
    if (above.depth > limits::nesting) throw Error("the model is damaged: its assemblies hold themselves");
    UniqueNames names;
    for (const TDF_Label& use : uses) {
      TDF_Label product = use;
      const bool is_reference = XCAFDoc_ShapeTool::GetReferredShape(use, product);
      if (!is_shown(use) || !is_shown(product)) continue;
      Place place = above;
      ++place.depth;
      if (is_reference) place.transform *= matrix_of(XCAFDoc_ShapeTool::GetLocation(use));
      for (const Paint& paint : {paint_of(product), paint_of(use)}) place.paint = paint ? paint : place.paint;

      const bool is_assembly = XCAFDoc_ShapeTool::IsAssembly(product);
      std::string name = name_of(product).empty() ? name_of(use) : name_of(product);
      // The name of the whole would only begin every other.
      if (is_assembly && above.depth == 0 && has_one_root_) name.clear();
      // Exporters wrap a part that has been moved in an assembly of its name.
      if (name.empty() && !is_assembly && (uses.Length() > 1 || above.path.empty())) name = "part";
      if (!name.empty()) place.path = below(above.path, names.take(name));
      if (is_assembly) {
        TDF_LabelSequence components;
        XCAFDoc_ShapeTool::GetComponents(product, components);
        add_all(components, place);
      } else {
        add_bodies(bodies_[product.Tag()], place, is_reference ? paint_of(use) : std::nullopt);
      }
    }
  }

  /// A use's colour takes the place of a body's, unless that has several.
  void add_bodies(const std::vector<Body>& bodies, const Place& place, const Paint& of_use) {
    UniqueNames names;
    for (const Body& body : bodies) {
      const std::string name =
          bodies.size() == 1 ? place.path : below(place.path, names.take(body.name.empty() ? "body" : body.name));
      for (const auto& [paint, mesh] : body.meshes) {
        const bool keeps_own = paint && !(of_use && body.meshes.size() == 1);
        builder_.add_part({.mesh = mesh,
                           .transform = place.transform * body.transform,
                           .material = material_for(keeps_own ? paint : place.paint),
                           .name = name});
      }
    }
  }

  const std::string& material_for(const Paint& paint) {
    std::string& name = materials_[paint];
    if (!name.empty()) return name;
    Material material = neutral_material(false);
    if (!paint) return name = builder_.add_material("plain", material);
    material.color = {(*paint)[0], (*paint)[1], (*paint)[2]};
    material.opacity = (*paint)[3];
    if (material.opacity < 1) material.alpha = Alpha::blend;
    const auto level = [&](int channel) { return std::lround(255 * image::linear_to_srgb(material.color[channel])); };
    return name =
               builder_.add_material(fmt::format("color-{:02x}{:02x}{:02x}", level(0), level(1), level(2)), material);
  }

  const Document& document_;
  ModelBuilder& builder_;
  bool has_one_root_ = false;
  std::unordered_map<int, std::vector<Body>> bodies_;  ///< By the tag of the part's label.
  std::map<Paint, std::string> materials_;
};

}  // namespace

void add_assembly(const Document& document, ModelBuilder& builder, const Message_ProgressRange& progress) {
  AssemblyReader(document, builder).read(progress);
}

}  // namespace raydial::io::cad
