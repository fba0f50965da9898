// X3D and VRML: what their materials mean.
#include "material_converter.hpp"
#include "scene/schema/property.hpp"
#include "x3d_rewriter.hpp"

namespace raydial::io::assimp {
namespace {

class X3dMaterialConverter final : public MaterialConverter {
 public:
  using MaterialConverter::MaterialConverter;

 private:
  void refine() override {
    if (surface_.mesh.HasVertexColors(0)) m_.color = Color(1);
    Mapping mapping = schema::mapping_of(m_, "texture");
    mapping.wrap_u = wrap(AI_MATKEY_MAPPINGMODE_U_DIFFUSE(0));
    mapping.wrap_v = wrap(AI_MATKEY_MAPPINGMODE_V_DIFFUSE(0));
    set(&Material::texture, {m_.texture, mapping});
  }

  /// Assimp stores a bool here, where other formats have its enumeration.
  Wrap wrap(const char* key, unsigned type, unsigned index) const {
    const aiMaterialProperty* repeats = nullptr;
    aiGetMaterialProperty(&from_, key, type, index, &repeats);
    return repeats == nullptr || repeats->mData[0] != 0 ? Wrap::repeat : Wrap::clamp;
  }
};

class X3dSource final : public Source {
 public:
  X3dSource(std::string_view content, ModelBuilder& model)
      : Source({}, model, {.maps_replace_colors = true, .has_srgb_vertex_colors = true, .may_be_invisible = true}) {
    bytes = plain_x3d(content, *this);
    added_extension = ".x3d";
  }

  [[nodiscard]] bool lacks_normals(const aiMesh& mesh) const override { return !mesh.HasNormals(); }

  [[nodiscard]] std::optional<Material> material_of(const Surface& surface) const override {
    if (surface.material().mNumProperties == 0 || is_made_up(surface.material())) return std::nullopt;
    return X3dMaterialConverter(*this, surface).convert();
  }
};

}  // namespace

std::unique_ptr<Source> open_x3d(std::string bytes, ModelBuilder& builder) {
  return std::make_unique<X3dSource>(bytes, builder);
}

}  // namespace raydial::io::assimp
