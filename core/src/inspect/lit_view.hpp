#pragma once

#include "render/indirect_light.hpp"
#include "render/shot.hpp"

namespace raydial::inspect {

/// A view that shows no light, such as the normals, is explained and metered as the shaded one.
inline std::shared_ptr<const PreparedScene> lit_view(const std::shared_ptr<const PreparedScene>& prepared) {
  return prepared->flat.pass == Pass::light ? prepared : render::fully_shaded(prepared);
}

}  // namespace raydial::inspect
