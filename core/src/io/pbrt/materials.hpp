// The materials of pbrt 3 and 4. Nearly all have names that tell the version.
#pragma once

#include "io/pbrt/textures.hpp"

namespace raydial::io::pbrt {

class Materials {
 public:
  Materials(const Description& description, Assembly& assembly, Textures& textures)
      : description_(description), assembly_(assembly), textures_(textures) {}

  /// In pbrt 3, what a shape has not used of its own parameters takes the place of its material's.
  Surface surface_of(const ShapeEntity& shape);

 private:
  const Entity* named(const std::string& name, const Entity& user);
  const Surface& known(const Entity* material);
  Surface read(const Entity& material);
  std::optional<Surface> read_version_3(const Entity& material);
  std::optional<Surface> read_version_4(const Entity& material);
  Surface read_uber(const Entity& material);
  Surface read_conductor(const Entity& material, const std::string& prefix);
  Surface read_mix(const Entity& material);
  double read_ior(const Entity& material, std::string_view name);
  /// `remap` is how that version makes an α of a roughness.
  void read_roughness(const Entity& material, const std::string& prefix, double otherwise, double (*remap)(double),
                      Surface& surface);

  const Description& description_;
  Assembly& assembly_;
  Textures& textures_;
  std::map<const Entity*, Surface> known_;
  std::size_t depth_ = 0;
};

}  // namespace raydial::io::pbrt
