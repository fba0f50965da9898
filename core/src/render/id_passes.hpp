// The passes that say which object or material each pixel shows: as plain numbers, and as Cryptomatte.
#pragma once

#include "render/passes.hpp"

namespace raydial::render {

/// Those of them that are in `choice`.
void add_id_passes(Engine& engine, const Shot& shot, const PassChoice& choice, int samples, image::Layers& layers);

/// Austin Appleby's MurmurHash3 for 32 bits, with a seed of 0, which Cryptomatte prescribes.
std::uint32_t murmur_hash(std::string_view text);

}  // namespace raydial::render
