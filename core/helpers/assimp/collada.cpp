// Collada: what Assimp misses is read from the XML, or rewritten into a form that Assimp takes.
#include <fmt/format.h>

#include <charconv>
#include <pugixml.hpp>
#include <sstream>
#include <utility>

#include "base/text.hpp"
#include "base/words.hpp"
#include "material_converter.hpp"
#include "scene/schema/property.hpp"

namespace raydial::io::assimp {
namespace {

using namespace std::string_view_literals;

constexpr Conventions collada_conventions{.maps_replace_colors = true,
                                          .has_srgb_vertex_colors = true,
                                          .has_whole_fov = true,
                                          .has_whole_cones = true,
                                          .names_its_shading = true};

std::optional<Camera> lens_of(pugi::xml_node camera) {
  const pugi::xml_node optics = camera.child("optics").child("technique_common").first_child();
  const auto value = [&](const char* name) { return parse_number(trim(optics.child_value(name))); };
  const bool is_flat = optics.name() == "orthographic"sv;
  const auto across = value(is_flat ? "xmag" : "xfov");
  const auto size = across ? across : value(is_flat ? "ymag" : "yfov");
  if (!size) return std::nullopt;
  Camera lens{.projection = is_flat ? Projection::orthographic : Projection::perspective,
              .fov_axis = across ? FovAxis::horizontal : FovAxis::vertical};
  if (is_flat) {
    lens.extent = 2 * *size;
  } else {
    lens.fov = *size;
  }
  return lens;
}

std::string from_hexadecimal(std::string digits) {
  std::erase_if(digits, is_blank);
  std::string bytes;
  for (std::size_t at = 0; at + 1 < digits.size(); at += 2) {
    unsigned code = 0;
    std::from_chars(&digits[at], &digits[at + 2], code, 16);
    bytes += static_cast<char>(code);
  }
  return bytes;
}

/// Version 1.4 has the bytes in <data>, and 1.5 in <hex>.
void lift_pictures(pugi::xml_document& xml, Source& source) {
  std::vector<pugi::xml_node> images;
  for (const pugi::xpath_node found : xml.select_nodes("//image[data or init_from/hex]")) {
    images.push_back(found.node());
  }
  for (auto image = images.rbegin(); image != images.rend(); ++image) {
    const pugi::xml_node hex = image->child("init_from").child("hex");
    const bool is_newer = !hex.empty();
    const auto number = static_cast<std::size_t>(images.rend() - image - 1);
    const std::string name = fmt::format("embedded-{}.png", number);
    source.pictures[name] =
        source.builder.embed(number, from_hexadecimal((is_newer ? hex : image->child("data")).child_value()));
    image->remove_children();
    pugi::xml_node origin = image->append_child("init_from");
    (is_newer ? origin.append_child("ref") : origin).text() = name.c_str();
  }
}

/// Assimp makes up a wide rim for a spot light that has none, where the format cuts the light off.
void close_cones(pugi::xml_document& xml) {
  constexpr const char* rimless =
      "/COLLADA/library_lights/light[not(.//outer_cone or .//penumbra_angle or .//falloff)]/technique_common/spot";
  for (const pugi::xpath_node found : xml.select_nodes(rimless)) {
    found.node().append_child("outer_cone").text() = found.node().child("falloff_angle").text().as_string("180");
  }
}

/// Assimp takes a skin's matrix that is left out for zero, where the format means the identity.
void add_bind_shapes(pugi::xml_document& xml) {
  constexpr const char* lacking = "/COLLADA/library_controllers/controller/skin[not(bind_shape_matrix)]";
  for (const pugi::xpath_node found : xml.select_nodes(lacking)) {
    found.node().prepend_child("bind_shape_matrix").text() = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1";
  }
}

/// Assimp gives a weight of 0 as 1, so it gets one that is too small to see.
void keep_zero_weights(pugi::xml_document& xml) {
  constexpr const char* weights =
      "//morph/source[concat('#', @id) = ../targets/input[@semantic = 'MORPH_WEIGHT']/@source]/float_array";
  for (const pugi::xpath_node found : xml.select_nodes(weights)) {
    std::string all;
    for (std::string_view rest = found.node().child_value(), word; !(word = take_word(rest)).empty();) {
      all.append(parse_number(word) == 0 ? "1e-30" : word) += ' ';
    }
    found.node().text() = all.c_str();
  }
}

/// Assimp makes up a highlight where none is given, and ignores the colour that some exporters give a constant shader.
void complete_shaders(pugi::xml_document& xml) {
  for (const pugi::xpath_node found : xml.select_nodes("//technique/*[self::phong or self::blinn][not(specular)]")) {
    found.node().append_child("specular").append_child("color").text() = "0 0 0 1";
  }
  for (const pugi::xpath_node found : xml.select_nodes("//technique/constant[not(emission)]/diffuse")) {
    found.node().set_name("emission");
  }
}

/// Assimp knows how a texture wraps only in Maya's words, and takes Maya's degrees for radians.
void restate_samplers(pugi::xml_document& xml) {
  for (const pugi::xpath_node found : xml.select_nodes("//texture//rotateUV")) {
    found.node().text() = glm::radians(found.node().text().as_double());
  }
  for (const pugi::xpath_node found : xml.select_nodes("//profile_COMMON/technique/*/*/texture[not(extra)]")) {
    pugi::xml_node texture = found.node();
    const pugi::xml_node profile = texture.parent().parent().parent().parent();
    const pugi::xml_node sampler =
        profile.find_child_by_attribute("newparam", "sid", texture.attribute("texture").value()).child("sampler2D");
    pugi::xml_node maya = texture.append_child("extra").append_child("technique");
    maya.append_attribute("profile") = "MAYA";
    for (const auto& [own, wraps, mirrors] :
         {std::tuple("wrap_s", "wrapU", "mirrorU"), {"wrap_t", "wrapV", "mirrorV"}}) {
      const std::string_view mode = sampler.child_value(own);
      maya.append_child(wraps).text() = mode != "CLAMP" && mode != "BORDER";
      maya.append_child(mirrors).text() = mode == "MIRROR";
    }
  }
}

class ColladaMaterialConverter final : public MaterialConverter {
 public:
  using MaterialConverter::MaterialConverter;

 private:
  /// The constant shader shows its emission, whatever the light.
  void refine() override {
    if (number(AI_MATKEY_SHADING_MODEL) != double{aiShadingMode_NoShading}) return;
    m_.model = MaterialModel::pbr;
    m_.unlit = true;
    m_.color = std::exchange(m_.emission, Color(0));
    set(&Material::texture, {m_.emission_map, schema::mapping_of(m_, "emission_map")});
    set(&Material::emission_map, {});
    imitate_with_phong(m_);
  }
};

class ColladaSource final : public Source {
 public:
  /// Writing it anew also gives Assimp UTF-8, and numbers with no blanks before them.
  ColladaSource(std::string content, ModelBuilder& model) : Source(std::move(content), model, collada_conventions) {
    if (!xml_.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_trim_pcdata)) return;
    lift_pictures(xml_, *this);
    close_cones(xml_);
    add_bind_shapes(xml_);
    keep_zero_weights(xml_);
    complete_shaders(xml_);
    restate_samplers(xml_);
    std::ostringstream out;
    xml_.save(out, "");
    bytes = std::move(out).str();
  }

  void survey(const aiScene& scene) override {
    for (const pugi::xpath_node found : xml_.select_nodes("//visual_scene[@id] | //node[@id] | //camera[@id]")) {
      const pugi::xml_node node = found.node();
      by_address_.emplace(std::pair(node.name(), fmt::format("#{}", node.attribute("id").value())), node);
    }
    const pugi::xml_node chosen = xml_.child("COLLADA").child("scene").child("instance_visual_scene");
    pair_children(*scene.mRootNode, target_of(chosen, "visual_scene"));
  }

  [[nodiscard]] std::vector<double> morph_weights(const aiMesh& mesh, const aiNode& /*holder*/) const override {
    std::vector<double> weights;
    for (const aiAnimMesh* target : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
      // An archive was not rewritten, so its weights cannot be trusted.
      weights.push_back(by_address_.empty() || std::abs(target->mWeight) < 1e-20 ? 0 : target->mWeight);
    }
    return weights;
  }

  [[nodiscard]] std::optional<Material> material_of(const Surface& surface) const override {
    if (is_made_up(surface.material())) return std::nullopt;
    return ColladaMaterialConverter(*this, surface).convert();
  }

 private:
  [[nodiscard]] pugi::xml_node target_of(pugi::xml_node instance, std::string_view type) const {
    const auto found = by_address_.find({type, instance.attribute("url").value()});
    return found != by_address_.end() ? found->second : pugi::xml_node();
  }

  /// Assimp lists a node's own children first, and then those that it instances. It names them by their ids.
  void pair_children(const aiNode& parent, pugi::xml_node element) {
    std::vector<pugi::xml_node> children(element.children("node").begin(), element.children("node").end());
    for (const pugi::xml_node instance : element.children("instance_node")) {
      if (const pugi::xml_node target = target_of(instance, "node")) children.push_back(target);
    }
    if (children.size() != parent.mNumChildren) return;
    for (std::size_t i = 0; i < children.size(); ++i) {
      const pugi::xml_node child = children[i];
      const auto count = [&](const char* name) {
        return static_cast<std::size_t>(std::distance(child.children(name).begin(), child.children(name).end()));
      };
      NodeNotes& notes =
          notes_[parent.mChildren[i]] = {.lights = count("instance_light"),
                                         .cameras = count("instance_camera"),
                                         .lens = lens_of(target_of(child.child("instance_camera"), "camera"))};
      if (child.attribute("name") || (!child.attribute("id") && !child.attribute("sid"))) {
        notes.name = child.attribute("name").value();
      }
      pair_children(*parent.mChildren[i], child);
    }
  }

  pugi::xml_document xml_;
  std::map<std::pair<std::string_view, std::string>, pugi::xml_node> by_address_;  ///< By type and "#id".
};

}  // namespace

std::unique_ptr<Source> open_collada(std::string bytes, ModelBuilder& builder) {
  return std::make_unique<ColladaSource>(std::move(bytes), builder);
}

}  // namespace raydial::io::assimp
