// Assimp misreads much of X3D: a USE or an empty group ends its parent's transform, a shape with no appearance takes
// another's, and corners that share a point share its colour. So it is given a plainer file that means the same.
#pragma once

#include "source.hpp"

namespace raydial::io::assimp {

/// The bytes are those of the source's file, as X3D or VRML. It gets the pictures that they name. Throws `Error`.
std::string plain_x3d(std::string_view bytes, Source& source);

}  // namespace raydial::io::assimp
