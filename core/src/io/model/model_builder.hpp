// What all readers of models share: names, pictures, warnings and limits.
#pragma once

#include <filesystem>
#include <functional>
#include <set>

#include "io/references/references.hpp"
#include "io/report.hpp"
#include "scene/assets.hpp"
#include "scene/names.hpp"

namespace raydial::animation {
struct Rig;
}

namespace raydial::io {

/// For formats that give bumps no unit, as a share of the model's radius.
constexpr double usual_bump_height = 0.004;

/// It reflects all light, from any angle.
constexpr double endless_ior = 1000;

/// What is made of a picture's texels: `base + gain * value`.
struct Remapping {
  enum class Source { color, red, green, blue, alpha, luminance };

  Source source = Source::color;  ///< All but the first give a grey picture. The first is remapped as light.
  double base = 0;
  double gain = 1;
};

/// A model that is being read. The functions that return the name of a picture return an empty one, and warn, if there
/// is no such picture.
class ModelBuilder {
 public:
  ModelBuilder(const std::filesystem::path& file, Report& warnings, const std::set<std::string>& allow = {});

  Model model;
  Report& report;
  std::shared_ptr<animation::Rig> rig;  ///< Null unless it is wanted. Otherwise clips are only named and timed.
  std::vector<Reference> references;    ///< What `look_up` has been asked, in order.

  /// One of several scenes, by the places of its things in the model's lists.
  struct SceneContents {
    std::string name;
    std::vector<std::size_t> parts, lights, viewpoints;
  };
  std::vector<SceneContents> scenes;  ///< Empty if the file has only one.
  std::size_t default_scene = 0;

  /// It is absolute.
  [[nodiscard]] const std::filesystem::path& file() const { return file_; }

  /// Takes its model from another file, which stands for its own. The pictures inside that go by this one's name.
  void read_through(const std::filesystem::path& other, Report& warnings, void (*read)(ModelBuilder&));

  void add_part(Model::Part part);

  /// `last_key` is its time in seconds.
  void add_clip(std::string_view name, float last_key);

  /// Returns the name that the material gets: the wanted one, with a number if that is taken.
  std::string add_material(std::string_view name, const Material& material);

  /// Warns, once, that something in the file is not drawn.
  void drop(const std::string& what);

  /// A reader opens no file but its own and those that these find, which go into `model.files` once they are read.
  /// `from` is the folder of the file that holds the name, if that is not the model's.
  Lookup look_up(const std::string& name, Referent referent, const std::filesystem::path& from = {});
  std::string find_map(const std::string& name, const std::filesystem::path& from = {});
  /// Warns of a file that is refused, but not of one that is missing.
  std::optional<std::filesystem::path> find_file(const std::string& name);
  /// For a reader that has failed: throws if `find_file` has refused a file, which is then the likely cause.
  void blame_refused_file();
  /// Throws if there is none. `role` is like "holds the model's points".
  std::filesystem::path need_file(const std::string& name, std::string_view role);
  std::optional<std::string> only_file_of_type(std::string_view extension) {
    return references_.only_file_of_type(extension);
  }

  /// Keeps the bytes of a picture file that is inside the model.
  std::string embed(std::size_t number, std::string bytes);

  /// Fades the material by the alpha of `mask` or, if that has none, by its luminance.
  void add_mask(Material& material, const std::string& mask, const Mapping& mapping);

  /// A roughness map that is 1 less the product of a picture's channel and a factor.
  std::string roughness_from_gloss(const std::string& picture, std::uint8_t Pixel::*channel, double factor);

  std::string remapped(const std::string& picture, const Remapping& how);

  /// Whether a picture holds normals, and not heights.
  bool holds_normals(const std::string& picture);

 private:
  void list_file(const std::string& file);
  std::optional<Image> decoded(const std::string& picture);
  std::string derive(const std::string& recipe, const std::function<std::optional<Image>()>& make);

  std::filesystem::path file_;
  References references_;
  std::set<std::string> listed_;                ///< What `model.files` has.
  std::map<std::string, std::string> refused_;  ///< The names that `find_file` has warned of, by their last part.
  UniqueNames material_names_;
  UniqueNames clip_names_;
  std::set<std::string> dropped_;
  std::map<std::string, std::string> found_;     ///< By the path that was asked for.
  std::map<std::string, std::string> derived_;   ///< By what they were made of.
  std::map<std::string, std::string> remapped_;  ///< Likewise.
  std::map<std::string, bool> holds_normals_;
};

/// The warning that a model may not read the file of this name. `outcome` is like "a plain material is used".
Diagnostic refusal_of(std::string_view noun, const std::string& name, std::string_view outcome);

/// Without a byte order mark, and without the zero bytes that ZBrush and others leave at the end. Throws unless it is
/// text.
std::string_view model_text(std::string_view bytes);

/// Whether a word is how some C library prints a NaN or an infinity, such as "-nan(ind)" or "1.#INF".
bool is_non_number(std::string_view word);

inline double strongest_channel(const Color& color) { return std::max({color.r, color.g, color.b}); }

/// These throw if a count is past its limit.
void check_part_count(std::size_t count);
void check_triangle_count(std::size_t count);

/// Sets one of a material's maps, and how it lies.
void lay_map(Material& material, std::string Material::*map, const std::string& picture, const Mapping& mapping);

/// Fills in the Phong values of a PBR material, so that it looks much the same under either model.
void imitate_with_phong(Material& material);

/// Makes a PBR material follow the older workflow, whose specular colour alone says how much is reflected.
void use_specular_color(Material& material, const Color& specular);

/// The roughness whose highlight is as wide as Blinn's with this exponent.
double roughness_of_shininess(double shininess);

/// For a model that has no materials of its own. It suits both models.
Material neutral_material(bool has_vertex_colors);

/// Nothing if the two directions span no plane.
std::optional<Model::Viewpoint> make_viewpoint(View view, const Vec3& forward, const Vec3& up);

}  // namespace raydial::io
