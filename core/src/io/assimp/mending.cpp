#include "io/assimp/mending.hpp"

#include <fmt/format.h>

#include <charconv>
#include <pugixml.hpp>
#include <sstream>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "platform/disk.hpp"

namespace raydial::assimp {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t nowhere = std::string_view::npos;

void check_fbx_version(std::string_view bytes, bool is_binary) {
  constexpr int oldest = 7100;
  constexpr std::string_view key = "FBXVersion:";
  std::string_view rest = bytes.substr(std::min(bytes.find(key), bytes.size()));
  rest.remove_prefix(std::min(key.size(), rest.size()));
  const double version = is_binary ? value_at<std::uint32_t>(bytes, 23) : parse_number(take_word(rest)).value_or(0);
  if (version > 0 && version < oldest) {
    throw Error(fmt::format("the file is FBX {}, which is too old to be read", version / 1000), {}, 0,
                "export it again as FBX 2011 or later, or as glTF");
  }
}

void mend_fbx(std::string& bytes, ModelBuilder& builder) {
  const bool is_binary = bytes.starts_with("Kaydara FBX Binary");
  if (!is_binary) refuse_unless_text(bytes, {});
  check_fbx_version(bytes, is_binary);
  // The property Visibility has a type of the same name, which Assimp skips. As a Number it reaches the node.
  const std::string_view name = is_binary ? "VisibilityS\x0A\0\0\0"sv : R"("Visibility",)"sv;
  const std::string_view type = is_binary ? "Visibility"sv : R"("Visibility")"sv;
  for (std::size_t at = bytes.find(name); at != nowhere; at = bytes.find(name, at + 1)) {
    const std::size_t next = bytes.find_first_not_of(" \t", at + name.size());
    if (next == nowhere || bytes.compare(next, type.size(), type) != 0) continue;
    bytes.replace(next, type.size(), is_binary ? "Number\0\0\0\0"sv : R"("Number"    )"sv);
  }
  // Assimp does not pass the kind of a camera on. Its value ends the property's line, or follows three strings.
  constexpr std::string_view projection = "CameraProjectionType";
  constexpr std::string_view binary_one = "S\4\0\0\0enumS\0\0\0\0S\0\0\0\0I\1"sv;
  for (std::size_t at = bytes.find(projection); at != nowhere; at = bytes.find(projection, at + 1)) {
    const std::string_view rest = std::string_view(bytes).substr(at + projection.size(), 64);
    if (is_binary ? rest.starts_with(binary_one) : trim(rest.substr(0, rest.find('\n'))).ends_with('1')) {
      builder.drop("its cameras' orthographic projection");
    }
  }
}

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

void find_lenses(const pugi::xml_document& xml, Findings& findings) {
  std::map<std::string, pugi::xml_node> cameras;
  for (const pugi::xpath_node found : xml.select_nodes("/COLLADA/library_cameras/camera")) {
    cameras[fmt::format("#{}", found.node().attribute("id").value())] = found.node();
  }
  for (const pugi::xpath_node found : xml.select_nodes("//node/instance_camera")) {
    const auto lens = lens_of(cameras[found.node().attribute("url").value()]);
    for (const char* name : {"name", "sid", "id"}) {
      if (lens) findings.lenses[found.node().parent().attribute(name).value()] = *lens;
    }
  }
}

/// Version 1.4 has the bytes in <data>, and 1.5 in <hex>.
void lift_pictures(pugi::xml_document& xml, ModelBuilder& builder, Findings& findings) {
  std::vector<pugi::xml_node> images;
  for (const pugi::xpath_node found : xml.select_nodes("//image[data or init_from/hex]")) {
    images.push_back(found.node());
  }
  for (auto image = images.rbegin(); image != images.rend(); ++image) {
    const pugi::xml_node hex = image->child("init_from").child("hex");
    const bool is_newer = !hex.empty();
    const auto number = static_cast<std::size_t>(images.rend() - image - 1);
    const std::string name = fmt::format("embedded-{}.png", number);
    findings.pictures[name] =
        builder.embed(number, from_hexadecimal((is_newer ? hex : image->child("data")).child_value()));
    image->remove_children();
    pugi::xml_node source = image->append_child("init_from");
    (is_newer ? source.append_child("ref") : source).text() = name.c_str();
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

/// Writing it anew also gives Assimp UTF-8, and numbers with no blanks before them.
void mend_collada(std::string& bytes, ModelBuilder& builder, Findings& findings) {
  pugi::xml_document xml;
  if (!xml.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_trim_pcdata)) return;
  find_lenses(xml, findings);
  lift_pictures(xml, builder, findings);
  close_cones(xml);
  add_bind_shapes(xml);
  std::ostringstream out;
  xml.save(out, "");
  bytes = std::move(out).str();
}

void check_blender_version(std::string_view bytes) {
  constexpr std::string_view newest = "300";  // Later ones store no normals, which Assimp demands.
  const bool is_packed_by_zstd = bytes.starts_with("\x28\xB5\x2F\xFD");
  if (is_packed_by_zstd || (bytes.starts_with("BLENDER") && bytes.size() > 12 &&
                            (bytes.substr(9, 3) > newest || (bytes[7] != '_' && bytes[7] != '-')))) {
    throw Error("the file is from a Blender that is too new to be read", {}, 0, "export it from Blender as glTF");
  }
}

}  // namespace

Findings mend(std::string& bytes, ModelBuilder& builder) {
  strip_byte_order_mark(bytes);
  const std::string extension = extension_of(builder.file());
  if (extension != ".dae") refuse_utf16(bytes);
  Findings findings;
  if (extension == ".fbx") {
    findings.dialect = Dialect::fbx;
    findings.has_blenders_pbr = bytes.find("Blender (stable FBX IO)") != nowhere;
    mend_fbx(bytes, builder);
  } else if (extension == ".dae" || extension == ".zae") {
    findings.dialect = Dialect::collada;
    mend_collada(bytes, builder, findings);
  } else if (extension == ".blend") {
    findings.dialect = Dialect::blender;
    check_blender_version(bytes);
  } else if (extension == ".3ds") {
    findings.dialect = Dialect::studio_3ds;
  }
  return findings;
}

}  // namespace raydial::assimp
