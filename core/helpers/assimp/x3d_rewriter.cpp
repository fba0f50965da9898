#include "x3d_rewriter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

#include "base/text.hpp"
#include "base/words.hpp"
#include "platform/disk.hpp"
#include "vrml.hpp"

namespace raydial::io::assimp {
namespace {

using XmlNode = pugi::xml_node;

bool is_among(std::string_view name, std::string_view names) {
  return fmt::format(" {} ", names).find(fmt::format(" {} ", name)) != std::string::npos;
}

constexpr std::string_view groups = "Group StaticGroup Transform Anchor Billboard Collision LOD Switch Inline";
constexpr std::string_view other_drawn_nodes =
    "Shape Appearance Material ImageTexture TextureTransform Coordinate Color ColorRGBA Normal TextureCoordinate Box "
    "Cone Cylinder Sphere ElevationGrid Extrusion IndexedFaceSet IndexedTriangleSet IndexedTriangleFanSet "
    "IndexedTriangleStripSet TriangleSet TriangleFanSet TriangleStripSet PointSet ArcClose2D Disk2D Rectangle2D "
    "TriangleSet2D DirectionalLight PointLight SpotLight";

bool has_no_look(std::string_view type) {
  return type.empty() || type.starts_with("Metadata") || type.ends_with("Sensor") || type.ends_with("Info") ||
         is_among(type, "ROUTE Script Sound ProtoDeclare ExternProtoDeclare");
}

std::vector<double> numbers_in(XmlNode node, const char* attribute) {
  std::string text = node.attribute(attribute).value();
  std::ranges::replace(text, ',', ' ');
  std::vector<double> numbers;
  for (std::string_view rest = text, word; !(word = take_word(rest)).empty();) {
    const auto number = parse_number(word);
    if (!number) throw Error(fmt::format("the model is damaged: '{}' holds {}", attribute, in_quotes(word)));
    numbers.push_back(*number);
  }
  return numbers;
}

void set_attribute(XmlNode node, const char* name, const std::string& value) {
  node.remove_attribute(name);
  node.append_attribute(name) = value.c_str();
}

void set_numbers(XmlNode node, const char* name, std::span<const double> numbers) {
  set_attribute(node, name, fmt::format("{}", fmt::join(numbers, " ")));
}

/// Assimp takes an axis to have length 1.
void normalise_axis(XmlNode transform, const char* name) {
  const std::vector<double> turn = numbers_in(transform, name);
  transform.remove_attribute(name);
  const double length = turn.size() == 4 ? std::hypot(turn[0], turn[1], turn[2]) : 0;
  if (length > 0) set_numbers(transform, name, {{turn[0] / length, turn[1] / length, turn[2] / length, turn[3]}});
}

/// X3D moves the coordinates first, and then turns and scales them about a centre. `Mapping` moves them last.
void move_last(XmlNode transform) {
  const auto pair = [&](const char* name, double usual) {
    const std::vector<double> given = numbers_in(transform, name);
    return given.size() == 2 ? Vec2(given[0], given[1]) : Vec2(usual);
  };
  const Vec2 centre = pair("center", 0);
  const Vec2 moved = pair("translation", 0) + centre;
  const double angle = transform.attribute("rotation").as_double();
  const Vec2 turned = moved * std::cos(angle) + Vec2(-moved.y, moved.x) * std::sin(angle);
  const Vec2 offset = pair("scale", 1) * turned - centre;
  transform.remove_attribute("center");
  set_numbers(transform, "translation", {{offset.x, offset.y}});
}

/// One of the lists that give the corners of an IndexedFaceSet their values.
struct CornerList {
  const char* node;
  const char* values;
  std::size_t width;
  const char* indices;
  const char* per_vertex;
};

constexpr std::array corner_lists{CornerList{"Coordinate", "point", 3, "coordIndex", ""},
                                  CornerList{"Color", "color", 3, "colorIndex", "colorPerVertex"},
                                  CornerList{"ColorRGBA", "color", 4, "colorIndex", "colorPerVertex"},
                                  CornerList{"Normal", "vector", 3, "normalIndex", "normalPerVertex"},
                                  CornerList{"TextureCoordinate", "point", 2, "texCoordIndex", ""}};

/// Copies the nodes of one file.
class X3dRewriter {
 public:
  /// `folder` leads from the model's folder to this file's.
  X3dRewriter(std::string_view bytes, const std::string& file, fs::path folder, Source& source)
      : folder_(std::move(folder)), source_(source), builder_(source.builder) {
    bytes = platform::without_byte_order_mark(bytes);
    if (trim(bytes).starts_with("#VRML")) {
      translate_vrml(bytes, file, xml_.append_child("X3D").append_child("Scene"));
    } else if (const auto parsed = xml_.load_buffer(bytes.data(), bytes.size()); !parsed) {
      const auto line = 1 + std::ranges::count(bytes.substr(0, parsed.offset), '\n');
      throw Error(fmt::format("the model is damaged, or neither VRML nor X3D ({})", parsed.description()), file,
                  static_cast<int>(line));
    }
    std::map<std::string_view, XmlNode> latest;
    xml_.find_node([&](XmlNode node) {
      if (const auto name = node.attribute("USE")) originals_[node] = latest[name.value()];
      if (const auto name = node.attribute("DEF"); name && !node.attribute("USE")) latest[name.value()] = node;
      return false;
    });
  }

  void copy_scene(XmlNode to, std::size_t depth) {
    for (const XmlNode child : xml_.child("X3D").child("Scene")) copy(child, to, depth);
  }

 private:
  [[nodiscard]] XmlNode resolved(XmlNode node) const { return originals_.contains(node) ? originals_.at(node) : node; }

  void copy(XmlNode given, XmlNode parent, std::size_t depth) {
    if (depth > limits::nesting) throw Error(fmt::format("nodes nest more than {} deep", limits::nesting));
    const XmlNode from = resolved(given);
    const std::string_view type = from.name();
    if (has_no_look(type) || given.attribute("containerField").value() == std::string_view("proxy")) return;
    if (is_among(type, groups)) return copy_group(from, parent, depth);
    if (type.ends_with("LineSet")) return builder_.drop("lines");
    if (type.ends_with("Interpolator")) return builder_.drop("its animation");
    if (!is_among(type, other_drawn_nodes)) return builder_.drop(fmt::format("its {} nodes", in_quotes(type)));
    XmlNode to = parent.append_child(from.name());
    if (type == "IndexedFaceSet") return copy_faces(from, to);
    copy_attributes(from, to);
    for (const XmlNode child : from) copy(child, to, depth + 1);
    if (type == "Shape" && !to.child("Appearance")) to.prepend_child("Appearance");
    if (type == "TextureTransform") move_last(to);
    if (type == "ImageTexture") {
      // Assimp misreads quotes and blanks in names.
      const std::string stand_in = fmt::format("picture-{}", source_.pictures.size());
      source_.pictures[stand_in] = builder_.find_map(address_of(from));
      set_attribute(to, "url", stand_in);
    }
    if (type == "Material") {
      constexpr double exponent_of_one = 128;
      set_numbers(to, "shininess", {{from.attribute("shininess").as_double(0.2) * exponent_of_one}});
    }
  }

  static void copy_attributes(XmlNode from, XmlNode to) {
    for (const pugi::xml_attribute attribute : from.attributes()) {
      std::string value = attribute.value();
      if (attribute.name() != std::string_view("DEF")) std::ranges::replace(value, ',', ' ');
      to.append_attribute(attribute.name()) = value.c_str();
    }
  }

  void copy_group(XmlNode from, XmlNode parent, std::size_t depth) {
    const std::string_view type = from.name();
    XmlNode to = parent.append_child(type == "Transform" ? "Transform" : "Group");
    copy_attributes(from, to);
    normalise_axis(to, "rotation");
    normalise_axis(to, "scaleOrientation");
    const int choice = type == "LOD" ? 0 : from.attribute("whichChoice").as_int(-1);
    int index = 0;
    for (const XmlNode child : from) {
      if ((type != "LOD" && type != "Switch") || index++ == choice) copy(child, to, depth + 1);
    }
    if (type == "Inline") {
      const std::string name = address_of(from);
      if (const auto file = builder_.find_file(name)) {
        X3dRewriter(platform::read_bytes(*file), *file, fs::path(name).parent_path(), source_)
            .copy_scene(to, depth + 1);
      } else if (!name.empty()) {
        builder_.drop(fmt::format("the file {}, which cannot be found", in_quotes(name)));
      }
    }
    if (!to.first_child()) parent.remove_child(to);
  }

  /// A `url` lists places for one file. This is the first that is not on the web.
  [[nodiscard]] std::string address_of(XmlNode node) const {
    for (const std::string_view piece : split(node.attribute("url").value(), '"')) {
      const bool is_on_web = piece.find("://") != std::string_view::npos && !piece.starts_with("file:");
      if (piece.find_first_not_of(" ,\t\r\n") != std::string_view::npos && !is_on_web) return folder_ / piece;
    }
    builder_.drop("the files that it names on the web");
    return {};
  }

  /// Gives each corner values of its own.
  void copy_faces(XmlNode from, XmlNode to) {
    const std::vector<double> corners = numbers_in(from, "coordIndex");
    for (const XmlNode given : from) {
      const XmlNode child = resolved(given);
      const auto list = std::ranges::find(corner_lists, std::string_view(child.name()), &CornerList::node);
      if (list == corner_lists.end()) continue;
      const auto [place, is_new] = lists_.try_emplace(child);
      const std::vector<double>& values = is_new ? place->second = numbers_in(child, list->values) : place->second;
      const bool is_per_vertex = from.attribute(list->per_vertex).as_bool(true);
      std::vector<double> indices = numbers_in(from, list->indices);
      if (indices.empty() && is_per_vertex) indices = corners;
      std::vector<double> own;
      for (std::size_t corner = 0, face = 0; corner < corners.size(); face += corners[corner++] < 0 ? 1 : 0) {
        if (corners[corner] < 0) continue;
        const std::size_t at = is_per_vertex ? corner : face;
        const double index = indices.empty() ? static_cast<double>(at) : at < indices.size() ? indices[at] : -1;
        if (index < 0 || (index + 1) * static_cast<double>(list->width) > static_cast<double>(values.size())) {
          throw Error(fmt::format("the model is damaged: a face names a {} that is not there", list->node));
        }
        std::copy_n(&values[static_cast<std::size_t>(index) * list->width], list->width, std::back_inserter(own));
      }
      set_numbers(to.append_child(list->node), list->values, own);
    }
    std::string faces;
    for (std::size_t next = 0; const double point : corners) faces += point < 0 ? "-1 " : fmt::format("{} ", next++);
    set_attribute(to, "coordIndex", faces.ends_with("-1 ") ? faces : faces + "-1");
    if (from.attribute("ccw")) to.append_copy(from.attribute("ccw"));
    if (corners.empty() || !to.child("Coordinate")) to.parent().remove_child(to);
  }

  pugi::xml_document xml_;
  fs::path folder_;
  Source& source_;
  ModelBuilder& builder_;
  std::map<XmlNode, XmlNode> originals_;          ///< For each USE, its DEF.
  std::map<XmlNode, std::vector<double>> lists_;  ///< Many sets of faces may use one.
};

}  // namespace

std::string plain_x3d(std::string_view bytes, Source& source) {
  pugi::xml_document xml;
  X3dRewriter(bytes, {}, {}, source).copy_scene(xml.append_child("X3D").append_child("Scene"), 0);
  if (!xml.select_node("//Shape/*[not(self::Appearance)]")) {
    throw Error("there is nothing to draw: the file holds no faces and no points");
  }
  std::ostringstream out;
  xml.save(out, "");
  return std::move(out).str();
}

}  // namespace raydial::io::assimp
