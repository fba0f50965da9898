// The values in a 3MF's XML. One that is missing or malformed throws `Error`.
#pragma once

#include <map>
#include <pugixml.hpp>
#include <string_view>

#include "scene/transform.hpp"

namespace raydial::io::threemf {

using Node = pugi::xml_node;

/// Those of one XML file, by their ids.
using Resources = std::map<std::string_view, Node>;

/// A file chooses its own prefixes for the extensions, so all names here are without them.
std::string_view local_name(std::string_view name);

std::vector<Node> children(Node parent, std::string_view name);
Node child(Node parent, std::string_view name);

/// These read the attribute `name`.
std::string_view text_of(Node node, std::string_view name);
double number_of(Node node, std::string_view name);
double number_of(Node node, std::string_view name, double otherwise);
std::vector<double> numbers_of(Node node, std::string_view name);
unsigned index_of(Node node, std::string_view name, std::size_t count);
Node resource(const Resources& resources, Node node, std::string_view name);
/// "#RRGGBB" or "#RRGGBBAA", in sRGB, as light.
glm::dvec4 color_of(Node node, std::string_view name);
Color color_of(Node node, std::string_view name, const Color& otherwise);
[[noreturn]] void fail(Node node, std::string_view name, std::string_view cause);

Mat4 transform_of(Node node);

}  // namespace raydial::io::threemf
