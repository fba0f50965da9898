// VRML 97 is X3D in another syntax. Assimp reads only the XML one.
#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>

namespace raydial::io::assimp {

/// Appends the file's nodes to an X3D <Scene>. Throws `Error`, with the line.
void translate_vrml(std::string_view text, const std::string& file, pugi::xml_node scene);

}  // namespace raydial::io::assimp
