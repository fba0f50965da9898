#pragma once

#include <raydial/scene.hpp>

namespace raydial::schema {

/// Throws `Error` for a value out of its limits or a name that means nothing. Objects that are the same in `known_good`
/// are passed over. Parents are checked by `place_objects`.
void validate(const Scene& scene, const Scene* known_good = nullptr);

void validate(const Camera& camera);

}  // namespace raydial::schema
