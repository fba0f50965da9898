#include "source.hpp"

#include "material_converter.hpp"
#include "platform/disk.hpp"
#include "scene/transform.hpp"

namespace raydial::io::assimp {
namespace {

class BlenderSource final : public Source {
 public:
  BlenderSource(std::string content, ModelBuilder& model)
      : Source(std::move(content), model, {.has_whole_cones = true}) {}

  [[nodiscard]] Mat4 to_world(const aiScene& /*scene*/) const override { return {glm::transpose(from_y_up(Up::z))}; }

  /// Assimp does not read which faces are flat, and would round every cube.
  [[nodiscard]] bool lacks_normals(const aiMesh& /*mesh*/) const override { return true; }
};

constexpr Conventions studio_conventions{.maps_replace_colors = true,
                                         .has_whole_fov = true,
                                         .has_whole_cones = true,
                                         .names_its_shading = true,
                                         .may_be_invisible = true,
                                         .tiles_about_centre = true};

}  // namespace

std::optional<Material> Source::material_of(const Surface& surface) const {
  if (is_made_up(surface.material())) return std::nullopt;
  return MaterialConverter(*this, surface).convert();
}

std::unique_ptr<Source> open_source(std::string bytes, ModelBuilder& builder) {
  platform::strip_byte_order_mark(bytes);
  const std::string extension = platform::extension_of(builder.file());
  if (extension == ".dae" || extension == ".zae") return open_collada(std::move(bytes), builder);
  platform::refuse_utf16(bytes);
  if (extension == ".fbx") return open_fbx(std::move(bytes), builder);
  if (extension == ".x3d" || extension == ".wrl" || extension == ".vrml") return open_x3d(std::move(bytes), builder);
  if (extension == ".blend") return std::make_unique<BlenderSource>(std::move(bytes), builder);
  const bool is_from_studio = extension == ".3ds" || extension == ".prj" || extension == ".ase";
  return std::make_unique<Source>(std::move(bytes), builder, is_from_studio ? studio_conventions : Conventions());
}

}  // namespace raydial::io::assimp
