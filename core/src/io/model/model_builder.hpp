// What all readers of models share: names, pictures, warnings and limits.
#pragma once

#include <filesystem>
#include <set>

#include "io/file_finder.hpp"
#include "io/report.hpp"
#include "scene/assets.hpp"
#include "scene/names.hpp"

namespace raydial {

/// For formats that give bumps no unit, as a share of the model's radius.
constexpr double usual_bump_height = 0.004;

using Channel = std::uint8_t Pixel::*;

struct Rig;

/// A model that is being read. The functions that return the name of a picture return an empty one, and warn, if there
/// is no such picture.
class ModelBuilder {
 public:
  ModelBuilder(const std::filesystem::path& file, Report& warnings);

  Model model;
  Report& report;
  FileFinder finder;
  std::shared_ptr<Rig> rig;  ///< Null unless it is wanted. Otherwise clips are only named and timed.

  /// Both are absolute.
  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] std::filesystem::path folder() const { return file_.parent_path(); }

  void add_part(Model::Part part);

  /// `last_key` is its time in seconds.
  void add_clip(std::string_view name, float last_key);

  /// Returns the name that the material gets: the wanted one, with a number if that is taken.
  std::string add_material(std::string_view name, const Material& material);

  /// Warns, once, that something in the file is not drawn.
  void drop(const std::string& what);

  /// A picture that a file in `from` names. That is the model's folder, unless it is given.
  std::string find_map(const std::string& name, const std::filesystem::path& from = {});

  /// Keeps the bytes of a picture file that is inside the model.
  std::string embed(std::size_t number, std::string bytes);

  /// Gives the material's texture the alpha of `mask` or, if that has none, its grey as alpha.
  void add_mask(Material& material, const std::string& mask, const Mapping& mapping);

  /// A roughness map that is 1 less the product of a picture's channel and a factor.
  std::string roughness_from_gloss(const std::string& picture, Channel channel, double factor);

  /// Whether a picture holds normals, and not heights.
  bool holds_normals(const std::string& picture);

 private:
  std::optional<Image> decoded(const std::string& picture);
  std::string derive(const std::string& recipe, const std::function<std::optional<Image>()>& make);

  std::filesystem::path file_;
  UniqueNames material_names_;
  UniqueNames clip_names_;
  std::set<std::string> dropped_;
  std::map<std::string, std::string> found_;    ///< By the path that was asked for.
  std::map<std::string, std::string> derived_;  ///< By what they were made of.
  std::map<std::string, bool> holds_normals_;
  std::set<std::string> soft_masks_;
};

inline double strongest_channel(const Color& color) { return std::max({color.r, color.g, color.b}); }

/// These throw if a count is past its limit.
void check_part_count(std::size_t count);
void check_triangle_count(std::size_t count);

/// Sets one of a material's maps, and how it lies.
void lay_map(Material& material, std::string Material::*map, const std::string& picture, const Mapping& mapping);

/// Fills in the Phong values of a PBR material, so that it looks much the same under either model.
void imitate_with_phong(Material& material);

/// The roughness whose highlight is as wide as Blinn's with this exponent.
double roughness_of_shininess(double shininess);

/// For a model that has no materials of its own. It suits both models.
Material neutral_material(bool has_vertex_colors);

/// Nothing if the two directions span no plane.
std::optional<Model::Viewpoint> make_viewpoint(View view, const Vec3& forward, const Vec3& up);

}  // namespace raydial
