// Puts together the model of a file that is another renderer's whole scene. The readers of pbrt and Mitsuba share it.
#pragma once

#include "io/foreign/environments.hpp"
#include "io/foreign/meshes.hpp"
#include "io/foreign/surfaces.hpp"
#include "io/model/model_builder.hpp"

namespace raydial::io::foreign {

class Assembly {
 public:
  explicit Assembly(ModelBuilder& model_builder);

  ModelBuilder& builder;
  Painter painter;
  MeshStore meshes;
  RenderSettings render{.indirect = Indirect::path};
  bool hides_environment = false;

  /// Each warns once of the same thing.
  void warn(const Place& place, const std::string& message);
  void drop(const Place& place, const std::string& what) { warn(place, "the scene is drawn without " + what); }
  void approximate(const Place& place, const std::string& what) { warn(place, what + " is only approximated"); }
  /// Of those that nothing has asked for. `owner` is like "the shape 'disk'".
  void drop_unused(const Parameters& parameters, const std::string& owner);

  /// Names are looked for from the scene's folder, and then from the folder of the file that holds them and from these.
  std::vector<std::string> search_folders;
  std::filesystem::path need_file(const std::string& name, std::string_view role, const Place& place);
  std::string find_picture(const std::string& name, const Place& place);

  /// The whole of a file that may be read, unpacked if it is gzipped. All reads together have a limit, so that files
  /// that include each other again and again come to an end.
  std::string read_text(const std::filesystem::path& file, const Place& place);

  /// While one lives, a file counts as being read. It refuses a file that includes itself.
  class Reading {
   public:
    Reading(Assembly& assembly, const std::filesystem::path& path, const Place& place);
    Reading(const Reading&) = delete;
    Reading& operator=(const Reading&) = delete;
    ~Reading() { assembly_.open_files_.pop_back(); }

    std::string text;
    std::string_view file;  ///< It lives as long as the assembly.

   private:
    Assembly& assembly_;
  };

  /// Nothing if the surface is a void.
  std::optional<Model::Part> make_part(std::shared_ptr<const Mesh> mesh, const Mat4& transform, const Surface& surface,
                                       std::string name);
  void add_part(Model::Part part, const Mat4& transform, const Place& place);

  /// `to_world` has the picture's right as its x, its top as its y, and looks along z. The first camera is the scene's.
  void add_camera(View view, const Mat4& to_world, const Place& place);
  [[nodiscard]] std::optional<Vec3> eye() const;

  /// `strength` is a radiant intensity or, for a directional light, an irradiance.
  void add_lamp(Light lamp, const Color& strength, const Place& place);
  void add_environment(Environment environment) { environments_.push_back(std::move(environment)); }

  /// `scatterings` is how many surfaces a path may meet between the camera and a light.
  void finish(int scatterings, const Place& place);

 private:
  std::filesystem::path folder_with(const std::string& name, Referent referent, const Place& place);

  World world_;
  std::vector<Environment> environments_;
  std::set<std::string> warnings_;
  std::set<std::string> file_names_;
  std::vector<std::string_view> open_files_;
  std::map<std::pair<std::string, std::string_view>, std::filesystem::path> found_files_;
  std::size_t bytes_read_ = 0;
  std::map<std::string, std::vector<std::string>> recent_materials_;  ///< By the name that they wanted.
  bool has_glow_ = false;
};

/// Puts a light's strength into its intensity, and leaves its colour at most 1.
void set_strength(Light& light, const Color& strength);

}  // namespace raydial::io::foreign
