// A picture with any number of named channels, as compositors take it.
#pragma once

#include <map>
#include <raydial/scene.hpp>

namespace raydial::image {

struct Layers {
  Size size;
  std::map<std::string, std::vector<float>> channels;  ///< Each in rows from the top left.
  std::map<std::string, std::string> notes;            ///< For the file's header.
};

}  // namespace raydial::image
