// Which files a scene needs.
#pragma once

#include <set>

#include "scene/assets.hpp"

namespace raydial::io {

struct PictureNeeds {
  std::set<TextureKey> textures;
  std::set<std::string> environments;
};

/// The pictures that the scene shows, as far as it holds its models. Those of variants that are not chosen can wait.
PictureNeeds needed_pictures(const Scene& scene);

/// The same, less those that it holds.
PictureNeeds missing_pictures(const Scene& scene);

/// The model that a name like "thing.glb#2" points into, or empty.
std::string host_of(std::string_view picture);

/// The file that a picture is read from: its own or its host.
std::string file_of_picture(std::string_view picture);

}  // namespace raydial::io
