#pragma once

#include "io/pack/model_folder.hpp"

namespace raydial::io {

/// Scrubs what a ZIP file, such as a 3MF model, or a gzip file holds. One with nothing to hide keeps its bytes. Returns
/// false for a file that cannot be looked into.
bool scrub_compressed(PackedFile& file, const Scrubber& scrubber, const Report& report);

}  // namespace raydial::io
