// The Phong materials that Assimp gives for every format.
#pragma once

#include "source.hpp"

namespace raydial::io::assimp {

/// Whether it is the one that Assimp supplies where a file has none.
bool is_made_up(const aiMaterial& material);

/// A format that knows more than Assimp passes on overrides the steps.
class MaterialConverter {
 public:
  MaterialConverter(const Source& source, const Source::Surface& surface)
      : source_(source), surface_(surface), from_(surface.material()), builder_(source.builder) {}
  virtual ~MaterialConverter() = default;

  Material convert();

 protected:
  struct Map {
    std::string picture;
    Mapping mapping;
  };

  enum class Role { color, emission, mask, normals, bumps };

  virtual Map map_for(Role role);
  /// Comes after the Phong values and the maps of colour and emission, and before the relief and the mask.
  virtual void refine() {}
  virtual void warn_of_unused_maps();

  [[nodiscard]] std::optional<double> number(const char* key, unsigned type = 0, unsigned index = 0) const;
  [[nodiscard]] std::optional<Color> color(const char* key, unsigned type = 0, unsigned index = 0) const;

  /// A picture in the scene's list, or in a file.
  std::string embedded_picture(std::size_t index);
  std::string outside_picture(std::string_view name);

  void set(std::string Material::*slot, const Map& map) { lay_map(m_, slot, map.picture, map.mapping); }

  const Source& source_;
  Source::Surface surface_;
  const aiMaterial& from_;
  ModelBuilder& builder_;
  Material m_;

 private:
  Map first_map(std::initializer_list<aiTextureType> types);
  void read_highlight();
  void read_relief();
};

}  // namespace raydial::io::assimp
