// The formats, and the steps of loading and saving that the public functions take at once.
#pragma once

#include "image/pictures.hpp"
#include "io/archive/member_names.hpp"
#include "io/assets/asset_loader.hpp"
#include "io/assets/missing_files.hpp"
#include "io/formats.hpp"
#include "io/references/references.hpp"
#include "io/rt/rt.hpp"
#include "io/scene_files.hpp"
#include "io/sources.hpp"
#include "io/toml/toml.hpp"
#include "opening/opening.hpp"
